import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 30_000;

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
