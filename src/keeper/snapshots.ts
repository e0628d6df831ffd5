import { constants, existsSync, rmSync, statSync, utimesSync } from 'node:fs';
import { copyFile, mkdir, open } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { ImageFolder } from '../images/image-folder.ts';
import { checkImageFile } from '../launcher/image-file.ts';
import { messageOf, Refusal } from '../support/errors.ts';
import { moveFile } from '../support/replace-file.ts';
import { KilledAtStart, StartFailure } from './supervised-vm.ts';

/** The image file that last started. */
export const FALLBACK = 'last-started.image';
/** The image file, while a save writes the next one. */
const SET_ASIDE = 'before-save.image';
const DAMAGED = 'damaged.image';

/** Keeps a good image file at hand, whatever happens to a save, ours or the image's own. */
export class Snapshots {
  readonly #folder: ImageFolder;
  #copying: Promise<void> = Promise.resolve();

  constructor(folder: ImageFolder) {
    this.#folder = folder;
  }

  /** Pharo writes over its image file, so that is moved out of the way until the new one has proved whole. */
  async save(write: () => Promise<unknown>): Promise<number> {
    await this.#copying;
    const { image } = this.#folder;
    moveFile(image, this.#folder.file(SET_ASIDE));
    try {
      await write();
      if (!isWhole(image)) throw new Error('Pharo did not write the whole of the new file.');
      const file = await open(image, 'r+');
      await file.datasync().finally(() => file.close());
    } catch (error) {
      moveFile(this.#folder.file(SET_ASIDE), image);
      throw new Refusal(
        `The image could not be saved; check that the disk has room. The earlier file is intact, and the journal holds all code.\n${messageOf(error)}`,
      );
    }
    rmSync(this.#folder.file(SET_ASIDE));
    return statSync(image).size;
  }

  async copyTo(directory: string): Promise<void> {
    await mkdir(directory, { recursive: true });
    for (const file of [this.#folder.image, this.#folder.changes]) {
      if (existsSync(file)) await copyFile(file, join(directory, basename(file)), constants.COPYFILE_FICLONE);
    }
  }

  /** Starts the newest image file, or else the one that last started, and then says why. */
  async open<T>(start: () => Promise<T>, onFallback: (why: string) => void): Promise<T> {
    await this.#copying;
    this.#finishInterruptedSave();
    const { image } = this.#folder;
    const fallback = this.#folder.file(FALLBACK);
    try {
      if (!isWhole(image)) throw new StartFailure(`${image} is missing or cut off. Run \`pharo-agent image reset\`.`);
      return await start().catch((error: unknown) =>
        error instanceof KilledAtStart ? start() : Promise.reject(error),
      );
    } catch (error) {
      if (!(error instanceof StartFailure) || !existsSync(fallback) || this.#isFallbackCurrent()) throw error;
      const damaged = this.#folder.file(DAMAGED);
      if (existsSync(image)) moveFile(image, damaged);
      moveFile(fallback, image);
      const started = await start().catch(() => {
        moveFile(image, fallback);
        if (existsSync(damaged)) moveFile(damaged, image);
        throw error;
      });
      onFallback(`The last saved image does not start, so the one before it was opened. The bad file is ${damaged}.`);
      return started;
    }
  }

  /** Called once the image file has started and answered. The copy is made in the background. */
  keepAsFallback(): void {
    if (this.#isFallbackCurrent()) return;
    const { image } = this.#folder;
    const partial = this.#folder.file(`${FALLBACK}.partial`);
    const { atime, mtime } = statSync(image);
    this.#copying = copyFile(image, partial, constants.COPYFILE_FICLONE)
      .then(() => {
        if (statSync(image).mtime.getTime() !== mtime.getTime()) throw new Error('The image saved itself meanwhile');
        utimesSync(partial, atime, mtime);
        moveFile(partial, this.#folder.file(FALLBACK));
      })
      .catch(() => rmSync(partial, { force: true }));
  }

  #isFallbackCurrent(): boolean {
    const [image, fallback] = [this.#folder.image, this.#folder.file(FALLBACK)].map((path) =>
      statSync(path, { throwIfNoEntry: false }),
    );
    return !!image && !!fallback && image.size === fallback.size && Math.abs(image.mtimeMs - fallback.mtimeMs) < 2;
  }

  #finishInterruptedSave(): void {
    const earlier = this.#folder.file(SET_ASIDE);
    if (!existsSync(earlier)) return;
    if (isWhole(this.#folder.image)) rmSync(earlier);
    else moveFile(earlier, this.#folder.image);
  }
}

function isWhole(path: string): boolean {
  try {
    checkImageFile(path);
    return true;
  } catch {
    return false;
  }
}
