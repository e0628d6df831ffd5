import { isDeepStrictEqual } from 'node:util';

export type KeyPath = readonly (string | number)[];

/** What a file cannot tell of its own past. A pointer is a value's keys, joined by `/`. */
export interface Before {
  /** The pointers of values that were not there. */
  added: string[];
  /** By pointer, the text of a value that was replaced. */
  replaced: Record<string, string>;
  /** By pointer, the text of an object or list that was there, but empty. */
  empty: Record<string, string>;
  /** The text of a file that was there, but held nothing. */
  blank?: string;
}

export const newBefore = (): Before => ({ added: [], replaced: {}, empty: {} });

/** A config file of the user's, edited in place: what an edit does not name keeps its bytes. */
export abstract class Document {
  readonly path: string;
  protected readonly before: Before;

  constructor(path: string, before: Before) {
    this.path = path;
    this.before = before;
  }

  abstract get text(): string;
  /** Whether it holds no setting and no comment. */
  abstract get isBlank(): boolean;
  abstract get(keys: KeyPath): unknown;
  abstract set(keys: KeyPath, value: unknown): void;
  abstract delete(keys: KeyPath): void;
  /** A value as the file spells it. */
  protected abstract spelling(keys: KeyPath): string | undefined;
  protected abstract respell(keys: KeyPath, text: string): void;

  /** Sets a value, and notes what `revert` needs. */
  change(keys: KeyPath, value: unknown): void {
    if (isDeepStrictEqual(this.get(keys), value)) return;
    const pointer = keys.join('/');
    const old = this.spelling(keys);
    if (!this.wasAdded(keys) && this.before.replaced[pointer] === undefined) {
      if (old === undefined) this.before.added.push(pointer);
      else this.before.replaced[pointer] = old.replaceAll('\r\n', '\n');
    }
    this.set(keys, value);
  }

  /** Takes a value that is there for one that `change` has added. */
  claim(keys: KeyPath): void {
    if (!this.wasAdded(keys)) this.before.added.push(keys.join('/'));
  }

  wasAdded(keys: KeyPath): boolean {
    return this.before.added.some((pointer) => isWithin(pointer, keys.join('/')));
  }

  disclaim(keys: KeyPath): void {
    this.before.added = this.before.added.filter((pointer) => !isWithin(keys.join('/'), pointer));
  }

  /** Undoes each `change` at or below `keys`. */
  revert(keys: KeyPath): void {
    const { added, replaced } = this.before;
    const isBelow = (pointer: string): boolean => isWithin(keys.join('/'), pointer);
    for (const [pointer, old] of Object.entries(replaced).filter(([each]) => isBelow(each))) {
      if (this.get(pointer.split('/')) !== undefined) this.respell(pointer.split('/'), old);
      delete replaced[pointer];
    }
    for (const pointer of added.filter(isBelow)) this.delete(pointer.split('/'));
    this.disclaim(keys);
  }
}

function isWithin(outer: string, inner: string): boolean {
  return `${inner}/`.startsWith(`${outer}/`);
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
