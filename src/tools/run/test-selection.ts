import { collapse, isEffective, subjectOf } from '../../code/change.ts';
import { parseTarget, type Reference, referenceName, referenceTo } from '../../code/target.ts';
import { type Moment, recall } from '../../images/test-memory.ts';
import { checkoutChanges, imageOnlyChanges } from '../../journal/journal.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { pacer } from '../../support/pace.ts';
import { listSome } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import type { CodeBase, Live } from '../../workspace/code-base.ts';
import { resolveTargets } from '../../workspace/targets.ts';
import { testsReaching } from './reach.ts';

export interface Selection {
  references: Reference[];
  /** Why these were chosen, where the caller did not name them. */
  reason?: string;
}

export async function selectNamed(codeBase: CodeBase, targets: string[]): Promise<Selection> {
  if (targets.length > 0) return { references: (await resolveTargets(codeBase, targets)).map(referenceTo) };
  if (!codeBase.checkout) throw new Refusal('This image is not linked to the checkout, so name the tests to run.');
  return { references: [...(codeBase.live as Live).linked].sort().map((name) => ({ kind: 'package', name })) };
}

export function selectFailed(codeBase: CodeBase, targets: string[]): Selection {
  if (targets.length > 0) throw new UsageError('only: failed takes no targets. It runs every test that last failed.');
  const { failing } = recall((codeBase.live as Live).image.folder);
  return { references: failing.map((each) => parseTarget(each) as Reference), reason: 'that failed last time' };
}

/** Those that can reach the targets or, with none, what has changed since the tests were last run. */
export async function selectAffected(
  codeBase: CodeBase,
  targets: string[],
  now: Moment,
  { workspace, signal }: Call,
): Promise<Selection> {
  const { image } = codeBase.live as Live;
  if (!codeBase.checkout) throw new Refusal('This image is not linked to the checkout, so name the tests to run.');
  const all = async (why: string): Promise<Selection> => ({
    ...(await selectNamed(codeBase, [])),
    reason: `of the whole project, since ${why}`,
  });
  const { journal } = workspace.writer;
  const { tested } = recall(image.folder);
  // The journal does not hold the edits that were made to files while the image was down.
  if (targets.length === 0 && tested?.startedAt !== now.startedAt)
    return all('they have not all run after the image started');
  const changed =
    targets.length > 0
      ? await definitionsIn(codeBase, await resolveTargets(codeBase, targets))
      : collapse(
          journal
            .after(tested?.position ?? 0)
            .flatMap((entry) => [
              ...checkoutChanges(entry),
              ...(entry.image === image.id ? imageOnlyChanges(entry) : []),
            ]),
        )
          .filter(isEffective)
          .map(subjectOf);
  const own = new Set(codeBase.projectPackages);
  const foreign = changed.find(
    (each) =>
      each.kind !== 'package' &&
      (each.package.startsWith('BaselineOf') ||
        !(own.has(each.package) || changed.some((other) => other.kind === 'package' && other.name === each.package))),
  );
  if (foreign) return all(`the uses of ${referenceName(foreign)} cannot be followed`);
  const what = listSome(targets.length > 0 ? targets : changed.map(referenceName), 3);
  return {
    references: await testsReaching(codeBase, changed, pacer(signal)),
    reason: what ? `that can reach ${what}` : 'that a change can reach, and nothing has changed since the last run',
  };
}

async function definitionsIn(
  codeBase: CodeBase,
  references: Reference[],
): Promise<(Reference & { package: string })[]> {
  const found: (Reference & { package: string })[] = [];
  for (const reference of references) {
    if (reference.kind === 'method') {
      const lookup = await codeBase.lookUp(reference);
      if (lookup && 'method' in lookup) found.push(lookup.method);
      continue;
    }
    const { classes, extensions } =
      reference.kind === 'package'
        ? await codeBase.contentsOf(reference.name)
        : { classes: [(await codeBase.definition(reference)) ?? []].flat(), extensions: [] };
    found.push(...classes, ...extensions, ...classes.flatMap(({ name }) => codeBase.checkout?.methodsOf(name) ?? []));
  }
  return found;
}
