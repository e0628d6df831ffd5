import { type Change, keyOfChange } from '../code/change.ts';
import type { Definition } from '../code/definition.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import { Refusal } from '../support/errors.ts';
import { readStored, writeStored } from '../support/json-file.ts';

const FORMAT = 1;

/** An edit made in the image that is not in the checkout. */
export interface HeldEdit {
  key: string;
  /** The last state that both sides shared. */
  base: Definition | null;
  image: Definition | null;
  /**
   * Why its file cannot be written yet; the image keeps the edit meanwhile. Without it this is a conflict: the image
   * has gone back to the checkout's version, and this record is what keeps the other.
   */
  waitingFor?: string;
}

/** An image's held edits. They are on disk before any call answers, and outlive the image's process. */
export class HeldEdits {
  readonly #path: string;
  readonly #edits: Map<string, HeldEdit>;
  #isSaved = true;

  constructor(folder: ImageFolder) {
    this.#path = folder.file('held-edits.json');
    const stored = readStored<{ edits: HeldEdit[] }>(this.#path, FORMAT);
    this.#edits = new Map(stored?.edits.map((edit) => [edit.key, edit]));
  }

  get(key: string): HeldEdit | undefined {
    return this.#edits.get(key);
  }

  isWaiting(key: string): boolean {
    return this.#edits.get(key)?.waitingFor !== undefined;
  }

  get waiting(): HeldEdit[] {
    return [...this.#edits.values()].filter((edit) => edit.waitingFor !== undefined);
  }

  get conflicts(): HeldEdit[] {
    return [...this.#edits.values()].filter((edit) => edit.waitingFor === undefined);
  }

  set(edit: HeldEdit): void {
    if (JSON.stringify(this.#edits.get(edit.key)) !== JSON.stringify(edit)) this.#isSaved = false;
    this.#edits.set(edit.key, edit);
  }

  /** For when the image has lost the edits that waited: each becomes a conflict. */
  giveUpWaiting(): void {
    for (const edit of this.waiting) this.set({ ...edit, waitingFor: undefined });
    this.save();
  }

  delete(key: string): void {
    if (this.#edits.delete(key)) this.#isSaved = false;
  }

  save(): void {
    if (!this.#isSaved) writeStored(this.#path, FORMAT, { edits: [...this.#edits.values()] });
    this.#isSaved = true;
  }
}

export function asHeldEdit(change: Change): HeldEdit {
  return { key: keyOfChange(change), base: change.before, image: change.after };
}

/** A class stands for its methods too. */
export function conflictsAt(conflicts: HeldEdit[], key: string): HeldEdit[] {
  const isMethodOfIt = (definition: Definition | null): boolean =>
    definition?.kind === 'method' && definition.className === key;
  const found = conflicts.filter((each) => each.key === key || isMethodOfIt(each.base ?? each.image));
  if (found.length > 0) return found;
  const keys = conflicts.map((each) => each.key);
  throw new Refusal(
    `${key} is not in conflict. ${keys.length > 0 ? `Those in conflict are ${keys.join(', ')}.` : 'Nothing is.'}`,
  );
}
