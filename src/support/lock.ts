import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import lockfile from 'proper-lockfile';
import { codeOf, Refusal } from './errors.ts';

const STALE_MS = 3000;
const RETRY_MS = 10;

/** Runs `work` while no other process holds the lock at `path`. A dead holder's lock lapses after three seconds. */
export async function withLock<T>(path: string, work: () => T | Promise<T>, waitMs = 30_000): Promise<T> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const release = await lockfile
    .lock(path, {
      realpath: false,
      stale: STALE_MS,
      retries: { retries: waitMs / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
      // The default ends the process, in the middle of a write.
      onCompromised: () => {},
    })
    .catch((error: unknown) => {
      if (codeOf(error) !== 'ELOCKED') throw error;
      throw new Refusal(`Another pharo-agent has held ${path}.lock for ${waitMs / 1000} s. Try again when it is done.`);
    });
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}
