import { describe, expect, it } from 'vitest';
import { definitionsOf, readTonel } from '../../../src/smalltalk/tonel/reader.ts';
import { asStored } from '../../../src/smalltalk/tonel/stored.ts';
import {
  formatDefinition,
  writeClassFile,
  writeExtensionFile,
  writePackageFile,
} from '../../../src/smalltalk/tonel/writer.ts';
import { aClass, aMethod, CART } from './samples.ts';

const style = (version, lineEnd = '\n') => ({ version, lineEnd });
const headersIn = (text) => text.match(/^\w.* >> .*(?= \[)/gm);

describe('whole files', () => {
  const [cart, ...methods] = definitionsOf(readTonel(CART, 'Shop-Core'));

  it('are written in each version', () => {
    const second = CART.replace(",\n\t#package : 'Shop-Core',\n\t#tag : 'Model'", '');
    const first = second.replace(/(#name|#superclass|#category) : '(\w+)'/g, '$1 : #$2').replace(/ : '/g, " : #'");
    expect(writeClassFile(cart, methods.toReversed(), style(3))).toBe(CART);
    expect(writeClassFile(cart, methods, style(2))).toBe(second);
    expect(writeClassFile(cart, methods, style(1, '\r\n'))).toBe(first.replaceAll('\n', '\r\n'));
    expect(writePackageFile('Shop-Core', style(1))).toBe("Package { #name : #'Shop-Core' }\n");
  });

  const unsorted = [
    aMethod('T', 'atEnd'),
    aMethod('T', 'at:', 'at: i'),
    aMethod('T', 'atEnd', 'atEnd', { side: 'class' }),
    aMethod('T', 'Zip'),
  ];

  it('put the class side first in a trait, and order selectors by code', () => {
    const text = writeClassFile(aClass('T', { isTrait: true }), unsorted, style(3));
    expect(headersIn(text)).toEqual(['T classSide >> atEnd', 'T >> Zip', 'T >> at: i', 'T >> atEnd']);
  });

  it('sort both sides together in an extension', () => {
    const text = writeExtensionFile('T', unsorted, style(3));
    expect(text).toMatch(/^Extension \{ #name : 'T' \}\n\n\{ #category : 'testing' \}\n/);
    expect(headersIn(text)).toEqual(['T >> Zip', 'T >> at: i', 'T class >> atEnd', 'T >> atEnd']);
  });
});

describe('one definition', () => {
  it('has the keys of a trait in their own order', () => {
    const text = formatDefinition(aClass('T', { isTrait: true, traits: 'U', instVars: ['a'] }));
    expect(text.match(/#\w+/g)).toEqual(['#name', '#instVars', '#traits', '#category', '#package']);
  });

  it('marks every variable once there is a slot, and sorts class variables', () => {
    const text = formatDefinition(aClass('A', { instVars: ['b', '#a => WeakSlot'], classVars: ['Z', 'Y'] }));
    expect(text.match(/'#.*'/g)).toEqual(["'#b'", "'#a => WeakSlot'", "'#Y'", "'#Z'"]);
  });

  it.each([
    ['size', 'size', 'size [', 'size'],
    ['size', 'size^3 + 4', 'size^3 [ + 4', 'size^3 + 4'],
    ['size', ' "why"\n size\r\n\t^ 3  ', 'size [\n\t^ 3  ', 'size\n\t^ 3  '],
    ['at:put:', 'at:i put:v. ^ v', 'at:i put:v [. ^ v', 'at:i put:v. ^ v'],
    ['+', '+\n\tother ^ 1', '+\n\tother [ ^ 1', '+\n\tother ^ 1'],
    // Pharo's own writer would spoil the file with these.
    ['size', 'size[ 3 ] value', 'size [[ 3 ] value', 'size[ 3 ] value'],
    ['size', 'size"two words" ^ 3', 'size ["two words" ^ 3', 'size"two words" ^ 3'],
    ['size', '"a ""b"" c" size ^ 3', 'size [ ^ 3', 'size ^ 3'],
  ])('splits the source of %s, %j', (selector, source, written, stored) => {
    const method = aMethod('A', selector, source);
    const text = formatDefinition(method);
    expect(text).toBe(`{ #category : 'testing' }\nA >> ${written}\n]`);
    expect(asStored(method).source).toBe(stored);
    expect(definitionsOf(readTonel(`Extension { #name : 'A' }\n${text}`, 'Shop-Core'))).toEqual([asStored(method)]);
  });

  it('shows a method that does not parse', () => {
    expect(formatDefinition(aMethod('A', 'size', 'size\n\t^ ]'))).toContain('A >> size [\n\t^ ]\n]');
  });
});
