import { closeSync, fstatSync, openSync, renameSync, writeSync } from 'node:fs';

const FILE_LIMIT = 2 ** 20;
const TAIL_LIMIT = 8000;

/** The VM's output, in two files of a megabyte at most. Writing never fails, so the VM is always drained. */
export class VmLog {
  /** The last of it, for messages. */
  tail = '';
  readonly #path: string;
  #file: { descriptor: number; size: number } | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  write(text: string): void {
    this.tail = (this.tail + text).slice(-TAIL_LIMIT);
    try {
      this.#append(text);
    } catch {
      // A full disk must not stop the image.
    }
  }

  /** A line of the keeper's own. */
  note(text: string): void {
    const { tail } = this;
    this.write(`[pharo-agent ${new Date().toISOString()}] ${text}\n`);
    this.tail = tail;
  }

  close(): void {
    if (this.#file) closeSync(this.#file.descriptor);
    this.#file = undefined;
  }

  #append(text: string): void {
    if (this.#file && this.#file.size >= FILE_LIMIT) {
      this.close();
      renameSync(this.#path, `${this.#path}.1`);
    }
    if (!this.#file) {
      const descriptor = openSync(this.#path, 'a');
      this.#file = { descriptor, size: fstatSync(descriptor).size };
    }
    this.#file.size += writeSync(this.#file.descriptor, text);
  }
}
