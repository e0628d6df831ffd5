import { closeSync, existsSync, type FSWatcher, openSync, unlinkSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { drainFileEvents, floodCount, watchFolder } from '../support/file-events.ts';

const MARKER = '.flush-';
const PAUSE_MS = 20;
const FLUSH_TIMEOUT_MS = 500;
/** Linux has no recursive watch, but needs no marker file to flush its events. */
const WATCHES_EACH_FOLDER = process.platform === 'linux';

/** Tells which of a directory's folders may have changed. It is too large to scan before every call. */
export class TreeWatcher {
  lastEventAt = -Infinity;
  readonly #directory: string;
  readonly #onEvent: () => void;
  readonly #watchers = new Map<string, FSWatcher>();
  #touched = new Set<string>();
  #isComplete = true;
  #isGone = false;
  #floodsSeen = floodCount();
  #awaited: { marker: string; arrived(): void } | undefined;
  #markers = 0;
  #pause: NodeJS.Timeout | undefined;

  constructor(directory: string, onEvent: () => void) {
    this.#directory = directory;
    this.#onEvent = onEvent;
    this.#open('', (path) => {
      // An event about the directory itself comes under its own name.
      if (path === basename(directory)) this.#isGone = true;
      if (path === this.#awaited?.marker) this.#awaited.arrived();
      else if (!path.startsWith('.')) this.#saw(path.split(sep)[0] as string);
    });
  }

  /** To be called before each look at a folder, since one that was deleted and made again is a new folder. */
  follow(folder: string): void {
    if (WATCHES_EACH_FOLDER) this.#open(folder, (name) => name.startsWith('.') || this.#saw(folder));
  }

  /** The folders touched up to now, `all` where events may have been dropped, or undefined where the watch is lost. */
  async flush(): Promise<Set<string> | 'all' | undefined> {
    const isFlushed = await (WATCHES_EACH_FOLDER ? this.#drained() : this.#markerArrives());
    const touched = this.#floodsSeen === floodCount() ? this.#touched : 'all';
    this.#touched = new Set();
    this.#floodsSeen = floodCount();
    return isFlushed && this.#isComplete ? touched : undefined;
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #saw(folder: string): void {
    this.#touched.add(folder);
    this.lastEventAt = performance.now();
    // Waits for a pause, so that a folder being deleted is seen gone and not half empty.
    this.#pause = this.#pause?.refresh() ?? setTimeout(this.#onEvent, PAUSE_MS).unref();
  }

  #open(folder: string, saw: (path: string) => void): void {
    const earlier = this.#watchers.get(folder);
    try {
      const watcher = watchFolder(join(this.#directory, folder), !WATCHES_EACH_FOLDER, (_, path) =>
        path === null ? this.#lose() : saw(path),
      );
      this.#watchers.set(
        folder,
        watcher.on('error', () => this.#lose()),
      );
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') this.#lose();
    }
    earlier?.close();
  }

  #lose(): void {
    this.#isComplete = false;
  }

  /** False where the directory is no longer the one that is watched. */
  async #drained(): Promise<boolean> {
    await drainFileEvents();
    return !this.#isGone && existsSync(this.#directory);
  }

  /** Events come in order, so once the marker's has come, so has that of every earlier save. */
  #markerArrives(): Promise<boolean> {
    const marker = `${MARKER}${process.pid}-${this.#markers++}`;
    return new Promise((resolve) => {
      try {
        closeSync(openSync(join(this.#directory, marker), 'w'));
        unlinkSync(join(this.#directory, marker));
      } catch {
        return resolve(false);
      }
      if (!this.#isComplete) return resolve(false);
      const timer = setTimeout(resolve, FLUSH_TIMEOUT_MS, false);
      const arrived = (): void => {
        clearTimeout(timer);
        resolve(true);
      };
      this.#awaited = { marker, arrived };
    });
  }
}
