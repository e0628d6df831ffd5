import { endOfNumber } from './numbers.ts';
import { SmalltalkSyntaxError } from './syntax-error.ts';

export type Token =
  | 'identifier'
  | 'keyword'
  | 'binary'
  | 'number'
  | 'string'
  | 'symbol'
  | 'character'
  | 'end'
  | '#('
  | '#['
  | ':='
  | Punctuation;

const PUNCTUATION = ['(', ')', '[', ']', '{', '}', '.', ';', ':', '^'] as const;
type Punctuation = (typeof PUNCTUATION)[number];

const OTHER = 0;
const LETTER = 1;
const DIGIT = 2;
const BINARY = 3;
const SPACE = 4;

const LATIN_1_CLASSES = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[\p{L}_]/u.test(character)) return LETTER;
  if (/\d/.test(character)) return DIGIT;
  if ('+-/\\*~<>=@,%|&?!·÷±×'.includes(character)) return BINARY;
  return ' \t\n\r\f\0'.includes(character) ? SPACE : OTHER;
});
const PUNCTUATION_BY_CODE = Array.from({ length: 128 }, (_, code) =>
  PUNCTUATION.find((mark) => mark.charCodeAt(0) === code),
);
// With the u flag, either half of a surrogate pair matches as the whole letter.
const LETTER_HERE = /\p{L}/uy;

const DOUBLE_QUOTE = 0x22;
const HASH = 0x23;
const DOLLAR = 0x24;
const QUOTE = 0x27;
const MINUS = 0x2d;
const COLON = 0x3a;
const EQUALS = 0x3d;

/** A cursor over tokens. It holds the current one in its own fields, and reads nothing beyond it. */
export class Scanner {
  readonly text: string;
  token: Token = 'end';
  start: number;
  end: number;
  /** Where the token before this one ended. */
  previousEnd: number;
  /** Inside `#( )`, words and operators are symbols, and `at:put:` is one token. */
  inLiteralArray = false;
  /** The offset of one character to pass over as if it were a space. */
  ignoredOffset = -1;

  constructor(text: string, start: number) {
    this.text = text;
    this.start = this.end = this.previousEnd = start;
    this.advance();
  }

  /** The current token as it was written. */
  source(): string {
    return this.text.slice(this.start, this.end);
  }

  at(token: Token): boolean {
    return this.token === token;
  }

  advance(): void {
    this.previousEnd = this.end;
    this.start = this.endOfBlanks(this.end);
    this.token = this.scan(this.start);
  }

  /** `||` may be two bars, so a bar is taken off the front of an operator. */
  advanceOneCharacter(): void {
    if (this.end - this.start === 1) this.advance();
    else this.previousEnd = ++this.start;
  }

  /** Where an operator can come next, `-1` is a subtraction. Answers whether the token is an operator. */
  atOperator(): boolean {
    if (this.token === 'number' && this.text.charCodeAt(this.start) === MINUS) {
      this.token = 'binary';
      this.end = this.start + 1;
    }
    return this.token === 'binary';
  }

  private scan(start: number): Token {
    if (start >= this.text.length) return this.until(start, 'end');
    const code = this.text.charCodeAt(start);
    const kind = this.classAt(start);
    if (kind === LETTER) return this.inLiteralArray ? this.until(this.endOfSymbol(start), 'symbol') : this.word(start);
    if (kind === DIGIT || (code === MINUS && this.classAt(start + 1) === DIGIT)) {
      return this.until(endOfNumber(this.text, start), 'number');
    }
    if (kind === BINARY) return this.until(this.endOfOperator(start), this.inLiteralArray ? 'symbol' : 'binary');
    if (code === QUOTE) return this.until(this.endOfString(start), 'string');
    if (code === HASH) return this.hashLiteral(start);
    if (code === DOLLAR) return this.character(start);
    if (code === COLON && this.text.charCodeAt(start + 1) === EQUALS) return this.until(start + 2, ':=');
    return this.until(start + 1, PUNCTUATION_BY_CODE[code] ?? this.refuseCharacter(start));
  }

  private until(end: number, token: Token): Token {
    this.end = end;
    return token;
  }

  private word(start: number): Token {
    const end = this.endOfName(start);
    const isKeyword = this.text.charCodeAt(end) === COLON && this.text.charCodeAt(end + 1) !== EQUALS;
    return isKeyword ? this.until(end + 1, 'keyword') : this.until(end, 'identifier');
  }

  private hashLiteral(start: number): Token {
    let first = start + 1;
    while (this.text.charCodeAt(first) === HASH) first++;
    const kind = this.classAt(first);
    if (kind === LETTER) return this.until(this.endOfSymbol(first), 'symbol');
    if (kind === BINARY) return this.until(this.endOfOperator(first), 'symbol');
    if (this.text[first] === "'") return this.until(this.endOfString(first), 'symbol');
    if (this.text[first] === '(') return this.until(first + 1, '#(');
    if (this.text[first] === '[') return this.until(first + 1, '#[');
    throw new SmalltalkSyntaxError('Expected a name, an operator, a string, ( or [ straight after the #', start);
  }

  private character(start: number): Token {
    const codePoint = this.text.codePointAt(start + 1);
    if (codePoint === undefined) throw new SmalltalkSyntaxError('Expected a character after the $', start);
    return this.until(start + (codePoint > 0xffff ? 3 : 2), 'character');
  }

  private refuseCharacter(offset: number): never {
    const codePoint = this.text.codePointAt(offset) as number;
    const character = String.fromCodePoint(codePoint);
    const number = `U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}`;
    const shown = /[\p{C}\p{Z}]/u.test(character) ? number : `${character} (${number})`;
    throw new SmalltalkSyntaxError(`The character ${shown} is allowed only in a string or a comment`, offset);
  }

  private classAt(offset: number): number {
    if (offset >= this.text.length) return OTHER;
    const code = this.text.charCodeAt(offset);
    if (code < 256) return LATIN_1_CLASSES[code] as number;
    LETTER_HERE.lastIndex = offset;
    return LETTER_HERE.test(this.text) ? LETTER : OTHER;
  }

  /** Spaces and comments. A doubled quote in a comment reads as two comments, which ends in the same place. */
  private endOfBlanks(start: number): number {
    let end = start;
    let commentStart = start;
    while (end < this.text.length) {
      if (this.classAt(end) === SPACE || end === this.ignoredOffset) end++;
      else if (this.text.charCodeAt(end) === DOUBLE_QUOTE) {
        if (end === start || this.text.charCodeAt(end - 1) !== DOUBLE_QUOTE) commentStart = end;
        end = this.text.indexOf('"', end + 1) + 1;
        if (end === 0) throw new SmalltalkSyntaxError('The comment opened here is never closed', commentStart);
      } else break;
    }
    return end;
  }

  private endOfName(start: number): number {
    let end = start;
    for (let kind = this.classAt(end); kind === LETTER || kind === DIGIT; kind = this.classAt(end)) end++;
    return end;
  }

  private endOfSymbol(start: number): number {
    let end = start;
    for (;;) {
      if (this.classAt(end) === LETTER) end = this.endOfName(end);
      if (this.text.charCodeAt(end) !== COLON) return end;
      end++;
    }
  }

  private endOfOperator(start: number): number {
    let end = start + 1;
    while (this.classAt(end) === BINARY) end++;
    return end;
  }

  private endOfString(start: number): number {
    let end = start;
    do {
      end = this.text.indexOf("'", end + 1) + 1;
      if (end === 0) throw new SmalltalkSyntaxError('The string opened here is never closed', this.start);
    } while (this.text.charCodeAt(end) === QUOTE);
    return end;
  }
}
