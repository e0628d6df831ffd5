// Pharo's engine drops a comment along with the statement before it.
import type { RefactoringStep } from '../bridge/refactor-operations.ts';
import { type Change, keyOfChange } from '../code/change.ts';
import { applied, insertion } from '../smalltalk/syntax/edits.ts';
import { listSome } from '../support/text.ts';
import { isComment, type Token, tokensOf, twinsOf } from './tokens.ts';

/** Puts a comment that none of the steps has back before the code that followed it, where that is still there. */
export function restoreComments(old: string, changed: string, steps: RefactoringStep[]): string {
  const tokens = tokensOf(old);
  const sources = steps.flatMap((step) => (step.step === 'method' ? step.source : []));
  const dropped = missingFrom(sources, tokens);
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
  const sources = changes.flatMap(({ after }) => (after?.kind === 'method' ? after.source : []));
  return changes.flatMap((change) => {
    const lost =
      change.before?.kind === 'method' && change.after ? missingFrom(sources, tokensOf(change.before.source)) : [];
    return lost.length > 0
      ? `${keyOfChange(change)} would lose ${listSome(
          lost.map(({ text }) => text),
          2,
        )}.`
      : [];
  });
}

/** The formatter may indent a comment's lines anew. */
function missingFrom(sources: string[], tokens: Token[]): Token[] {
  const squeezed = (text: string): string => text.replace(/\s+/g, '');
  const comments = tokens.filter(isComment);
  const kept = comments.length > 0 ? squeezed(sources.join('')) : '';
  return comments.filter(({ text }) => !kept.includes(squeezed(text)));
}
