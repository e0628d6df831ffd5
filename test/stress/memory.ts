import pidusage from 'pidusage';

const MB = 2 ** 20;
/** Heaps grow by steps, and a VM's step is 16 MB. */
const SLACK_MB = 20;

/** The resident memory of some processes, sampled at even steps of their work. */
export class MemoryWatch {
  readonly #pids: Record<string, number>;
  readonly #samples: Record<string, number[]> = {};

  constructor(pids: Record<string, number>) {
    this.#pids = pids;
  }

  async sample(): Promise<void> {
    // One call for all, since on Windows each call starts a program.
    const usage = await pidusage(Object.values(this.#pids));
    for (const [name, pid] of Object.entries(this.#pids))
      this.#samples[name] = [...(this.#samples[name] ?? []), Math.round(usage[pid].memory / MB)];
    pidusage.clear();
  }

  /** The first quarter warms up. The peak of the last is compared with that of the second. */
  get trends() {
    return Object.entries(this.#samples).map(([name, samples]) => {
      const peakOf = (quarter: number) =>
        Math.max(...samples.slice((samples.length * quarter) / 4, (samples.length * (quarter + 1)) / 4));
      return { name, peaksMb: [0, 1, 2, 3].map(peakOf), isFlat: peakOf(3) <= peakOf(1) + SLACK_MB };
    });
  }
}
