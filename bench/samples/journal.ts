import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '../../test/support/sandbox.ts';

/** Fills the example's journal with two real edits in turn, of which the second takes the first back. */
export async function writeJournal(sandbox: Sandbox, entries: number): Promise<void> {
  for (const body of ['^ self total + 1', '^ self total'])
    await sandbox.must('edit', `Cart >> price [\n\n\t${body}\n]`);
  const pathOf = (number: number): string =>
    join(sandbox.stateDirectory, 'journal', `${String(number).padStart(7, '0')}.json`);
  const real = [2, 1].map((number) => JSON.parse(readFileSync(pathOf(number), 'utf8')));
  for (let number = 3; number <= entries; number++)
    writeFileSync(pathOf(number), JSON.stringify({ ...real[number % 2], number }, null, 2));
}
