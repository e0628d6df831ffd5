// Pharo's engine drops a comment along with the statement before it.
import { type Change, keyOfChange } from '../code/change.ts';
import { applied, insertion } from '../smalltalk/syntax/edits.ts';
import { listSome } from '../support/text.ts';
import { isComment, type Token, tokensOf, twinsOf } from './tokens.ts';

type IsDropped = (token: Token) => boolean;

/** Tells a comment that none of the new sources has. The formatter may indent its lines anew. */
export function droppedFrom(sources: string[]): IsDropped {
  const spaceless = (text: string): string => text.replace(/\s+/g, '');
  const kept = spaceless(sources.join(''));
  return (token) => isComment(token) && !kept.includes(spaceless(token.text));
}

/** Puts a dropped comment back before the code that followed it, where that is still there. */
export function restoreComments(old: string, changed: string, isDropped: IsDropped): string {
  const tokens = tokensOf(old);
  const dropped = tokens.filter(isDropped);
  if (dropped.length === 0) return changed;
  const code = tokens.filter((token) => !isComment(token));
  const twins = twinsOf(code, tokensOf(changed));
  const edits = dropped.flatMap(({ text, end }) => {
    const next = code.find(({ start }) => start >= end);
    const twin = next && twins.get(next);
    return twin ? insertion(twin.start, text + twin.space) : [];
  });
  return applied(changed, edits);
}

/** A warning for each changed method that has a comment which the changes keep nowhere. */
export function commentsLostBy(changes: Change[]): string[] {
  const isDropped = droppedFrom(changes.flatMap(({ after }) => (after?.kind === 'method' ? after.source : [])));
  return changes.flatMap((change) => {
    if (change.before?.kind !== 'method' || !change.after) return [];
    const lost = tokensOf(change.before.source).flatMap((token) => (isDropped(token) ? token.text : []));
    return lost.length > 0 ? `${keyOfChange(change)} would lose ${listSome(lost, 2)}.` : [];
  });
}
