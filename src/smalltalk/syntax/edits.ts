import type { Span } from './ast.ts';

/** Text in place of a span. */
export interface Edit extends Span {
  text: string;
}

/** Insertions at one offset keep their order. */
export function applied(source: string, edits: Edit[]): string {
  let [result, offset] = ['', 0];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(offset, start) + text;
    offset = end;
  }
  return result + source.slice(offset);
}

export function removal({ start, end }: Span): Edit {
  return { start, end, text: '' };
}

export function insertion(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** Puts another name at each of the offsets where one stands. */
export function renamedAt(source: string, offsets: number[], from: string, to: string): string {
  return applied(
    source,
    offsets.map((start) => ({ start, end: start + from.length, text: to })),
  );
}
