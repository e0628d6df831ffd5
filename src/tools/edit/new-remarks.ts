import type { Critique } from '../../bridge/operations.ts';
import { viewAfter } from '../../checks/code-view.ts';
import { type Change, invert, keyOfChange, subjectOf } from '../../code/change.ts';
import { type Reference, referenceKey, referenceTo } from '../../code/target.ts';
import { reachesImage } from '../../editing/commit.ts';
import { groupBy, listSome } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { findingsOf, type Remark, remarkOfCritique, remarkOfFinding, renderRemark, tidy } from '../code/critiques.ts';

/** Critiques take a few milliseconds each, and a larger edit is better served by `check`. */
export const CRITIQUED_LIMIT = 200;

function critiqued(codeBase: CodeBase, changes: Change[]): Change[] {
  if (!codeBase.live?.capabilities.includes('critiques')) return [];
  return changes
    .filter(({ after }) => after && after.kind !== 'package' && reachesImage(codeBase, after))
    .slice(0, CRITIQUED_LIMIT);
}

/** Pharo judges a method that comes with its source as that source, and anything else as it is installed. */
async function critiquesOf({ live }: CodeBase, references: Reference[]): Promise<Critique[]> {
  return live && references.length > 0 ? live.image.ask('critiques', { references, deep: false }) : [];
}

/** Such a method can be judged as it was even after the edit, so that is put off until it has a critique. */
function isRewrite({ before, after }: Change): boolean {
  return before?.kind === 'method' && after?.kind === 'method' && before.protocol === after.protocol;
}

/**
 * Called before the changes are made. Answers what to call afterwards, to get only the remarks that they brought.
 * The image is asked at once, so it can work while the changed files are still being read.
 */
export async function watchRemarks(
  codeBase: CodeBase,
  changes: Change[],
): Promise<(after: CodeBase | Promise<CodeBase>) => Promise<Remark[]>> {
  const watched = critiqued(codeBase, changes);
  const earlier = await critiquesOf(
    codeBase,
    watched.flatMap((change) => (change.before && !isRewrite(change) ? referenceTo(change.before) : [])),
  );
  return async (after) => {
    const references = watched.map((change) => referenceTo(subjectOf(change)));
    const [critiques, changed] = await Promise.all([critiquesOf(codeBase, references), after]);
    const faulty = new Set(critiques.map(({ subject }) => referenceKey(subject)));
    const rewritten = watched.filter((change) => isRewrite(change) && faulty.has(keyOfChange(change)));
    earlier.push(
      ...(await critiquesOf(
        changed,
        rewritten.flatMap(({ before }) => before ?? []),
      )),
    );
    // Every class is unreferenced when it is new.
    const fresh = without(critiques, earlier).filter(({ rule }) => !rule.includes('ClassNotReferenced'));
    return tidy([...fresh.map((each) => remarkOfCritique(changed, each)), ...newFindings(changed, changes, watched)]);
  };
}

/** A second critique of a kind that the method already had once is still new. */
function without(critiques: Critique[], earlier: Critique[]): Critique[] {
  const identity = ({ subject, rule, title }: Critique): string => `${referenceKey(subject)} ${rule} ${title}`;
  const known = groupBy(earlier, identity);
  return critiques
    .toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0))
    .filter((each) => !known.get(identity(each))?.pop());
}

export function renderNewRemarks(remarks: Remark[]): string[] {
  const unclassified = remarks.filter(({ rule }) => rule.includes('UnclassifiedMethods'));
  const names = listSome(
    unclassified.map(({ subject }) => subject),
    3,
  );
  return [
    ...remarks.filter((each) => !unclassified.includes(each)).map(renderRemark),
    ...(names ? [`No protocol for ${names}. Put { #category : '…' } before a method to give it one.`] : []),
  ];
}

function newFindings(codeBase: CodeBase, changes: Change[], watched: Change[]): Remark[] {
  if (!codeBase.checkout) return [];
  const earlier = viewAfter(codeBase.view, invert(changes));
  return changes.flatMap((change) => {
    const isCritiqued = watched.includes(change);
    const findings = findingsOf(codeBase.view, change.after, isCritiqued);
    if (findings.length === 0) return [];
    const known = new Set(findingsOf(earlier, change.before, isCritiqued).map(({ message }) => message));
    const fresh = findings.filter(({ message }) => !known.has(message));
    return fresh.map((finding) => remarkOfFinding(codeBase, subjectOf(change), finding));
  });
}
