import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Definition } from '../code/definition.ts';
import { writeString } from '../smalltalk/ston/writer.ts';
import { isIdentifier } from '../smalltalk/syntax/names.ts';
import { DEFAULT_STYLE, type TonelStyle } from '../smalltalk/tonel/style.ts';
import { Refusal } from '../support/errors.ts';
import { namesIn } from '../support/paths.ts';
import type { FileIndex } from './file-index.ts';
import { type Layout, PROJECT_FILE, PROPERTIES_FILE } from './layout.ts';
import { definesClass, type Summary } from './summary.ts';
import type { FileEdit } from './write.ts';

/** Leaves room for `.extension.st` within the 255 bytes that a file's name may have. */
const MAX_NAME_BYTES = 230;
const UNSAFE_FOLDER = /[\\/:*?"<>|\p{Cc}]|^[. ]|[. ]$|^$/u;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Names and styles for the files that one change set adds. A checkout must work on every OS, whichever this is. */
export class NewFiles {
  private readonly root: string;
  private readonly layout: Layout;
  private readonly index: FileIndex;
  /** By folder, each name that is taken, under its folded form. The source directory is the empty folder. */
  private readonly taken = new Map<string, Map<string, string>>();
  private readonly styles = new Map<string, TonelStyle>();

  constructor(root: string, layout: Layout, index: FileIndex) {
    this.root = root;
    this.layout = layout;
    this.index = index;
  }

  pathOf(packageName: string, fileName: string): string {
    this.claimFolder(packageName);
    return posix.join(this.layout.sourceDirectory, packageName, fileName);
  }

  /** Pharo's name for the file, or where that is taken one with a number, since names come from the contents. */
  claim(packageName: string, className: string, kind: 'class' | 'trait' | 'extension'): string {
    this.claimFolder(packageName);
    const taken = this.namesIn(packageName);
    let name = `${className}.${kind}.st`;
    for (let number = 2; taken.has(fold(name)) || WINDOWS_DEVICE.test(name); number++) {
      name = `${className}-${number}.${kind}.st`;
    }
    taken.set(fold(name), name);
    return this.pathOf(packageName, name);
  }

  release({ package: packageName, path }: Summary): void {
    const name = posix.basename(path);
    if (this.namesIn(packageName).get(fold(name)) === name) this.namesIn(packageName).delete(fold(name));
  }

  /** The pinned version, else what most classes of the package have, else most of the project's. */
  styleIn(packageName: string): TonelStyle {
    let style = this.styles.get(packageName);
    if (!style) {
      const local = this.index.filesIn(packageName);
      const neighbours = local.some(definesClass) ? local : this.index.all();
      const usual = commonestStyle(neighbours.some(definesClass) ? neighbours.filter(definesClass) : neighbours);
      const { pinnedVersion: version } = this.layout;
      style = version && version !== usual.version ? { version, lineEnd: usual.lineEnd } : usual;
      this.styles.set(packageName, style);
    }
    return style;
  }

  /** What tells Iceberg that a folder with no code so far is a Tonel project. */
  projectFiles(): FileEdit[] {
    const { sourceDirectory } = this.layout;
    return [
      { path: PROJECT_FILE, before: null, after: `{\n\t'srcDirectory' : ${writeString(sourceDirectory)}\n}` },
      { path: posix.join(sourceDirectory, PROPERTIES_FILE), before: null, after: '{\n\t#format : #tonel\n}' },
    ].filter(({ path }) => !existsSync(join(this.root, path)));
  }

  private claimFolder(name: string): void {
    if (this.index.recordsIn(name).size > 0) return;
    const existing = this.namesIn('').get(fold(name)) ?? name;
    if (existing !== name) {
      throw new Refusal(
        `The package ${name} differs from ${existing} only in case, so on macOS and Windows they would share a folder. Use ${existing}, or another name.`,
      );
    }
    this.namesIn('').set(fold(name), name);
  }

  private namesIn(folder: string): Map<string, string> {
    let names = this.taken.get(folder);
    if (!names) {
      const directory = join(this.root, this.layout.sourceDirectory, folder);
      names = new Map(namesIn(directory).map((name) => [fold(name), name]));
      this.taken.set(folder, names);
    }
    return names;
  }
}

/** Refuses a definition whose names could not stand in a path. Folders that are there already are taken as they are. */
export function checkNames(definition: Definition, index: FileIndex): void {
  const folder = definition.kind === 'package' ? definition.name : definition.package;
  const isUnsafe = UNSAFE_FOLDER.test(folder) || WINDOWS_DEVICE.test(folder) || isTooLong(folder);
  if (isUnsafe && index.recordsIn(folder).size === 0) {
    throw new Refusal(
      `${JSON.stringify(folder)} cannot name a package, because it cannot name a folder on every system. Use a name such as Shop-Core.`,
    );
  }
  if (definition.kind === 'package') return;
  const name = definition.kind === 'class' ? definition.name : definition.className;
  if (!isIdentifier(name) || isTooLong(name)) {
    throw new Refusal(`${JSON.stringify(name)} cannot name a class. Use up to ${MAX_NAME_BYTES} letters and digits.`);
  }
}

function isTooLong(name: string): boolean {
  return Buffer.byteLength(name) > MAX_NAME_BYTES;
}

function fold(name: string): string {
  return name.normalize().toLowerCase();
}

function commonestStyle(files: readonly Summary[]): TonelStyle {
  const counts = new Map<string, number>();
  let best = { style: DEFAULT_STYLE, count: 0 };
  for (const { style } of files) {
    const key = `${style.version} ${style.omitsCategory} ${style.lineEnd}`;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count > best.count) best = { style, count };
  }
  return best.style;
}
