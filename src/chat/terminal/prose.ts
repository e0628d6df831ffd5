import { type Paint, printable, type Style } from './style.ts';

const FENCE = /^[^\S\n]*(`{3,}|~{3,})/;

/** Shows Markdown as it streams in: wrapped between words, with headings, bold text and code set off. */
export class Prose {
  readonly #write: (text: string) => void;
  readonly #paint: Paint;
  readonly #width: number;
  /** What cannot be shown until more of it has come: a word, or a line of code. */
  #held = '';
  #fence: string | undefined;
  #line = freshLine();

  constructor(write: (text: string) => void, paint: Paint, width: number) {
    this.#write = write;
    this.#paint = paint;
    this.#width = width;
  }

  add(delta: string): void {
    this.#held += printable(delta);
    for (;;) {
      const isCode = this.#line.column === 0 && (this.#fence !== undefined || FENCE.test(this.#held));
      const [piece] = (isCode ? /^.*\n/ : /^[^\S\n]*(?:\n|\S+(?=\s))/).exec(this.#held) ?? [];
      if (piece === undefined) return;
      this.#held = this.#held.slice(piece.length);
      if (isCode) this.#code(piece.slice(0, -1));
      else if (piece.endsWith('\n')) this.#endLine();
      else this.#word(piece);
    }
  }

  end(): void {
    if (this.#held.trim() !== '' || this.#line.column > 0) this.add('\n');
  }

  #code(line: string): void {
    const mark = FENCE.exec(line)?.[1];
    if (this.#fence === undefined) this.#fence = mark;
    else if (mark?.startsWith(this.#fence) && line.trim() === mark) this.#fence = undefined;
    else this.#write(`  ${this.#paint('cyan', line.replaceAll('\t', '    '))}\n`);
  }

  #word(piece: string): void {
    const line = this.#line;
    const word = piece.trimStart();
    let space = piece.slice(0, -word.length);
    if (line.column === 0) {
      line.isHeading = /^#{1,6}$/.test(word);
      line.indent = space.length + (/^([-*]|\d+\.)$/.test(word) ? word.length + 1 : 0);
    } else if (line.column + piece.length > this.#width) {
      space = `\n${' '.repeat(line.indent)}`;
      line.column = line.indent - space.length;
    }
    const painted = word.split(/(`|\*\*)/).map((part) => {
      if (part === '`') line.isCode = !line.isCode;
      else if (part === '**' && !line.isCode && word !== part) line.isBold = !line.isBold;
      else {
        const style: Style | undefined = line.isCode ? 'cyan' : line.isBold || line.isHeading ? 'bold' : undefined;
        return style ? this.#paint(style, part) : part;
      }
      return '';
    });
    line.column += space.length + word.length;
    this.#write(space + painted.join(''));
  }

  #endLine(): void {
    this.#write('\n');
    this.#line = freshLine();
  }
}

function freshLine(): { column: number; indent: number; isHeading: boolean; isBold: boolean; isCode: boolean } {
  return { column: 0, indent: 0, isHeading: false, isBold: false, isCode: false };
}
