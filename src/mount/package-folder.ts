import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { readContent } from '../checkout/content.ts';
import { keyOf, sameDefinition } from '../code/definition.ts';
import { definitionsOf, readTonel } from '../smalltalk/tonel/reader.ts';
import { digest } from '../support/digest.ts';
import { codeOf } from '../support/errors.ts';
import { moveFile } from '../support/replace-file.ts';
import { byName } from '../support/text.ts';

const MANIFEST = '.projected.json';
const FORMAT = 1;
const DIGEST_LENGTH = 12;

/** What a file was when the image and it last agreed. The class is empty for `package.st`. */
interface Known {
  className: string;
  stamp: string;
  /** Of the text that the image gave. It tells a file that was only touched or copied from one that was edited. */
  digest?: string;
  /** The journal's position then. */
  position: number;
}

interface Manifest {
  version: number;
  /** Of the image's package, where every file was written from it. */
  fingerprint?: number;
  files: Record<string, Known>;
}

/** One projected package. It knows which files it wrote, so it can tell a person's edits and never overwrites one. */
export class PackageFolder {
  readonly name: string;
  readonly path: string;
  fingerprint: number | undefined;
  readonly files: Map<string, Known>;

  constructor(directory: string, name: string) {
    this.name = name;
    this.path = join(directory, name);
    const manifest = this.#readManifest();
    this.fingerprint = manifest?.fingerprint;
    this.files = new Map(Object.entries(manifest?.files ?? {}));
  }

  get exists(): boolean {
    return existsSync(this.path);
  }

  /** The names of the files that were changed, added or deleted by somebody else. */
  editedFiles(): string[] {
    const present = this.#listing().filter((name) => name.endsWith('.st') && !name.startsWith('.'));
    const restamped = [...new Set([...present, ...this.files.keys()])].filter((name) => this.#hasNewStamp(name));
    const edited = restamped.filter((name) => !this.#acceptIfUnchanged(name));
    if (edited.length < restamped.length) this.save();
    return edited;
  }

  /** Takes a file as it stood at `stamp` to agree with the image. */
  accept(name: string, className: string, stamp: string | undefined): void {
    if (stamp) this.files.set(name, { className, stamp, position: this.files.get(name)?.position ?? 0 });
    else this.files.delete(name);
    this.fingerprint = undefined;
  }

  /** Writes a class's file, or with no text removes it. Answers false where that would overwrite an edit. */
  project(className: string, file: { name: string; text: string } | undefined, position: number): boolean {
    const current = [...this.files].find(([, known]) => known.className === className)?.[0];
    if (current && this.#hasNewStamp(current) && !this.#acceptIfUnchanged(current)) return false;
    // A class and an extension of it have different names.
    const name = file && (current?.endsWith(file.name.slice(className.length)) ? current : this.#freeName(file.name));
    if (file && name) {
      if (name !== current && existsSync(join(this.path, name))) return false;
      if (name !== current || !this.#means(name, file.text)) this.#write(name, file.text);
      const stamp = this.stampOf(name) as string;
      this.files.set(name, { className, stamp, digest: digest(file.text, DIGEST_LENGTH), position });
    }
    if (current && current !== name) {
      rmSync(join(this.path, current));
      this.files.delete(current);
    }
    return true;
  }

  /** Gives up an edit, so that the file is projected again. */
  revert(name: string): void {
    rmSync(join(this.path, name), { force: true });
    this.accept(name, '', undefined);
  }

  save(): void {
    const manifest: Manifest = {
      version: FORMAT,
      fingerprint: this.fingerprint,
      files: Object.fromEntries(this.files),
    };
    this.#write(MANIFEST, JSON.stringify(manifest));
  }

  stampOf(name: string): string | undefined {
    const stat = statSync(this.path + sep + name, { throwIfNoEntry: false });
    return stat && stampFrom(stat);
  }

  /** A file that was saved in another order or layout stays as its writer left it, who may go on editing it. */
  #means(name: string, text: string): boolean {
    const present = readFileSync(join(this.path, name), 'utf8');
    if (present === text) return true;
    const [held = [], wanted = []] = [present, text].map((each) =>
      definitionsOf(readTonel(each, this.name)).sort((a, b) => byName(keyOf(a), keyOf(b))),
    );
    return held.length === wanted.length && held.every((each, index) => sameDefinition(each, wanted[index]));
  }

  #hasNewStamp(name: string): boolean {
    return this.stampOf(name) !== this.files.get(name)?.stamp;
  }

  #acceptIfUnchanged(name: string): boolean {
    const known = this.files.get(name);
    const path = join(this.path, name);
    const stat = statSync(path, { throwIfNoEntry: false });
    if (!known?.digest || !stat || digest(readContent(path, stat).text, DIGEST_LENGTH) !== known.digest) return false;
    known.stamp = stampFrom(stat);
    return true;
  }

  /** Classes that differ only in case would share a file on macOS and Windows. */
  #freeName(wanted: string): string {
    const taken = new Set([...this.files.keys()].map((name) => name.toLowerCase()));
    let name = wanted;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = wanted.replace('.', `-${number}.`);
    return name;
  }

  #write(name: string, text: string): void {
    const partial = join(this.path, '.partial');
    mkdirSync(this.path, { recursive: true });
    writeFileSync(partial, text);
    moveFile(partial, join(this.path, name));
  }

  #listing(): string[] {
    try {
      return readdirSync(this.path);
    } catch (error) {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
      throw error;
    }
  }

  /** Without one, the files count as edits. Those that match the image then change nothing. */
  #readManifest(): Manifest | undefined {
    try {
      const manifest: Manifest = JSON.parse(readFileSync(join(this.path, MANIFEST), 'utf8'));
      return manifest.version === FORMAT ? manifest : undefined;
    } catch {
      return undefined;
    }
  }
}

function stampFrom({ size, mtimeMs }: Stats): string {
  return `${size}:${mtimeMs}`;
}
