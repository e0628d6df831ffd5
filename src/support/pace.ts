import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 25;

/** To be awaited at each step of a long loop. It may throw, to end the loop. */
export type Pace = () => Promise<void>;

/** Lets other calls, timers and a cancellation be heard every few milliseconds. */
export function pacer(signal?: AbortSignal): Pace {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    await nextTurn();
    signal?.throwIfAborted();
    sliceStart = performance.now();
  };
}
