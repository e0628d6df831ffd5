// Pharo's rewriter puts a new selector exactly where the old one stood, as long as the result parses the same.
import { applied, insertion } from '../smalltalk/syntax/edits.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { sendsIn } from './occurrences.ts';
import { type Token, tokensOf, twinsOf } from './tokens.ts';

/** Puts a space where new code touches its neighbour, as in `2timesPi` for `2π`, or `a plus:b` for `a+b`. */
export function keepApart(old: string, changed: string): string {
  const [before, after] = [tokensOf(old), tokensOf(changed)];
  const twins = twinsOf(before, after);
  const kept = new Set(twins.values());
  const added = after.filter((token) => !kept.has(token));
  // The author wrote these right behind a keyword.
  const tight = new Set(before.filter((_, index) => isKeyword(before[index - 1])).map((token) => twins.get(token)));
  const isCramped = (offset: number): boolean =>
    added.some((token) => token.end === offset && isKeyword(token)) &&
    after.some((token) => token.start === offset && !tight.has(token));
  const isWithinWord = (offset: number): boolean => added.some(({ start, end }) => start < offset && offset < end);
  const seams = sendsIn(parseMethod(changed)).flatMap((send) => [
    ...[send.selectorStart, ...send.arguments.slice(0, -1).map(({ end }) => end)].filter(isWithinWord),
    ...[send.selectorStart + send.selector.length].filter((offset) => send.arguments.length === 1 && isCramped(offset)),
  ]);
  return applied(
    changed,
    seams.map((offset) => insertion(offset, ' ')),
  );
}

function isKeyword(token: Token | undefined): boolean {
  return token !== undefined && /[\p{L}\d_]:$/u.test(token.text);
}
