import { diffArrays } from 'diff';
import type { Definition } from '../../../code/definition.ts';
import { formatDefinition } from '../../../smalltalk/tonel/writer.ts';
import { highlight, type Span } from './highlight.ts';

/** Past this many differences, the two sides are shown whole, since finding the least would freeze the page. */
const EDIT_LIMIT = 1000;

export interface DiffLine {
  sign: ' ' | '-' | '+';
  spans: (Span & { isChanged?: boolean })[];
}

export function textOf(definition: Definition | null): string {
  return definition ? formatDefinition(definition).trim() : '';
}

/** Each side is coloured whole, so that a line inside a comment or a string keeps its colour. */
export function compare(before: string, after: string): DiffLine[] {
  const linesOf = (text: string): Span[][] => (text ? highlight(text) : []);
  const plain = (spans: Span[]): string => spans.map(({ text }) => text).join('');
  const runs = differences(linesOf(before), linesOf(after), plain);
  return runs.flatMap(({ sign, items }, index): DiffLine[] => {
    const other = sign === '-' ? runs[index + 1] : runs[index - 1];
    const isReplacement = sign !== ' ' && other && other.sign !== ' ';
    const changed = isReplacement ? changedSpans(items.flat(), other.items.flat()) : undefined;
    return items.map((spans) => ({ sign, spans: spans.map((span) => ({ ...span, isChanged: changed?.has(span) })) }));
  });
}

/** Nothing is marked where most has changed, since the lines' own colour then says it all. */
function changedSpans(own: Span[], other: Span[]): Set<Span> {
  const runs = differences(own, other, ({ text }) => text);
  const changed = runs.flatMap(({ sign, items }) => (sign === '-' ? items : []));
  return new Set(changed.length * 2 > own.length ? [] : changed);
}

function differences<Item>(
  before: Item[],
  after: Item[],
  keyOf: (item: Item) => string,
): { sign: DiffLine['sign']; items: Item[] }[] {
  const runs = diffArrays(before.map(keyOf), after.map(keyOf), { maxEditLength: EDIT_LIMIT }) ?? [
    { removed: true, added: false, count: before.length },
    { removed: false, added: true, count: after.length },
  ];
  const [old, fresh] = [[...before], [...after]];
  return runs.map(({ added, removed, count }) => {
    const fromOld = added ? [] : old.splice(0, count);
    return { sign: added ? '+' : removed ? '-' : ' ', items: removed ? fromOld : fresh.splice(0, count) };
  });
}
