import { type Change, keyOfChange, packagesOf } from '../code/change.ts';
import { type Definition, packageOf } from '../code/definition.ts';
import { DEFAULT_STYLE } from '../smalltalk/tonel/style.ts';
import { writePackageFile } from '../smalltalk/tonel/writer.ts';
import type { Link } from '../sync/link.ts';
import { readFiles, tonelOf } from './image-files.ts';
import type { SourceTree } from './source-tree.ts';

const FINGERPRINTS_PER_STEP = 60;
/** The bridge is not for editing, and the rest cannot be folders on every system. */
const LEFT_OUT = /^PharoAgent-Bridge(?!-Tests)|^_UnpackagedPackage$|[\\/:*?"<>|\p{Cc}]|^[. ]|[. ]$/u;

/** A file that is behind the image, with what its changed definitions were when it was last written. */
interface Behind {
  packageName: string;
  className: string;
  earlier: Map<string, Definition | null>;
}

/** Writes the image's unlinked packages to a source tree, in steps so short that no call waits long for one. */
export class Projector {
  readonly #tree: SourceTree;
  readonly #behind = new Map<string, Behind>();
  readonly #due = new Set<string>();
  #isMarked = false;
  /** Undefined where the image's packages are still to be listed. */
  #toCompare: string[] | undefined;
  #toWrite: { name: string; fingerprint?: number; from?: number; written: Set<string> }[] = [];

  constructor(tree: SourceTree) {
    this.#tree = tree;
  }

  get packagesLeft(): number {
    return this.#toWrite.length;
  }

  /** Compares every package again: the image has started, loaded something, or a folder has gone. */
  restart(): void {
    this.#toCompare = undefined;
    this.#toWrite = [];
  }

  /** Notes changes to the image's unlinked code. Those that came from a saved file are in that file already. */
  note(changes: readonly Change[], areSaved = false): void {
    for (const change of changes) {
      for (const definition of [change.before, change.after]) {
        if (definition?.kind === 'package') this.restart();
        else if (definition)
          this.#noteIn(
            packageOf(definition),
            definition.kind === 'class' ? definition.name : definition.className,
            change,
            areSaved,
          );
      }
    }
    // The fingerprint of a package that is half written no longer tells what its files hold.
    const touched = new Set(packagesOf(changes));
    for (const job of this.#toWrite)
      if (touched.has(job.name)) Object.assign(job, { fingerprint: undefined, from: undefined });
  }

  /** What the file's writer saw, for the definitions that have changed since it was projected. */
  earlierIn(packageName: string, className: string): ReadonlyMap<string, Definition | null> {
    return this.#behind.get(`${packageName}/${className}`)?.earlier ?? new Map();
  }

  /** The file's edit has been dealt with, so whatever it still lacks can be written. */
  retry(packageName: string, className: string): void {
    this.#due.add(this.#behindFor(packageName, className));
  }

  /** Does a little, and answers whether there was anything to do. */
  async step(link: Link): Promise<boolean> {
    const [file] = this.#due;
    if (file) await this.#writeFile(link, file);
    else if (!this.#toCompare) await this.#list(link);
    else if (this.#toCompare.length > 0) await this.#compare(link, this.#toCompare);
    else if (this.#toWrite.length > 0) await this.#writeSlice(link);
    else {
      // Only once: the mark is the first thing that `rm -r` deletes, and writing it again would make that fail.
      if (!this.#isMarked) this.#tree.markComplete(true);
      this.#isMarked = true;
      return false;
    }
    return true;
  }

  #behindFor(packageName: string, className: string): string {
    const id = `${packageName}/${className}`;
    if (!this.#behind.has(id)) this.#behind.set(id, { packageName, className, earlier: new Map() });
    return id;
  }

  #noteIn(packageName: string, className: string, change: Change, isSaved: boolean): void {
    const id = this.#behindFor(packageName, className);
    const { earlier } = this.#behind.get(id) as Behind;
    const key = keyOfChange(change);
    const inFile = isSaved ? change.after : change.before;
    if (isSaved || !earlier.has(key)) earlier.set(key, inFile && packageOf(inFile) === packageName ? inFile : null);
    this.#due.add(id);
  }

  async #writeFile(link: Link, id: string): Promise<void> {
    const { packageName, className } = this.#behind.get(id) as Behind;
    const isProjected = !link.packages.has(packageName) && this.#tree.folder(packageName).exists;
    const { files } = isProjected ? await readFiles(link, { name: packageName, only: className }) : { files: [] };
    this.#due.delete(id);
    const folder = this.#tree.folder(packageName);
    if (isProjected && folder.exists) {
      const isWritten = folder.project(className, files[0] && tonelOf(files[0]), link.parts.writer.journal.position);
      folder.fingerprint = undefined;
      folder.save();
      if (!isWritten) return;
    }
    this.#behind.delete(id);
  }

  async #list(link: Link): Promise<void> {
    const names = (await link.ask('names', { kind: 'package' })).filter(
      (name) => !link.packages.has(name) && !LEFT_OUT.test(name),
    );
    const wanted = new Set(names);
    if (names.some((name) => !this.#tree.folder(name).exists)) this.#tree.markComplete(false);
    for (const name of this.#tree.packageNames) if (!wanted.has(name)) this.#tree.remove(name);
    this.#toCompare = names.sort();
    this.#isMarked = false;
  }

  async #compare(link: Link, remaining: string[]): Promise<void> {
    const names = remaining.slice(0, FINGERPRINTS_PER_STEP);
    const fingerprints = await link.ask('fingerprints', { names });
    remaining.splice(0, names.length);
    for (const [index, name] of names.entries()) {
      const fingerprint = fingerprints[index] ?? undefined;
      if (fingerprint !== undefined && fingerprint !== this.#tree.folder(name).fingerprint)
        this.#toWrite.push({ name, fingerprint, written: new Set(['']) });
    }
  }

  async #writeSlice(link: Link): Promise<void> {
    const job = this.#toWrite[0];
    if (!job) return;
    const { files, next } = await readFiles(link, { name: job.name, from: job.from });
    const folder = this.#tree.folder(job.name);
    const { position } = link.parts.writer.journal;
    const project = (className: string, file?: { name: string; text: string }): void => {
      if (!folder.project(className, file, position)) job.fingerprint = undefined;
    };
    if (job.from === undefined) project('', { name: 'package.st', text: writePackageFile(job.name, DEFAULT_STYLE) });
    for (const file of files) {
      project(file.className, tonelOf(file));
      job.written.add(file.className);
    }
    job.from = next;
    if (next === undefined) {
      for (const { className } of [...folder.files.values()]) if (!job.written.has(className)) project(className);
      this.#toWrite.shift();
    }
    folder.fingerprint = next === undefined ? job.fingerprint : undefined;
    folder.save();
  }
}
