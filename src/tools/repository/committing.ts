import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { type Change, classesRemovedBy, invert, keyOfChange, packagesOf } from '../../code/change.ts';
import { keyOf, sameDefinition } from '../../code/definition.ts';
import { renderSummary, summarize } from '../../code/summary.ts';
import { Plan } from '../../editing/plan.ts';
import { refuseOrphans } from '../../editing/plan-remove.ts';
import type { Journal } from '../../journal/journal.ts';
import { git } from '../../repositories/git.ts';
import { asStored } from '../../smalltalk/tonel/stored.ts';
import { Refusal } from '../../support/errors.ts';
import { groupBy, listSome } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import type { Live } from '../../workspace/code-base.ts';
import { Repository } from '../../workspace/repository.ts';
import { carryOut, renderOutcome } from '../refactor/outcome.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { repositoryArgument } from './repository.ts';

export const commit = defineTool({
  name: 'commit',
  effect: 'changes',
  description:
    "Commit the code of some packages, or of all, with the system's git. Other files, staged or not, stay as they are.",
  input: z.object({
    message: z.string().trim().min(1).describe('The commit message'),
    packages: z.array(z.string()).optional().describe('Default: every package that has changed'),
    repository: repositoryArgument,
    image: imageArgument,
  }),
  bare: ['message'],
  example: "'Count quantities in the total' --packages Shop-Core",
  keywords: 'git iceberg check in record save version control my work',
  foresee: async ({ packages, repository, image }, call) =>
    (await Repository.open(call, repository, image)).changes(packages),
  async run({ message, packages, repository: name, image }, call) {
    const opened = await Repository.open(call, name, image);
    await opened.refuseMerge();
    const changes = await opened.changes(packages);
    if (changes.length === 0)
      throw new Refusal(`There is nothing to commit in ${listSome(packages ?? [opened.name])}.`);
    const touched = packagesOf(changes);
    const takeBack = opened.isProject
      ? undefined
      : await writeOut(opened, changes, touched, call.workspace.writer.journal);
    const { root } = opened.checkout;
    const paths = [...(await opened.uncommittedFiles(touched)), ...(await newProjectFiles(opened))];
    const onPaths = (args: string[], chosen: string[]): Promise<string> =>
      git(root, [...args, '--pathspec-from-file=-', '--pathspec-file-nul'], {
        input: chosen.join('\0'),
        signal: call.signal,
      });
    try {
      await onPaths(
        ['add', '--intent-to-add'],
        paths.filter((path) => existsSync(join(root, path))),
      );
      await onPaths(['commit', '--only', '--quiet', `--message=${message}`], paths);
    } catch (error) {
      takeBack?.();
      throw error;
    }
    await tellIceberg(opened, touched, call);
    return {
      repository: opened.name,
      id: (await opened.git('rev-parse', '--short', 'HEAD')).trim(),
      packages: touched,
      changes: summarize(changes),
    };
  },
  render: ({ repository, id, changes }) => `Committed ${id} in ${repository}: ${renderSummary(changes)}.`,
});

/** Splices the image's changes into a dependency's files. Answers how to take that back. */
async function writeOut(
  opened: Repository,
  changes: Change[],
  packages: string[],
  journal: Journal,
): Promise<() => void> {
  const edited = await opened.uncommittedFiles(packages);
  if (edited.length > 0) {
    throw new Refusal(
      `${listSome(edited)} in ${opened.name} has uncommitted edits that the image does not follow. Commit or stash those with git first.`,
    );
  }
  refuseUnseenCommits(opened, changes, journal);
  const edits = opened.checkout.prepare(changes);
  opened.checkout.write(edits);
  return () => opened.checkout.write(edits.map(({ path, before, after }) => ({ path, before: after, after: before })));
}

/**
 * The image does not follow a dependency's files. A difference counts as an edit only where the journal shows the
 * image holding the committed version; any other comes from a commit that was never loaded, and would be reverted.
 */
