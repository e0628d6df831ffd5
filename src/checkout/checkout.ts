import { posix, resolve } from 'node:path';
import type { Change } from '../code/change.ts';
import {
  type ClassDefinition,
  type Definition,
  type MethodReference,
  methodName,
  type Side,
} from '../code/definition.ts';
import type { Place, Problem } from '../code/problem.ts';
import { Refusal } from '../support/errors.ts';
import { literalPattern, toLf } from '../support/text.ts';
import { type FileIndex, ownersIn } from './file-index.ts';
import { FilesMovedOn } from './files-moved-on.ts';
import { filesHolding, parseKey } from './key.ts';
import { hashOf, type Mention, type UseKind, wordFor } from './mentions.ts';
import { contentAt, type Line, OpenFile } from './open-file.ts';
import { prepareEdits } from './prepare.ts';
import { firstError, looseFolderProblems, problemsOf } from './problems.ts';
import {
  definesClass,
  detailsOf,
  entriesWith,
  type IndexedMethod,
  type MethodEntry,
  type MethodWithUses,
  methodIn,
  methodsWithUsesIn,
  type Summary,
} from './summary.ts';
import { type CheckoutOptions, Tracker } from './tracker.ts';
import type { Touched } from './watcher.ts';
import { type FileEdit, writeEdits } from './write.ts';

export { StaleChange } from './stale-change.ts';
export type { CheckoutOptions, FileEdit, Line, MethodEntry, MethodWithUses, UseKind };

export interface SourceFile {
  path: string;
  package: string;
  /** From the contents, else from the file's name. Empty for `package.st`. */
  className: string;
  /** Changes only with the content. */
  stamp: string;
  /** A file with an error is broken: what could be read of it shows in queries, and it is never written. */
  problems: Problem[];
}

export type SourceMatch = MethodEntry & { matches: Line[] };

/**
 * A project's Tonel folders as a code base. Queries answer from the last `refresh`, and what they answer is shared,
 * so it must not be changed. A folder with no `package.st` shows in queries, but is not among packages or files,
 * because Pharo would not load it.
 */
export class Checkout {
  readonly root: string;
  private readonly tracker: Tracker;
  private readonly index: FileIndex;
  private lastOpened: OpenFile | undefined;
  private found: { generation: number; problems: Problem[] } | undefined;
  private listing: { generation: number; files: SourceFile[] } | undefined;

  constructor(options: CheckoutOptions) {
    this.root = resolve(options.root);
    this.tracker = new Tracker({ ...options, root: this.root });
    this.index = this.tracker.index;
  }

  /** Relative to the root, with `/`. It is empty for the root itself. */
  get sourceDirectory(): string {
    return this.tracker.layout.sourceDirectory;
  }

  /** Grows whenever anything changed. */
  get generation(): number {
    return this.tracker.generation;
  }

  /** Afterwards, every save that finished before the call is seen. */
  refresh(): Promise<void> {
    return this.tracker.refresh();
  }

  /** With `watch`, calls the listener soon after files change, once they are taken in. Answers how to stop that. */
  onChange(listener: () => void): () => void {
    return this.tracker.onChange(listener);
  }

  /** Stops watching, and saves the index. */
  close(): void {
    this.tracker.close();
  }

  packageNames(): string[] {
    return this.index
      .folderNames()
      .filter((folder) => this.index.isPackage(folder))
      .sort();
  }

  classNames(): string[] {
    return [...new Set(this.index.all().flatMap((file) => (definesClass(file) ? file.className : [])))];
  }

  classNamed(name: string): ClassDefinition | undefined {
    const file = this.index.filesOf(name).find((each) => definesClass(each) && each.className === name);
    return file && detailsOf(file).definition;
  }

  classesIn(packageName: string): ClassDefinition[] {
    return this.index.filesIn(packageName).flatMap((file) => detailsOf(file).definition ?? []);
  }

