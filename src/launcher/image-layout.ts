import { createHash } from 'node:crypto';
import { constants, createReadStream } from 'node:fs';
import { chmod, copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { Refusal } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { moveFile } from '../support/replace-file.ts';
import type { Unpacked } from './image-cache.ts';
import { checkImageFile } from './image-file.ts';
import { versionInName } from './pharo-version.ts';
import { isFile, pathsIn, remove } from './transfer/disk.ts';
import type { Zip } from './transfer/zip.ts';

/** Such as `Pharo13.0-SNAPSHOT-64bit-1a2b3c4`. */
const BUILD_NAME = /^Pharo[\w.-]{1,80}-[0-9a-f]{7,40}$/;

type Transfer = (from: string, to: string) => void | Promise<void>;

/** Copies an image and the files that belong to it into `folder`. */
export async function copyImage(image: string, folder: string, watch: Watch): Promise<Unpacked> {
  checkImageFile(image);
  watch.onProgress?.({ message: `Copying ${image}` });
  const facts = await layOut(image, folder, async (from, to) => {
    watch.signal?.throwIfAborted();
    await copyFile(from, to, constants.COPYFILE_FICLONE);
    await chmod(to, 0o644);
  });
  // Its owner may have been saving it meanwhile.
  checkImageFile(join(folder, 'Pharo.image'), `The copy of ${image}`);
  // An image keeps its name when it is saved, so here only its content tells one build from another.
  return { ...facts, build: await digestOf(join(folder, 'Pharo.image')) };
}

/** Takes the image in a zip, and the files that belong to it, into `folder`. A zip that is refused adds nothing. */
export async function unpackImage(zip: Zip, folder: string, watch: Watch): Promise<Unpacked> {
  const { listZip, unzip } = await import('./transfer/zip.ts');
  const entry = imageEntryOf(zip, await listZip(zip));
  const unpacked = join(folder, 'unpacked');
  try {
    await mkdir(unpacked);
    await unzip(zip, unpacked, watch);
    const image = join(unpacked, entry);
    checkImageFile(image, `${entry} in ${zip.label}`);
    const build = BUILD_NAME.test(stemOf(image)) ? stemOf(image) : await digestOf(image);
    return { ...(await layOut(image, folder, moveFile, unpacked)), build };
  } finally {
    await remove(unpacked);
  }
}

/** The shallowest image. macOS adds a `._` twin of every file to the zips that it makes. */
export function imageEntryOf(zip: Zip, names: string[]): string {
  const images = names.filter((name) => name.endsWith('.image') && !basename(name).startsWith('._'));
  const [entry] = images.sort((a, b) => a.split('/').length - b.split('/').length);
  if (entry) return entry;
  const held = names.length > 0 ? names.slice(0, 5).join(', ') + (names.length > 5 ? ', …' : '') : 'nothing';
  throw new Refusal(
    `${zip.label} holds no .image file (it holds ${held}). Use a zip of an image, not of a VM or code.`,
  );
}

/** `top` is a second place to look for the sources file and `pharo.version`. */
async function layOut(
  image: string,
  folder: string,
  transfer: Transfer,
  top?: string,
): Promise<Omit<Unpacked, 'build'>> {
  const notes: string[] = [];
  const neighbours = [...new Set([dirname(image), top ?? dirname(image)])].flatMap(pathsIn).filter(isFile);
  const sources = await sourcesOf(image, neighbours);
  const pharoVersion = await versionOf(image, neighbours, sources);
  const changes = join(dirname(image), `${stemOf(image)}.changes`);

  await transfer(image, join(folder, 'Pharo.image'));
  // After the image, so that it holds the source of all that the image does, even if Pharo is appending to it.
  if (isFile(changes)) await transfer(changes, join(folder, 'Pharo.changes'));
  else {
    await writeFile(join(folder, 'Pharo.changes'), '');
    notes.push(`${basename(changes)} is missing, so methods that were changed in this image have lost their source.`);
  }
  for (const path of sources) await transfer(path, join(folder, basename(path)));
  if (sources.length === 0)
    notes.push("No .sources file is beside the image, so Pharo's own methods will lack source.");
  if (pharoVersion) await writeFile(join(folder, 'pharo.version'), `${pharoVersion}\n`);
  else notes.push('The Pharo version is unknown. If the image does not start, put a pharo.version file beside it.');
  return { pharoVersion, notes };
}

/** Where a folder holds the sources files of several images, an image names its own. */
async function sourcesOf(image: string, neighbours: string[]): Promise<string[]> {
  const all = neighbours.filter((path) => path.endsWith('.sources') && !basename(path).startsWith('._'));
  if (all.length < 2) return all;
  const bytes = await readFile(image);
  const named = all.filter((path) => bytes.includes(stemOf(path)));
  return named.length > 0 ? named : all;
}

async function versionOf(image: string, neighbours: string[], sources: string[]): Promise<string | undefined> {
  const file = neighbours.find((path) => basename(path) === 'pharo.version');
  const stated = file && (await readFile(file, 'utf8')).trim();
  if (stated && /^\d{2,3}$/.test(stated)) return stated;
  return [...sources, image].map((path) => versionInName(basename(path))).find(Boolean);
}

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1024 * 1024 })) hash.update(chunk);
  return hash.digest('hex').slice(0, 12);
}

function stemOf(path: string): string {
  return basename(path, extname(path));
}
