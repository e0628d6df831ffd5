import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { Checkout } from '../checkout/checkout.ts';
import { readLayout } from '../checkout/layout.ts';
import { firstError } from '../checkout/problems.ts';
import type { Change } from '../code/change.ts';
import { formatProblem } from '../code/problem.ts';
import { indexDirectory, type Project } from '../project/project.ts';
import { withinOr } from '../support/deadline.ts';
import { lines, section } from '../support/text.ts';
import { journalUnseenSaves } from '../sync/unseen-saves.ts';
import { Call } from '../workspace/call.ts';
import { CodeBase } from '../workspace/code-base.ts';
import { Workspace } from '../workspace/workspace.ts';
import { renderBroken, renderNews } from './save-report.ts';
import { changesSaved, SavedFile } from './saved-file.ts';

const BROKEN = 'Pharo cannot load this';
const FILES_ALONE = "(From the files alone. With an image running, this has Pharo's critiques too.)";
const LIBRARIES_PATIENCE_MS = 1500;

/** What the files prove of an edit that no image has judged. `why` says why none has, where one runs. */
export async function reportFromFiles(
  project: Project,
  paths: string[],
  why: string | undefined,
  signal: AbortSignal,
): Promise<string> {
  const files = paths.map((path) => new SavedFile(project.root, path));
  const { sourceDirectory } = readLayout(project.root);
  const own = files.filter(({ name }) => posix.dirname(posix.dirname(name)) === (sourceDirectory || '.'));
  const alone = (some: SavedFile[]): string =>
    renderBroken(
      BROKEN,
      some.flatMap(({ problems }) => problems),
      some,
    );
  // The first index of a large project can take longer than a hook has.
  const late = new Promise<string>((resolve) => signal.addEventListener('abort', () => resolve(alone(own))));
  const judged = own.length > 0 && !signal.aborted ? Promise.race([reportOnCheckout(project, own), late]) : alone(own);
  const text = await judged;
  return lines(text, alone(files.filter((file) => !own.includes(file))), why ?? (text && FILES_ALONE));
}

async function reportOnCheckout(project: Project, files: SavedFile[]): Promise<string> {
  const workspace = new Workspace({ directory: project.root, readOnly: true });
  try {
    const checkout = await workspace.checkout();
    const changes = await changesOf(workspace, checkout, files);
    const codeBase = await withLibraries(workspace, new CodeBase(checkout, undefined), changes);
    const folders = new Set(files.map(({ name }) => posix.dirname(name)));
    const unloaded = checkout
      .problems()
      .filter(({ rule, file }) => rule === 'no-package-file' && folders.has(posix.dirname(file)));
    return lines(
      renderBroken(BROKEN, [...checkout.problems(), ...files.flatMap(({ problems }) => problems)], files),
      section('Not a package', unloaded.map(formatProblem)),
      await renderNews(codeBase, changes, files),
    );
  } finally {
    workspace.close();
  }
}

/** With no commit to go by, nothing tells old code from new. */
async function changesOf({ writer }: Workspace, checkout: Checkout, files: SavedFile[]): Promise<Change[]> {
  const isRecorded = await journalUnseenSaves(checkout, writer, {
    paths: files.map(({ name }) => name),
    holds: (definition) => files.some((file) => file.holds(definition)),
  });
  if (isRecorded) return changesSaved(writer.journal, files);
  const sound = files.filter(({ problems }) => !firstError(problems));
  return sound.flatMap(({ definitions }) => definitions.map((after) => ({ before: null, after })));
}

/** Libraries know the selectors that the project does not. Indexing them for the first time is left to the tools. */
function withLibraries(workspace: Workspace, codeBase: CodeBase, changes: Change[]): Promise<CodeBase> | CodeBase {
  if (changes.length === 0 || !existsSync(`${indexDirectory(workspace.project)}-libraries`)) return codeBase;
  const opened = new Call(workspace, {}).withLibraries(codeBase).catch(() => codeBase);
  return withinOr(LIBRARIES_PATIENCE_MS, opened, codeBase);
}
