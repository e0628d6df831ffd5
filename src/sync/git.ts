import { execFile, spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Refusal } from '../support/errors.ts';

const WAIT_MS = 3000;
/** A rebase lets go of the index between its commits. After this long it has stopped, as at a conflict. */
const REBASE_QUIET_MS = 300;

/** Keeps us out of git's way in a project. Outside a repository there is nothing to wait for. */
export class GitGate {
  readonly #root: string;
  #found: { gitDirectory: string; topLevel: string } | null | undefined;
  #unmerged = { indexStamp: '', paths: new Set<string>() };
  /** A lock that has outlasted one wait, as when git has an editor open, is not waited for again. */
  #lastingLock = '';

  constructor(root: string) {
    this.#root = root;
  }

  /** The folder that the repository covers, which may be above the project's. */
  get topLevel(): string | undefined {
    return this.#repository()?.topLevel;
  }

  get isLocked(): boolean {
    return this.#stampOf('index.lock') !== '';
  }

  /** Changes when HEAD moves, when the index is written, and when git takes or drops its lock. */
  get stamp(): string {
    return ['HEAD', 'logs/HEAD', 'index', 'index.lock'].map((name) => this.#stampOf(name)).join(' ');
  }

  /** Waits for a running git command, and answers whether there was one. */
  async settle(): Promise<boolean> {
    const deadline = Date.now() + WAIT_MS;
    for (let hasWaited = false; ; hasWaited = true) {
      const lock = this.#stampOf('index.lock');
      if (lock ? lock === this.#lastingLock : !this.#isRebasing()) return hasWaited;
      if (Date.now() >= deadline) {
        this.#lastingLock = lock;
        return true;
      }
      await sleep(5);
    }
  }

  /** Like `settle`, but refuses where git still holds its lock. */
  async requireSettled(): Promise<boolean> {
    const hasWaited = await this.settle();
    if (!this.isLocked) return hasWaited;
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

  /** The files under a folder that differ from HEAD, from the top level. Undefined where git cannot say. */
  async uncommittedIn(folder: string): Promise<string[] | undefined> {
    const status = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--', folder || '.'];
    const options = { cwd: this.#root, windowsHide: true, maxBuffer: Infinity };
    return promisify(execFile)('git', ['--no-optional-locks', '--literal-pathspecs', ...status], options).then(
      ({ stdout }) => stdout.split('\0').flatMap((row) => row.slice(3) || []),
      () => undefined,
    );
  }

  #isRebasing(): boolean {
    const progress = this.#pathInGit('rebase-merge');
    const stat = progress ? statSync(progress, { throwIfNoEntry: false }) : undefined;
    return stat !== undefined && Math.abs(Date.now() - stat.mtimeMs) < REBASE_QUIET_MS;
  }

  /** Asks git only when its index has changed. */
  #unmergedPaths(): Set<string> {
    const indexStamp = this.#stampOf('index');
    if (indexStamp !== this.#unmerged.indexStamp) {
      const rows = this.#git('ls-files', '--unmerged', '-z').split('\0');
      this.#unmerged = { indexStamp, paths: new Set(rows.map((row) => row.slice(row.indexOf('\t') + 1))) };
    }
    return this.#unmerged.paths;
  }

  #stampOf(name: string): string {
    const path = this.#pathInGit(name);
    const stat = path ? statSync(path, { bigint: true, throwIfNoEntry: false }) : undefined;
    return stat ? `${stat.ino}:${stat.size}:${stat.mtimeNs}` : '';
  }

  #pathInGit(name: string): string | undefined {
    const repository = this.#repository();
    return repository && join(repository.gitDirectory, name);
  }

  #repository(): { gitDirectory: string; topLevel: string } | undefined {
    const own = join(this.#root, '.git');
    if (!this.#found && existsSync(join(own, 'HEAD'))) this.#found = { gitDirectory: own, topLevel: this.#root };
    if (this.#found === undefined) {
      // A worktree, a submodule, or a project in a subfolder of its repository.
      const [gitDirectory, topLevel] = this.#git('rev-parse', '--absolute-git-dir', '--show-toplevel').split('\n');
      this.#found = gitDirectory && topLevel ? { gitDirectory, topLevel: resolve(topLevel) } : null;
    }
    return this.#found ?? undefined;
  }

  #git(...args: string[]): string {
    return spawnSync('git', args, { cwd: this.#root, encoding: 'utf8', windowsHide: true }).stdout ?? '';
  }
}
