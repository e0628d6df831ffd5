import { createWriteStream } from 'node:fs';
import { mkdir, open, statfs, symlink } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { codeOf, messageOf, Refusal } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { diskFull, explainDiskError } from './disk.ts';

/** A zip on disk, and what to call it in a message. */
export interface Zip {
  path: string;
  label: string;
}

const NEXT_STEP = 'Nothing was kept. Fetch it again, or use another source.';

/** The names of a zip's regular files. Refuses one that is not a zip or that points outside its folder. */
export function listZip(zip: Zip): Promise<string[]> {
  return withEntries(zip, async (_, entries) => entries.filter(isRegular).map(({ fileName }) => fileName));
}

/** The first `length` bytes of one file. */
export function peekInZip(zip: Zip, name: string, length: number): Promise<{ head: Buffer; size: number }> {
  return withEntries(zip, async (file, entries) => {
    const entry = entries.find(({ fileName }) => fileName === name) as Entry;
    let head = Buffer.alloc(0);
    for await (const chunk of await file.openReadStreamPromise(entry)) {
      head = Buffer.concat([head, chunk]);
      if (head.length >= length) break;
    }
    return { head: head.subarray(0, length), size: entry.uncompressedSize };
  });
}

/** Unpacks into the empty `folder`, with execute bits and symbolic links, and checks every file's CRC. */
export function unzip(zip: Zip, folder: string, watch: Watch): Promise<void> {
  return withEntries(zip, async (file, entries, links) => {
    const total = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    const { bavail, bsize } = await statfs(folder);
    if (total > bavail * bsize) throw diskFull(dirname(folder), `${zip.label} unpacks to ${total} bytes`);
    // Links come last, and all folders first, so that nothing is ever written through a link.
    for (const { fileName } of entries) {
      await mkdir(join(folder, fileName.endsWith('/') ? fileName : dirname(fileName)), { recursive: true });
    }
    let done = 0;
    for (const entry of entries.filter(isRegular)) {
      watch.onProgress?.({ message: `Unpacking ${zip.label}`, done, total, unit: 'bytes' });
      const source = await file.openReadStreamPromise(entry);
      const target = createWriteStream(join(folder, entry.fileName), { mode: modeOf(entry) & 0o111 ? 0o755 : 0o644 });
      await pipeline(source, (chunks) => checked(chunks, entry), target, { signal: watch.signal });
      done += entry.uncompressedSize;
    }
    for (const [name, target] of links) await symlink(target, join(folder, name));
    watch.onProgress?.({ message: `Unpacking ${zip.label}`, done: total, total, unit: 'bytes' });
  });
}

async function* checked(chunks: Readable | AsyncIterable<Buffer>, entry: Entry): AsyncGenerator<Buffer> {
  let crc = 0;
  for await (const chunk of chunks) {
    crc = crc32(chunk, crc);
    yield chunk;
  }
  if (crc !== entry.crc32) throw new Error(`the checksum of ${entry.fileName} is wrong`);
}

async function withEntries<T>(
  zip: Zip,
  work: (file: ZipFile, entries: Entry[], links: Map<string, string>) => Promise<T>,
): Promise<T> {
  const file = await openZip(zip);
  try {
    const entries: Entry[] = [];
    for await (const entry of file.eachEntry()) entries.push(entry);
    const links = new Map<string, string>();
    for (const entry of entries.filter(isLink)) links.set(entry.fileName, await linkTarget(zip, file, entry));
    return await work(file, entries, links);
  } catch (error) {
    throw explainZipError(zip, error);
  } finally {
    file.close();
  }
}

async function openZip(zip: Zip): Promise<ZipFile> {
  const handle = await open(zip.path);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(200), 0, 200, 0).finally(() => handle.close());
  const start = buffer.toString('utf8', 0, bytesRead).trimStart();
  try {
    return await yauzl.openPromise(zip.path, { lazyEntries: true, autoClose: false });
  } catch {
    if (start.startsWith('PK')) throw new Refusal(`${zip.label} is a zip that is cut off or corrupt. ${NEXT_STEP}`);
    throw new Refusal(`${zip.label} is not a zip: ${describeStart(start)}. Check where it came from, and try again.`);
  }
}

function describeStart(start: string): string {
  if (start.startsWith('<')) return 'it is a web page, such as an error or a sign-in page';
  if (start.startsWith('#!')) return 'it is a shell script';
  return start === '' ? 'it is empty' : `it begins ${JSON.stringify(start.slice(0, 40))}`;
}

/** A target may climb only at its start: after a step down, which may be a link, `..` could lead anywhere. */
async function linkTarget(zip: Zip, file: ZipFile, entry: Entry): Promise<string> {
  if (entry.uncompressedSize > 4096) throw new Error(`the link ${entry.fileName} is too long`);
  const target = await text(checked(await file.openReadStreamPromise(entry), entry));
  const climbsLate = target
    .replace(/^(\.\.?(\/|$))+/, '')
    .split('/')
    .includes('..');
  const leaves = posix.join(posix.dirname(entry.fileName), target).split('/')[0] === '..';
  if (/^\/|[\\:]/.test(target) || climbsLate || leaves) throw escapes(zip, `${entry.fileName} -> ${target}`);
  return target;
}

function explainZipError(zip: Zip, error: unknown): unknown {
  if (error instanceof Refusal || codeOf(error) === 'ABORT_ERR') return error;
  const outside = /^(?:absolute path|invalid relative path): (.*)/s.exec(messageOf(error))?.[1];
  if (outside) return escapes(zip, outside);
  const clash = ['EEXIST', 'ENOTDIR', 'EISDIR'].includes(codeOf(error) ?? '');
  if (!clash && error instanceof Error && 'syscall' in error) return explainDiskError(error, `unpacking ${zip.label}`);
  const cause = clash ? 'two of its entries claim one path' : messageOf(error);
  return new Refusal(`${zip.label} is a corrupt zip: ${cause}. ${NEXT_STEP}`);
}

function escapes(zip: Zip, entry: string): Refusal {
  return new Refusal(
    `${zip.label} has an entry that points outside its folder: ${entry}. It was not unpacked. Use another source.`,
  );
}

function modeOf(entry: Entry): number {
  return entry.externalFileAttributes >>> 16;
}

function isLink(entry: Entry): boolean {
  return (modeOf(entry) & 0o170000) === 0o120000;
}

function isRegular(entry: Entry): boolean {
  return !entry.fileName.endsWith('/') && !isLink(entry);
}
