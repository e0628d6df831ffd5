import type { VNode } from 'preact';
import type { Span } from './highlight.ts';

interface Props {
  spans: (Span & { isChanged?: boolean })[];
  linkOf?(span: Span): string | undefined;
}

export function Spans({ spans, linkOf }: Props): VNode {
  return (
    <>
      {spans.map((span) => {
        const href = linkOf?.(span);
        const Tag = href ? 'a' : span.isChanged ? 'mark' : 'span';
        return (
          <Tag key={span.start} class={`st-${span.colour}`} href={href}>
            {span.text}
          </Tag>
        );
      })}
    </>
  );
}
