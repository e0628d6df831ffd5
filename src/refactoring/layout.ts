import { diffArrays } from 'diff';
import { parseMethod, tryParse } from '../smalltalk/syntax/parser.ts';

/** Comments, strings and characters whole, then words, runs of operators, and anything else singly. */
const TOKEN = /(\s*)("[^"]*"|'[^']*'|\$[\s\S]|[\p{L}\d_]+(?::(?!=))?|[-+/\\*~<>=@,%&?!]+|\S)/gu;

interface Token {
  space: string;
  text: string;
}

/**
 * Pharo's engine formats a whole method when it changes one expression. This gives the new source the old one's
 * white space wherever the code is the same, so that a diff shows only what the refactoring did.
 */
export function keepLayout(old: string, changed: string): string {
  const [before, after] = [tokensOf(old), tokensOf(changed)];
  const parts = diffArrays(before, after, { comparator: (a, b) => a.text === b.text });
  let [inOld, inNew, result] = [0, 0, ''];
  /** The white space before tokens that were just removed, which suits what takes their place. */
  let vacated: string | undefined;
  for (const { added, removed, count } of parts) {
    if (removed) {
      vacated = before[inOld]?.space;
      inOld += count;
      continue;
    }
    for (let index = 0; index < count; index++) {
      const { space, text } = after[inNew++] as Token;
      const own = added ? undefined : before[inOld++]?.space;
      result += (index > 0 ? (own ?? space) : spaceAtSeam(space, own, vacated)) + text;
    }
    vacated = undefined;
  }
  // No token carries the white space at the end.
  result += old.slice(before.reduce((length, { space, text }) => length + space.length + text.length, 0));
  return tryParse(() => parseMethod(result)) instanceof Error ? changed : result;
}

/** Where old and new code meet, the new text decides whether there is any white space, and the old how much. */
function spaceAtSeam(fresh: string, own: string | undefined, vacated: string | undefined): string {
  if (fresh === '') return fresh;
  const breaksLine = fresh.includes('\n');
  return (
    [vacated, own].find((old) => old && (old.includes('\n') === breaksLine || !breaksLine || own === undefined)) ??
    fresh
  );
}

function tokensOf(source: string): Token[] {
  return [...source.matchAll(TOKEN)].map(([, space = '', text = '']) => ({ space, text }));
}
