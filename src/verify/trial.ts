import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type ImageDeclaration, readConfig } from '../project/config.ts';
import type { Project } from '../project/project.ts';
import { dependencyFolders } from '../repositories/clones.ts';
import { git } from '../repositories/git.ts';
import { writeStored } from '../support/json-file.ts';
import { Workspace } from '../workspace/workspace.ts';

export const TRIAL_IMAGE = 'verify';

/** What a trial's project is made of. */
export interface Material {
  /** The name of its folder, which can decide between baselines. */
  name: string;
  settings: object;
  copyTo(root: string): void | Promise<void>;
}

export function checkoutOf({ root }: Project): Material {
  const dependencies = Object.fromEntries(dependencyFolders(root));
  return {
    name: basename(root),
    settings: { baseline: readConfig(root).baseline, dependencies },
    copyTo: (copy) => copyProject(root, copy),
  };
}

/**
 * Runs `work` on a new project that declares one new image, and then deletes both. Whatever that image does,
 * it cannot write to the checkout or its journal.
 */
export async function withTrial<T>(
  project: Project,
  material: Material,
  declaration: ImageDeclaration,
  work: (trial: Workspace) => Promise<T>,
): Promise<T> {
  mkdirSync(project.stateDirectory, { recursive: true });
  const parent = mkdtempSync(join(project.stateDirectory, 'verify-'));
  const root = join(parent, material.name);
  const trial = new Workspace({ directory: root });
  try {
    await material.copyTo(root);
    // Should this process be killed, the image stops by itself.
    const settings = {
      ...material.settings,
      memoryLimitMb: readConfig(project.root).memoryLimitMb,
      mounts: false,
      idleMinutes: 1,
      images: { [TRIAL_IMAGE]: declaration },
    };
    writeStored(join(root, '.pharo-agent', 'config.json'), 1, settings);
    return await work(trial).finally(() => {
      trial.close();
      rmSync(trial.project.stateDirectory, { recursive: true, force: true, maxRetries: 5 });
    });
  } finally {
    rmSync(parent, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** What git tracks or would track, since tests may read any of it. Outside a repository, everything. */
async function copyProject(from: string, to: string): Promise<void> {
  const isOurs = (path: string): boolean => ['.git', '.pharo-agent'].includes(basename(path));
  const listed = await git(from, ['ls-files', '--cached', '--others', '--exclude-standard', '-z']).catch(() => '.');
  const deleted = new Set((await git(from, ['ls-files', '--deleted', '-z']).catch(() => '')).split('\0'));
  mkdirSync(to, { recursive: true });
  for (const path of new Set(listed.split('\0'))) {
    if (path === '' || deleted.has(path) || path.startsWith('.pharo-agent/')) continue;
    mkdirSync(dirname(join(to, path)), { recursive: true });
    cpSync(join(from, path), join(to, path), { recursive: true, filter: (each) => !isOurs(each) });
  }
}
