import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, messageOf, Refusal } from '../support/errors.ts';
import { isInside, pathFrom, realPath } from '../support/paths.ts';
import { replaceFile } from '../support/replace-file.ts';

const MAXIMUM_BYTES = 2 ** 20;

/** Undefined text is a file that does not exist. */
export interface FileChange {
  /** From the project's root, with `/`, and with links followed. */
  path: string;
  before: string | undefined;
  after: string | undefined;
}

/** A project's files as they would be after some changes. Nothing is written before `commit`. */
export class Draft {
  readonly root: string;
  readonly #files = new Map<string, FileChange>();

  constructor(root: string) {
    this.root = root;
  }

  /** The file that a path leads to, so that a link stays a link and two names for one file are one. */
  resolve(path: string): string {
    try {
      return pathFrom(this.root, realPath(join(this.root, path)));
    } catch (error) {
      throw unreadable(path, error);
    }
  }

  read(path: string): string | undefined {
    return this.#open(path).after;
  }

  /** Whether the file was there before the changes. */
  existed(path: string): boolean {
    return this.#open(path).before !== undefined;
  }

  write(path: string, text: string | undefined): void {
    this.#open(path).after = text;
  }

  /** What a folder holds, as drafted. A new file counts only once it is committed. */
  namesIn(folder: string): string[] {
    const path = join(this.root, folder);
    const names = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(path) : [];
    return names.filter((name) => {
      const file = this.#files.get(this.resolve(`${folder}/${name}`));
      return !file || file.after !== undefined;
    });
  }

  get changes(): FileChange[] {
    return [...this.#files.values()].filter(({ before, after }) => before !== after);
  }

  /** Refuses what `commit` could not, or should not, write. */
  check(): void {
    const boundary = repositoryRoot(this.root);
    for (const { path, before } of this.changes) {
      const file = join(this.root, path);
      if (!isInside(boundary, file)) {
        throw new Refusal(`A link leads to ${file}, outside the project. Replace that link with a copy.`);
      }
      let folder = dirname(file);
      while (!existsSync(folder)) folder = dirname(folder);
      if (before !== undefined && !isWritable(file)) throw new Refusal(`${path} is read-only. Make it writable.`);
      if (!isWritable(folder))
        throw new Refusal(`${path} cannot be written: ${folder} is read-only. Make it writable.`);
    }
  }

  /** Writes all of the changes or none. Folders that a deletion empties go too, except `keptFolders`. */
  commit(changes: FileChange[], keptFolders: string[]): void {
    const done: FileChange[] = [];
    for (const change of changes) {
      try {
        if (this.#readFile(change.path) !== change.before) throw new Error('another program has just changed it');
        this.#put(change.path, change.after, keptFolders);
        done.unshift(change);
      } catch (error) {
        this.#prune(dirname(change.path), keptFolders);
        for (const { path, before } of done) this.#put(path, before, keptFolders);
        throw new Refusal(`Cannot write ${change.path}: ${messageOf(error)}. Mend that and try again.`);
      }
    }
  }

  #open(name: string): FileChange {
    const path = this.resolve(name);
    let file = this.#files.get(path);
    if (!file) {
      const text = this.#readFile(path);
      file = { path, before: text, after: text };
      this.#files.set(path, file);
    }
    return file;
  }

  #readFile(path: string): string | undefined {
    try {
      const stat = statSync(join(this.root, path), { throwIfNoEntry: false });
      if (!stat) return undefined;
      if (!stat.isFile()) throw new Error('it is not a file');
      if (stat.size > MAXIMUM_BYTES) throw new Error('it is larger than 1 MB');
      return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(join(this.root, path)));
    } catch (error) {
      throw unreadable(path, error);
    }
  }

  #put(path: string, text: string | undefined, keptFolders: string[]): void {
    const file = join(this.root, path);
    if (text === undefined) {
      rmSync(file);
      this.#prune(dirname(path), keptFolders);
    } else {
      mkdirSync(dirname(file), { recursive: true });
      // A machine's own settings may come to hold a password.
      replaceFile(file, text, path.endsWith('.local.json') && !existsSync(file) ? { mode: 0o600 } : {});
    }
  }

  #prune(folder: string, kept: string[]): void {
    const path = join(this.root, folder);
    if (folder === '.' || kept.includes(folder) || !existsSync(path) || readdirSync(path).length > 0) return;
    rmdirSync(path);
    this.#prune(dirname(folder), kept);
  }
}

/** Where git's repository begins, or else the folder itself. */
export function repositoryRoot(folder: string): string {
  for (let each = folder; dirname(each) !== each; each = dirname(each)) if (existsSync(join(each, '.git'))) return each;
  return folder;
}

/** An administrator may write anything, so the mode is asked as well. */
function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    const stat = statSync(path);
    // On a Windows folder, that mode means something else.
    return (stat.mode & 0o222) !== 0 || (stat.isDirectory() && process.platform === 'win32');
  } catch {
    return false;
  }
}

function unreadable(path: string, error: unknown): Refusal {
  const code = codeOf(error);
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return new Refusal(`${path} is not in UTF-8. Save it as UTF-8.`);
  const cause = code === 'ENOTDIR' ? 'a file stands where its folder should be' : messageOf(error);
  return new Refusal(`Cannot read ${path}: ${cause}. Mend that, or move it away.`);
}
