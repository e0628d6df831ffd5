import { stripVTControlCharacters } from 'node:util';

/** Enough for the whole of a crash report, whose cause comes first. */
const LIMIT = 100_000;
const EXCERPT = { first: 4, last: 6, width: 200 };
const STACK_FRAMES = 8;

/** The latest of what a VM printed, and what can be read from it. */
export class VmOutput {
  #text = '';

  add(text: string): void {
    this.#text += text;
    if (this.#text.length > 2 * LIMIT) this.#text = this.#text.slice(-LIMIT);
  }

  get text(): string {
    return stripVTControlCharacters(this.#text);
  }

  /** Pharo prints an error before its stack, and a loader prints it last, so both ends are kept. */
  get excerpt(): string {
    const rows = this.text.split(/[\r\n]+/).filter((row) => row.trim());
    const left = rows.length - EXCERPT.first - EXCERPT.last;
    if (left > 1) rows.splice(EXCERPT.first, left, `… ${left} more lines; the image_logs tool has them`);
    return rows.map((row) => row.slice(0, EXCERPT.width)).join('\n');
  }

  /**
   * The top of the Smalltalk stack in the VM's last report, down to the caller's own code.
   * A frame reads `0x7ffe M [] in Cart>total 0x55f3: a(n) Cart`.
   */
  get stack(): string {
    const report = this.text.split(/Smalltalk stack dump:|All Smalltalk process stacks/).at(-1) as string;
    const frames = [...report.matchAll(/^ *0x[0-9a-f]+ [A-Za-z] (.+?)(?: 0x[0-9a-f]+\b.*)?$/gm)].map(([, frame = '']) =>
      frame.replace(/>+/, '>>'),
    );
    const end = frames.findIndex((frame) => /evaluateDoIt:|>>runCase$|>>newProcess$/.test(frame));
    return frames.slice(0, end < 0 ? STACK_FRAMES : Math.min(end, STACK_FRAMES)).join('\n');
  }

  get isOutOfMemory(): boolean {
    return /out of memory|could not allocate|no room in eden|OutOfMemory/i.test(this.text);
  }
}
