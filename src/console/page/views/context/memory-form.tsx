import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Kind, Memory, Scope } from '../../../../context/memory/memory-file.ts';
import { Form } from '../../parts/form.tsx';
import { useKept } from '../../state/kept.ts';
import { act } from '../../state/server.ts';

const KINDS: Record<Kind, string> = {
  fact: 'Fact',
  preference: 'Preference',
  convention: 'Convention',
  decision: 'Decision',
};
const SCOPES: Record<Scope, string> = { project: 'For this project', user: 'For all my projects' };

/** Without a memory, it adds one. */
export function MemoryForm({ memory, onDone }: { memory?: Memory; onDone(): void }): VNode {
  const [draft, setDraft] = useKept(`memory ${memory?.id ?? ''}`);
  const [kind, setKind] = useState(memory?.kind ?? 'fact');
  const [scope, setScope] = useState(memory?.scope ?? 'project');
  const [isTouched, setTouched] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (memory) field.current?.focus();
  }, []);
  const text = draft || (isTouched ? '' : (memory?.text ?? ''));
  const end = (): void => {
    setDraft('');
    onDone();
  };
  const options = (titles: Record<string, string>): VNode[] =>
    Object.entries(titles).map(([value, title]) => (
      <option key={value} value={value}>
        {title}
      </option>
    ));
  return (
    <Form
      class="memory"
      submit={async () => (await act('remember', { replaces: memory?.id, text, kind, scope })) && end()}
    >
      <textarea
        ref={field}
        aria-label={memory ? 'Text of the memory' : 'New memory'}
        placeholder="Something that every agent should know"
        required
        value={text}
        onInput={(event) => {
          setTouched(true);
          setDraft(event.currentTarget.value);
        }}
      />
      <div class="row">
        <select aria-label="Kind" value={kind} onChange={(event) => setKind(event.currentTarget.value as Kind)}>
          {options(KINDS)}
        </select>
        <select aria-label="Scope" value={scope} onChange={(event) => setScope(event.currentTarget.value as Scope)}>
          {options(SCOPES)}
        </select>
        <span class="spacer" />
        {memory && (
          <button type="button" class="quiet" onClick={end}>
            Cancel
          </button>
        )}
        <button type="submit">{memory ? 'Save' : 'Remember'}</button>
      </div>
    </Form>
  );
}
