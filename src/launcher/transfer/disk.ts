import { existsSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rm, rmdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { codeOf, messageOf, Refusal } from '../../support/errors.ts';
import { withPatientLock } from '../../support/lock.ts';
import { namesIn } from '../../support/paths.ts';
import { isAlive } from '../../support/process.ts';
import type { Watch } from '../../support/progress.ts';
import { moveFile } from '../../support/replace-file.ts';

const PARTIAL = /^\.partial-(\d+)-/;

// The lock library's exit hook makes this signal fatal. With a listener, a write past `ulimit -f` just fails.
process.on('SIGXFSZ', () => {});

/** A fault of this machine's disk. Unlike a bad download, it is not mended by asking the server again. */
export class DiskRefusal extends Refusal {}

/** Names the cause where `error` came from the file system; any other error is answered as it is. */
export function explainDiskError(error: unknown, place: string): unknown {
  if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(error) ?? '')) return diskFull(place, messageOf(error));
  if (!(error instanceof Error && 'path' in error)) return error;
  return new DiskRefusal(
    `A file could not be read or written (${error.message}). Check that path and its permissions, or set ` +
      'PHARO_AGENT_HOME to a folder that you can write.',
  );
}

export function diskFull(place: string, detail: string): DiskRefusal {
  return new DiskRefusal(
    `The disk is full, or a size limit was met (${detail}; ${place}). Nothing was kept. Free some space ` +
      '(`pharo-agent image prune` removes downloads), or set PHARO_AGENT_HOME to a folder on another disk.',
  );
}

/** Lends `work` an empty hidden folder in `parent`, and removes it afterwards. */
export async function withPartialFolder<T>(parent: string, work: (partial: string) => Promise<T>): Promise<T> {
  let partial: string | undefined;
  try {
    await mkdir(parent, { recursive: true });
    for (const path of abandonedPartials(parent)) await remove(path);
    partial = await mkdtemp(join(parent, `.partial-${process.pid}-`));
    return await work(partial);
  } catch (error) {
    throw explainDiskError(error, parent);
  } finally {
    if (partial) await remove(partial);
  }
}

/** Fills a sibling and renames it, so that `folder` is whole or absent. */
export function createWhole<T>(folder: string, fill: (partial: string) => Promise<T>): Promise<T> {
  return withPartialFolder(dirname(folder), async (partial) => {
    const result = await fill(partial);
    // Windows renames onto no folder, not even an empty one.
    if (existsSync(folder)) await rmdir(folder);
    moveFile(partial, folder);
    return result;
  });
}

/** What killed processes left half-written in `parent`. */
export function abandonedPartials(parent: string): string[] {
  return pathsIn(parent).filter((path) => {
    const owner = PARTIAL.exec(basename(path))?.[1];
    return owner !== undefined && !isAlive(Number(owner));
  });
}

/** Files only ever arrive by renaming, so a lock that is lost while the machine sleeps costs a second download at worst. */
export function withDownloadLock<T>(path: string, watch: Watch, work: () => Promise<T>): Promise<T> {
  return withPatientLock(path, watch, 'Waiting for another pharo-agent to finish this download', work).catch(
    (error) => {
      throw explainDiskError(error, dirname(path));
    },
  );
}

export function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

/** The paths in a folder, sorted. A folder that is missing or closed to us has none. */
export function pathsIn(folder: string): string[] {
  return namesIn(folder)
    .sort()
    .map((name) => join(folder, name));
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
