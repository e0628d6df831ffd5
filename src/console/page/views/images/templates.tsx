import type { VNode } from 'preact';
import type { Template } from '../../../../launcher/templates.ts';
import { Fold } from '../../parts/fold.tsx';
import { Problem } from '../../parts/problem.tsx';
import { look } from '../../state/server.ts';
import { useFacts } from '../../state/use-facts.ts';

interface Props {
  /** One category in full. Without it, all of them, with those that cost a request folded. */
  category?: string;
  onPick(template: Template): void;
}

export function Templates({ category, onPick }: Props): VNode {
  const { value, error } = useFacts(() => look('image_templates', { category }), [], [category]);
  if (!value) return error ? <Problem text={error} /> : <p class="muted">Reading the list…</p>;
  return (
    <>
      {value.categories.map(({ name, templates, expanded }) =>
        expanded ? (
          <div key={name} class="templates">
            {!category && <h4>{name}</h4>}
            {templates.map((template) => (
              <button key={template.name} type="button" onClick={() => onPick(template)}>
                {template.name}
              </button>
            ))}
          </div>
        ) : (
          <Fold key={name} summary={name}>
            {() => <Templates category={name} onPick={onPick} />}
          </Fold>
        ),
      )}
      {value.notes.map((note) => (
        <p key={note} class="muted">
          {note}
        </p>
      ))}
    </>
  );
}
