import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  parseExpression,
  parseMethod,
  parseScript,
  parseTonelMethod,
  skipTonelMethod,
  tryParse,
} from '../../../src/smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../../../src/smalltalk/syntax/syntax-error.ts';
import { walk } from '../../../src/smalltalk/syntax/walk.ts';
import { shapeOf } from './shape.ts';

const PIECES = `a at: nil := : ; . ^ ( ) [ ] { } | || < > + - 1 16r 2r1 1e s _ # #( #[ #a ' " $ primitive: é 😀`;
const soup = fc
  .array(
    fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...PIECES.split(' '), ' ', ' ', '\r') },
      fc.string({ unit: 'binary', maxLength: 1 }),
    ),
  )
  .map((pieces) => pieces.join(''));

/** Expressions as `[source, shape]`. Each level leaves out the parentheses that precedence makes needless. */
const { expression } = fc.letrec((tie) => {
  const either = (simple, ...others) => fc.oneof({ maxDepth: 5, depthIdentifier: 'tree' }, simple, ...others);
  const send = (receiver, selector, argument) =>
    fc
      .tuple(tie(receiver), tie(argument))
      .map(([a, b]) => [`${a[0]} ${selector} ${b[0]}`, `(${a[1]} ${selector} ${b[1]})`]);
  return {
    primary: either(
      fc.constantFrom(['x', 'x'], ['-1', '-1'], ['$]', '$]'], ["'['", "'["], ['#( ] )', '<#]>'], ['"]" y', 'y']),
      tie('expression').map(([source, shape]) => [`(${source})`, shape]),
      tie('expression').map(([source, shape]) => [`[:e | ${source}]`, `[:e ${shape}]`]),
    ),
    unary: either(
      tie('primary'),
      tie('unary').map(([source, shape]) => [`${source} abs`, `(${shape} abs)`]),
    ),
    binary: either(tie('unary'), send('binary', '-', 'unary')),
    expression: either(
      tie('binary'),
      send('binary', 'max:', 'binary'),
      tie('expression').map(([source, shape]) => [`v := ${source}`, `(v := ${shape})`]),
    ),
  };
});

describe('any text', () => {
  it('gives a tree or an error, with places inside the text', () => {
    const parsers = [parseMethod, parseScript, parseExpression, (text) => parseTonelMethod(text, 0).method];
    const property = fc.property(fc.constantFrom('', 'm ', 'm [ '), soup, (prefix, rest) => {
      const text = prefix + rest;
      for (const parse of parsers) {
        const result = tryParse(() => parse(text));
        const spans = [];
        if (result instanceof SmalltalkSyntaxError) spans.push({ start: result.offset, end: result.offset });
        else walk(result, { node: (node) => spans.push(node), use: (node) => spans.push(node) });
        expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual([]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });
});

describe('any well-formed expression', () => {
  it('parses to its own shape, alone and in a Tonel method', () => {
    const property = fc.property(expression, ([source, shape]) => {
      expect(shapeOf(parseExpression(source))).toBe(shape);
      const text = `m [ ${source} ] ]`;
      const { method, closeBracket } = parseTonelMethod(text, 0);
      expect([shapeOf(method.body), closeBracket]).toEqual([shape, text.length - 3]);
      expect(skipTonelMethod(text, 2)).toBe(closeBracket);
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });

  it('has sends whose spans parse to the same send', () => {
    const property = fc.property(expression, ([source]) => {
      walk(parseExpression(source), {
        node(node) {
          if (node.kind === 'send')
            expect(shapeOf(parseExpression(source.slice(node.start, node.end)))).toBe(shapeOf(node));
        },
      });
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });
});
