import { mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Refusal } from '../support/errors.ts';
import { readStored, writeStored } from '../support/json-file.ts';
import type { Watch } from '../support/progress.ts';
import { moveFile } from '../support/replace-file.ts';
import { ageOf } from './catalog/offline-copy.ts';
import { homeDirectory } from './home.ts';
import { DiskRefusal, isFile, pathsIn, remove, withDownloadLock, withPartialFolder } from './transfer/disk.ts';
import type { Login, Validators } from './transfer/http.ts';
import { keyOf, mirrored, redacted } from './transfer/urls.ts';
import type { Zip } from './transfer/zip.ts';

const FORMAT = 1;
const FIXED_BUILD = /\.build\.\d+\.sha\.[^/]*\.zip$/;

/** What a zip turned out to hold. */
export interface Unpacked {
  build: string;
  pharoVersion?: string;
  notes: string[];
}

/** Stored as `downloads/<key of the URL>/<build>.json`, beside `<build>.zip`. */
interface CacheRecord extends Validators {
  url: string;
  build: string;
  pharoVersion?: string;
  /** When the server last gave or confirmed it. */
  checkedAt: string;
  /** The key of the address that was asked. One server's validators mean nothing to another. */
  askedAt: string;
}

export type CachedImage = CacheRecord & { path: string };

export function downloadsFolder(): string {
  return join(homeDirectory(), 'downloads');
}

/** The zips in one URL's folder, the latest first. One whose record is damaged is unknown, and is fetched again. */
export function cachedImagesIn(folder: string): CachedImage[] {
  const zips = pathsIn(folder).filter((path) => path.endsWith('.zip') && isFile(path));
  const found = zips.flatMap((path) => {
    try {
      const record = readStored<CacheRecord>(recordPathOf(path), FORMAT);
      return record?.checkedAt ? { ...record, path } : [];
    } catch {
      return [];
    }
  });
  return found.sort((a, b) => b.checkedAt.localeCompare(a.checkedAt));
}

export interface ImageRequest extends Watch {
  url: string;
  /** Used without asking the server, where it is cached. */
  build?: string;
  login?: Login;
  /** Must refuse a bad zip, and may be called again with another. Only a zip that it accepts is cached. */
  unpack: (zip: Zip) => Promise<Unpacked>;
}

/** Unpacks the zip at a URL, from the cache that all projects share wherever that is still right. */
export function unpackDownload(request: ImageRequest): Promise<Unpacked> {
  const { url, build } = request;
  const folder = join(downloadsFolder(), keyOf(url));
  const askedSince = new Date().toISOString();
  return withDownloadLock(folder, request, async () => {
    const cached = cachedImagesIn(folder);
    const [latest] = cached;
    // A check that ended while we waited for the lock serves us too.
    const current = latest && (latest.checkedAt > askedSince || FIXED_BUILD.test(url)) ? latest : undefined;
    const settled = cached.find((each) => each.build === build) ?? current;
    const unpacked = settled && (await unpackCached(settled, request));
    return unpacked ?? refresh(folder, request);
  });
}

async function refresh(folder: string, request: ImageRequest): Promise<Unpacked> {
  const { DownloadRefusal } = await import('./transfer/http.ts');
  const [latest] = cachedImagesIn(folder);
  try {
    return await download(folder, latest, request);
  } catch (error) {
    request.signal?.throwIfAborted();
    if (!latest || !(error instanceof Refusal) || error instanceof DiskRefusal) throw error;
    const unpacked = await unpackCached(latest, request);
    if (!unpacked) throw error;
    const reason = error instanceof DownloadRefusal ? error.summary : error.message;
    return {
      ...unpacked,
      notes: [...unpacked.notes, `Used a download that is ${ageOf(latest.checkedAt)} old. ${reason}`],
    };
  }
}

async function download(folder: string, latest: CachedImage | undefined, request: ImageRequest): Promise<Unpacked> {
  const { fetchFile } = await import('./transfer/http.ts');
  const { url } = request;
  const askedAt = keyOf(mirrored(url));
  return withPartialFolder(dirname(folder), async (partial) => {
    const path = join(partial, 'download.zip');
    const known = latest?.askedAt === askedAt ? latest : undefined;
    const validators = await fetchFile(url, path, { ...request, unlessStill: known });
    if (known && !validators) {
      const unpacked = await unpackCached(known, request);
      if (!unpacked) return download(folder, undefined, request);
      record(known);
      return unpacked;
    }
    const unpacked = await request.unpack({ path, label: redacted(mirrored(url)) });
    const { build, pharoVersion } = unpacked;
    const target = join(folder, `${build}.zip`);
    await mkdir(folder, { recursive: true });
    moveFile(path, target);
    record({ url: redacted(url), build, pharoVersion, askedAt, ...validators, path: target });
    return unpacked;
  });
}

/** A zip that has gone bad on disk is dropped, so that it is fetched again. */
async function unpackCached({ path, url }: CachedImage, request: ImageRequest): Promise<Unpacked | undefined> {
  try {
    return await request.unpack({ path, label: url });
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof DiskRefusal) throw error;
    await remove(path);
    await remove(recordPathOf(path));
    return undefined;
  }
}

function record({ path, ...facts }: Omit<CachedImage, 'checkedAt'>): void {
  writeStored(recordPathOf(path), FORMAT, { ...facts, checkedAt: new Date().toISOString() });
}

function recordPathOf(zip: string): string {
  return join(dirname(zip), `${basename(zip, '.zip')}.json`);
}
