import { SmalltalkSyntaxError } from '../syntax/syntax-error.ts';

const MAX_DEPTH = 1000;

export interface Span {
  start: number;
  end: number;
}

export interface StonEntry {
  key: StonNode;
  value: StonNode;
}

export type StonMapNode = Span & { kind: 'map'; className?: string; entries: StonEntry[] };

/** STON as it was written, with spans, so that one value can be replaced and the rest left alone. */
export type StonNode =
  | StonMapNode
  | (Span & { kind: 'list'; className?: string; elements: StonNode[] })
  | (Span & { kind: 'association' } & StonEntry)
  | (Span & { kind: 'string' | 'symbol'; value: string })
  | (Span & { kind: 'constant'; value: number | boolean | null })
  | (Span & { kind: 'reference'; index: number });

/** Reads the one value at `offset`, and leaves what follows it. */
export function readSton(text: string, offset: number): StonNode {
  return new StonReader(text, offset).simpleValue();
}

/** Reads a text that is one value and nothing else. */
export function readWholeSton(text: string): StonNode {
  const reader = new StonReader(text, text.startsWith('\uFEFF') ? 1 : 0);
  const node = reader.value();
  reader.expectEnd();
  return node;
}

/** The text of a string or a symbol. */
export function textOf(node: StonNode | undefined): string | undefined {
  return node?.kind === 'string' || node?.kind === 'symbol' ? node.value : undefined;
}

/** The entry that counts for a key: as in a dictionary, the last one. */
export function entryAt(map: StonMapNode, key: string): StonEntry | undefined {
  return map.entries.findLast((entry) => textOf(entry.key) === key);
}

const CLASS_NAME = /[A-Z]\w*/y;
// Bounded, since a Unicode pattern overflows its stack on a run of millions.
const BARE_SYMBOL = /[\p{L}\d_./-]{1,10000}/uy;
const CONSTANT = /(?:true|false|nil|null)\b/y;
const DIGITS = /\d+/y;
const HEX_CODE = /[\da-f]{4}/iy;
// The radix form, `16#1F`, is GemStone's.
const NUMBER = /-?\d+(?:#[\da-zA-Z]+|\/\d+(?:s\d+)?|(?:\.\d+)?(?:[eE][+-]?\d+)?)/y;
const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

class StonReader {
  private readonly text: string;
  private offset: number;
  private depth = 0;

  constructor(text: string, offset: number) {
    this.text = text;
    this.offset = offset;
  }

  value(): StonNode {
    const key = this.simpleValue();
    if (!this.take(':')) return key;
    this.descend();
    const value = this.value();
    this.depth--;
    return { kind: 'association', key, value, start: key.start, end: value.end };
  }

  simpleValue(): StonNode {
    const next = this.peek();
    const start = this.offset;
    if (next === '{') return this.map(start);
    if (next === '[') return this.list(start);
    if (next === "'" || next === '"') return { kind: 'string', value: this.quoted(), start, end: this.offset };
    if (this.take('#')) return { kind: 'symbol', value: this.symbol(), start, end: this.offset };
    if (this.take('@')) {
      const index = Number(this.match(DIGITS) ?? this.expected('a number after @'));
      return { kind: 'reference', index, start, end: this.offset };
    }
    const className = this.match(CLASS_NAME);
    if (className) return this.object(className, start);
    return { kind: 'constant', value: this.constant(), start, end: this.offset };
  }

  expectEnd(): void {
    if (this.peek() !== undefined) this.expected('the end of the text');
  }

  private object(className: string, start: number): StonNode {
    if (this.peek() === '{') return { ...this.map(start), className };
    if (this.peek() === '[') return { ...this.list(start), className };
    throw new SmalltalkSyntaxError(`A name needs quotes here: write '${className}'`, start);
  }

  private map(start: number): StonMapNode {
    const entries: StonEntry[] = [];
    this.items('}', () => {
      const key = this.simpleValue();
      if (!this.take(':')) this.expected('":" after the key');
      entries.push({ key, value: this.value() });
    });
    return { kind: 'map', entries, start, end: this.offset };
  }

  private list(start: number): StonNode & { kind: 'list' } {
    const elements: StonNode[] = [];
    this.items(']', () => elements.push(this.value()));
    return { kind: 'list', elements, start, end: this.offset };
  }

  private items(close: string, readItem: () => void): void {
    this.descend();
    this.offset++;
    if (!this.take(close)) {
      do readItem();
      while (this.take(','));
      if (!this.take(close)) this.expected(`"," or "${close}"`);
    }
    this.depth--;
  }

  private descend(): void {
    if (++this.depth > MAX_DEPTH) throw new SmalltalkSyntaxError('Nesting is deeper than 1,000 levels', this.offset);
  }

  private symbol(): string {
    if (this.text[this.offset] === "'") return this.quoted();
    return this.match(BARE_SYMBOL) ?? this.expected('a name or a quoted text after #');
  }

  private quoted(): string {
    const start = this.offset++;
    let value = '';
    let plainFrom = this.offset;
    while (this.offset < this.text.length) {
      const character = this.text[this.offset++];
      if (character !== this.text[start] && character !== '\\') continue;
      value += this.text.slice(plainFrom, this.offset - 1);
      if (character !== '\\') return value;
      value += this.escaped();
      plainFrom = this.offset;
    }
    throw new SmalltalkSyntaxError('This string has no closing quote', start);
  }

  private escaped(): string {
    const letter = this.text[this.offset];
    if (letter === undefined || !`'"/\\bfnrtu`.includes(letter)) this.expected("an escape such as \\\\, \\n or \\'");
    this.offset++;
    if (letter !== 'u') return ESCAPES[letter] ?? letter;
    return String.fromCharCode(Number.parseInt(this.match(HEX_CODE) ?? this.expected('four hexadecimal digits'), 16));
  }

  private constant(): number | boolean | null {
    const word = this.match(CONSTANT);
    if (word) return word.startsWith('n') ? null : word === 'true';
    const number = this.match(NUMBER) ?? this.expected("a value, such as 'text', #symbol or [ 'a', 'b' ]");
    const [radix = '', digits] = number.split('#');
    if (digits) return Math.sign(Number(radix)) * Number.parseInt(digits, Math.abs(Number(radix)));
    const [numerator, denominator = '1'] = number.split(/[/s]/);
    return Number(numerator) / Number(denominator);
  }

  /** Skips blanks, and answers the character after them. */
  private peek(): string | undefined {
    while (isBlank(this.text.charCodeAt(this.offset))) this.offset++;
    return this.text[this.offset];
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.offset++;
    return true;
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    const found = pattern.exec(this.text)?.[0];
    this.offset += found?.length ?? 0;
    return found;
  }

  private expected(what: string): never {
    const code = this.text.codePointAt(this.offset);
    const found = code === undefined ? 'the end of the text' : JSON.stringify(String.fromCodePoint(code));
    throw new SmalltalkSyntaxError(`Expected ${what}, but found ${found}`, this.offset);
  }
}

/** Whether a character code is one of Pharo's five separators. */
export function isBlank(code: number): boolean {
  return code === 32 || code === 9 || code === 10 || code === 13 || code === 12;
}
