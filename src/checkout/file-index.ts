import { PACKAGE_FILE } from './layout.ts';
import { Sieve } from './mentions.ts';
import { definesClass, type Summary } from './summary.ts';

/** A file's summary, and how the file looked from outside when it was read. */
export interface FileRecord {
  name: string;
  summary: Summary;
  size: number;
  modified: number;
  changed: number;
  inode: number;
  /** False while the file could be written again within the same tick of its clock, which no stat would show. */
  settled: boolean;
}

/** What one look at a file found. `was` is what the index held at that moment. */
export interface Finding {
  was: FileRecord | undefined;
  now: FileRecord | undefined;
}

const NO_FILES: ReadonlyMap<string, FileRecord> = new Map();

/** The records of a checkout, by folder and by class. It does no I/O. */
export class FileIndex {
  private readonly folders = new Map<string, Map<string, FileRecord>>();
  private readonly classes = new Map<string, Summary[]>();
  private readonly overlaps = new Map<string, boolean>();
  private sorted: Summary[] | undefined;
  private sieve: Sieve<Summary> | undefined;

  /** Answers whether any content changed. A finding that a later one has overtaken is dropped. */
  apply(findings: Iterable<Finding>): boolean {
    let changed = false;
    for (const { was, now } of findings) {
      const { name, summary } = (now ?? was) as FileRecord;
      const files = this.folders.get(summary.package) ?? new Map<string, FileRecord>();
      if (files.get(name) !== was) continue;
      if (now) files.set(name, now);
      else files.delete(name);
      if (files.size > 0) this.folders.set(summary.package, files);
      else this.folders.delete(summary.package);
      if (was?.summary === now?.summary) continue;
      if (was) this.unlist(was.summary);
      if (now) this.list(now.summary);
      changed = true;
    }
    if (changed) this.sorted = this.sieve = undefined;
    return changed;
  }

  private list(summary: Summary): void {
    for (const name of ownersIn(summary)) {
      this.overlaps.delete(name);
      const files = this.classes.get(name);
      if (files) files.push(summary);
      else this.classes.set(name, [summary]);
    }
  }

  private unlist(summary: Summary): void {
    for (const name of ownersIn(summary)) {
      this.overlaps.delete(name);
      const others = this.classes.get(name)?.filter((each) => each !== summary) ?? [];
      if (others.length > 0) this.classes.set(name, others);
      else this.classes.delete(name);
    }
  }

  folderNames(): string[] {
    return [...this.folders.keys()];
  }

  /** By file name. */
  recordsIn(folder: string): ReadonlyMap<string, FileRecord> {
    return this.folders.get(folder) ?? NO_FILES;
  }

  records(): FileRecord[] {
    return [...this.folders.values()].flatMap((files) => [...files.values()]);
  }

  packageFile(folder: string): Summary | undefined {
    return this.recordsIn(folder).get(PACKAGE_FILE)?.summary;
  }

  /** Pharo loads only a folder that has a `package.st`. */
  isPackage(folder: string): boolean {
    return this.recordsIn(folder).has(PACKAGE_FILE);
  }

  hasPackages(): boolean {
    for (const files of this.folders.values()) if (files.has(PACKAGE_FILE)) return true;
    return false;
  }

  /** Every file, by path. */
  all(): readonly Summary[] {
    this.sorted ??= this.records()
      .map(({ summary }) => summary)
      .sort(byPath);
    return this.sorted;
  }

  /** By path, the files that may hold a mention with this `hashOf`. */
  candidatesFor(hash: number): Summary[] {
    this.sieve ??= new Sieve(this.all());
    return this.sieve.sift(hash);
  }

  filesIn(folder: string): Summary[] {
    return [...this.recordsIn(folder).values()].map(({ summary }) => summary).sort(byPath);
  }

  /** False where it is sure that no two files define the class, or one method of it. It unpacks no file. */
  mayOverlap(className: string): boolean {
    const files = this.classes.get(className) ?? [];
    if (files.length <= 1) return false;
    const overlaps = this.overlaps.get(className) ?? (files.filter(definesClass).length > 1 || repeatsAMethod(files));
    this.overlaps.set(className, overlaps);
    return overlaps;
  }

  /** The files that define or extend a class. Those that Pharo loads come first. */
  filesOf(className: string): readonly Summary[] {
    const files = this.classes.get(className) ?? [];
    if (files.length <= 1) return files;
    return files.toSorted(
      (a, b) => Number(this.isPackage(b.package)) - Number(this.isPackage(a.package)) || byPath(a, b),
    );
  }
}

export function ownersIn({ className, guests }: Summary): string[] {
  return className ? [className, ...guests] : guests;
}

function repeatsAMethod(files: Summary[]): boolean {
  const seen = new Set<number>();
  return files.some(({ methodHashes }) => methodHashes.some((hash) => seen.size === seen.add(hash).size));
}

function byPath(a: Summary, b: Summary): number {
  return a.path < b.path ? -1 : 1;
}
