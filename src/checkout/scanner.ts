import { lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { join, sep } from 'node:path';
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
  readonly links = new Map<string, Set<string>>();
  private readonly prefix: string;
  private readonly index: FileIndex;
  private folders = new Set<string>();

  constructor(root: string, sourceDirectory: string, index: FileIndex) {
    this.directory = join(root, sourceDirectory);
    this.sourceDirectory = sourceDirectory;
    this.prefix = sourceDirectory && `${sourceDirectory}/`;
    this.index = index;
  }

  /** To be called before any scan: only a listing tells `Shop` from `shop` where the file system does not. */
  listFolders(): void {
    const names = this.list('');
    if (names) this.folders = new Set(names.filter((name) => !name.startsWith('.')));
  }

  /** The folders that are there, and those that were. */
  folderNames(): string[] {
    const known = [...this.index.folderNames(), ...this.unlisted.keys(), ...this.links.keys()];
    return [...new Set([...this.folders, ...known])].filter(Boolean);
  }

  scanFolder(folder: string): Finding[] {
    const names = this.list(folder);
    if (!names) return [];
    const isPackage = names.includes(PACKAGE_FILE);
    const present = new Set(names.filter((name) => isSource(name, isPackage)));
    this.links.delete(folder);
    const findings = this.scanEach(folder, present);
    for (const [name, was] of this.index.recordsIn(folder)) {
      if (!present.has(name)) findings.push({ was, now: undefined });
    }
    return findings;
  }

  /** A file that comes or goes is left to a scan of its folder, which knows the true case of names. */
  scanFiles(folder: string, names: Iterable<string>): Finding[] {
    const known = this.index.recordsIn(folder);
    const sources = [...names].filter((name) => isSource(name, true));
    if (!this.folders.has(folder) || sources.some((name) => !known.has(name))) return this.scanFolder(folder);
    const findings = this.scanEach(folder, sources);
    return findings.some(({ now }) => !now) ? this.scanFolder(folder) : findings;
  }

  private scanEach(folder: string, names: Iterable<string>): Finding[] {
    const findings: Finding[] = [];
    for (const name of names) {
      const finding = this.scanFile(folder, name);
      if (finding) findings.push(finding);
    }
    return findings;
  }

  private scanFile(folder: string, name: string): Finding | undefined {
    const was = this.index.recordsIn(folder).get(name);
    const file = `${this.directory}${sep}${folder}${sep}${name}`;
    const lookedAt = Date.now();
    let stats: Stats | undefined;
    try {
      stats = lstatSync(file);
      if (stats.isSymbolicLink()) {
        this.links.set(folder, (this.links.get(folder) ?? new Set<string>()).add(name));
        stats = statSync(file);
      }
    } catch (error) {
      if (!isAbsence(error)) return undefined;
    }
    if (!stats?.isFile()) return was && { was, now: undefined };
    if (was?.settled && looksSame(was, stats)) return undefined;

    const content = readContent(file, stats);
    const settled = content.stamp !== UNREADABLE && isSettled(stats, lookedAt);
    const isSame = was?.summary.stamp === content.stamp;
    if (isSame && !settled && looksSame(was, stats)) return undefined;
    const summary = isSame ? was.summary : summarize(`${this.prefix}${folder}/${name}`, folder, content);
    const { size, mtimeMs: modified, ctimeMs: changed, ino: inode } = stats;
    return { was, now: { name, summary, size, modified, changed, inode, settled } };
  }

  private list(folder: string): string[] | undefined {
    this.unlisted.delete(folder);
    if (folder && !this.folders.has(folder)) return [];
    try {
      return readdirSync(join(this.directory, folder));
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
