import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/smalltalk/syntax/facts.ts';
import { parseMethod } from '../../../src/smalltalk/syntax/parser.ts';

const facts = (source) => factsOf(parseMethod(source));
const names = (uses) => uses.map(({ name }) => name);

describe('facts', () => {
  it('lists real sends in source order, with their receivers', () => {
    const source = `m "self no" super one; two: 'a no' , #no. (self three detect: [ 1 ] ifNone: [ self four ])`;
    expect(facts(source).sends).toEqual([
      { name: 'one', offset: source.indexOf('one'), receiver: 'super' },
      { name: 'two:', offset: source.indexOf('two'), receiver: 'super' },
      { name: ',', offset: source.indexOf(','), receiver: 'other' },
      { name: 'three', offset: source.indexOf('three'), receiver: 'self' },
      { name: 'detect:ifNone:', offset: source.indexOf('detect'), receiver: 'other' },
      { name: 'four', offset: source.indexOf('four'), receiver: 'self' },
    ]);
  });

  it("counts a cascade's receiver once", () => {
    const { sends, variables } = facts('m Cart new a; b');
    expect([names(sends), names(variables)]).toEqual([['new', 'a', 'b'], ['Cart']]);
  });

  it('lists symbols in literals, arrays and pragmas', () => {
    const { symbols } = facts("m <menu: #open> self perform: #save. #(at:put: (deep) nil 'text')");
    expect(names(symbols)).toEqual(['menu:', 'open', 'save', 'at:put:', 'deep']);
    expect(symbols[0].offset).toBe(3);
  });

  it('lists the variables that the method does not declare', () => {
    const source =
      'm: a <primitive: 1 error: code> | t | sum := a + t + code + Rate. [:e | | u | e + u ]. e. thisContext';
    expect(facts(source).variables).toEqual([
      { name: 'sum', offset: source.indexOf('sum'), assigned: true },
      { name: 'Rate', offset: source.indexOf('Rate'), assigned: false },
      { name: 'e', offset: source.indexOf('e. this'), assigned: false },
    ]);
  });

  it('keeps a name bound after a block that hid it, and frees one that a block declared twice', () => {
    expect(names(facts('m: a [:a :b :b | a ]. a. b').variables)).toEqual(['b']);
  });
});
