// Pharo's formatter moves a comment from within a statement to its end.
import { applied, type Edit, insertion } from '../smalltalk/syntax/edits.ts';
import { isComment, type Token, tokensOf, twinsOf } from './tokens.ts';

/** Puts back each comment that the new source still has, where the code on both sides of it is still together. */
export function keepCommentPlaces(old: string, changed: string): string {
  const [before, after] = [tokensOf(old), tokensOf(changed)];
  const [oldCode, newCode] = [codeIn(before), codeIn(after)];
  const twins = twinsOf(oldCode, newCode);
  const unclaimed = new Set(after.filter(isComment));
  const edits = before.filter(isComment).flatMap(({ text, space, start }): Edit[] => {
    const moved = [...unclaimed].find((each) => each.text === text);
    if (moved) unclaimed.delete(moved);
    const previous = twins.get(oldCode.findLast((token) => token.start < start));
    const next = oldCode.find((token) => token.start > start);
    if (!moved || !previous || (next && !twins.has(next))) return [];
    if (newCode[newCode.indexOf(previous) + 1] !== twins.get(next)) return [];
    const isGlued = !/\s/.test(changed.charAt(moved.end));
    return [
      { start: moved.start - moved.space.length, end: moved.end, text: isGlued ? moved.space : '' },
      insertion(previous.end, space + text),
    ];
  });
  return applied(changed, edits);
}

function codeIn(tokens: Token[]): Token[] {
  return tokens.filter((token) => !isComment(token));
}
