import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { installedPath } from '../../../installation.ts';
import { git } from '../../../repositories/git.ts';
import { messageOf } from '../../../support/errors.ts';
import type { Material } from '../../../verify/trial.ts';

export const TESTS_PACKAGE = 'PharoAgent-Bridge-Tests';

/** The self-test's project: a git repository that holds the bridge's tests. */
export class ThrowawayProject implements Material {
  readonly name = 'self-test';
  readonly settings = {};
  /** Why it is no repository. Only Iceberg needs one. */
  gitFault: string | undefined;

  async copyTo(root: string): Promise<void> {
    for (const name of ['.properties', TESTS_PACKAGE])
      cpSync(installedPath(`bridge/${name}`), join(root, 'src', name), { recursive: true });
    writeFileSync(join(root, '.project'), "{ 'srcDirectory' : 'src' }\n");
    try {
      await ownGit(root, 'init', '--template=');
      await ownGit(root, 'config', 'user.name', 'pharo-agent');
      await ownGit(root, 'config', 'user.email', 'self-test@example.invalid');
      await ownGit(root, 'add', '--force', '.project', 'src');
      await ownGit(root, 'commit', '--message=Start');
    } catch (error) {
      this.gitFault = messageOf(error);
    }
  }
}

/** Copies a class and the baseline that loads it into a source folder. */
export function copySample(name: string, folder: string): void {
  for (const each of ['.properties', `samples/${name}`, `samples/BaselineOf${name}`])
    cpSync(installedPath(`bridge/${each}`), join(folder, basename(each)), { recursive: true });
}

/** Git without the user's hooks and signing, and without the variables that would point it at their repository. */
export function ownGit(root: string, ...args: string[]): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const env = { ...Object.fromEntries(inherited), GIT_CONFIG_NOSYSTEM: '1', HOME: root, XDG_CONFIG_HOME: root };
  return git(root, args, { env });
}
