import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../support/errors.ts';

/** An agent's calls come in bursts, which chores stay out of. */
const QUIET_MS = 100;

/** Does background work in short steps, and only while no call is running or has just run. */
export class Chores {
  /** Why the last step failed. The next call wakes the chores again. */
  fault: string | undefined;
  readonly #onFault: (fault: string) => void;
  readonly #step: () => Promise<boolean>;
  #calls = 0;
  #lastCallAt = 0;
  #isWanted = false;
  #running: Promise<void> | undefined;

  /** `step` answers whether there may be more to do. */
  constructor(step: () => Promise<boolean>, onFault: (fault: string) => void) {
    this.#onFault = onFault;
    this.#step = step;
  }

  get isQuiet(): boolean {
    return this.#calls === 0 && performance.now() - this.#lastCallAt >= QUIET_MS;
  }

  /** Holds chores back while a call runs. */
  async during<T>(call: () => Promise<T>): Promise<T> {
    this.#calls++;
    try {
      return await call();
    } finally {
      this.#calls--;
      this.#lastCallAt = performance.now();
    }
  }

  /** Says that there may be work. Settles when there is none left. */
  wake(): Promise<void> {
    this.#isWanted = true;
    this.#running ??= this.#run();
    return this.#running;
  }

  async #run(): Promise<void> {
    while (this.#isWanted) {
      await sleep(0);
      while (!this.isQuiet) await sleep(QUIET_MS / 2);
      this.#isWanted = false;
      while (await this.#tryStep()) while (!this.isQuiet) await sleep(QUIET_MS / 2);
    }
    this.#running = undefined;
  }

  async #tryStep(): Promise<boolean> {
    this.fault = undefined;
    try {
      return await this.#step();
    } catch (error) {
      this.fault = messageOf(error);
      this.#onFault(this.fault);
      return false;
    }
  }
}
