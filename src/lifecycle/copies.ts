import { constants, existsSync, readdirSync, rmSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { invert, keyOfChange } from '../code/change.ts';
import type { ImageFolder, ImageState } from '../images/image-folder.ts';
import { FALLBACK } from '../keeper/snapshots.ts';
import { checkImageId } from '../project/image-id.ts';
import { Refusal } from '../support/errors.ts';
import { readStored, writeStored } from '../support/json-file.ts';
import { didYouMean } from '../support/nearest.ts';
import { moveFile } from '../support/replace-file.ts';
import { listSome } from '../support/text.ts';
import type { ProjectWriter } from '../sync/writer.ts';
import { whileStopped } from './lifecycle.ts';
import { withImageLock } from './starter.ts';

const CHECKPOINT_FORMAT = 1;

export interface Checkpoint {
  name: string;
  time: string;
  journalPosition: number;
}

/** Saves the running image, and leaves a copy of its files in a folder. */
export type SaveCopy = (directory: string) => Promise<{ journalPosition: number }>;

export function checkpointsOf(folder: ImageFolder): Checkpoint[] {
  const directory = folder.file('checkpoints');
  const names = existsSync(directory) ? readdirSync(directory).filter((name) => !name.startsWith('.')) : [];
  const checkpoints = names.flatMap(
    (name) => readStored<Checkpoint>(join(directory, name, 'checkpoint.json'), CHECKPOINT_FORMAT) ?? [],
  );
  return checkpoints.sort((a, b) => a.time.localeCompare(b.time));
}

export async function takeCheckpoint(
  folder: ImageFolder,
  wanted: string | undefined,
  saveCopy: SaveCopy,
): Promise<Checkpoint> {
  const names = checkpointsOf(folder).map((each) => each.name);
  const name = wanted ?? String(Math.max(0, ...names.map(Number).filter(Number.isInteger)) + 1);
  try {
    checkImageId(name, names);
  } catch {
    throw new Refusal(
      `"${name}" cannot name a checkpoint. Use letters, digits, - and _, and differ from the others by more than case.`,
    );
  }
  if (names.includes(name))
    throw new Refusal(`Image ${folder.id} already has a checkpoint ${name}. Choose another name.`);
  const partial = folder.file('checkpoints', `.${process.pid}-${name}`);
  try {
    const { journalPosition } = await saveCopy(partial);
    const checkpoint = { name, time: new Date().toISOString(), journalPosition };
    writeStored(join(partial, 'checkpoint.json'), CHECKPOINT_FORMAT, checkpoint);
    moveFile(partial, folder.file('checkpoints', name));
    return checkpoint;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

/** The newest, where none is named. */
export function checkpointNamed(folder: ImageFolder, name: string | undefined): Checkpoint {
  const checkpoints = checkpointsOf(folder);
  const names = checkpoints.map((each) => each.name);
  const found = name === undefined ? checkpoints.at(-1) : checkpoints.find((each) => each.name === name);
  if (found) return found;
  if (names.length === 0)
    throw new Refusal(`Image ${folder.id} has no checkpoint. The image_checkpoint tool takes one.`);
  throw new Refusal(
    `Image ${folder.id} has no checkpoint ${name}.${didYouMean(`${name}`, names)} It has ${listSome(names, 10)}.`,
  );
}

/**
 * Puts a checkpoint's files back. Later changes to the image's own code are journalled in reverse, so that replay
 * leaves them out and undoing that entry brings them back. Answers the entry, where there is one.
 */
export function restoreCheckpoint(
  folder: ImageFolder,
  { name, journalPosition }: Checkpoint,
  writer: ProjectWriter,
  force: boolean,
): Promise<{ entry?: number; dropped: string[] }> {
  return whileStopped(folder, force, async () => {
    const files = ['Pharo.changes', 'Pharo.image'].filter((file) => existsSync(folder.file('checkpoints', name, file)));
    try {
      for (const file of files)
        await copyFile(
          folder.file('checkpoints', name, file),
          folder.file(`${file}.partial`),
          constants.COPYFILE_FICLONE,
        );
      rmSync(folder.file(FALLBACK), { force: true });
      for (const file of files.toReversed()) moveFile(folder.file(`${file}.partial`), folder.file(file));
    } finally {
      for (const file of files) rmSync(folder.file(`${file}.partial`), { force: true });
    }
    const entry = await writer.record(() => {
      const changes = invert(writer.journal.imageOnlyCode(folder.id, journalPosition));
      return changes.length > 0 ? { origin: 'restore', image: folder.id, changes, checkoutPackages: [] } : undefined;
    });
    return { entry: entry?.number, dropped: entry?.changes.map(keyOfChange) ?? [] };
  });
}

export function forkImage(original: ImageFolder, copy: ImageFolder, saveCopy: SaveCopy): Promise<void> {
  return withImageLock(copy, {}, async () => {
    if (copy.state) throw new Refusal(`There already is an image ${copy.id}. Choose another id, or remove it first.`);
    try {
      const { journalPosition } = await saveCopy(copy.path);
      for (const file of readdirSync(original.path).filter((each) => /\.sources$|^pharo\.version$/.test(each))) {
        await copyFile(original.file(file), copy.file(file), constants.COPYFILE_FICLONE);
      }
      const { lineage, build, pharoVersion } = original.state as ImageState;
      copy.update({
        createdAt: journalPosition,
        lineage,
        source: `a fork of ${original.id}`,
        build,
        pharoVersion,
        linked: [],
        setAside: [],
      });
    } catch (error) {
      rmSync(copy.path, { recursive: true, force: true });
      throw error;
    }
  });
}
