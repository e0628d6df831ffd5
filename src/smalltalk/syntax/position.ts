/** Both count from 1. Columns count code points, as Pharo does. */
export interface Position {
  line: number;
  column: number;
}

/** Answers many look-ups in one text. A line ends with LF, CRLF or CR. */
export class LineIndex {
  private readonly text: string;
  private readonly starts = [0];

  constructor(text: string) {
    this.text = text;
    // The same length as the text, with each line ending in LF, which is far quicker to look for than a pattern.
    const plain = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
    for (let end = plain.indexOf('\n'); end >= 0; end = plain.indexOf('\n', end + 1)) this.starts.push(end + 1);
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.starts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((this.starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** With its line end. */
  textOf(line: number): string {
    return this.text.slice(this.starts[line - 1], this.starts[line]);
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    let column = 1;
    for (const _codePoint of this.text.slice(this.starts[line - 1], Math.max(0, offset))) column++;
    return { line, column };
  }
}

export function positionAt(text: string, offset: number): Position {
  return new LineIndex(text.slice(0, offset + 1)).positionAt(offset);
}

const SHOWN_BEFORE = 70;
const SHOWN_AFTER = 40;
const TAB = '    ';

/** The line that holds `offset`, and under it a line with a caret. A long line is cut around the place. */
export function caretAt(text: string, offset: number): string {
  const place = text[offset] === '\n' && text[offset - 1] === '\r' ? offset - 1 : Math.min(offset, text.length);
  // A code point takes at most two units, so these windows always hold more than is shown.
  const linesBefore = text.slice(Math.max(0, place - 2 * SHOWN_BEFORE - 2), place).split(/[\r\n]/);
  const linesAfter = text.slice(place, place + 2 * SHOWN_AFTER + 2).split(/[\r\n]/);
  const before = [...(linesBefore.at(-1) as string).replaceAll('\t', TAB)];
  const after = [...(linesAfter[0] as string).replaceAll('\t', TAB)];
  const left = before.length > SHOWN_BEFORE ? ['…', ...before.slice(-SHOWN_BEFORE)] : before;
  const right = after.length > SHOWN_AFTER ? [...after.slice(0, SHOWN_AFTER), '…'] : after;
  return `${left.join('')}${right.join('')}\n${' '.repeat(left.length)}^`;
}
