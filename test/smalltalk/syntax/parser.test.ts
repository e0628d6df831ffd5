import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/smalltalk/syntax/facts.ts';
import { parseExpression, parseMethod, parseScript, tryParse } from '../../../src/smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../../../src/smalltalk/syntax/syntax-error.ts';
import { walk } from '../../../src/smalltalk/syntax/walk.ts';
import { shapeOf } from './shape.ts';

describe('statements', () => {
  it.each([
    ['a b c + d e * f at: g h + 1 put: 2', '((((a b) c) + (d e)) * f) at:put: ((g h) + 1) 2'],
    ['a + (b max: c)', 'a + (b max: c)'],
    ['a := b := c foo: 1', 'a := (b := (c foo: 1))'],
    ['n:=0', 'n := 0'],
    ['d at:key', 'd at: key'],
    ['n -1', 'n - 1'],
    ['n-1 abs', 'n - (1 abs)'],
    ['n - -1', 'n - -1'],
    ['a@-1', 'a @- 1'],
    ['a <=> b | c × d', '((a <=> b) | c) × d'],
    ['Rule true', 'Rule true'],
    ['4squared', '4 squared'],
    ['2even', '2 even'],
    ['3e+2', '(3 e) + 2'],
    ['été_2 größe: 𝑥', 'été_2 größe: 𝑥'],
    [
      's new add: 1 + 2; yourself; << a b; -1; at: 1 put: 2',
      '(s new) add: (1 + 2); yourself; << (a b); - 1; at:put: 1 2',
    ],
    ['x := s a; b', 'x := (s a; b)'],
    [`a "won't ""]""" b`, 'a b'],
  ])('reads %s', (source, shape) => {
    expect(shapeOf(parseScript(source))).toBe(`(${shape})`);
  });

  it.each([
    ['', ''],
    ['. a.. b.', 'a. b'],
    ['^ a. b', '^a. b'],
    ['1.foo', '1. foo'],
    ['a $. b', 'a. ($. b)'],
    ['[ a $] ]', '[a. $]]'],
    ['|| a', 'a'],
    ['| a b | a', '|a |b a'],
    ['[]', '[]'],
    ['[:a]', '[:a ]'],
    ['[ : a :_ | a]', '[:a :_ a]'],
    ['[:a || t | t]', '[:a |t t]'],
    ['[:a ||| a]', '[:a a]'],
    ['{ a. ^ b. }', '{a. ^b}'],
  ])('reads the sequence %j', (source, shape) => {
    expect(shapeOf(parseScript(source))).toBe(shape);
  });
});

describe('literals', () => {
  it.each('0 -7 16r2A 16rff -16r1E 2r-1 2r1.01 2r1e3 3e-2 1d2 1.5q2 1.25s2 3s 1_000 16rFF_FF 1.000_1'.split(' '))(
    'reads the number %s',
    (source) => expect(parseExpression(source)).toMatchObject({ type: 'number', value: source }),
  );

  it.each([
    [`'o''clock 6" ]'`, 'string', `o'clock 6" ]`],
    ["''", 'string', ''],
    ["''''", 'string', "'"],
    ["'a\nb'", 'string', 'a\nb'],
    ["#'two '' words'", 'symbol', "two ' words"],
    ['#<=', 'symbol', '<='],
    ['##odd', 'symbol', 'odd'],
    ['#a:b', 'symbol', 'a:b'],
    ['#nil', 'symbol', 'nil'],
    ['nil', 'constant', 'nil'],
    ...['[', ']', "'", '"', '$', ' ', '😀'].map((character) => [`$${character}`, 'character', character]),
  ])('reads %s', (source, type, value) => {
    expect(parseExpression(source)).toEqual({ kind: 'literal', start: 0, end: source.length, type, value });
  });

  it.each([
    ['#(red at:put: + -1 - 1 #a "not me")', '<#red #at:put: #+ -1 #- 1 #a>'],
    ['#(nil true #nil)', '<nil true #nil>'],
    ['#(1 (2 #(3)) #[4] $))', '<1 <2 <3>> bytes<4> $)>'],
    ['#(a ; b . ^ [ := })', '<#a #; #b #. #^ #[ #:= #}>'],
    ['#((a) b) size', '(<<#a> #b> size)'],
    ['#[0 255 16rFF 1e2 1_0]', 'bytes<0 255 16rFF 1e2 1_0>'],
  ])('reads %s', (source, shape) => {
    expect(shapeOf(parseExpression(source))).toBe(shape);
  });
});

describe('methods', () => {
  it.each([
    ['size', 'size', []],
    ['true ^ 1', 'true', []],
    ['>> n', '>>', ['n']],
    ['"why" at: key\n\t"and" put: value ^ 1', 'at:put:', ['key', 'value']],
  ])('reads the pattern of %j', (source, selector, names) => {
    const method = parseMethod(source);
    expect([method.selector, method.arguments.map(({ name }) => name)]).toEqual([selector, names]);
  });

  it('reads pragmas before and after the temporaries', () => {
    const method = parseMethod("m <a> <primitive: 9 error: code> | t | <menu: 'Shop' keys: #(a) on: true> < + -1> ^ t");
    expect(method.pragmas.map(shapeOf)).toEqual([
      'a',
      'primitive:error: 9 code',
      "menu:keys:on: 'Shop <#a> true",
      '+ -1',
    ]);
    expect(shapeOf(method.body)).toBe('|t ^t');
  });

  it('gives each node its span', () => {
    const source = 'm <p> ^ x := (a + 1) foo: [:e | { e } ] bar; baz: (2) "end"';
    const spans = [];
    walk(parseMethod(source), { node: ({ start, end }) => spans.push(source.slice(start, end)) });
    const cascade = '(a + 1) foo: [:e | { e } ] bar; baz: (2)';
    expect(spans).toEqual([
      source,
      '<p>',
      source.slice(1),
      `^ x := ${cascade}`,
      `x := ${cascade}`,
      cascade,
      'a + 1',
      '1',
      '[:e | { e } ] bar',
      '[:e | { e } ]',
      ' { e } ',
      '{ e }',
      '2',
    ]);
  });
});

