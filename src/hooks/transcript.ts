import { closeSync, openSync, readSync, statSync } from 'node:fs';

/** A host's log of one chat, as JSON lines. One that is missing counts as empty. */
export class Transcript {
  readonly size: number;
  readonly #path: string;

  constructor(path = '') {
    this.#path = path;
    const stats = statSync(path, { throwIfNoEntry: false });
    this.size = stats?.isFile() ? stats.size : 0;
  }

  /** From a byte to the end. The patterns that are looked for are ASCII. */
  textFrom(offset: number): string {
    const bytes = Buffer.allocUnsafe(Math.max(0, this.size - offset));
    if (bytes.length === 0) return '';
    const file = openSync(this.#path, 'r');
    try {
      return bytes.toString('latin1', 0, readSync(file, bytes, 0, bytes.length, offset));
    } finally {
      closeSync(file);
    }
  }
}
