import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { methodName } from '../../../src/code/definition.ts';
import { definitionsOf, readTonel } from '../../../src/smalltalk/tonel/reader.ts';
import { spliceTonel } from '../../../src/smalltalk/tonel/splicer.ts';
import { asStored } from '../../../src/smalltalk/tonel/stored.ts';
import { classFileOrder, writeClassFile } from '../../../src/smalltalk/tonel/writer.ts';
import { aMethod, anyClass, anyMethod, CART, VARIANTS } from './samples.ts';

const read = (text) => readTonel(text, 'Shop-Core');
const byName = (methods) => new Map(methods.map((method) => [methodName(method), method]));
const put = (text, ...methods) => spliceTonel(read(text), { methods: byName(methods) });
const redefine = (text, fields) => spliceTonel(read(text), { definition: { ...read(text).definition, ...fields } });

const HAND_WRITTEN = `Class { #category : #'Shop-Core', #name : #Cart, #vaVisibility : 'private',#superclass:#Object }
{ #vaCategories : [ 'x' ], #category : #b }
Cart>>b [ ^ 2 ]  
Cart>>a [ ^ 1 ]`;

describe('text that Pharo did not write', () => {
  it('does not change when everything is written back', () => {
    const [definition, ...methods] = definitionsOf(read(HAND_WRITTEN));
    expect(spliceTonel(read(HAND_WRITTEN), { definition, methods: byName(methods) })).toBe(HAND_WRITTEN);
  });

  it('keeps unknown keys and the body when a protocol changes', () => {
    const spliced = put(HAND_WRITTEN, aMethod('Cart', 'b', 'b ^ 2'), aMethod('Cart', 'a', 'a ^ 1'));
    expect(spliced).toBe(
      HAND_WRITTEN.replace('#b }', '#testing }').replace('Cart>>a', '{ #category : #testing }\nCart>>a'),
    );
  });

  it('has only the differing class keys rewritten', () => {
    expect(redefine(HAND_WRITTEN, { superclass: 'Bag', type: 'weak', tag: 'Model' })).toBe(
      HAND_WRITTEN.replace('#Object', '#Bag, #type : #weak').replace('Shop-Core', 'Shop-Core-Model'),
    );
  });

  it('keeps the order of class variables and the spacing of a composition that mean the same', () => {
    const text = CART.replace("'Object',", "'Object',\n\t#traits : 'A+B',\n\t#classVars : [ 'Z', 'A' ],");
    expect(redefine(text, { traits: 'A + B', classVars: ['A', 'Z'], comment: '' })).toBe(
      text.slice(text.indexOf('Class')),
    );
  });

  it('gains no #category where the file has none', () => {
    const text = CART.replace("\t#category : 'Shop-Core-Model',\n", '');
    expect(redefine(text, { tag: 'View' })).toBe(text.replace('Model', 'View'));
  });

  it('follows an extension that says classSide', () => {
    const text = "Extension { #name : 'T' }\n\nT classSide >> a [\n]\n";
    expect(put(text, aMethod('T', 'b', 'b', { side: 'class' }))).toBe(
      `${text}\n{ #category : 'testing' }\nT classSide >> b [\n]\n`,
    );
  });
});

describe('any change to a file that Pharo wrote', () => {
  const anyState = fc.tuple(
    anyClass('Cart'),
    fc.uniqueArray(anyMethod('Cart'), { selector: methodName, maxLength: 8 }),
  );
  const anyForm = fc.tuple(fc.constantFrom(1, 2, 3), fc.constantFrom(...Object.values(VARIANTS)));

  it('gives the bytes that Pharo would write, and reads back as the model', () => {
    const property = fc.property(anyState, anyState, anyForm, ([was, had], [definition, methods], [version, save]) => {
      const style = { version, lineEnd: '\n' };
      const changes = new Map([...had.map((method) => [methodName(method), null]), ...byName(methods)]);
      const spliced = spliceTonel(read(save(writeClassFile(was, had, style))), { definition, methods: changes });
      expect(spliced).toBe(save(writeClassFile(definition, methods, style)));
      expect(read(spliced).problems).toEqual([]);
      expect(definitionsOf(read(spliced))).toEqual([definition, ...methods.toSorted(classFileOrder)].map(asStored));
    });
    fc.assert(property, { seed: 4, numRuns: 600 });
  });
});
