// Pharo's formatter spells literals its own way: `#((1 2))` as `#( #( 1 2 ) )`, and `#<=` as `#'<='`.
import type { Expression } from '../smalltalk/syntax/ast.ts';
import { applied, type Edit } from '../smalltalk/syntax/edits.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { expressionsIn } from './occurrences.ts';
import { shapeOf } from './shape.ts';

/** Spells each literal of the new source as the old one does. Equal literals are paired in their order. */
export function keepSpelling(old: string, changed: string): string {
  const spellings = new Map<string, string[]>();
  for (const literal of literalsIn(old)) {
    const shape = shapeOf(literal);
    spellings.set(shape, [...(spellings.get(shape) ?? []), old.slice(literal.start, literal.end)]);
  }
  const edits = literalsIn(changed).flatMap((literal): Edit[] => {
    const left = spellings.get(shapeOf(literal)) ?? [];
    const text = left.length > 1 ? left.shift() : left[0];
    return text === undefined ? [] : [{ start: literal.start, end: literal.end, text }];
  });
  return applied(changed, edits);
}

function literalsIn(source: string): Expression[] {
  return expressionsIn(parseMethod(source)).filter(({ kind }) => kind === 'literal' || kind === 'literalArray');
}
