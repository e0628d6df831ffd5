import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Change, collapse, isEffective, type Rename, within } from '../code/change.ts';
import type { Project } from '../project/project.ts';
import { Refusal } from '../support/errors.ts';
import { readStored, writeStored } from '../support/json-file.ts';

const FORMAT = 1;

/** `image` is evaluated code or a person in the IDE; `file` is an edit to the checkout that an image took in. */
export type Origin = 'edit' | 'refactor' | 'undo' | 'image' | 'file' | 'adopt' | 'resolve' | 'restore';

export interface Draft {
  origin: Origin;
  changes: Change[];
  /** The packages of these changes that are the checkout's. The others exist only in `image`. */
  checkoutPackages: string[];
  image?: string;
  undoes?: number;
  renames?: Rename[];
}

export interface Entry extends Draft {
  number: number;
  time: string;
}

export function checkoutChanges({ changes, checkoutPackages }: Draft): Change[] {
  const packages = new Set(checkoutPackages);
  return within(changes, (name) => packages.has(name));
}

export function imageOnlyChanges({ changes, checkoutPackages }: Draft): Change[] {
  const packages = new Set(checkoutPackages);
  return within(changes, (name) => !packages.has(name));
}

/**
 * A project's change sets, numbered from 1 with no gaps. Each is a file of its own that appears whole or not at all,
 * so there is no torn tail to repair, and reading one costs the same however long the journal is.
 */
export class Journal {
  readonly directory: string;
  #known = 0;

  constructor(project: Project) {
    this.directory = join(project.stateDirectory, 'journal');
  }

  /** The number of the last entry, or 0. Other processes append too, so it is looked for each time. */
  get position(): number {
    for (let stride = 1; stride >= 1; ) {
      const exists = existsSync(this.#pathOf(this.#known + stride));
      if (exists) this.#known += stride;
      stride = exists ? stride * 2 : stride / 2;
    }
    return this.#known;
  }

  read(number: number): Entry {
    const entry = readStored<Entry>(this.#pathOf(number), FORMAT);
    if (entry) return entry;
    const range = this.position === 0 ? 'It is empty' : `Its entries are 1 to ${this.position}`;
    throw new Refusal(`The journal has no entry ${number}. ${range}.`);
  }

  after(position: number): Entry[] {
    return Array.from({ length: Math.max(0, this.position - position) }, (_, index) => this.read(position + index + 1));
  }

  *newestFirst(from = this.position): Generator<Entry> {
    for (let number = from; number > 0; number--) yield this.read(number);
  }

  /** The entries after `position` that changed code which only that image holds. */
  imageOnlyEntries(image: string, position: number): Entry[] {
    return this.after(position).filter((entry) => entry.image === image && imageOnlyChanges(entry).length > 0);
  }

  /** The net effect of those entries. */
  imageOnlyCode(image: string, position: number): Change[] {
    return collapse(this.imageOnlyEntries(image, position).flatMap(imageOnlyChanges)).filter(isEffective);
  }

  /** The caller holds the project's lock. The entry is on the disk when this returns. */
  append(draft: Draft): Entry {
    const entry = { number: this.position + 1, time: new Date().toISOString(), ...draft };
    writeStored(this.#pathOf(entry.number), FORMAT, entry);
    return entry;
  }

  #pathOf(number: number): string {
    return join(this.directory, `${String(number).padStart(7, '0')}.json`);
  }
}
