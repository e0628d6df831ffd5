import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { positionAt } from '../../../src/smalltalk/syntax/position.ts';
import { definitionsOf, readTonel } from '../../../src/smalltalk/tonel/reader.ts';
import { aClass, aMethod, CART, VARIANTS } from './samples.ts';

const read = (text) => readTonel(text, 'Shop-Core');
const EXTENSION = "Extension { #name : 'Cart' }\n\n";
const selectorsIn = (text) => read(text).methods.map(({ definition }) => definition.selector);
const faultsIn = (text) => read(text).problems.map(({ offset, rule }) => `${positionAt(text, offset).line} ${rule}`);

describe('a sound file', () => {
  it('gives its class and methods', () => {
    const [cart, first] = definitionsOf(read(CART));
    expect(cart).toEqual(aClass('Cart', { tag: 'Model', instVars: ['items'], comment: 'A "quoted" café 🛒.' }));
    const source = 'with: anItem\n\t^ self new add: anItem';
    expect(first).toEqual(aMethod('Cart', 'with:', source, { side: 'class', protocol: 'instance creation' }));
  });

  it.each(Object.keys(VARIANTS))('reads the same when saved with %s', (variant) => {
    const file = read(VARIANTS[variant](CART));
    expect(file.problems).toEqual([]);
    expect(definitionsOf(file)).toEqual(definitionsOf(read(CART)));
  });

  it.each([
    ['Cart >> total [ ^ 1 ]', 'total', 'total ^ 1'],
    ['Cart>>total[\n]', 'total', 'total'],
    ['Cart >> total  [  \n\t^ 1  \n\n  ]', 'total', 'total   \n\t^ 1  \n'],
    ['Cart >> >> n [\n\t^ $]\n]', '>>', '>> n\n\t^ $]'],
    ['Cart >> at: i "why"\n\tput: v [\n]', 'at:put:', 'at: i "why"\n\tput: v'],
    ['Cart >> size^3 [ + 4\n]', 'size', 'size^3 + 4'],
    ['Cart >> pair{1 [. 2}\n]', 'pair', 'pair{1. 2}'],
    ["Cart >> a [\n\t^ '\n]\n\nCart >> b [\n'\n]", 'a', "a\n\t^ '\n]\n\nCart >> b [\n'"],
  ])('gives the source that Pharo would for %j', (text, selector, source) => {
    const file = read(EXTENSION + text);
    expect(file.problems).toEqual([]);
    expect(definitionsOf(file)).toEqual([aMethod('Cart', selector, source, { protocol: 'as yet unclassified' })]);
  });

  it.each([
    ["#category : #'Shop-Core'", ''],
    ["#category : 'shop-core-Two-Parts'", 'Two-Parts'],
    ["#package : 'Shop-Core', #tag : 'Uncategorized'", ''],
    ["#category : 'Stale', #package : 'Shop-Core', #tag : 'Model'", 'Model'],
  ])('finds the tag in %s', (keys, tag) => {
    const file = read(`Class { #name : #Cart, #superclass : #Object, ${keys}, #vaVisibility : 'private' }`);
    expect(file).toMatchObject({ definition: aClass('Cart', { tag }), problems: [] });
  });

  it('reads a trait with a slot and a class side', () => {
    const text =
      "Trait { #name : 'T', #instVars : [ '#a => WeakSlot' ], #package : 'Shop-Core' }\nT classSide >> b [ ]";
    expect(definitionsOf(read(text))).toMatchObject([
      { isTrait: true, superclass: '', instVars: ['#a => WeakSlot'] },
      { className: 'T', side: 'class' },
    ]);
  });
});

