import type { VNode } from 'preact';
import { Source } from '../smalltalk/source.tsx';

const SMALLTALK = ['code', 'source'];

/** The arguments of a tool call. */
export function Arguments({ values }: { values: Record<string, unknown> }): VNode | null {
  const entries = Object.entries(values);
  if (entries.length === 0) return null;
  return (
    <dl class="arguments">
      {entries.map(([name, value]) => {
        const text = typeof value === 'string' ? value : JSON.stringify(value);
        return (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{SMALLTALK.includes(name) ? <Source text={text} /> : <pre>{text}</pre>}</dd>
          </div>
        );
      })}
    </dl>
  );
}