function refuseUnseenCommits({ codeBase, name }: Repository, changes: Change[], journal: Journal): void {
  const entries = journal.imageOnlyEntries((codeBase.live as Live).image.id, 0);
  const edits = groupBy(
    entries.flatMap((entry) => entry.changes),
    keyOfChange,
  );
  const wasHeld = (change: Change): boolean =>
    (edits.get(keyOfChange(change)) ?? []).some(({ before }) =>
      sameDefinition(before && asStored(before), change.before),
    );
  const unseen = changes.filter((change) => !wasHeld(change)).map(keyOfChange);
  if (unseen.length === 0) return;
  throw new Refusal(
    `The last commit of ${name} differs from the image in ${listSome(unseen)}, which nobody edited here, so committing would revert that. ` +
      'Check out the commit that was loaded, commit there, and merge with git.',
  );
}

/** A project's first commit needs the files that tell Iceberg where its code is. */
async function newProjectFiles(opened: Repository): Promise<string[]> {
  const listed = await opened.git(
    'ls-files',
    '--others',
    '--exclude-standard',
    '-z',
    '--',
    '.project',
    opened.folderOf('.properties'),
  );
  return listed.split('\0').filter(Boolean);
}

/** The keeper does this for the project. For another repository it is a courtesy, which libgit2 may not allow. */
async function tellIceberg({ isProject, codeBase, checkout }: Repository, clean: string[], call: Call): Promise<void> {
  if (!isProject)
    await register(codeBase.live as Live, checkout.root, clean).catch((error: Error) => call.notify(error.message));
}

export async function register({ image, capabilities }: Live, location: string, clean: string[] = []): Promise<string> {
  const { state } = await image.request('sync', {});
  const fault = capabilities.includes('registerRepository') ? state?.icebergFault : 'This image has none.';
  const { result, failure } = fault
    ? { result: undefined, failure: { message: fault } }
    : await image.run('registerRepository', { location, clean });
  if (result !== undefined) return result;
  throw new Refusal(
    `Iceberg does not know ${location}: ${failure?.message} The repository tools still work on that folder, with git.`,
  );
}

export const discard = defineTool({
  name: 'discard',
  effect: 'changes',
  commits: true,
  description:
    'Put some packages, or all, back as they were last committed. It is a change set like any other, so undo brings the work back.',
  input: z.object({
    packages: z.array(z.string()).optional().describe('Default: every package that has changed'),
    repository: repositoryArgument,
    preview: z.boolean().optional().describe('Only show the diff'),
    image: imageArgument,
  }),
  bare: ['packages'],
  example: 'Shop-Core',
  keywords: 'git iceberg throw away uncommitted work revert abandon reset to head',
  async run({ packages, repository: name, preview, image }, call) {
    const opened = await Repository.open(call, name, image);
    const changes = invert(await opened.changes(packages));
    const plan = new Plan(opened.codeBase);
    await plan.load(changes.flatMap(({ after }) => after ?? []));
    const keys = new Set(changes.map(keyOfChange));
    for (const { before, after } of changes) {
      if (after) plan.set(after);
      else if (before) plan.remove(before);
      const extensions = !after && before?.kind === 'class' ? await opened.codeBase.methodsOf(before.name, true) : [];
      const other = extensions.find((each) => !keys.has(keyOf(each)));
      if (other)
        throw new Refusal(`${keyOf(other)} of ${other.package} would go with its class. Discard that package too.`);
    }
    refuseOrphans(plan, new Set(classesRemovedBy(changes)));
    const outcome = await carryOut(plan, call, { preview, origin: 'edit' });
    if (outcome.entry) await tellIceberg(opened, packagesOf(changes), call);
    return outcome;
  },
  render: renderOutcome,
});

export const repositoryRegister = defineTool({
  name: 'repository_register',
  effect: 'changes',
  needs: 'registerRepository',
  description: "Make Iceberg know a local clone. It loads nothing, and the project's own checkout is known already.",
  input: z.object({ folder: z.string().describe('The root of the clone'), image: imageArgument }),
  bare: ['folder'],
  example: '../NeoCSV',
  keywords: 'add import attach existing git working copy',
  async run({ folder, image }, call) {
    const location = (
      await git(resolve(call.workspace.options.directory, folder), ['rev-parse', '--show-toplevel'])
    ).trim();
    const { live } = await call.codeBase(image, { needsImage: true });
    return { location, name: await register(live as Live, location) };
  },
  render: ({ name, location }) => `Iceberg knows ${location} as ${name}.`,
});