describe('a broken file', () => {
  it('reports every bad method, and keeps the rest', () => {
    const text = CART.replace('new add: anItem', 'new add: ').replace('Price zero', 'Price + ');
    expect(faultsIn(text)).toEqual(['18 syntax', '31 syntax']);
    expect(selectorsIn(text)).toEqual(['add:']);
  });

  it.each([
    ['a spare bracket', 'add: anItem\n]', 'add: anItem ]\n]', '18 tonel', 'spare ] may have ended Cart class>>with:'],
    ['a missing bracket', 'add: anItem\n]', 'add: anItem', '16 syntax', 'never closed'],
    ['an open string', '^ self new', "^ 'self new", '17 syntax', 'never closed'],
    ['bad metadata', "'instance creation' }", "'instance creation' ", '16 tonel', 'Expected'],
    ['a bad header', "'Object',", "'Object'", '7 tonel', 'Expected "," or "}"'],
    ['a lone quote in the comment', '""quoted""', '"quoted"', '2 tonel', 'doubled'],
    ['a comment between methods', "{ #category : 'adding' }", '"note"', '20 tonel', 'no comment between'],
    ['a no-break space', 'Cart class >>', 'Cart class\u00A0>>', '16 tonel', 'U+00A0'],
    ['a second class', "{ #category : 'adding' }", "Class { #name : 'B' }", '20 tonel', 'only one class'],
    ['no superclass', "\t#superclass : 'Object',\n", '', '4 tonel', '#superclass'],
    ['variables in one string', "[\n\t\t'items'\n\t]", "'items'", '7 tonel', 'must be a list'],
    ['another package', "#package : 'Shop-Core'", "#package : 'Shop'", '11 category', 'its folder is Shop-Core'],
    ['a duplicate', 'Cart class >> with:', 'Cart >> add:', '21 duplicate-method', 'Cart>>add: is defined twice'],
    ['a word against the bracket', 'with: anItem [\n\t^ ', 'with: anItem [', '16 tonel', 'Put a space'],
    ['a bracket in the pattern', 'with: anItem [', 'with: "[" anItem [', '16 tonel', 'Move the comment'],
    ['a lone brace in a protocol', "'adding'", "'adding }'", '20 tonel', 'unmatched brace'],
  ])('points at %s and takes no later method as deleted', (_name, from, to, fault, message) => {
    const text = CART.replace(from, to);
    expect(faultsIn(text)).toEqual([fault]);
    expect(read(text).problems[0].message).toContain(message);
    expect(selectorsIn(text).slice(-2)).toEqual(['add:', 'total']);
  });

  it.each(['', ' \r\n', '\uFEFF'])('is empty when it holds %j', (text) => {
    expect(faultsIn(text)).toEqual(['1 empty-file']);
  });

  it.each([
    ['\t^ self new add: anItem', 17, 'error'],
    ['A ""quoted"" café 🛒.', 2, 'error'],
    ['Not detect:ifNone: at all', 23, 'warning'],
  ])('names conflict markers around %j', (line, at, severity) => {
    const lead = severity === 'warning' ? '\n' : '';
    const text = CART.replace(line, `${lead}<<<<<<< HEAD\n${line}\n=======\nother\n>>>>>>> topic${lead}`);
    expect(faultsIn(text)).toEqual([`${at} conflict-marker`]);
    expect(read(text).problems[0].severity).toBe(severity);
  });

  it('refuses deep nesting, and stops after a hundred faults', () => {
    expect(read(`${EXTENSION}Cart >> a [ ${'('.repeat(50_000)} ]`).problems[0].message).toContain('1,000');
    expect(read(EXTENSION + 'Cart >> a [ ( ]\n'.repeat(5000)).problems).toHaveLength(100);
  });

  it('gives positions for any damage, and never throws', () => {
    const junk = fc.string({ unit: fc.constantFrom(...'[]{}()\'"#$>|:.\\ \n\ra1\uD83D'.split('')), maxLength: 6 });
    const damage = fc.tuple(fc.nat(CART.length), fc.nat(30), junk);
    const property = fc.property(fc.array(damage, { minLength: 1, maxLength: 4 }), (damages) => {
      const text = damages.reduce((t, [at, cut, put]) => t.slice(0, at) + put + t.slice(at + cut), CART);
      const { problems, definition, header } = read(text);
      expect(problems.length > 0 || definition !== undefined || header.keyword === 'Extension').toBe(true);
      expect(problems.filter(({ offset }) => !(offset >= 0 && offset <= text.length))).toEqual([]);
    });
    fc.assert(property, { seed: 3, numRuns: 2000 });
  });
});