describe('errors', () => {
  // The arrow marks the place.
  it.each([
    ['→', "Expected the method's selector, but the source ends"],
    ['m <→nil>', 'Expected the selector of a pragma, but found nil'],
    ['at: →3', 'Expected the name of an argument, but found 3'],
    ['at: →nil', 'Expected the name of an argument, but found nil'],
    ['m a do: →[ :e | e', 'The [ opened here is never closed'],
    ['m [ →(a b ]', 'The ( opened here is never closed: ] comes first'],
    ['m →{ 1', 'The { opened here is never closed'],
    ['m →#(1 (2)', 'The #( opened here is never closed'],
    ["m ^ →'it''s", 'The string opened here is never closed'],
    ["m ^ →#'it", 'The string opened here is never closed'],
    ['m "a" →"b ""c', 'The comment opened here is never closed'],
    ['m a b →]', 'This ] has no [ to close'],
    ['m a b →^ 1', 'Expected a period between statements, but found ^'],
    ['m [ a →3 ]', 'Expected a period or ], but found 3'],
    ['m (a→. b)', 'Expected a message or ), but found a period'],
    ['m a foo: 1 →b := 2', 'Expected a period before b, because only a variable can be assigned'],
    ['m nil →:= 2', 'Expected a variable, and nothing else, before :='],
    ['m (a) →:= 2', 'Expected a variable, and nothing else, before :='],
    ['m a + b →:= 2', 'Expected a variable, and nothing else, before :='],
    ['m a +→ \n', 'Expected an expression, but the source ends'],
    ['m (a b)→; c', 'Expected a message before the ; of a cascade'],
    ['m a b; →3', 'Expected a message after the ; of a cascade, but found 3'],
    ['m a b; →nil', 'Expected a message after the ; of a cascade, but found nil'],
    ['m a b; + 1 →+ 2', 'Expected a period between statements, but found +'],
    ['m a b. →| t |', 'Temporaries are declared once, before the first statement'],
    ['m | a→, b |', 'Expected the name of a temporary, or | to end them, but found ,'],
    ['m [:a →a]', "Expected | after the block's arguments, but found a"],
    ['m <a: →b>', "Expected a literal as the pragma's argument, but found b"],
    ['m <a →^ 1', 'Expected > to end the pragma, but found ^'],
    ['m <→3>', 'Expected the selector of a pragma, but found 3'],
    ...['256', '-1', '1.0', '16r100', '2r11s2', 'a'].map((item) => [
      `m #[1 →${item}]`,
      `Expected an integer from 0 to 255, or ], but found ${item}`,
    ]),
    ['m 2r→2', 'Expected a digit from 0 to 1 after the radix'],
    ['m →1r0', 'Expected a radix of 2 or more before the r'],
    ['m →# a', 'Expected a name, an operator, a string, ( or [ straight after the #'],
    ['m →$', 'Expected a character after the $'],
    ['m ^ →“a”', 'The character “ (U+201C) is allowed only in a string or a comment'],
    ['m→\u00a0a', 'The character U+00A0 is allowed only in a string or a comment'],
  ])('refuses %j', (marked, message) => {
    const error = tryParse(() => parseMethod(marked.replace('→', '')));
    expect(error).toBeInstanceOf(SmalltalkSyntaxError);
    expect([error.message, error.offset]).toEqual([message, marked.indexOf('→')]);
  });

  it('takes one expression and no more', () => {
    expect(() => parseExpression('a. b')).toThrow('Expected the end of the expression, but found a period');
  });
});

describe('limits', () => {
  it.each([
    ['(', ')'],
    ['[', ']'],
    ['{', '}'],
    ['#(', ')'],
    ['a b; c: d + [:e | ^ f := ', ']'],
  ])('nests %s 1,000 deep and no deeper', (opener, closer) => {
    const nested = (depth) => `m ${opener.repeat(depth)}1${closer.repeat(depth)}`;
    expect(() => factsOf(parseMethod(nested(1000)))).not.toThrow();
    expect(tryParse(() => parseMethod(nested(100_000)))).toMatchObject({
      message: 'Brackets are nested more than 1,000 deep here',
      offset: 2 + 1000 * opener.length + opener.search(/[#([{]/),
    });
  });

  it.each(
    [
      [`a${' + 1'.repeat(200_000)}`, 'sends'],
      [`a${' b'.repeat(200_000)}`, 'sends'],
      [`a b${'; c'.repeat(199_999)}`, 'sends'],
      [`${'a := '.repeat(200_000)}1`, 'variables'],
      [`#(${'a '.repeat(200_000)})`, 'symbols'],
    ].map(([body, list], index) => ({ body, list, index })),
  )('reads and walks long chain $index', ({ body, list }) => {
    expect(factsOf(parseMethod(`m ${body}`))[list].length).toBe(200_000);
  });
});
