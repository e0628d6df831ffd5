import { existsSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { stateFolder } from '../../project/config-file.ts';
import { homeOf, type Project } from '../../project/project.ts';
import { digest } from '../../support/digest.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { didYouMean } from '../../support/nearest.ts';
import { replaceFile } from '../../support/replace-file.ts';
import { byName, count, toLf } from '../../support/text.ts';
import {
  formatMemory,
  type Kind,
  LONGEST_TEXT,
  type Memory,
  type MemoryProblem,
  readMemoryFile,
  type Scope,
} from './memory-file.ts';
import { Relevance } from './relevance.ts';
import { Shelf } from './shelf.ts';

export interface Filter {
  scope?: Scope;
  kind?: Kind;
}

export interface Recalled {
  memories: (Memory & { score: number })[];
  problems: MemoryProblem[];
}

const stores = new Map<string, MemoryStore>();

/** One for each project in a process, so that its index stays warm. */
export function memoryStore(project: Project): MemoryStore {
  const { root, stateDirectory } = project;
  const store =
    stores.get(stateDirectory) ??
    new MemoryStore({ project: join(stateFolder(root), 'memory'), user: join(homeOf(project), 'memory') });
  stores.set(stateDirectory, store);
  return store;
}

/** The project's and the user's memories. Each call first takes in what has changed in their files. */
export class MemoryStore {
  readonly folders: Record<Scope, string>;
  readonly #shelves: Shelf[];
  readonly #memories = new Map<string, Memory>();
  readonly #inTurn = pLimit(1);
  /** Made by the first search. */
  #relevance: Relevance | undefined;

  constructor(folders: Record<Scope, string>) {
    this.folders = folders;
    this.#shelves = Object.entries(folders).map(
      ([scope, folder]) => new Shelf(scope as Scope, folder, (was, now) => this.#replace(was, now)),
    );
  }

  /** The newest first. */
  async list(filter: Filter = {}): Promise<{ memories: Memory[]; problems: MemoryProblem[] }> {
    const problems = await this.#refresh();
    const memories = [...this.#memories.values()].filter((memory) => passes(memory, filter));
    return { memories: memories.sort((a, b) => b.modified - a.modified || byName(a.id, b.id)), problems };
  }

  /** The most relevant first. */
  async recall(question: string, { limit, ...filter }: Filter & { limit: number }): Promise<Recalled> {
    if (!this.#relevance) {
      this.#relevance = new Relevance();
      for (const memory of this.#memories.values()) this.#relevance.add(memory);
    }
    const problems = await this.#refresh();
    const memoryOf = (id: string): Memory => this.#memories.get(id) as Memory;
    const found = this.#relevance.search(question, (id) => passes(memoryOf(id), filter)).slice(0, limit);
    return { memories: found.map(({ id, score }) => ({ ...memoryOf(id), score })), problems };
  }

  /** The file's name comes from the text, so remembering a thing twice keeps it once. */
  async remember(given: Filter & { text: string }): Promise<Memory & { isNew: boolean }> {
    const { scope = 'project', kind = 'fact' } = given;
    const text = checkedText(given.text);
    for (let attempt = 1; ; attempt++) {
      const name = nameFor(text) + (attempt > 1 ? `-${attempt}` : '');
      const file = join(this.folders[scope], kind, `${name}.md`);
      const isNew = !lstatSync(file, { throwIfNoEntry: false });
      if (isNew) write(file, formatMemory(text));
      // A file of that name may have been edited or broken since, and is then left alone.
      else if (textIn(file) !== text) continue;
      return { id: `${scope}/${kind}/${name}`, scope, kind, text, file, modified: lstatSync(file).mtimeMs, isNew };
    }
  }

  /** Another kind or scope moves the file, which changes the id. */
  async update(id: string, change: Filter & { text?: string }): Promise<Memory> {
    const old = await this.#find(id);
    const { scope = old.scope, kind = old.kind } = change;
    const text = checkedText(change.text ?? old.text);
    const file = join(this.folders[scope], kind, basename(old.file));
    if (file !== old.file && existsSync(file)) throw new Refusal(`${file} exists already. Forget one of the two.`);
    write(file, formatMemory(text, readMemoryFile(old.file, lstatSync(old.file)).header));
    if (file !== old.file) rmSync(old.file, { force: true });
    return this.#find(`${scope}/${kind}/${basename(file, '.md')}`);
  }

  async forget(id: string): Promise<Memory> {
    const memory = await this.#find(id);
    rmSync(memory.file, { force: true });
    return memory;
  }

  /** By its id, or by the last part where only one has that. */
  async #find(id: string): Promise<Memory> {
    const problems = await this.#refresh();
    const ids = [...this.#memories.keys()];
    const matches = this.#memories.has(id) ? [id] : ids.filter((each) => each.endsWith(`/${id}`));
    if (matches.length === 1) return this.#memories.get(matches[0] as string) as Memory;
    if (matches.length > 1) throw new Refusal(`${id} could be ${matches.join(' or ')}. Give the whole id.`);
    const broken = problems.find(({ file }) => basename(file, '.md') === basename(id));
    if (broken) throw new Refusal(`${broken.file} ${broken.message} It was left as it is.`);
    const near = id.length < 200 ? didYouMean(id, ids) : '';
    throw new Refusal(`There is no memory ${id}.${near || ' The recall and memory_list tools show the ids.'}`);
  }

  /** One at a time, because a scan that is under way may have passed a file that was saved since. */
  #refresh(): Promise<MemoryProblem[]> {
    return this.#inTurn(async () => {
      for (const shelf of this.#shelves) await shelf.refresh();
      return this.#shelves.flatMap((shelf) => shelf.problems);
    });
  }

  #replace(was: Memory | undefined, now: Memory | undefined): void {
    if (was) {
      this.#memories.delete(was.id);
      this.#relevance?.remove(was);
    }
    if (now) {
      this.#memories.set(now.id, now);
      this.#relevance?.add(now);
    }
  }
}

function passes(memory: Memory, { scope = memory.scope, kind = memory.kind }: Filter): boolean {
  return memory.scope === scope && memory.kind === kind;
}

/** As it would be read back. */
function checkedText(given: string): string {
  const text = toLf(given).trim();
  if (text === '') throw new UsageError('There is nothing to remember: the text is empty.');
  if (text.length > LONGEST_TEXT)
    throw new UsageError(`A memory has at most ${count(LONGEST_TEXT, 'character')}. Split this one, or shorten it.`);
  if (/\0|^<{7} /m.test(text))
    throw new UsageError('A memory cannot hold a NUL character or a git conflict marker. Leave that out.');
  return text;
}

/** A few words for people, and a digest to tell it from the others. It is a safe file name on every system. */
function nameFor(text: string): string {
  const plain = text.toLowerCase().normalize('NFKD').replace(/\p{M}/gu, '');
  const words = (plain.match(/[a-z\d]+/g) ?? []).slice(0, 4).map((word) => word.slice(0, 16));
  return [...words, digest(text, 8)].join('-');
}

function textIn(file: string): string | undefined {
  try {
    return readMemoryFile(file, lstatSync(file)).text;
  } catch {
    return undefined;
  }
}

function write(file: string, content: string): void {
  const folder = dirname(file);
  mkdirSync(folder, { recursive: true });
  if (!lstatSync(folder).isDirectory()) throw new Refusal(`${folder} is a link. Memories go in a plain folder.`);
  replaceFile(file, content);
}
