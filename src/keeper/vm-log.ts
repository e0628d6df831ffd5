import { closeSync, fstatSync, openSync, renameSync, writeSync } from 'node:fs';

const FILE_LIMIT = 2 ** 20;

/** The VM's output, in two files of a megabyte at most. Writing never fails, so the VM is always drained. */
export class VmLog {
  readonly #path: string;
  #file: { descriptor: number; size: number } | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  write(text: string): void {
    try {
      this.#append(text);
    } catch {
      // A full disk must not stop the image.
    }
  }

  /** A line of the keeper's own. */
  note(text: string): void {
    this.write(`[pharo-agent ${new Date().toISOString()}] ${text}\n`);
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
