import { posix } from 'node:path';
import type { Problem } from '../code/problem.ts';
import { pacer } from '../support/pace.ts';
import { FileIndex, type Finding } from './file-index.ts';
import { IndexCache } from './index-cache.ts';
import { type Layout, readLayout, startOf } from './layout.ts';
import { Scanner } from './scanner.ts';
import { type Touched, Watcher } from './watcher.ts';

export interface CheckoutOptions {
  root: string;
  /** Outside the project. */
  cacheDirectory: string;
  /** For a process that lives long: makes `refresh` cheap, and `onChange` work. */
  watch?: boolean;
}

const QUIET_MS = 10;
/** Listeners hear of a change by then, even while others keep coming. */
const LONGEST_WAIT_MS = 250;

/** Keeps an index in step with the files. */
export class Tracker {
  readonly index = new FileIndex();
  layout: Layout;
  generation = 0;
  private readonly root: string;
  private readonly cache: IndexCache;
  private readonly listeners = new Set<() => void>();
  private scanner: Scanner;
  private watcher: Watcher | undefined;
  private lastRefresh: Promise<void> = Promise.resolve();
  private isLoaded = false;
  private knownFolderProblems = '[]';
  private announced = 0;
  private announcement: { timer: NodeJS.Timeout; since: number } | undefined;

  constructor({ root, cacheDirectory, watch }: CheckoutOptions) {
    this.root = root;
    this.layout = readLayout(root);
    this.scanner = new Scanner(root, this.layout.sourceDirectory, this.index);
    this.cache = new IndexCache(cacheDirectory, root, () => this.index.records());
    if (watch) this.watcher = new Watcher(root, () => this.announceSoon());
  }

  /** One at a time, because a refresh that is under way may have passed a file that was saved since. */
  refresh(): Promise<void> {
    const run = (): Promise<void> =>
      this.takeInPending().catch((error: unknown) => {
        // What the watcher had told is lost, so the next refresh must look at everything.
        this.watcher?.close();
        throw error;
      });
    this.lastRefresh = this.lastRefresh.then(run, run);
    return this.lastRefresh;
  }

  /** Looks at these files at once, whatever the watcher has seen. */
  takeIn(touched: Touched): void {
    if (!this.isLoaded) throw new Error('A checkout must be refreshed before it is changed');
    this.scanner.listFolders();
    this.commit([...touched].flatMap(([folder, names]) => this.scan(folder, names)));
  }

  /** Problems that belong to no file of code. */
  folderProblems(): Problem[] {
    const unlisted = [...this.scanner.unlisted].map(
      ([folder, code]): Problem => ({
        ...startOf(posix.join(this.layout.sourceDirectory, folder)),
        severity: folder === '' || this.index.isPackage(folder) ? 'error' : 'warning',
        rule: 'unreadable',
        message: `The folder cannot be read (${code}). Check its permissions`,
      }),
    );
    return [...this.layout.problems, ...unlisted];
  }

  onChange(listener: () => void): () => void {
    if (this.listeners.size === 0) this.announced = this.generation;
    this.listeners.add(listener);
    // This also starts the watches, and finds what changed since the last refresh.
    this.announceSoon();
    return () => this.listeners.delete(listener);
  }

  close(): void {
    this.watcher?.close();
    this.watcher = undefined;
    this.listeners.clear();
    clearTimeout(this.announcement?.timer);
    this.cache.flush();
  }

  private async takeInPending(): Promise<void> {
    const flushed = await this.watcher?.flush();
    // Until there is a package, it is not certain where the source directory is.
    const touched = flushed && this.index.hasPackages() ? this.only(flushed) : this.everything();
    const findings: Finding[][] = [];
    const pace = pacer();
    for (const [folder, names] of touched) {
      findings.push(this.scan(folder, names));
      await pace();
    }
    // All at once, so that nobody sees a class gone from one folder and not yet in the next.
    this.commit(findings.flat());
    if (!this.isLoaded) this.generation++;
    this.isLoaded = true;
  }

  private only(touched: Touched): Touched {
    for (const [folder, links] of this.scanner.links) {
      touched.set(folder, touched.has(folder) ? 'all' : new Set(links));
    }
    if (touched.size > 0) this.scanner.listFolders();
    return touched;
  }

  private everything(): Touched {
    this.layout = readLayout(this.root);
    const { sourceDirectory } = this.layout;
    if (sourceDirectory !== this.scanner.sourceDirectory) {
      this.commit(this.index.records().map((was) => ({ was, now: undefined })));
      this.scanner = new Scanner(this.root, sourceDirectory, this.index);
    }
    if (!this.isLoaded) {
      const cached = this.cache.load();
      const [first] = cached;
      const isOurs =
        first?.summary.path === posix.join(sourceDirectory, first?.summary.package ?? '', first?.name ?? '');
      if (isOurs) this.index.apply(cached.map((now) => ({ was: undefined, now })));
    }
    this.watcher?.follow(this.scanner.directory);
    this.scanner.listFolders();
    return new Map(this.scanner.folderNames().map((folder) => [folder, 'all']));
  }

  private scan(folder: string, names: Set<string> | 'all'): Finding[] {
    this.watcher?.followFolder(folder);
    return names === 'all' ? this.scanner.scanFolder(folder) : this.scanner.scanFiles(folder, names);
  }

  private commit(findings: Finding[]): void {
    const contentChanged = this.index.apply(findings);
    const folderProblems = JSON.stringify(this.folderProblems());
    if (contentChanged || folderProblems !== this.knownFolderProblems) this.generation++;
    this.knownFolderProblems = folderProblems;
    if (findings.length > 0) this.cache.saveLater();
  }

  private announceSoon(): void {
    if (!this.watcher || this.listeners.size === 0) return;
    if (!this.announcement) {
      this.announcement = { timer: setTimeout(() => this.announce(), QUIET_MS).unref(), since: performance.now() };
    } else if (performance.now() - this.announcement.since < LONGEST_WAIT_MS) {
      this.announcement.timer.refresh();
    }
  }

  private async announce(): Promise<void> {
    this.announcement = undefined;
    // Nobody waits for this refresh. The next caller of one meets the same failure.
    await this.refresh().catch(() => {});
    if (this.announced === this.generation) return;
    this.announced = this.generation;
    for (const listener of [...this.listeners]) listener();
  }
}