  /** The methods that a package adds to classes that it does not define. */
  extensionsIn(packageName: string): MethodEntry[] {
    const files = this.index.filesIn(packageName);
    const own = new Set(files.filter(definesClass).map(({ className }) => className));
    return entriesIn(
      files.filter((file) => ownersIn(file).some((name) => !own.has(name))),
      ({ entry }) => !own.has(entry.className),
    );
  }

  /** Both sides, with extensions from any package. */
  methodsOf(className: string): MethodEntry[] {
    return entriesIn(this.index.filesOf(className), ({ entry }) => entry.className === className);
  }

  selectorsOf(className: string, side: Side): string[] {
    return [...new Set(this.methodsOf(className).flatMap((entry) => (entry.side === side ? entry.selector : [])))];
  }

  /** Every selector that is implemented, once. */
  selectors(): Iterable<string> {
    const selectors = new Set<string>();
    for (const file of this.index.all()) for (const { entry } of detailsOf(file).methods) selectors.add(entry.selector);
    return selectors;
  }

  implementorsOf(selector: string): MethodEntry[] {
    return this.methodsMentioning(selector, 'implementation');
  }

  /** By file and line. It reads no file. */
  usesOf(name: string, kind: UseKind): MethodEntry[] {
    return this.methodsMentioning(name, kind);
  }

  /** By file and line, with every name that each uses. It reads no file. */
  *methodsWithUses(packages?: ReadonlySet<string>): Generator<MethodWithUses> {
    for (const file of this.index.all()) if (packages?.has(file.package) ?? true) yield* methodsWithUsesIn(file);
  }

  linesUsing(entry: MethodEntry, name: string, kind: UseKind): Line[] {
    return this.open(this.fileAt(entry.file))?.linesUsing(entry, name, kind) ?? [];
  }

  /** The methods whose source holds a text, ignoring case. */
  searchSource(text: string, inScope: (entry: MethodEntry) => boolean = () => true): SourceMatch[] {
    if (text === '') return [];
    // A file has its own line ends, and a bracket after each pattern, so only a single word is sure to be in it.
    const longestWord = text.split(/[^\p{L}\d_:]+/u).reduce((a, b) => (b.length > a.length ? b : a));
    const sign = new RegExp(longestWord, 'iu');
    const pattern = new RegExp(literalPattern(toLf(text)), 'giu');
    return this.index.all().flatMap((known) => {
      const content = contentAt(this.root, known.path);
      if (!content || !sign.test(content.text)) return [];
      const file = new OpenFile(known, content);
      return detailsOf(file.summary).methods.flatMap((method) => {
        const matches = inScope(method.entry) ? file.linesMatching(method, pattern) : [];
        return matches.length > 0 ? { ...method.entry, matches } : [];
      });
    });
  }

  /** For a key as `keyOf` gives. */
  definition(key: string): Definition | undefined {
    const [known] = filesHolding(key, this.index);
    if (!known) return undefined;
    const { kind, name } = parseKey(key);
    if (kind !== 'method') return kind === 'class' ? detailsOf(known).definition : { kind, name };
    const file = this.open(known);
    const method = file && methodIn(file.summary, key);
    return method && file.definitionOf(method);
  }

  placeOf(key: string): Place | undefined {
    const [file] = filesHolding(key, this.index);
    return file && { file: file.path, line: (methodIn(file, key)?.entry ?? detailsOf(file)).line };
  }

  /** Where an offset in a method's source lies in its file. The method must be in the checkout. */
  positionIn(reference: MethodReference, sourceOffset: number): Place & { column: number } {
    const key = methodName(reference);
    const file = this.open(filesHolding(key, this.index)[0]);
    const method = file && methodIn(file.summary, key);
    if (!method) throw new Refusal(`${key} is not in the checkout. If its file has just changed, try again.`);
    return { file: file.summary.path, ...file.positionIn(method, sourceOffset) };
  }

