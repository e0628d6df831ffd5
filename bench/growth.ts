import type { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import pidusage from 'pidusage';
import { megabytes } from '../src/support/text.ts';
import type { Agent } from '../test/support/sandbox.ts';
import type { Measured } from './area.ts';
import { duration, medians } from './timing.ts';

/** How much more a job may cost at ten times the size. Both limits leave room for noise. */
export const IN_STEP = { times: 12, target: 'in step with the size: 12 times' };
export const FLAT = { times: 2, target: 'flat: 2 times' };

type Growth = typeof FLAT;

/** A job that is set up at one size. */
export interface Trial {
  /** Does it once, and answers how long that took. */
  sample(round: number): Promise<number>;
  /** What its process holds afterwards, in bytes. */
  memory(): Promise<number>;
}

/** The usual size, and ten times that. */
export type Sizes<T> = [usual: T, tenfold: T];

export async function atBothSizes<T>(usual: number, setUp: (size: number) => Promise<T>): Promise<Sizes<T>> {
  return [await setUp(usual), await setUp(10 * usual)];
}

export async function compare<T>(
  growth: Growth,
  rounds: number,
  sizes: Sizes<T>,
  trialOf: (size: T) => Trial,
): Promise<Measured> {
  const [small, large] = sizes.map(trialOf) as Sizes<Trial>;
  const { usual, tenfold } = await medians(rounds, { usual: small.sample, tenfold: large.sample });
  const [before, after] = [await small.memory(), await large.memory()];
  const times = (ratio: number): string => `(${ratio.toFixed(1)} times)`;
  return {
    result: `${duration(tenfold)} ${times(tenfold / usual)}, ${megabytes(after)} ${times(after / before)}`,
    floor: `${duration(usual)}, ${megabytes(before)}: at a tenth of the size`,
    isMet: tenfold <= growth.times * usual && after <= growth.times * before,
  };
}

export async function memoryOf(pid: number): Promise<number> {
  const { memory } = await pidusage(pid);
  pidusage.clear();
  return memory;
}

export function memoryOfServer({ client }: Agent): Promise<number> {
  return memoryOf((client.transport as StdioClientTransport).pid as number);
}
