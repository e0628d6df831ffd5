import { diffArrays } from 'diff';
import { keepCommentPlaces } from './comment-places.ts';
import { joinIndented, type Piece, stepOf } from './indentation.ts';
import { keepPunctuation } from './punctuation.ts';
import { keepApart } from './separation.ts';
import { shapeOfMethod } from './shape.ts';
import { keepSpelling } from './spelling.ts';
import { keepStatements } from './statements.ts';
import { isSame, type Token, tokensOf } from './tokens.ts';

const STAGES = [keepSpelling, keepPunctuation, keepCommentPlaces, keepSpace, keepStatements, keepApart];

/**
 * Pharo's engine formats a whole method when it changes one expression. This gives the new source the old one's white
 * space, punctuation, spelling and places of comments wherever the code is the same, so that a diff shows only what the
 * refactoring did. A stage that would alter the tree is left out.
 */
export function keepLayout(old: string, changed: string): string {
  const shape = shapeOfMethod(changed);
  if (shape === undefined || shapeOfMethod(old) === undefined) return changed;
  return STAGES.reduce((source, stage) => {
    const next = stage(old, source);
    return shapeOfMethod(next) === shape ? next : source;
  }, changed);
}

function keepSpace(old: string, changed: string): string {
  const [before, after] = [tokensOf(old), tokensOf(changed)];
  const pieces: Piece[] = [];
  let inOld = 0;
  /** The white space before tokens that were just removed, which suits what takes their place. */
  let vacated: string | undefined;
  /** Where the last line starts among the tokens that were just added. */
  let newLine: Piece | undefined;
  for (const { added, removed, count } of diffArrays(before, after, { comparator: isSame })) {
    if (removed) {
      vacated = before[inOld]?.space;
      inOld += count;
      continue;
    }
    const run = after.slice(pieces.length, pieces.length + count).map(({ space, text }, index): Piece => {
      const own = added ? undefined : (before[inOld++] as Token).space;
      if (index > 0) return { text, fresh: space, old: own };
      if (!newLine || !own?.includes('\n') || space.includes('\n'))
        return { text, fresh: space, old: spaceAtSeam(space, own, vacated) };
      // What was added starts this line now.
      newLine.old ??= own;
      return { text, fresh: space, old: undefined };
    });
    pieces.push(...run);
    vacated = undefined;
    newLine = added ? run.findLast(({ fresh }) => fresh.includes('\n')) : undefined;
  }
  // No token carries the white space at the end.
  return joinIndented(pieces, stepOf(before)) + old.slice(before.at(-1)?.end ?? 0);
}

/** Where old and new code meet, the new text decides whether there is any white space, and the old how much. */
function spaceAtSeam(fresh: string, own: string | undefined, vacated: string | undefined): string | undefined {
  if (fresh === '') return undefined;
  const breaksLine = fresh.includes('\n');
  return [vacated, own].find((old) => old && (old.includes('\n') || !breaksLine || own === undefined));
}
