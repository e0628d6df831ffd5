import pLimit from 'p-limit';
import { Refusal } from '../support/errors.ts';

/** Work that must not overlap, run in the order that it came. */
export class Turns {
  readonly #limit = pLimit(1);

  get isBusy(): boolean {
    return this.#limit.activeCount > 0;
  }

  get hasQueue(): boolean {
    return this.#limit.pendingCount > 0;
  }

  take<T>(work: () => T | Promise<T>): Promise<T> {
    return this.#limit(work);
  }

  /**
   * A cancellation ends the wait at once, and the work is then never begun, though `prepare` runs to its end.
   * Work that has begun is waited for, since its caller has to learn what it changed.
   */
  takeUnlessCancelled<Prepared, T>(
    signal: AbortSignal | undefined,
    prepare: () => Promise<Prepared>,
    work: (prepared: Prepared) => T | Promise<T>,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      const cancel = (): void => reject(new Refusal('The call was cancelled.'));
      if (signal?.aborted) return cancel();
      signal?.addEventListener('abort', cancel, { once: true });
      this.take(async () => {
        if (signal?.aborted) return;
        const prepared = await prepare();
        signal?.removeEventListener('abort', cancel);
        if (!signal?.aborted) resolve(await work(prepared));
      }).catch(reject);
    });
  }
}
