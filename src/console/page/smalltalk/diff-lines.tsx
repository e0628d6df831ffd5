import type { VNode } from 'preact';
import type { DiffLine } from './compare.ts';
import { Spans } from './spans.tsx';

const CLASSES = { ' ': 'same', '-': 'removed', '+': 'added' };

export function DiffLines({ lines }: { lines: DiffLine[] }): VNode {
  return (
    <pre class="source diff">
      {lines.map(({ sign, spans }, index) => (
        <div key={index} class={`line ${CLASSES[sign]}`}>
          <Spans spans={spans} />
        </div>
      ))}
    </pre>
  );
}
