import { constants, copyFileSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { invert, keyOfChange } from '../code/change.ts';
import { KeeperClient, KeeperLost, type Listener } from '../keeper/client.ts';
import type { Stopped } from '../keeper/protocol.ts';
import { readRecord, removeRecord } from '../keeper/record.ts';
import { FALLBACK } from '../keeper/snapshots.ts';
import { checkImageId } from '../project/image-id.ts';
import { Refusal } from '../support/errors.ts';
import { readStored, writeStored } from '../support/json-file.ts';
import { didYouMean } from '../support/nearest.ts';
import { count, listSome } from '../support/text.ts';
import { HeldEdits } from '../sync/held-edits.ts';
import type { ProjectWriter } from '../sync/writer.ts';
import type { ImageFolder, ImageState } from './image-folder.ts';
import { refuseOrphanedWindow, withImageLock } from './starter.ts';

const CHECKPOINT_FORMAT = 1;

export interface Checkpoint {
  name: string;
  time: string;
  journalPosition: number;
}

/** Saves the running image, and leaves a copy of its files in a folder. */
export type SaveCopy = (directory: string) => Promise<{ journalPosition: number }>;

/** Undefined where the image was not running. It works on the keeper of any release. */
export async function stopImage(
  folder: ImageFolder,
  save: boolean,
  listener: Listener = {},
): Promise<Stopped | undefined> {
  const client = await KeeperClient.connect(folder);
  if (!client) {
    await refuseOrphanedWindow(folder, readRecord(folder));
    return undefined;
  }
  return client.request('stop', { save }, listener).catch((error: unknown) => {
    if (error instanceof KeeperLost) return { saved: false, saveFault: 'The keeper ended before it had saved.' };
    throw error;
  });
}

/** Stops the image without saving, and keeps anyone from starting it until `work` is done. */
function whileStopped<T>(folder: ImageFolder, force: boolean, work: () => T | Promise<T>): Promise<T> {
  return withImageLock(folder, async () => {
    if (readRecord(folder)?.window && !force) {
      throw new Refusal(`Image ${folder.id} is open in a window. Stop it first, or pass force to close it unsaved.`);
    }
    await stopImage(folder, false);
    removeRecord(folder);
    return work();
  });
}

/** The definitions that would be gone from every image and every file if this image were. */
export function codeOnlyIn(folder: ImageFolder, { journal }: ProjectWriter): string[] {
  const { state } = folder;
  if (!state) return [];
  const linked = new Set(state.linked);
  const held = new HeldEdits(folder);
  const outside = journal
    .imageOnlyCode(folder.id, state.createdAt)
    .filter(({ after }) => after && after.kind !== 'package' && !linked.has(after.package));
  return [...outside.map(keyOfChange), ...[...held.conflicts, ...held.waiting].map(({ key }) => key)];
}

/** Deletes the image's files, so that the next start makes it afresh. Answers the code that went with them. */
export async function discardImage(folder: ImageFolder, writer: ProjectWriter, force: boolean): Promise<string[]> {
  const check = (): string[] => {
    const keys = codeOnlyIn(folder, writer);
    if (keys.length === 0 || force) return keys;
    throw new Refusal(
      `Image ${folder.id} holds ${count(keys.length, 'definition')} that no file has: ${listSome(keys)}. ` +
        'Keep them with the adopt or resolve tool, or pass force to discard them.',
    );
  };
  check();
  return whileStopped(folder, force, () => {
    const keys = check();
    rmSync(folder.file('image.json'), { force: true });
    rmSync(folder.path, { recursive: true, force: true, maxRetries: 5 });
    return keys;
  });
}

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
    renameSync(partial, folder.file('checkpoints', name));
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
        copyFileSync(
          folder.file('checkpoints', name, file),
          folder.file(`${file}.partial`),
          constants.COPYFILE_FICLONE,
        );
      rmSync(folder.file(FALLBACK), { force: true });
      for (const file of files.toReversed()) renameSync(folder.file(`${file}.partial`), folder.file(file));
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
  return withImageLock(copy, async () => {
    if (copy.state) throw new Refusal(`There already is an image ${copy.id}. Choose another id, or remove it first.`);
    try {
      const { journalPosition } = await saveCopy(copy.path);
      for (const file of readdirSync(original.path).filter((each) => /\.sources$|^pharo\.version$/.test(each))) {
        copyFileSync(original.file(file), copy.file(file), constants.COPYFILE_FICLONE);
      }
      const { build, pharoVersion } = original.state as ImageState;
      copy.update({
        createdAt: journalPosition,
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
