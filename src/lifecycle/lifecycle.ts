import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { keyOfChange } from '../code/change.ts';
import { keyOf, sameDefinition } from '../code/definition.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import { KeeperClient, KeeperLost, type Listener } from '../keeper/client.ts';
import type { Status, Stopped } from '../keeper/protocol.ts';
import { readRecord, removeRecord } from '../keeper/record.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import { Refusal } from '../support/errors.ts';
import { count, listSome } from '../support/text.ts';
import { HeldEdits } from '../sync/held-edits.ts';
import type { ProjectWriter } from '../sync/writer.ts';
import { refuseOrphanedWindow, withImageLock } from './starter.ts';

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
export function whileStopped<T>(folder: ImageFolder, force: boolean, work: () => T | Promise<T>): Promise<T> {
  return withImageLock(folder, {}, async () => {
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
  // A package that was adopted may have been unlinked again since.
  const adoptions = journal.after(state.createdAt).filter(({ origin }) => origin === 'adopt');
  const adopted = new Map(adoptions.flatMap(({ changes }) => changes.map((each) => [keyOfChange(each), each.after])));
  const outside = journal
    .imageOnlyCode(folder.id, state.createdAt)
    .filter(({ after }) => after && after.kind !== 'package' && !linked.has(after.package))
    .filter(({ after }) => after && !sameDefinition(asStored(after), adopted.get(keyOf(after))));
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
  return whileStopped(folder, force, async () => {
    const keys = check();
    rmSync(folder.file('image.json'), { force: true });
    await rm(folder.path, { recursive: true, force: true, maxRetries: 5 });
    return keys;
  });
}

/** Undefined where no keeper answers. It works on the keeper of any release. */
export async function statusOf(folder: ImageFolder): Promise<(Status & { release: string }) | undefined> {
  const client = await KeeperClient.connect(folder);
  const status = await client?.request('status', {}).catch(() => undefined);
  client?.close();
  return client && status && { ...status, release: client.record.release };
}
