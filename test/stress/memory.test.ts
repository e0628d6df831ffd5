import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { MemoryWatch } from './memory.ts';

/** Watches a process that makes an array of 2 MB at each of eight steps, and then does `fate` with it. */
async function heapTrendOf(fate: string) {
  const memory = new MemoryWatch();
  const script = `const kept = [];
    process.on('message', () => { const made = new Array(2 ** 18).fill(0.5); ${fate}; process.send('done'); });`;
  const child = spawn(process.execPath, ['-e', script], {
    env: { ...process.env, ...memory.env },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  onTestFinished(async () => {
    child.kill();
    await memory.dispose();
  });
  for (let step = 0; step < 8; step++) {
    child.send('step');
    await once(child, 'message');
    await memory.sample([{ name: 'child', pid: child.pid, isNode: true }]);
  }
  return memory.trends.find(({ measure }) => measure === 'heap');
}

test('the stress run sees a leak that is too small to show in resident memory', async () => {
  expect(await heapTrendOf('kept.push(made)')).toMatchObject({ isFlat: false });
});

test('it does not take garbage for a leak', async () => {
  expect(await heapTrendOf('kept[0] = made')).toMatchObject({ isFlat: true });
});
