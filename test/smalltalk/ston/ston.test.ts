import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readSton } from '../../../src/smalltalk/ston/reader.ts';
import { parseSton, StonAssociation, StonObject } from '../../../src/smalltalk/ston/ston.ts';
import { writeEntry, writeList, writeMap, writeString, writeSymbol } from '../../../src/smalltalk/ston/writer.ts';
import { SmalltalkSyntaxError } from '../../../src/smalltalk/syntax/syntax-error.ts';

function errorIn(text) {
  try {
    parseSton(text);
  } catch (error) {
    expect(error).toBeInstanceOf(SmalltalkSyntaxError);
    return error;
  }
}

describe('reading STON', () => {
  it.each([
    ["'it\\'s \\u00E9\\n'", "it's é\n"],
    ['"json \\uD83D\\uDE00"', 'json 😀'],
    ['#Shop-Core', 'Shop-Core'],
    ["#'two words'", 'two words'],
    ['[ -12, 1.5e2, 1/4, 5/2s2, 16#1F ]', [-12, 150, 0.25, 2.5, 31]],
    ['\uFEFF[true,false,\r\nnil,null, [ ] ]\n', [true, false, null, null, []]],
    ["{ #a : 1, 'b':{} }", new Map(Object.entries({ a: 1, b: new Map() }))],
    ['#a : #b : 2', new StonAssociation('a', new StonAssociation('b', 2))],
  ])('reads %s', (text, value) => {
    expect(parseSton(text)).toEqual(value);
  });

  it('keeps class tags', () => {
    const list = parseSton("OrderedCollection [ Source { #url : URL [ 'file:///a.zip' ] } ]");
    expect(list).toBeInstanceOf(StonObject);
    expect(list.className).toBe('OrderedCollection');
    expect(list.elements[0].fields.get('url')).toMatchObject({ className: 'URL', elements: ['file:///a.zip'] });
  });

  it('resolves references, counting objects, lists and maps as they open', () => {
    const image = parseSton('Image { #ahead : @4, #launches : [ Launch { #image : @1 } ], #last : { #list : @2 } }');
    const launches = image.fields.get('launches');
    expect(launches[0].fields.get('image')).toBe(image);
    expect(image.fields.get('ahead')).toBe(image.fields.get('last'));
    expect(image.fields.get('last').get('list')).toBe(launches);
  });

  it('gives spans, and stops after one value', () => {
    const map = readSton("Class { #name : 'Cart' } rest", 5);
    expect(map).toMatchObject({ start: 6, end: 24, entries: [{ key: { start: 8 }, value: { start: 16, end: 22 } }] });
  });

  it.each([
    ['', 0, 'Expected a value'],
    ["{ #a : 'open }", 7, 'no closing quote'],
    ['{ #a 1 }', 5, '":" after the key'],
    ['[ 1 2 ]', 4, '"," or "]"'],
    ['{ #name : Cart }', 10, "write 'Cart'"],
    ["'\\q'", 2, 'an escape'],
    ['[ @2 ]', 2, '@2 refers to no object'],
    ['1 2', 2, 'the end of the text'],
  ])('points at the fault in %j', (text, offset, message) => {
    expect(errorIn(text)).toMatchObject({ offset, message: expect.stringContaining(message) });
  });

  it('accepts 1,000 levels and refuses more', () => {
    expect(errorIn('['.repeat(1000) + ']'.repeat(1000))).toBeUndefined();
    expect(errorIn('['.repeat(100_000)).offset).toBe(1000);
    expect(errorIn('1:'.repeat(100_000)).message).toContain('deeper than 1,000');
  });

  it('fails only with a position', () => {
    const piece = fc.constantFrom(...`{ } [ ] : , ' " \\ # @ 1 - / A nil \\u é`.split(' '), ' ');
    const property = fc.property(fc.string({ unit: piece }), (text) => (errorIn(text)?.offset ?? 0) <= text.length);
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('writing STON', () => {
  it('lays values out as Tonel does', () => {
    const name = writeEntry('name', writeSymbol('My_Cart'));
    expect(writeMap([name])).toBe("{ #name : #'My_Cart' }");
    expect(writeMap([name, writeEntry('vars', writeList([writeString('é\u0085')], '\t'))])).toBe(
      "{\n\t#name : #'My_Cart',\n\t#vars : [\n\t\t'é\\u0085'\n\t]\n}",
    );
  });

  it('writes any text so that it reads back', () => {
    const property = fc.property(
      fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' })),
      (text) => {
        expect(parseSton(writeList([writeString(text), writeSymbol(text)]))).toEqual([text, text]);
      },
    );
    fc.assert(property, { seed: 2 });
  });
});
