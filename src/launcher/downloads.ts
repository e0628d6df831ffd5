import { lstatSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { tryLock } from '../support/lock.ts';
import { realPath } from '../support/paths.ts';
import { moveFile } from '../support/replace-file.ts';
import { type CachedImage, cachedImagesIn, downloadsFolder } from './image-cache.ts';
import { abandonedPartials, pathsIn, remove, withPartialFolder } from './transfer/disk.ts';
import { FILE_SERVER } from './transfer/urls.ts';
import { findVm, vmsFolder } from './vm-location.ts';

export interface Download {
  /** A leftover is what a killed download or a damaged record left behind. */
  kind: 'image' | 'vm' | 'leftover';
  /** An image's build, or a VM's version and platform. */
  name: string;
  path: string;
  bytes: number;
  url?: string;
  pharoVersion?: string;
}

export interface Pruned {
  removed: Download[];
  kept: Download[];
  /** Freed, or in a dry run, what would be. */
  bytes: number;
}

export function listDownloads(): Download[] {
  return storedFolders().flatMap(downloadsIn);
}

/**
 * Removes the downloads, which image folders do not depend on, except the VMs whose executables or folders are in
 * `keepVms` and whatever another process is fetching.
 */
export async function pruneDownloads(options: { keepVms: string[]; dryRun?: boolean }): Promise<Pruned> {
  const wanted = options.keepVms.map((path) => realPath(path) + sep);
  const pruned: Pruned = { removed: [], kept: [], bytes: 0 };
  for (const folder of storedFolders()) {
    const downloads = downloadsIn(folder);
    const release = wanted.some((path) => path.startsWith(realPath(folder) + sep)) ? undefined : await tryLock(folder);
    (release ? pruned.removed : pruned.kept).push(...downloads);
    try {
      if (release && !options.dryRun) await removeWhole(folder);
    } finally {
      await release?.();
    }
  }
  pruned.bytes = pruned.removed.reduce((sum, { bytes }) => sum + bytes, 0);
  return pruned;
}

/** A downloaded release of Pharo itself, as a zip, whose VM is at hand too. The newest version is taken. */
export function downloadedPharo(): { vm: string; image: string; pharoVersion: string } | undefined {
  const isRelease = ({ url }: CachedImage): boolean => url.startsWith(`${FILE_SERVER}image/`) && !/minimal/i.test(url);
  const releases = pathsIn(downloadsFolder()).flatMap(cachedImagesIn).filter(isRelease);
  releases.sort((a, b) => Number(b.pharoVersion ?? 0) - Number(a.pharoVersion ?? 0));
  for (const { path, pharoVersion } of releases) {
    const vm = pharoVersion && findVm({ pharoVersion });
    if (vm) return { vm, image: path, pharoVersion };
  }
  return undefined;
}

function storedFolders(): string[] {
  return [downloadsFolder(), vmsFolder()].flatMap((parent) => [
    ...abandonedPartials(parent),
    ...pathsIn(parent).filter((path) => !/^\.|\.lock$/.test(basename(path))),
  ]);
}

function downloadsIn(folder: string): Download[] {
  const name = basename(folder);
  const whole = { name, path: folder, bytes: sizeOf(folder) };
  if (dirname(folder) === vmsFolder() && !name.startsWith('.')) {
    return [{ kind: 'vm', ...whole, pharoVersion: name.split('-')[0] }];
  }
  const images = cachedImagesIn(folder).map(({ build, path, url, pharoVersion }): Download => {
    return { kind: 'image', name: build, path, bytes: sizeOf(path), url, pharoVersion };
  });
  return images.length > 0 ? images : [{ kind: 'leftover', ...whole }];
}

/** Moves it aside first, so that a removal that is interrupted leaves no half of a VM in use. */
function removeWhole(folder: string): Promise<void> {
  if (basename(folder).startsWith('.')) return remove(folder);
  return withPartialFolder(dirname(folder), async (partial) => moveFile(folder, join(partial, 'pruned')));
}

function sizeOf(path: string): number {
  const stat = lstatSync(path, { throwIfNoEntry: false });
  return stat?.isDirectory() ? pathsIn(path).reduce((sum, each) => sum + sizeOf(each), 0) : (stat?.size ?? 0);
}
