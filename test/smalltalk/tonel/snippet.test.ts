import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SmalltalkSyntaxError } from '../../../src/smalltalk/syntax/syntax-error.ts';
import { parseSnippet } from '../../../src/smalltalk/tonel/snippet.ts';
import { CART, VARIANTS } from './samples.ts';

function errorIn(text) {
  try {
    parseSnippet(text);
  } catch (error) {
    expect(error).toBeInstanceOf(SmalltalkSyntaxError);
    return error;
  }
}

describe('a snippet', () => {
  it('gives its items in order, with only what the text says', () => {
    const text = `\`\`\`smalltalk
      "Counts."
      Cart>>add: x [ ^ x ]
      Package { #name : 'Shop-Tests' }
      Extension { #name : 'String' }
      { #category : #'*Shop-Core' }
      String class >> #empty [ ^ '' ]
      "I have a price."
      Trait { #name : 'TPriced', #category : 'Shop-Core-Model' }
      Class { #name : #Cart, #instVars : [ 'items' ] }
    \`\`\``;
    const offsetOf = expect.any(Function);
    expect(parseSnippet(text)).toEqual([
      {
        kind: 'method',
        className: 'Cart',
        side: 'instance',
        selector: 'add:',
        source: 'add: x ^ x',
        offset: text.indexOf('Cart>>'),
        offsetOf,
      },
      { kind: 'package', name: 'Shop-Tests', offset: text.indexOf('Package') },
      {
        kind: 'method',
        className: 'String',
        side: 'class',
        selector: 'empty',
        source: "empty ^ ''",
        protocol: '*Shop-Core',
        offset: text.indexOf('String class'),
        offsetOf,
      },
      {
        kind: 'class',
        name: 'TPriced',
        isTrait: true,
        fields: { name: 'TPriced', isTrait: true, comment: 'I have a price.' },
        category: 'Shop-Core-Model',
        offset: text.indexOf('Trait'),
      },
      {
        kind: 'class',
        name: 'Cart',
        isTrait: false,
        fields: { name: 'Cart', isTrait: false, instVars: ['items'] },
        offset: text.indexOf('Class'),
      },
    ]);
  });

  it('takes the tag from the category where the package is given', () => {
    const [item] = parseSnippet("Class { #name : 'A', #category : 'Shop-Model', #package : 'Shop' }");
    expect(item.fields).toMatchObject({ package: 'Shop', tag: 'Model' });
    expect(item.category).toBeUndefined();
  });

  it.each(Object.keys(VARIANTS))('maps source offsets back into text with %s', (variant) => {
    const text = VARIANTS[variant](CART);
    const total = parseSnippet(text).at(-1);
    expect(total.source).not.toContain('\r');
    expect(total.offsetOf(0)).toBe(text.indexOf('total ['));
    expect(total.offsetOf(total.source.indexOf('Price'))).toBe(text.indexOf('Price'));
  });

  it('keeps a word that touches the bracket apart from the pattern', () => {
    const [item] = parseSnippet('Cart >> add: x [items add: x]');
    expect(item.source).toBe('add: x items add: x');
    expect(item.offsetOf(7)).toBe(16);
  });

  it.each([
    ["Class { #name : 'A', #superClass : 'B' }", '#superClass', 'Did you mean superclass?'],
    ["Class { #name : 'A', #slots : [ ] }", '#slots', 'Did you mean instVars?'],
    ["Class { #name : 'A', #comment : 'Hi' }", '#comment', 'before the definition'],
    ["Trait { #name : 'T', #superclass : 'Object' }", '#superclass', 'A Trait definition has no key'],
    ["Class { #name : '../A' }", "'../A'", 'cannot be the name of a class'],
    ["Class { #superclass : 'A' }", 'Class', 'needs a #name'],
    ["{ #protocol : 'a' } A >> b [ ]", '#protocol', 'Did you mean category?'],
    ['total\n\t^ 1', 'total', 'Cart >> add: anItem ['],
    ['A >> total\n\t^ 1', '^', '['],
    ['A >> total [ ^ 1 ] ]', ']', 'a spare ] ended total early'],
    ['A >> total [ ^ 1 + ; ]', ';', 'Expected'],
    ["!Cart methodsFor: 'accessing'!\ntotal ^ 1! !", '!', 'chunk format'],
    ["Model subclass: #Cart instanceVariableNames: ''", 'Model', "Class { #name : 'Cart', #superclass : 'Model'"],
    ["Object << #Cart slots: {}; package: 'Shop'", 'Object', "Class { #name : 'Cart', #superclass : 'Object'"],
    ['Trait << #TPriced', 'Trait', "Trait { #name : 'TPriced'"],
  ])('explains %j', (text, at, message) => {
    const error = errorIn(text);
    expect(error.message).toContain(message);
    expect(text.slice(error.offset).startsWith(at)).toBe(true);
  });

  it('fails only with a position', () => {
    const piece = fc.constantFrom(..."Class { } #name : 'A' A >> a: b [ ] \" ``` # ^ ! ,".split(' '), ' ', '\r\n');
    const property = fc.property(fc.string({ unit: piece, maxLength: 14 }), (text) => {
      return (errorIn(text)?.offset ?? 0) <= text.length;
    });
    fc.assert(property, { seed: 5, numRuns: 2000 });
  });
});
