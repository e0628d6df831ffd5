import { setImmediate as nextTurn } from 'node:timers/promises';

/**
 * On Linux a save has queued its inotify event by the time that it returns, so after one whole poll of the event loop
 * the watchers have heard of every earlier save. The first turn only leaves the poll that may be under way.
 */
export async function drainFileEvents(): Promise<void> {
  await nextTurn();
  await nextTurn();
}
