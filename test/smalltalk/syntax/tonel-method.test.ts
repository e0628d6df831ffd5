import { describe, expect, it } from 'vitest';
import { parseTonelMethod, skipTonelMethod, tryParse } from '../../../src/smalltalk/syntax/parser.ts';
import { shapeOf } from './shape.ts';

const OWNER = 'Cart >>';
const NEXT = "\n\n{ #category : 'a' }\nCart >> next [\n]\n";

describe('a method inside a Tonel file', () => {
  it.each([
    ['size [\n]', ''],
    ['>> n [ ^ n ]', '^n'],
    ['at: i "a [ in the pattern"\n put: v [\r\n | t | [ t ] ]', '|t [t]'],
    [`odd [ "]\n]" $]. $'. 'a]\n]''['. #( [ $) ( ] ] ) ). #[1] ]`, "$]. $'. 'a]\n]'[. <#[ $) <#] #]>>. bytes<1>"],
    ['size^3 [\n]', '^3'],
    ['size^self [ basicSize\n]', '^(self basicSize)'],
  ])('reads and skips %j', (code, body) => {
    // What follows is not Smalltalk, and must not be read.
    const text = `${OWNER} ${code}"\`'`;
    const { method, openBracket, closeBracket } = parseTonelMethod(text, OWNER.length);
    expect(shapeOf(method.body)).toBe(body);
    expect([method.start, text[openBracket], closeBracket]).toEqual([OWNER.length + 1, '[', text.length - 4]);
    expect(skipTonelMethod(text, openBracket)).toBe(closeBracket);
  });

  it.each([
    ['a →[ ^ 1', 'The [ opened here is never closed'],
    [`a →[ x do: [ 1\n]${NEXT}`, 'The [ opened here is never closed'],
    [`a →[ x do: [ 1\n].${NEXT}`, 'The [ opened here is never closed'],
    [`a [ 1 →)\n]${NEXT}`, 'This ) has no ( to close'],
    [`a [ 1 + →]${NEXT}`, 'Expected an expression, but found ]'],
    ['a →b [ ]', "Expected [ after the method's pattern, but found b"],
  ])('refuses %j', (marked, message) => {
    const error = tryParse(() => parseTonelMethod(OWNER + marked.replace('→', ''), OWNER.length));
    expect([error.message, error.offset]).toEqual([message, OWNER.length + marked.indexOf('→')]);
  });

  it('skips a body that does not parse', () => {
    expect(skipTonelMethod('[ ) ` [ + ] ] ]', 0)).toBe(12);
  });

  it.each(['[ [ ]', "[ ' ]", '[ " ]', '[ #( ]', '[ $]'])('finds no end in %s', (text) => {
    expect(skipTonelMethod(text, 0)).toBeUndefined();
  });
});
