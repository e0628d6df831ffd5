import type { VNode } from 'preact';
import { Form } from '../../parts/form.tsx';
import { go, linkTo } from '../../state/route.ts';

export const KINDS: Record<string, string> = {
  class: 'Classes',
  selector: 'Selectors',
  package: 'Packages',
  senders: 'Senders',
  implementors: 'Implementors',
  references: 'References',
  source: 'Source text',
};

export interface Search {
  /** The target that stays in view beside the results. */
  subject: string;
  find?: string;
  kind?: string;
}

export function SearchBox({ subject, find, kind }: Search): VNode {
  return (
    <Form class="row search" submit={(fields) => go(linkTo('code', subject, fields))}>
      <input
        name="find"
        type="search"
        defaultValue={find}
        aria-label="Search"
        placeholder="Find a class, selector or text   /"
        data-main-field
      />
      <select name="kind" aria-label="Kind of search">
        <option value="">Any kind</option>
        {Object.entries(KINDS).map(([value, title]) => (
          <option key={value} value={value} selected={value === kind}>
            {title}
          </option>
        ))}
      </select>
      <button type="submit">Find</button>
    </Form>
  );
}
