import type { Critique } from '../../bridge/operations.ts';
import { checkClass } from '../../checks/check-class.ts';
import { checkMethod } from '../../checks/check-method.ts';
import { type CodeView, viewAfter } from '../../checks/code-view.ts';
import type { Finding } from '../../checks/finding.ts';
import { type Change, invert } from '../../code/change.ts';
import type { Definition } from '../../code/definition.ts';
import { referenceKey, referenceTo } from '../../code/target.ts';
import { reachesImage } from '../../editing/commit.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { type Remark, remarkOfCritique, remarkOfFinding } from '../code/critiques.ts';

/** Critiques take a few milliseconds each, and a larger edit is better served by `check`. */
export const CRITIQUED_LIMIT = 200;

function critiqued(codeBase: CodeBase, changes: Change[]): Change[] {
  if (!codeBase.live?.capabilities.includes('critiques')) return [];
  return changes
    .filter(({ after }) => after && after.kind !== 'package' && reachesImage(codeBase, after))
    .slice(0, CRITIQUED_LIMIT);
}

async function critiquesOf({ live }: CodeBase, definitions: Definition[]): Promise<Critique[]> {
  if (!live || definitions.length === 0) return [];
  return live.image.ask('critiques', { references: definitions.map(referenceTo), deep: false });
}

/** Called before the changes are made. Answers what to call afterwards, to get only the remarks that they brought. */
export async function watchRemarks(
  codeBase: CodeBase,
  changes: Change[],
): Promise<(after: CodeBase) => Promise<Remark[]>> {
  const watched = critiqued(codeBase, changes);
  const identity = ({ subject, rule, title }: Critique): string => `${referenceKey(subject)} ${rule} ${title}`;
  const known = new Set(
    (
      await critiquesOf(
        codeBase,
        watched.flatMap(({ before }) => before ?? []),
      )
    ).map(identity),
  );
  return async (changed) => {
    const critiques = await critiquesOf(
      changed,
      watched.flatMap(({ after }) => after ?? []),
    );
    const fresh = critiques.filter((each) => !known.has(identity(each)));
    const unwatched = changes.filter(
      ({ after }) => after?.kind === 'class' || (after && !reachesImage(codeBase, after)),
    );
    return [...fresh.map((each) => remarkOfCritique(changed, each)), ...newFindings(changed, changes, unwatched)];
  };
}

function newFindings(codeBase: CodeBase, all: Change[], checked: Change[]): Remark[] {
  if (checked.length === 0 || !codeBase.checkout) return [];
  const earlier = viewAfter(codeBase.view, invert(all));
  return checked.flatMap(({ before, after }) => {
    const known = new Set(findingsOf(earlier, before).map(({ message }) => message));
    const fresh = findingsOf(codeBase.view, after).filter(({ message }) => !known.has(message));
    return fresh.map((finding) => remarkOfFinding(codeBase, after as Definition, finding));
  });
}

function findingsOf(view: CodeView, definition: Definition | null): Finding[] {
  if (!definition || definition.kind === 'package') return [];
  return definition.kind === 'class' ? checkClass(view, definition) : checkMethod(view, definition);
}
