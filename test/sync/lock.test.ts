import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep, setImmediate as tick } from 'node:timers/promises';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { tryLock, withLock } from '../../src/support/lock.ts';
import { removeFolder, temporaryFolder } from '../support/files.ts';
import { kill } from '../support/processes.ts';

let folder: string;
let path: string;
beforeEach(() => {
  folder = temporaryFolder();
  path = join(folder, 'writer');
});
afterEach(() => removeFolder(folder));

function age(seconds: number) {
  const then = Date.now() / 1000 - seconds;
  utimesSync(`${path}.lock`, then, then);
}

/** A process that takes the lock, and is then too busy to renew it. */
async function busyHolder() {
  const lock = new URL('../../src/support/lock.ts', import.meta.url).href;
  const code = `const { withLock } = await import(${JSON.stringify(lock)});
    await withLock(${JSON.stringify(path)}, () => { console.log('held'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000) })`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', code]);
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  return child;
}

test('of many who find a lapsed lock, one holds it at a time', async () => {
  let [holders, most] = [0, 0];
  const contend = async (ticks: number) => {
    for (let each = 0; each < ticks; each++) await tick();
    await withLock(path, async () => {
      most = Math.max(most, ++holders);
      await sleep(2);
      holders--;
    });
  };

  for (let round = 0; round < 10; round++) {
    mkdirSync(`${path}.lock`);
    age(5);
    await Promise.all([0, 1, 2, 3, 5, 8].map(contend));
  }

  expect([most, readdirSync(folder)]).toEqual([1, []]);
});

test('a holder that is only busy keeps its lock, and one that has died loses it', async () => {
  const holder = await busyHolder();
  age(5);
  expect(await tryLock(path)).toBeUndefined();

  await Promise.all([once(holder, 'exit'), kill(holder.pid)]);
  age(5);

  expect(await withLock(path, () => existsSync(`${path}.lock`), 0)).toBe(true);
});

test('a lock that has been silent for long lapses, whoever has the id of its holder', async () => {
  await busyHolder();
  age(60);

  expect(await withLock(path, () => 'taken', 0)).toBe('taken');
});
