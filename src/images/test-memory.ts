import { readStored, writeStored } from '../support/json-file.ts';
import type { ImageFolder } from './image-folder.ts';

const FORMAT = 1;

/** A position in the journal, and the start time of the VM that ran then. */
export interface Moment {
  position: number;
  startedAt: number;
}

export interface LastRun {
  /** In milliseconds since 1970. */
  time: number;
  total: number;
  passed: number;
  failed: string[];
  wasAborted: boolean;
}

/** What the test runs in one image have shown. It is on disk, so a new process knows it too. */
export interface TestMemory {
  /** The tests that failed when they last ran, as targets. */
  failing: string[];
  /** When every test that a change could reach was last run. */
  tested?: Moment;
  last?: LastRun;
}

export function recall(folder: ImageFolder): TestMemory {
  const { failing = [], tested, last } = readStored<TestMemory>(folder.file('tests.json'), FORMAT) ?? {};
  return { failing, tested, last };
}

export function remember(folder: ImageFolder, update: (known: TestMemory) => Partial<TestMemory>): TestMemory {
  const known = recall(folder);
  const memory = { ...known, ...update(known) };
  if (JSON.stringify(memory) !== JSON.stringify(known)) writeStored(folder.file('tests.json'), FORMAT, memory);
  return memory;
}

/** Without the parameters that follow the name of a parameterised test. */
export function targetOfTest(name: string): string {
  return name.split(' ')[0] as string;
}
