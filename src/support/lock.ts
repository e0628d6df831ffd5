import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, Refusal } from './errors.ts';
import type { Watch } from './progress.ts';

const STALE_MS = 3000;
const RETRY_MS = 10;
/** How often an unlimited wait looks up, to report itself or to be cancelled. */
const POLL_MS = 250;

type Release = () => Promise<void>;

/** Answers how to release the lock at `path`, or nothing where it stays held. A dead holder's lapses after three seconds. */
export async function tryLock(path: string, waitMs = 0): Promise<Release | undefined> {
  const { default: lockfile } = await import('proper-lockfile');
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    const release = await lockfile.lock(path, {
      realpath: false,
      stale: STALE_MS,
      retries: { retries: waitMs / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
      // The default ends the process, in the middle of a write.
      onCompromised: () => {},
    });
    return () => release().catch(() => {});
  } catch (error) {
    if (codeOf(error) === 'ELOCKED') return undefined;
    throw error;
  }
}

/** Runs `work` while no other process holds the lock at `path`. */
export async function withLock<T>(path: string, work: () => T | Promise<T>, waitMs = 30_000): Promise<T> {
  // The lock is mostly free, and the library lays out every retry beforehand.
  const release = (await tryLock(path)) ?? (await tryLock(path, waitMs));
  if (release) return holding(release, work);
  throw new Refusal(`Another pharo-agent has held ${path}.lock for ${waitMs / 1000} s. Try again when it is done.`);
}

/** The same, for a holder that may be downloading: the wait has no limit, shows as `message`, and can be cancelled. */
export async function withPatientLock<T>(
  path: string,
  watch: Watch,
  message: string,
  work: () => Promise<T>,
): Promise<T> {
  for (;;) {
    watch.signal?.throwIfAborted();
    const release = await tryLock(path, POLL_MS);
    if (release) return holding(release, work);
    watch.onProgress?.({ message });
  }
}

async function holding<T>(release: Release, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } finally {
    await release();
  }
}