  /** The files that Pharo would load, by path. */
  files(): SourceFile[] {
    if (this.listing?.generation !== this.generation) {
      const loaded = this.index.all().filter((file) => this.index.isPackage(file.package));
      const files = loaded.map((file) => {
        const { path, className, stamp } = file;
        return { path, package: file.package, className, stamp, problems: problemsOf(file, this.index) };
      });
      this.listing = { generation: this.generation, files };
    }
    return this.listing.files;
  }

  /** Throws FilesMovedOn where the file broke or went after the last refresh, since its code would pass for deleted. */
  definitionsIn(path: string): Definition[] {
    return this.contentsOf(path)?.definitions ?? [];
  }

  /** As `definitionsIn`, with the stamp of what was read, which may be newer than the last refresh. */
  contentsOf(path: string): { stamp: string; definitions: Definition[] } | undefined {
    const known = this.fileAt(path);
    if (!known) return undefined;
    const file = this.open(known);
    if (file && (file.summary === known || !firstError(file.summary.problems)))
      return { stamp: file.summary.stamp, definitions: file.definitions() };
    this.takeIn([path]);
    throw new FilesMovedOn(path);
  }

  /** Looks afresh at the files that held a definition at the last refresh. */
  doubt(key: string): void {
    this.takeIn(filesHolding(key, this.index).map(({ path }) => path));
  }

  problems(): Problem[] {
    if (this.found?.generation !== this.generation) {
      const problems = this.tracker.folderProblems();
      for (const file of this.files()) if (file.problems.length > 0) problems.push(...file.problems);
      problems.push(...looseFolderProblems(this.index, this.sourceDirectory));
      this.found = { generation: this.generation, problems };
    }
    return this.found.problems;
  }

  /** The edits that make the changes. It writes nothing. Throws StaleChange where a file has moved on. */
  prepare(changes: readonly Change[]): FileEdit[] {
    return prepareEdits(this.root, this.tracker, changes);
  }

  write(edits: readonly FileEdit[]): void {
    try {
      writeEdits(this.root, edits);
    } finally {
      this.takeIn(edits.map(({ path }) => path));
    }
  }

  /** A refresh is not enough for a file that moved on: a save in place empties it well before a watcher is told. */
  private takeIn(paths: string[]): void {
    const touched: Touched = new Map();
    for (const path of paths) {
      const { folder, name } = splitPath(path);
      if (posix.join(this.sourceDirectory, folder, name) !== path || folder === '.') continue;
      touched.set(folder, ((touched.get(folder) as Set<string> | undefined) ?? new Set<string>()).add(name));
    }
    this.tracker.takeIn(touched);
  }

  private methodsMentioning(name: string, mention: Mention): MethodEntry[] {
    const word = Buffer.from(wordFor(name, mention));
    return this.index.candidatesFor(hashOf(name, mention)).flatMap((file) => entriesWith(file, word));
  }

  private fileAt(path: string): Summary | undefined {
    const { folder, name } = splitPath(path);
    const file = this.index.recordsIn(folder).get(name)?.summary;
    return file?.path === path ? file : undefined;
  }

  /** Callers go through a file method by method, so the last one stays open. */
  private open(known: Summary | undefined): OpenFile | undefined {
    if (!known) return undefined;
    if (this.lastOpened?.summary !== known) {
      const content = contentAt(this.root, known.path);
      this.lastOpened = content && new OpenFile(known, content);
    }
    return this.lastOpened;
  }
}

function entriesIn(files: readonly Summary[], isWanted: (method: IndexedMethod) => boolean): MethodEntry[] {
  const entries: MethodEntry[] = [];
  for (const file of files)
    for (const method of detailsOf(file).methods) if (isWanted(method)) entries.push(method.entry);
  return entries;
}

function splitPath(path: string): { folder: string; name: string } {
  return { folder: posix.basename(posix.dirname(path)), name: posix.basename(path) };
}
