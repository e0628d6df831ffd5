import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { readLayout } from '../checkout/layout.ts';
import { git } from '../repositories/git.ts';
import { pathFrom } from '../support/paths.ts';
import { GitGate } from '../sync/git.ts';

/** `commit` is given where HEAD is detached. */
export interface Head {
  branch?: string;
  commit?: string;
}

const copies = new Map<string, WorkingCopy>();

export function workingCopyAt(folder: string): WorkingCopy {
  const copy = copies.get(folder) ?? new WorkingCopy(folder);
  copies.set(folder, copy);
  return copy;
}

/** What git says of a folder. It is asked again only when its own files show that the answer may have changed. */
export class WorkingCopy {
  readonly #folder: string;
  readonly #gate: GitGate;
  readonly #answers = new Map<string, { stamp: string; answer: Promise<unknown> }>();

  constructor(folder: string) {
    this.#folder = folder;
    this.#gate = new GitGate(folder);
  }

  /** Undefined outside a repository. */
  get topLevel(): string | undefined {
    return existsSync(this.#folder) ? this.#gate.topLevel : undefined;
  }

  async head(): Promise<Head | undefined> {
    if (!this.topLevel) return undefined;
    const ask = async (...args: string[]): Promise<string> => (await git(this.#folder, args)).trim();
    return this.#cached('head', this.#gate.stamp, async () => {
      const branch = await ask('branch', '--show-current');
      return branch ? { branch } : { commit: await ask('rev-parse', '--short', 'HEAD') };
    });
  }

  /** `generation` must change with any file of code. Without one, git is asked each time. */
  async uncommittedPackages(generation?: number): Promise<string[]> {
    const { topLevel } = this;
    if (!topLevel) return [];
    const ask = async (): Promise<string[]> => {
      const { sourceDirectory } = readLayout(this.#folder);
      const paths = await this.#gate.uncommittedIn(sourceDirectory);
      if (!paths) throw new Error(`git status fails in ${this.#folder}`);
      const source = posix.join(pathFrom(topLevel, this.#folder), sourceDirectory);
      const folders = paths.filter((path) => path.endsWith('.st')).map((path) => posix.dirname(path));
      return [...new Set(folders.filter((each) => posix.dirname(each) === source).map((each) => posix.basename(each)))];
    };
    return generation === undefined ? ask() : this.#cached('status', `${this.#gate.stamp} ${generation}`, ask);
  }

  #cached<T>(question: string, stamp: string, ask: () => Promise<T>): Promise<T> {
    const known = this.#answers.get(question);
    if (known?.stamp === stamp) return known.answer as Promise<T>;
    const answer = ask();
    this.#answers.set(question, { stamp, answer });
    answer.catch(() => this.#answers.delete(question));
    return answer;
  }
}
