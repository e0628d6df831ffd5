import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare, type DiffLine } from '../../src/console/page/smalltalk/compare.ts';
import { highlight, type Span } from '../../src/console/page/smalltalk/highlight.ts';

const PIECES = [
  'self',
  'a',
  'at:',
  ' ',
  '\n',
  '\t',
  '"',
  "'",
  '#',
  '#(',
  '$',
  '|',
  '[',
  ']',
  '^',
  '16r',
  '1e',
  '`',
  '😀',
  '\r',
  ':=',
  '>>',
  '-',
];
const anyText = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(''));
const textOf = (lines: Span[][]) => lines.map((spans) => spans.map(({ text }) => text).join('')).join('\n');
const coloured = (source: string) =>
  highlight(source)
    .flat()
    .flatMap(({ text, colour }) => (colour === 'plain' || colour === 'mark' ? [] : `${colour} ${text.trim()}`));

test('colours each kind of token, and tells a unary message from a variable', () => {
  expect(coloured(`Cart >> sum [ | a b | "it's" a := b size. ^ self at: #x put: 'it"s' , $' + 2 ]`)).toEqual([
    'global Cart',
    'selector sum',
    `comment "it's"`,
    'selector size',
    'reserved ^',
    'reserved self',
    'selector at:',
    'symbol #x',
    'selector put:',
    `string 'it"s'`,
    "string $'",
    'number 2',
  ]);
});

test('goes on after what is not Smalltalk', () => {
  expect(coloured('` nil … 3')).toEqual(['reserved nil', 'number 3']);
});

test('loses and adds no character, whatever the text', () => {
  fc.assert(
    fc.property(anyText, (text) => textOf(highlight(text)) === text),
    { seed: 8, numRuns: 2000 },
  );
});

test('a diff holds both of its sides whole', () => {
  const without = (lines: DiffLine[], other: string) =>
    textOf(lines.flatMap(({ sign, spans }) => (sign === other ? [] : [spans])));
  fc.assert(
    fc.property(anyText, anyText, (before, after) => {
      const lines = compare(before, after);
      return without(lines, '+') === before && without(lines, '-') === after;
    }),
    { seed: 8, numRuns: 500 },
  );
});

test('a diff marks the words that changed', () => {
  const lines = compare('total\n\t^ sum + line product price', 'total\n\t^ sum + line price');
  const marked = lines.map(({ sign, spans }) => sign + textOf([spans.filter(({ isChanged }) => isChanged)]).trim());
  expect(marked).toEqual([' ', '-product', '+']);
});
