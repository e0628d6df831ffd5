// Where a long expression moves past a short statement, a diff takes the statement for what is new.
import type { Statement } from '../smalltalk/syntax/ast.ts';
import { applied, type Edit } from '../smalltalk/syntax/edits.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { walk } from '../smalltalk/syntax/walk.ts';
import { shapeOf } from './shape.ts';
import { isComment, tokensOf } from './tokens.ts';

/** Gives each statement that the old source has too, with the same comments in it, its old text. */
export function keepStatements(old: string, changed: string): string {
  const spellings = new Map<string, string[]>();
  for (const { key, text } of statementsIn(old)) spellings.set(key, [...(spellings.get(key) ?? []), text]);
  const edits: Edit[] = [];
  for (const { key, text, start, end } of statementsIn(changed)) {
    const known = spellings.get(key) ?? [];
    const own = known.includes(text) ? text : known[0];
    if (own !== undefined && start >= (edits.at(-1)?.end ?? 0)) edits.push({ start, end, text: own });
  }
  return applied(changed, edits);
}

/** In source order, and so each before those in its blocks. */
function statementsIn(source: string): (Edit & { key: string })[] {
  const statements: Statement[] = [];
  walk(parseMethod(source), { node: (node) => node.kind === 'sequence' && statements.push(...node.statements) });
  return statements
    .sort((a, b) => a.start - b.start)
    .map((statement) => {
      const { start, end } = statement;
      const text = source.slice(start, end);
      const comments = tokensOf(text).filter(isComment);
      return { start, end, text, key: shapeOf(statement) + comments.map((each) => each.text).join('') };
    });
}
