import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../support/errors.ts';

const WRITE_WAIT_MS = 5000;

/** Keeps us out of git's way in a project. Outside a repository there is nothing to wait for. */
export class GitGate {
  readonly #root: string;
  #gitDirectory: string | undefined;
  #unmerged = { indexStamp: '', paths: new Set<string>() };

  constructor(root: string) {
    this.#root = root;
  }

  /** Waits for a running git command, and answers whether it has finished. */
  async settle(waitMs: number): Promise<boolean> {
    const lock = this.#pathInGit('index.lock');
    const deadline = Date.now() + waitMs;
    while (lock && existsSync(lock)) {
      if (Date.now() >= deadline) return false;
      await sleep(5);
    }
    return true;
  }

  async requireSettled(waitMs = WRITE_WAIT_MS): Promise<void> {
    if (await this.settle(waitMs)) return;
    throw new Refusal(
      `Git is working in this checkout (${this.#pathInGit('index.lock')} exists), so no file was written. ` +
        'Try again when it has finished; if no git is running, delete that file.',
    );
  }

  refuseUnmerged(paths: string[]): void {
    const unmerged = this.#unmergedPaths();
    const path = paths.find((each) => unmerged.has(each));
    if (path)
      throw new Refusal(`${path} is unmerged in git, so it was not written. Resolve it and \`git add\` it first.`);
  }

  /** Asks git only when its index has changed. */
  #unmergedPaths(): Set<string> {
    const index = this.#pathInGit('index');
    const stat = index ? statSync(index, { bigint: true, throwIfNoEntry: false }) : undefined;
    const indexStamp = stat ? `${stat.ino}:${stat.size}:${stat.mtimeNs}` : '';
    if (indexStamp !== this.#unmerged.indexStamp) {
      const rows = this.#git('ls-files', '--unmerged', '-z').split('\0');
      this.#unmerged = { indexStamp, paths: new Set(rows.map((row) => row.slice(row.indexOf('\t') + 1))) };
    }
    return this.#unmerged.paths;
  }

  #pathInGit(name: string): string | undefined {
    const own = join(this.#root, '.git');
    if (existsSync(join(own, 'HEAD'))) return join(own, name);
    // A worktree, a submodule, or a project in a subfolder of its repository.
    this.#gitDirectory ??= this.#git('rev-parse', '--absolute-git-dir').trim();
    return this.#gitDirectory ? join(this.#gitDirectory, name) : undefined;
  }

  #git(...args: string[]): string {
    return spawnSync('git', args, { cwd: this.#root, encoding: 'utf8', windowsHide: true }).stdout ?? '';
  }
}
