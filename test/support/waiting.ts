import { setTimeout as sleep } from 'node:timers/promises';
import { expect, vi } from 'vitest';

/** How long a test waits for what must happen. It ends a test that has failed, and measures nothing. */
export const PATIENCE_MS = 40_000;

export function until(condition: () => unknown) {
  return vi.waitUntil(condition, { timeout: PATIENCE_MS, interval: 20 });
}

/** An expectation that is tried until it holds. */
export function eventually<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { timeout: PATIENCE_MS, interval: 50 });
}

/**
 * Hooks and the context answer on time, and say what they could not wait for. On a busy machine this asks again
 * while they say so. An answer that is stale and does not say so still fails its test.
 */
export async function unhurried(ask: () => Promise<string>, late: RegExp) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const answer = await ask();
    if (!late.test(answer) || Date.now() > deadline) return answer;
    await sleep(100);
  }
}
