import { type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { Watcher } from '../../checkout/watcher.ts';
import { codeOf, messageOf, Refusal } from '../../support/errors.ts';
import { pacer } from '../../support/pace.ts';
import { KINDS, type Kind, type Memory, type MemoryProblem, readMemoryFile, type Scope } from './memory-file.ts';

interface Known {
  stamp: string;
  memory?: Memory;
}

/** The memory folder of one scope, as it was at the last `refresh`. */
export class Shelf {
  readonly scope: Scope;
  readonly directory: string;
  readonly #onChange: (was: Memory | undefined, now: Memory | undefined) => void;
  readonly #watcher: Watcher;
  /** By kind, then by file name. */
  readonly #files = new Map(KINDS.map((kind) => [kind, new Map<string, Known>()]));
  readonly #broken = new Map<string, string>();
  #strays: MemoryProblem[] = [];

  constructor(scope: Scope, directory: string, onChange: (was: Memory | undefined, now: Memory | undefined) => void) {
    this.scope = scope;
    this.directory = directory;
    this.#onChange = onChange;
    this.#watcher = new Watcher(dirname(directory), () => {});
  }

  get problems(): MemoryProblem[] {
    return [...this.#strays, ...[...this.#broken].sort().map(([file, message]) => ({ file, message }))];
  }

  /** Afterwards, every save that came before is seen. Where the watcher cannot tell what changed, all is looked at. */
  async refresh(): Promise<void> {
    const touched = await this.#watcher.flush();
    const entries = this.#entriesIn(this.directory);
    if (!touched && entries.length > 0) this.#watcher.follow(this.directory);
    this.#strays = entries.filter(isStray).map(({ name }) => ({
      file: join(this.directory, name),
      message: `is not read. A memory goes in one of the plain folders ${KINDS.join(', ')}.`,
    }));
    for (const [kind, known] of this.#files) {
      const names = touched ? touched.get(kind) : 'all';
      if (!names) continue;
      if (names === 'all') this.#broken.delete(join(this.directory, kind));
      const exists = entries.some((entry) => entry.name === kind && entry.isDirectory());
      if (exists) this.#watcher.followFolder(kind);
      const listed = (): string[] =>
        exists ? this.#entriesIn(join(this.directory, kind)).map(({ name }) => name) : [];
      const pace = pacer();
      for (const name of names === 'all' ? new Set([...known.keys(), ...listed()]) : names) {
        if (isMemoryName(name)) this.#lookAt(kind, name, exists);
        await pace();
      }
    }
  }

  #entriesIn(folder: string): Dirent[] {
    this.#broken.delete(folder);
    try {
      return readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') this.#broken.set(folder, `cannot be read as a folder (${codeOf(error)}).`);
      return [];
    }
  }

  #lookAt(kind: Kind, name: string, mayExist: boolean): void {
    const files = this.#files.get(kind) as Map<string, Known>;
    const file = join(this.directory, kind, name);
    const stats = mayExist ? statsOf(file) : undefined;
    const stamp = `${stats?.ino}:${stats?.size}:${stats?.mtimeMs}:${stats?.ctimeMs}`;
    const was = files.get(name);
    if (was?.stamp === stamp) return;
    const { scope } = this;
    let memory: Memory | undefined;
    this.#broken.delete(file);
    try {
      const id = `${scope}/${kind}/${name.slice(0, -'.md'.length)}`;
      memory = stats && { id, scope, kind, text: readMemoryFile(file, stats).text, file, modified: stats.mtimeMs };
    } catch (error) {
      const message =
        error instanceof Refusal ? error.message : `cannot be read (${codeOf(error) ?? messageOf(error)}).`;
      if (codeOf(error) !== 'ENOENT') this.#broken.set(file, message);
    }
    if (stats) files.set(name, { stamp, memory });
    else files.delete(name);
    this.#onChange(was?.memory, memory);
  }
}

/**
 * Editors keep their own files beside the one that is open, under a name with a dot first or another ending.
 * One with a nearly right ending was meant for a memory, and is named.
 */
function isMemoryName(name: string): boolean {
  return /^[^.].*\.(md|markdown|txt)$/is.test(name);
}

function isStray(entry: Dirent): boolean {
  if (KINDS.includes(entry.name as Kind)) return !entry.isDirectory();
  return entry.isDirectory() ? !entry.name.startsWith('.') : isMemoryName(entry.name) && entry.name !== 'README.md';
}

/** Where a file cannot be looked at, its folder cannot be read, and that is what is reported. */
function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}
