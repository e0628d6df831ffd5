import type { VNode } from 'preact';
import { methodName } from '../../../../code/definition.ts';
import { byName } from '../../../../support/text.ts';
import { Problem } from '../../parts/problem.tsx';
import { useKept } from '../../state/kept.ts';
import { linkTo, type Route } from '../../state/route.ts';
import { useFacts } from '../../state/use-facts.ts';
import { Column, type Row } from './column.tsx';
import { Detail } from './detail.tsx';
import { Results } from './results.tsx';
import { SearchBox } from './search-box.tsx';
import { packageNames, type Selection, select } from './selection.ts';

export function CodeView({ subject, params }: Route): VNode {
  const { find, kind, in: within } = params;
  const [everything, setEverything] = useKept('all packages');
  const packages = useFacts(() => packageNames(Boolean(everything)), ['code', 'images'], [everything]);
  const selected = useFacts(() => select(subject, within), ['code', 'journal', 'images'], [subject, within]);
  const selection = selected.value ?? {};
  const names = new Set([...(packages.value ?? []), ...(selection.package ? [selection.package.name] : [])]);
  const packageRows = [...names].map((name) => ({
    label: name,
    href: linkTo('code', `package ${name}`),
    isCurrent: name === selection.package?.name,
  }));
  return (
    <>
      <div class="toolbar">
        <SearchBox key={`${kind} ${find}`} subject={subject} find={find} kind={kind} />
        <label class="row muted" title="Those of a running image, or of the libraries">
          <input type="checkbox" checked={Boolean(everything)} onChange={() => setEverything(everything ? '' : 'on')} />
          All packages
        </label>
      </div>
      <div class="columns">
        <Column title="Packages" rows={packageRows} />
        <Column key={`in ${selection.package?.name}`} title="Classes" rows={classRows(selection)} />
        <Column key={`of ${selection.class?.name}`} title="Methods" rows={methodRows(selection, within)} />
      </div>
      <div class="below">
        <section class="pane" aria-label="Source">
          <Problem text={selected.error ?? packages.error} />
          {selected.value && <Detail selection={selection} />}
        </section>
        {find && <Results key={`${kind} ${find}`} subject={subject} find={find} kind={kind} />}
      </div>
    </>
  );
}

function classRows({ package: home, class: current }: Selection): Row[] {
  if (!home) return [];
  const row = (name: string, group: string, within?: string): Row => ({
    label: name,
    group,
    href: linkTo('code', name, { in: within }),
    isCurrent: name === current?.name,
  });
  const own = home.classes.toSorted((a, b) => byName(a.tag, b.tag) || byName(a.name, b.name));
  const extended = [...new Set(home.extensions.map(({ className }) => className))].sort();
  return [...own.map(({ name, tag }) => row(name, tag)), ...extended.map((name) => row(name, 'extensions', home.name))];
}

function methodRows({ class: owner, method: current }: Selection, within: string | undefined): Row[] {
  if (!owner) return [];
  const shown = [...owner.methods, ...owner.fromTraits].filter((each) => !within || each.package === within);
  return shown
    .map((method) => {
      const target = methodName({ ...method, className: owner.name });
      const origin = method.className === owner.name ? method.protocol : `from ${method.className}`;
      return {
        label: method.selector,
        group: method.side === 'class' ? `class side · ${origin}` : origin,
        href: linkTo('code', target, { in: within }),
        isCurrent: target === current?.target,
        // Other packages' extensions come last, as in Pharo's own browser.
        order: `${Number(method.side === 'class')}${Number(origin.startsWith('*'))}${origin}`,
      };
    })
    .sort((a, b) => byName(a.order, b.order) || byName(a.label, b.label));
}
