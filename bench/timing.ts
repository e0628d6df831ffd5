import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 20_000;

export async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[sorted.length >> 1] as number) + (sorted[(sorted.length - 1) >> 1] as number)) / 2;
}

/** The median of each sampler. They take turns, so that a busy moment of the machine meets them all. */
export async function medians<Name extends string>(
  rounds: number,
  samplers: Record<Name, (round: number) => Promise<number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(samplers) as Name[];
  const samples = names.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, name] of names.entries()) samples[index]?.push(await samplers[name](round));
  }
  return Object.fromEntries(names.map((name, index) => [name, median(samples[index] ?? [])])) as Record<Name, number>;
}

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}`);
    await sleep(1);
  }
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds >= 100 ? 0 : milliseconds >= 10 ? 1 : 2)} ms`;
}

export function againstFloor(milliseconds: number, floor: number): string {
  return `${duration(milliseconds)} (${(milliseconds / floor).toFixed(2)} times)`;
}
