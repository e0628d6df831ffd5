import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../support/errors.ts';
import type { Listener, Stamps, Topic } from './news.ts';

const BEAT_MS = 300;

export type Probes = Partial<Record<Topic, () => unknown>>;

/** Notices what other processes change, by a few cheap looks at files. It does nothing while no page is in view. */
export class Pulse {
  readonly #probes: Probes;
  readonly #listeners = new Set<Listener>();
  #stamps: Stamps | undefined;
  #isBeating = false;

  constructor(probes: Probes) {
    this.#probes = probes;
  }

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    if (this.#stamps) listener({ type: 'stamps', stamps: this.#stamps });
    if (!this.#isBeating) void this.#beat();
    return () => this.#listeners.delete(listener);
  }

  async #beat(): Promise<void> {
    this.#isBeating = true;
    for (; this.#listeners.size > 0; await sleep(BEAT_MS)) {
      const probed = Object.entries(this.#probes).map(async ([topic, probe]) => [topic, await stampOf(probe)]);
      const stamps: Stamps = Object.fromEntries(await Promise.all(probed));
      if (JSON.stringify(stamps) === JSON.stringify(this.#stamps)) continue;
      this.#stamps = stamps;
      for (const listener of this.#listeners) listener({ type: 'stamps', stamps });
    }
    this.#stamps = undefined;
    this.#isBeating = false;
  }
}

/** A fault, such as a broken config, is a change like any other: the page asks again, and is told of it. */
async function stampOf(probe: () => unknown): Promise<string> {
  try {
    return String(await probe());
  } catch (error) {
    return messageOf(error);
  }
}

/** A folder's time changes too when a file in it is replaced, which is how all of ours are written. */
export function changedAt(...paths: string[]): string {
  return paths.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs).join();
}
