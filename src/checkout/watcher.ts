import { type FSWatcher, statfsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { codeOf } from '../support/errors.ts';
import { drainFileEvents, floodCount, watchFolder } from '../support/file-events.ts';
import { PROJECT_FILE, PROPERTIES_FILE } from './layout.ts';

/** By folder, the names of the files that may have changed, or `all`. */
export type Touched = Map<string, Set<string> | 'all'>;

const POLL_MS = 500;

/** The `statfs` types of NFS, SMB, CIFS, SMB2, FUSE, 9P, VirtualBox and Ceph, which others change unseen. */
const SHARED_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x65735546, 0x01021997, 0x786f4256, 0x00c36400];

/** Tells which files to look at. Only Linux's events can be trusted to be complete; elsewhere they prompt a scan. */
export class Watcher {
  private readonly root: string;
  private readonly notify: () => void;
  private readonly fixed: FSWatcher[] = [];
  private readonly folders = new Map<string, FSWatcher>();
  private touched: Touched = new Map();
  private followed: { directory: string; inode: number | undefined } | undefined;
  /** Whether the events so far tell of every change. */
  private complete = false;
  private floodsSeen = floodCount();
  private poll: NodeJS.Timeout | undefined;

  constructor(root: string, notify: () => void) {
    this.root = root;
    this.notify = notify;
  }

  /** What changed since the last call, or nothing where only a scan of everything can tell. */
  async flush(): Promise<Touched | undefined> {
    if (this.complete) await drainFileEvents();
    if (this.floodsSeen !== floodCount() || this.followed?.inode !== inodeOf(this.followed?.directory)) this.lose();
    const { touched } = this;
    this.touched = new Map();
    return this.complete ? touched : undefined;
  }

  /** To be called before a scan of everything. */
  follow(directory: string): void {
    if (this.followed?.directory === directory) return;
    this.close();
    const inode = inodeOf(directory);
    this.followed = { directory, inode };
    this.floodsSeen = floodCount();
    this.complete = process.platform === 'linux' && inode !== undefined;
    this.watchFixed(this.root, (name) => name === PROJECT_FILE && this.lose());
    if (process.platform === 'linux') {
      this.watchFixed(directory, (name) => this.sawInSource(directory, name));
      this.attempt(() => {
        if (SHARED_FILE_SYSTEMS.includes(statfsSync(directory).type)) throw new Error('Changes may come unseen');
      });
    } else {
      this.watchFixed(directory, () => {}, true);
    }
    if (inode === undefined) this.startPolling();
  }

  /** To be called before a scan of one folder. */
  followFolder(folder: string): void {
    if (process.platform !== 'linux' || !this.followed || this.folders.has(folder)) return;
    const watcher = this.open(join(this.followed.directory, folder), (name) => {
      const names = this.touched.get(folder) ?? new Set();
      this.touched.set(folder, names === 'all' ? names : names.add(name));
    });
    if (watcher) this.folders.set(folder, watcher);
  }

  close(): void {
    for (const watcher of [...this.fixed.splice(0), ...this.folders.values()]) watcher.close();
    this.folders.clear();
    clearInterval(this.poll);
    this.poll = undefined;
    this.lose();
  }

  private sawInSource(directory: string, name: string): void {
    // An event about the directory itself comes under its own name.
    if (name === PROPERTIES_FILE || name === basename(directory) || name.endsWith('.package')) this.lose();
    if (name.startsWith('.')) return;
    // Git deletes a folder and makes another of the same name, which the old watch does not follow.
    this.folders.get(name)?.close();
    this.folders.delete(name);
    this.touched.set(name, 'all');
  }

  private watchFixed(path: string, saw: (name: string) => void, recursive = false): void {
    const watcher = this.open(path, saw, recursive);
    if (watcher) this.fixed.push(watcher);
  }

  private open(path: string, saw: (name: string) => void, recursive = false): FSWatcher | undefined {
    return this.attempt(() =>
      watchFolder(path, recursive, (_event, name) => {
        if (name === null) this.lose();
        else saw(name);
        this.notify();
      }).on('error', () => {
        this.lose();
        this.notify();
      }),
    );
  }

  /** A folder that is absent will be announced by its parent. After any other failure, only scans can be trusted. */
  private attempt<T>(start: () => T): T | undefined {
    try {
      return start();
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')) return undefined;
      this.complete = false;
      this.startPolling();
      return undefined;
    }
  }

  private startPolling(): void {
    this.poll ??= setInterval(this.notify, POLL_MS).unref();
  }

  /** Makes the next refresh start afresh, with new watches and a scan of everything. */
  private lose(): void {
    this.followed = undefined;
    this.complete = false;
  }
}

function inodeOf(directory: string | undefined): number | undefined {
  try {
    return directory === undefined ? undefined : statSync(directory, { throwIfNoEntry: false })?.ino;
  } catch {
    return undefined;
  }
}
