import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, Refusal } from './errors.ts';
import { isAlive } from './process.ts';
import type { Watch } from './progress.ts';

const RENEW_MS = 1000;
const STALE_MS = 3000;
/** A holder that is busy renews nothing. It is not waited for without end, since its id may now be another's. */
const STALLED_MS = 20_000;
const RETRY_MS = 10;
/** How often an unlimited wait looks up, to report itself or to be cancelled. */
const POLL_MS = 250;

type Release = () => Promise<void>;

/** Answers how to release the lock at `path`, or nothing where it stays held. A dead holder's lapses after three seconds. */
export async function tryLock(path: string, waitMs = 0): Promise<Release | undefined> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const deadline = Date.now() + waitMs;
  for (;;) {
    const release = (await acquire(path, Infinity)) ?? (await takeOver(path));
    if (release) return signed(path, release);
    if (Date.now() >= deadline) return undefined;
    await sleep(RETRY_MS);
  }
}

async function acquire(path: string, stale: number): Promise<Release | undefined> {
  const { default: lockfile } = await import('proper-lockfile');
  try {
    // By default a lost lock ends the process, in the middle of a write.
    const release = await lockfile.lock(path, { realpath: false, stale, update: RENEW_MS, onCompromised: () => {} });
    return () => release().catch(() => {});
  } catch (error) {
    if (codeOf(error) === 'ELOCKED') return undefined;
    throw error;
  }
}

/** One at a time: of two who see the same lapsed lock, the slower would otherwise remove the other's new one. */
async function takeOver(path: string): Promise<Release | undefined> {
  const turn = isAbandoned(path) ? await acquire(`${path}.takeover`, STALE_MS) : undefined;
  return turn && holding(turn, () => (isAbandoned(path) ? acquire(path, STALE_MS) : undefined));
}

function isAbandoned(path: string): boolean {
  const silentMs = Date.now() - (statSync(`${path}.lock`, { throwIfNoEntry: false })?.mtimeMs ?? Infinity);
  return silentMs > STALLED_MS || (silentMs > STALE_MS && !isHolderAlive(path));
}

function holderFile(path: string): string {
  return `${path}.holder.lock`;
}

function signed(path: string, release: Release): Release {
  try {
    writeFileSync(holderFile(path), String(process.pid));
  } catch {
    // On a full disk the lock still holds, and the work names the fault.
  }
  return () => {
    rmSync(holderFile(path), { force: true });
    return release();
  };
}

function isHolderAlive(path: string): boolean {
  try {
    return isAlive(Number.parseInt(readFileSync(holderFile(path), 'utf8'), 10));
  } catch {
    return false;
  }
}

/** Runs `work` while no other process holds the lock at `path`. */
export async function withLock<T>(path: string, work: () => T | Promise<T>, waitMs = 30_000): Promise<T> {
  const release = await tryLock(path, waitMs);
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
