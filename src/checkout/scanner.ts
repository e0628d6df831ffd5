import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { codeOf } from '../support/errors.ts';
import { readContent, UNREADABLE } from './content.ts';
import type { FileIndex, FileRecord, Finding } from './file-index.ts';
import { PACKAGE_FILE } from './layout.ts';
import { summarize } from './summary.ts';

/** Longer than a tick of any clock that stamps files to less than a second. */
const FINE_TICK_MS = 50;
/** FAT counts in steps of two seconds. */
const COARSE_TICK_MS = 2500;

const MERGE_TOOL_COPY = /_(BACKUP|BASE|LOCAL|REMOTE)_\d+\.st$/;
const NAMED_AS_TONEL = /\.(class|trait|extension)\.st$/;

/** Compares the files of a source directory with an index, and reads those that may differ. It changes neither. */
export class Scanner {
  readonly directory: string;
  readonly sourceDirectory: string;
  /** Why each folder that could not be listed last time could not. Its files are not taken as deleted. */
  readonly unlisted = new Map<string, string>();
  /** By folder, the files that are symbolic links. A watcher sees nothing of their targets. */
  readonly links = new Map<string, string[]>();
  private readonly index: FileIndex;

  constructor(root: string, sourceDirectory: string, index: FileIndex) {
    this.directory = join(root, sourceDirectory);
    this.sourceDirectory = sourceDirectory;
    this.index = index;
  }

  /** The folders that are there, and those that were. */
  folderNames(): string[] {
    const entries = this.list('');
    if (!entries) return [];
    const present = entries.filter((entry) => !entry.isFile() && !entry.name.startsWith('.')).map(({ name }) => name);
    const known = [...this.index.folderNames(), ...this.unlisted.keys(), ...this.links.keys()];
    return [...new Set([...present, ...known])];
  }

  scanFolder(folder: string): Finding[] {
    const entries = this.list(folder);
    if (!entries) return [];
    const isPackage = entries.some(({ name }) => name === PACKAGE_FILE);
    const sources = entries.filter(({ name }) => isSource(name, isPackage));
    const links = sources.filter((entry) => entry.isSymbolicLink()).map(({ name }) => name);
    if (links.length > 0) this.links.set(folder, links);
    else this.links.delete(folder);

    const present = new Set(sources.map(({ name }) => name));
    const findings = [...present].flatMap((name) => this.scanFile(folder, name) ?? []);
    for (const [name, was] of this.index.recordsIn(folder)) {
      if (!present.has(name)) findings.push({ was, now: undefined });
    }
    return findings;
  }

  /** A file that comes or goes is left to a scan of its folder, which knows links and the true case of names. */
  scanFiles(folder: string, names: Iterable<string>): Finding[] {
    const known = this.index.recordsIn(folder);
    const sources = [...names].filter((name) => isSource(name, true));
    if (sources.some((name) => !known.has(name))) return this.scanFolder(folder);
    const findings = sources.flatMap((name) => this.scanFile(folder, name) ?? []);
    return findings.some(({ now }) => !now) ? this.scanFolder(folder) : findings;
  }

  private scanFile(folder: string, name: string): Finding | undefined {
    const was = this.index.recordsIn(folder).get(name);
    const file = `${this.directory}${sep}${folder}${sep}${name}`;
    const lookedAt = Date.now();
    let stats: Stats | undefined;
    try {
      stats = statSync(file, { throwIfNoEntry: false });
    } catch (error) {
      if (!isAbsence(error)) return undefined;
    }
    if (!stats?.isFile()) return was && { was, now: undefined };
    if (was?.settled && looksSame(was, stats)) return undefined;

    const content = readContent(file, stats);
    const settled = content.stamp !== UNREADABLE && isSettled(stats, lookedAt);
    const isSame = was?.summary.stamp === content.stamp;
    if (isSame && !settled && looksSame(was, stats)) return undefined;
    const summary = isSame ? was.summary : summarize(posix.join(this.sourceDirectory, folder, name), folder, content);
    const { size, mtimeMs: modified, ctimeMs: changed, ino: inode } = stats;
    return { was, now: { name, summary, size, modified, changed, inode, settled } };
  }

  private list(folder: string): Dirent[] | undefined {
    this.unlisted.delete(folder);
    try {
      return readdirSync(join(this.directory, folder), { withFileTypes: true });
    } catch (error) {
      if (isAbsence(error)) return [];
      this.unlisted.set(folder, codeOf(error) ?? 'unknown error');
      return undefined;
    }
  }
}

/** Outside a package, `.st` files are mostly scripts. */
function isSource(name: string, inPackage: boolean): boolean {
  if (name.startsWith('.')) return false;
  return inPackage ? name.endsWith('.st') && !MERGE_TOOL_COPY.test(name) : NAMED_AS_TONEL.test(name);
}

function isAbsence(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'ELOOP'].includes(codeOf(error) ?? '');
}

function looksSame({ size, modified, changed, inode }: FileRecord, stats: Stats): boolean {
  return size === stats.size && modified === stats.mtimeMs && changed === stats.ctimeMs && inode === stats.ino;
}

function isSettled({ mtimeMs, ctimeMs }: Stats, lookedAt: number): boolean {
  return [mtimeMs, ctimeMs].every(
    (time) => Math.abs(lookedAt - time) > (time % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS),
  );
}
