import { type FSWatcher, type WatchListener, watch } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';

const FLOOD_EVENTS = 1000;
let eventsThisTurn = 0;
let floods = 0;

/**
 * The kernel drops events when its queue is full, and Node does not say so. A flood is the only sign. One queue serves
 * every watcher of the process, so once this has risen, each of them may have missed something.
 */
export function floodCount(): number {
  return floods;
}

/** A watch that counts towards floods, and keeps no process alive. */
export function watchFolder(path: string, recursive: boolean, listener: WatchListener<string>): FSWatcher {
  return watch(path, { persistent: false, recursive }, (event, name) => {
    countEvent();
    listener(event, name);
  });
}

function countEvent(): void {
  if (eventsThisTurn++ === 0) {
    setImmediate(() => {
      eventsThisTurn = 0;
    }).unref();
  }
  if (eventsThisTurn === FLOOD_EVENTS) floods++;
}

/**
 * On Linux a save has queued its inotify event by the time that it returns, so after one whole poll of the event loop
 * the watchers have heard of every earlier save. The first turn only leaves the poll that may be under way.
 */
export async function drainFileEvents(): Promise<void> {
  await nextTurn();
  await nextTurn();
}
