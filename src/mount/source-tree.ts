import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pacer } from '../support/pace.ts';
import { COMPLETE_MARK } from './complete-mark.ts';
import { PackageFolder } from './package-folder.ts';
import { TreeWatcher } from './tree-watcher.ts';

const QUIET_MS = 1000;
const OURS = ['tonel', 'critiques', 'errors', 'repositories'];
const IGNORE_ALL = '# A projection of a Pharo image, by pharo-agent.\n*\n';

/** The `tonel` folder of a mount: its packages, and which of their files hold edits that the image does not have. */
export class SourceTree {
  readonly directory: string;
  /** By package, the names of its edited files. */
  readonly edited = new Map<string, string[]>();
  /** When a folder was last found gone, which then has to be projected again. */
  lostAt = -Infinity;
  readonly #folders = new Map<string, PackageFolder>();
  readonly #onEvent: () => void;
  #watcher: TreeWatcher | undefined;
  #settledLoss = -Infinity;

  constructor(directory: string, onEvent: () => void) {
    this.directory = directory;
    this.#onEvent = onEvent;
  }

  get packageNames(): string[] {
    return [...this.#folders.keys()];
  }

  /** From when a folder is found gone until the tree is quiet. Writing to it meanwhile would make `rm -r` fail. */
  get isBeingDeleted(): boolean {
    const lastSign = Math.max(this.lostAt, this.#watcher?.lastEventAt ?? -Infinity);
    if (performance.now() - lastSign >= QUIET_MS) this.#settledLoss = this.lostAt;
    return this.#settledLoss !== this.lostAt;
  }

  folder(name: string): PackageFolder {
    let folder = this.#folders.get(name);
    if (!folder) {
      folder = new PackageFolder(this.directory, name);
      this.#folders.set(name, folder);
    }
    return folder;
  }

  /** Removes a package's folder, unless somebody's edits are in it. */
  remove(name: string): void {
    if (this.folder(name).files.size === 0 || this.folder(name).editedFiles().length > 0) return;
    rmSync(this.folder(name).path, { recursive: true, force: true });
    this.#folders.delete(name);
  }

  /** Afterwards `edited` has every save that finished before the call. */
  async refresh(): Promise<void> {
    const touched = await this.#watcher?.flush();
    if (!touched && !existsSync(this.directory)) {
      for (const name of this.packageNames) this.look(name);
      if (this.isBeingDeleted) return;
    }
    const names = touched === 'all' ? this.#everyName() : (touched ?? this.#reopen());
    const pace = pacer();
    for (const name of names) {
      this.look(name);
      await pace();
    }
  }

  look(name: string): void {
    const folder = this.folder(name);
    this.#watcher?.follow(name);
    const files = folder.exists ? folder.editedFiles() : [];
    if (files.length > 0) this.edited.set(name, files);
    else this.edited.delete(name);
    if (folder.exists) return;
    this.#folders.delete(name);
    if (folder.files.size > 0) this.lostAt = performance.now();
  }

  markComplete(isComplete: boolean): void {
    const mark = join(this.directory, COMPLETE_MARK);
    if (!isComplete) rmSync(mark, { force: true });
    else if (!existsSync(mark)) writeFileSync(mark, '');
  }

  close(): void {
    this.#watcher?.close();
  }

  #reopen(): Set<string> {
    this.close();
    claim(dirname(this.directory));
    mkdirSync(this.directory, { recursive: true });
    this.#watcher = new TreeWatcher(this.directory, this.#onEvent);
    return this.#everyName();
  }

  #everyName(): Set<string> {
    const present = readdirSync(this.directory, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    return new Set([
      ...present.map(({ name }) => name).filter((name) => !name.startsWith('.')),
      ...this.#folders.keys(),
    ]);
  }
}

/** The folder holds somebody's other files. */
export class FolderTaken extends Error {}

/** The `.gitignore` hides itself too, so a mount leaves `git status` clean wherever it is. */
function claim(mount: string): void {
  mkdirSync(mount, { recursive: true });
  const other = readdirSync(mount).find((name) => !name.startsWith('.') && !OURS.includes(name));
  const ignore = join(mount, '.gitignore');
  const text = existsSync(ignore) ? readFileSync(ignore, 'utf8') : undefined;
  if (text === IGNORE_ALL) return;
  if (other || text !== undefined) throw new FolderTaken(`it already holds ${other ?? '.gitignore'}`);
  writeFileSync(ignore, IGNORE_ALL);
}
