import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { type Explained, explain, renderFailure } from '../../bridge/failure.ts';
import { cloneAt, clonesOf, dependencyFolders } from '../../repositories/clones.ts';
import { git } from '../../repositories/git.ts';
import { digest } from '../../support/digest.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { didYouMean } from '../../support/nearest.ts';
import { moveFile } from '../../support/replace-file.ts';
import { count, lines, listSome, section } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import type { Live } from '../../workspace/code-base.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { register } from './committing.ts';

const LOAD_TIMEOUT_MS = 30 * 60_000;
/** What Metacello reads by itself. Any other URL is git's. */
const METACELLO_URL = /^(github|gitlab|bitbucket|tonel|filetree|gitlocal):\/\//;
const GIT_URL = /^(https?|ssh|git|file):\/\/|^[\w.-]+@[\w.-]+:/;

interface Result {
  baseline: string;
  isComplete?: boolean;
  packages: string[];
  conflicts: string[];
  failure?: Explained;
  notes?: string[];
}

export const load = defineTool({
  name: 'load',
  effect: 'runs',
  needs: 'load',
  description:
    "Load a library's Metacello baseline into the image, from a folder or a repository. No file of the project changes; to depend on it, add it to the project's baseline.",
  input: z.object({
    from: z
      .string()
      .describe(
        "A folder, a git URL, a Metacello URL such as github://owner/name:v1/src, or a name from the config's dependencies",
      ),
    baseline: z.string().optional().describe('Its name. Default: the only one there'),
    groups: z.array(z.string()).default([]).describe('Default: its default group'),
    branch: z.string().optional().describe('A branch or tag, for a git URL'),
    onConflict: z
      .enum(['keep', 'replace'])
      .optional()
      .describe('What to do where something else is loaded already. Default: stop, and report it'),
    image: imageArgument,
  }),
  bare: ['from', 'baseline'],
  example: '../NeoCSV --groups Core',
  keywords: 'install dependency third party external project framework import github',
  async run({ from, baseline: wanted, groups, branch, onConflict, image }, call): Promise<Result> {
    const live = (await call.codeBase(image, { needsImage: true })).live as Live;
    if (!live.capabilities.includes('load')) throw new Refusal(`Image ${live.image.id} has no Metacello.`);
    const { project, options } = call.workspace;
    const named = dependencyFolders(project.root).get(from);
    const folder = METACELLO_URL.test(from)
      ? undefined
      : GIT_URL.test(from)
        ? await cloneOf(from, branch, live, call)
        : (named ?? resolve(options.directory, from));
    if (folder === project.root)
      throw new Refusal(
        "That is the project itself, which loads at every start. Its image's groups in the config choose what.",
      );
    const { url, baselines } = folder ? cloneAt(folder) : { url: from, baselines: undefined };
    const baseline = chooseBaseline(wanted?.replace(/^BaselineOf/, '') ?? (named && from), baselines);
    const clones = clonesOf(project.root, (text) => call.notify(text));
    const { result, failure, notes } = await live.image.run(
      'load',
      { name: baseline, repository: url, groups, clones, onConflict },
      LOAD_TIMEOUT_MS,
    );
    if (result?.isComplete && folder && existsSync(join(folder, '.git'))) await register(live, folder).catch(() => {});
    return {
      baseline,
      packages: [],
      conflicts: [],
      ...result,
      notes,
      failure: failure && explain({ ...failure, stack: [] }),
    };
  },
  render({ baseline, isComplete, packages, conflicts, failure, notes = [] }, { onConflict }) {
    if (failure)
      return lines(
        `BaselineOf${baseline} did not load, and the image works as before.`,
        renderFailure(failure),
        notes.slice(-3),
      );
    if (!isComplete)
      return lines(
        section(`BaselineOf${baseline} was not loaded, because of a conflict`, conflicts),
        onConflict
          ? 'Commit or discard those changes, or call again with onConflict: replace.'
          : 'Call again with onConflict: keep or replace.',
      );
    return lines(
      `Loaded BaselineOf${baseline}: ${count(packages.length, 'new package')}${packages.length > 0 ? ` (${listSome(packages.toSorted(), 12)})` : ''}.`,
      section(onConflict === 'keep' ? 'Kept what was loaded' : 'Replaced what was loaded', conflicts),
      notes.slice(-3),
    );
  },
  outcome: ({ isComplete }) => (isComplete ? 'done' : 'failed'),
});

function chooseBaseline(wanted: string | undefined, present: string[] | undefined): string {
  if (wanted && (!present || present.includes(wanted))) return wanted;
  if (!present) throw new UsageError('A Metacello URL needs baseline too.');
  if (wanted)
    throw new Refusal(
      `There is no BaselineOf${wanted} there.${didYouMean(wanted, present) || ` It has ${listSome(present)}.`}`,
    );
  if (present.length > 1) throw new UsageError(`Give baseline: there are ${listSome(present, 10)}.`);
  return present[0] as string;
}

/** The system's git clones it, with the user's own credentials. The clone stays with the image, and is pulled when used again. */
async function cloneOf(
  url: string,
  branch: string | undefined,
  { image }: Live,
  { signal, onProgress }: Call,
): Promise<string> {
  const name = /([\w.-]+?)(?:\.git)?\/*$/.exec(url)?.[1]?.replace(/^\.+/, '') || 'repository';
  const folder = image.folder.file('clones', digest(`${url} ${branch}`, 8), name);
  const shown = url.replace(/\/\/[^/]*@/, '//');
  const partial = `${folder}.${process.pid}.partial`;
  onProgress?.({ message: `Cloning ${shown}` });
  mkdirSync(dirname(folder), { recursive: true });
  try {
    if (existsSync(folder)) {
      // A tag leaves HEAD detached, and has nothing to pull.
      if (await git(folder, ['branch', '--show-current']))
        await git(folder, ['pull', '--quiet', '--ff-only'], { signal });
      return folder;
    }
    await git(dirname(folder), ['clone', '--quiet', ...(branch ? [`--branch=${branch}`] : []), '--', url, partial], {
      signal,
    });
    moveFile(partial, folder);
    return folder;
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(`${shown} could not be fetched, and the image works as before. ${error.message}`)
      : error;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}
