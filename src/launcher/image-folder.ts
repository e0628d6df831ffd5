import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import type { Watch } from '../support/progress.ts';
import { loginFor } from './catalog/source-list.ts';
import { type Unpacked, unpackDownload } from './image-cache.ts';
import { CutOffImage, checkImageFile, checkImageHeader, HEADER_BYTES } from './image-file.ts';
import { copyImage, imageEntryOf, unpackImage } from './image-layout.ts';
import type { ImageSource } from './image-source.ts';
import { resolveTemplate } from './templates.ts';
import { createWhole, explainDiskError, isFile, pathsIn } from './transfer/disk.ts';
import { isWebUrl, redacted } from './transfer/urls.ts';

export { checkImageFile };

export interface ImageOrigin {
  /** Such as `130`. */
  pharoVersion?: string;
  /** Identifies the content: the zip's own build name where it has one, else a short digest. */
  build: string;
  /** The canonical URL, to record in the declaration. Unlike `source`, it may hold a secret. */
  url?: string;
  /** For people. */
  source: string;
  notes: string[];
}

type Place = { url: string; path?: undefined } | { path: string; url?: undefined };

/**
 * Makes `folder`, whole or not at all, with `Pharo.image`, `Pharo.changes`, the sources file and `pharo.version`.
 * `from` outranks `url`, which outranks `template`; with none of them it is the current stable Pharo.
 */
export async function createImageFolder(
  declaration: ImageSource,
  folder: string,
  watch: Watch = {},
): Promise<ImageOrigin> {
  if (pathsIn(folder).length > 0) throw new Refusal(`${folder} is not empty. Remove or reset that image first.`);
  const { place, title, notes } = await locate(declaration, watch);
  const made = await createWhole(folder, async (partial) => {
    const filled = await fill(partial, place, declaration.build, watch);
    watch.signal?.throwIfAborted();
    return filled;
  });
  const where = place.path ?? redacted(place.url);
  notes.push(...made.notes);
  if (declaration.build && declaration.build !== made.build) {
    notes.push(`The declaration records build ${declaration.build}, but ${where} now gives build ${made.build}.`);
  }
  return { ...made, url: place.url, source: title ? `${title}, from ${where}` : where, notes };
}

/**
 * Checks a local source without copying it, and a URL's form without fetching it. An image that is cut off gives a
 * note and no refusal: it may still be arriving, and is checked again when its folder is made.
 */
export async function inspectSource(declaration: ImageSource): Promise<{ notes: string[] }> {
  const path = statedPlace(declaration)?.path;
  try {
    if (path) await (isZip(path) ? inspectZip(path) : checkImageFile(path));
    return { notes: [] };
  } catch (error) {
    if (error instanceof CutOffImage) return { notes: [error.message] };
    throw explainDiskError(error, `${path}`);
  }
}

async function inspectZip(path: string): Promise<void> {
  const { listZip, peekInZip } = await import('./transfer/zip.ts');
  const zip = { path, label: path };
  const entry = imageEntryOf(zip, await listZip(zip));
  const { head, size } = await peekInZip(zip, entry, HEADER_BYTES);
  checkImageHeader(head, size, `${entry} in ${path}`);
}

function fill(folder: string, place: Place, build: string | undefined, watch: Watch): Promise<Unpacked> {
  const { path, url } = place;
  if (url === undefined) {
    return isZip(path) ? unpackImage({ path, label: path }, folder, watch) : copyImage(path, folder, watch);
  }
  return unpackDownload({
    ...watch,
    url,
    build,
    login: loginFor(url),
    unpack: (zip) => unpackImage(zip, folder, watch),
  });
}

async function locate(
  declaration: ImageSource,
  watch: Watch,
): Promise<{ place: Place; title?: string; notes: string[] }> {
  const { template, category, from, forkOf } = declaration;
  const stated = statedPlace(declaration);
  if (stated) return { place: stated, title: from ? undefined : template, notes: [] };
  if (forkOf && !template) {
    throw new Refusal(
      `This image is a fork of ${forkOf}, and has no other source. Remove it and fork ${forkOf} again.`,
    );
  }
  const { name, url, path, notes } = await resolveTemplate(template ?? 'stable', { ...watch, category });
  return { place: placeOf(url ?? path ?? ''), title: name, notes };
}

function statedPlace({ from, url, unavailable }: ImageSource): Place | undefined {
  if (unavailable) throw new Refusal(unavailable);
  const location = from ?? url;
  return location === undefined ? undefined : placeOf(location);
}

function placeOf(location: string): Place {
  if (isWebUrl(location)) return { url: location };
  if (!location.startsWith('file:///') && /^[a-z]{2,}:\/\//i.test(location)) {
    throw new Refusal(`${redacted(location)} is not a valid http or https URL. Give one that is, or a local file.`);
  }
  const path = location.startsWith('file:///') ? fileURLToPath(location) : location;
  if (isFile(path)) return { path };
  const isFolder = existsSync(path);
  const nearby = pathsIn(isFolder ? path : dirname(path)).filter((each) => /\.(image|zip)$/.test(each));
  const names = nearby.map((each) => basename(each));
  const fault = isFolder
    ? `is a folder.${names.length > 0 ? ` It holds ${names.slice(0, 5).join(', ')}.` : ''}`
    : `does not exist.${didYouMean(basename(path), names)}`;
  throw new Refusal(`${path} ${fault} Give the path of a .image or .zip file.`);
}

function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}
