import { isConstant, isPseudoVariable } from '../../../smalltalk/syntax/names.ts';
import { Scanner, type Token } from '../../../smalltalk/syntax/scanner.ts';
import { SmalltalkSyntaxError } from '../../../smalltalk/syntax/syntax-error.ts';

export type Colour = 'plain' | 'comment' | 'string' | 'symbol' | 'number' | 'reserved' | 'global' | 'selector' | 'mark';

/** A run of text with one colour. It never crosses a line's end. */
export interface Span {
  start: number;
  text: string;
  colour: Colour;
}

const COLOURS: Partial<Record<Token, Colour>> = {
  keyword: 'selector',
  binary: 'mark',
  number: 'number',
  string: 'string',
  character: 'string',
  symbol: 'symbol',
  '#(': 'symbol',
  '#[': 'symbol',
  '^': 'reserved',
};

/** After one of these, a name is a unary message. */
const BEFORE_A_MESSAGE = new Set<Token>(['identifier', 'number', 'string', 'symbol', 'character', ')', ']', '}', ';']);

/** The lines of any text, coloured as Smalltalk. What cannot be scanned, such as half a string, stays plain. */
export function highlight(source: string): Span[][] {
  const lines: Span[][] = [[]];
  let position = 0;
  const colourUntil = (end: number, colour: Colour): void => {
    for (const [index, text] of source.slice(position, end).split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ start: position, text, colour });
      position += text.length + 1;
    }
    position = end;
  };
  const colourBlanks = (end: number): void =>
    colourUntil(end, source.slice(position, end).includes('"') ? 'comment' : 'plain');
  while (position < source.length) {
    try {
      const state: State = { previous: 'end', temporaries: false };
      for (const scanner = new Scanner(source, position); ; scanner.advance()) {
        colourBlanks(scanner.start);
        if (scanner.at('end')) break;
        colourUntil(scanner.end, colourOf(scanner, state));
      }
    } catch (error) {
      if (!(error instanceof SmalltalkSyntaxError)) throw error;
      colourBlanks(Math.max(position, error.offset));
      colourUntil(position + String.fromCodePoint(source.codePointAt(position) ?? 0).length, 'plain');
    }
  }
  return lines;
}

interface State {
  previous: Token;
  /** Between the bars that declare them, one name follows another. */
  temporaries: boolean;
}

const TEMPORARIES = /\|[\s\p{L}\d_]*\|/uy;

function colourOf(scanner: Scanner, state: State): Colour {
  const { token } = scanner;
  const text = scanner.source();
  const { previous } = state;
  state.previous = token;
  if (text === '|') {
    TEMPORARIES.lastIndex = scanner.start;
    state.temporaries = !state.temporaries && TEMPORARIES.test(scanner.text);
  }
  if (token !== 'identifier') return COLOURS[token] ?? 'mark';
  if (isPseudoVariable(text) || isConstant(text)) return 'reserved';
  if (/^\p{Lu}/u.test(text)) return 'global';
  if (state.temporaries || /^\s*:=/.test(scanner.text.slice(scanner.end, scanner.end + 8))) return 'plain';
  const startsMethod =
    previous === 'binary' && /(?:^|\s|\w)>> ?$/.test(scanner.text.slice(Math.max(0, scanner.start - 4), scanner.start));
  return startsMethod || BEFORE_A_MESSAGE.has(previous) ? 'selector' : 'plain';
}
