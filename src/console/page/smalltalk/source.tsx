import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { highlight, type Span } from './highlight.ts';
import { Spans } from './spans.tsx';

interface Props {
  text: string;
  linkOf?(span: Span): string | undefined;
}

export function Source({ text, linkOf }: Props): VNode {
  const lines = useMemo(() => highlight(text), [text]);
  return (
    <pre class="source">
      {lines.map((spans, index) => (
        <div key={index} class="line">
          <Spans spans={spans} linkOf={linkOf} />
        </div>
      ))}
    </pre>
  );
}
