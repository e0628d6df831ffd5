import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pidusage from 'pidusage';
import { removeFolder, temporaryFolder } from '../support/files.ts';

const MB = 2 ** 20;
/** Resident memory grows by steps, and a VM's step is 16 MB. Live objects are counted to the byte. */
const SLACK_MB = { resident: 20, heap: 2 };
/** Node enlarges its space for new objects once, by some 25 MB, at a moment of its own choosing. That is no leak. */
const SMALL_NURSERY = '--max-semi-space-size=4';
const PATIENCE_MS = 30_000;
const PROBE = new URL('heap-probe.js', import.meta.url).href;

type Measure = keyof typeof SLACK_MB;

export interface Watched {
  name: string;
  pid: number;
  isNode: boolean;
}

/**
 * The memory of some processes, sampled at even steps of their work. Node collects its garbage first: left alone, it
 * does so once in thousands of calls, and the slope between two collections looks like a leak.
 */
export class MemoryWatch {
  readonly #folder = temporaryFolder();
  readonly #series = new Map<string, { name: string; measure: Measure; samples: number[] }>();

  /** What a Node process must be started with. */
  readonly env = { NODE_OPTIONS: `${SMALL_NURSERY} --expose-gc --import=${PROBE}`, STRESS_HEAPS: this.#folder };

  async sample(watched: Watched[]): Promise<void> {
    const nodes = watched.filter(({ isNode }) => isNode);
    const heaps = await Promise.all(nodes.map(({ pid }) => this.#heapOf(pid)));
    for (const [index, { name }] of nodes.entries()) this.#add(name, 'heap', heaps[index]);
    // One call for all, since on Windows each call starts a program.
    const usage = await pidusage(watched.map(({ pid }) => pid));
    for (const { name, pid } of watched) this.#add(name, 'resident', usage[pid].memory);
    pidusage.clear();
  }

  /** The first quarter warms up. The peak of the last is compared with that of the second. */
  get trends() {
    return [...this.#series.values()].map(({ name, measure, samples }) => {
      const peakOf = (quarter: number) =>
        Math.max(...samples.slice((samples.length * quarter) / 4, (samples.length * (quarter + 1)) / 4));
      return { name, measure, peaksMb: [0, 1, 2, 3].map(peakOf), isFlat: peakOf(3) <= peakOf(1) + SLACK_MB[measure] };
    });
  }

  dispose() {
    return removeFolder(this.#folder);
  }

  #add(name: string, measure: Measure, bytes: number): void {
    const samples = this.#series.get(`${name} ${measure}`)?.samples ?? [];
    this.#series.set(`${name} ${measure}`, { name, measure, samples: [...samples, bytes / MB] });
  }

  async #heapOf(pid: number): Promise<number> {
    const answer = join(this.#folder, `${pid}.answered`);
    rmSync(answer, { force: true });
    writeFileSync(join(this.#folder, `${pid}.asked`), '');
    for (let waited = 0; !existsSync(answer); waited += 50) {
      if (waited > PATIENCE_MS) throw new Error(`Process ${pid} did not tell the size of its heap.`);
      await sleep(50);
    }
    return Number(readFileSync(answer, 'utf8'));
  }
}
