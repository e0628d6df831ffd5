import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { suggestSelectors } from '../../src/checks/selector-suggestions.ts';

const REAL =
  `+ , = ~= add: addAll: asString asUppercase at: at:put: collect: contains: copyFrom:to: detect: detect:ifNone:
  do: includes: isEmpty isNil name name: printOn: printString reject: select: size sum sum: sumNumbers: summary
  totalSize`.split(/\s+/);

describe('suggestions', () => {
  it.each([
    ['forEach:', 'do:'],
    ['map:', 'collect:'],
    ['filter:', 'select:'],
    ['length', 'size'],
    ['isBlank', 'isEmpty'],
    ['to_string', 'asString'],
    ['find:ifNone:', 'detect:ifNone:'],
    ['detect:ifAbsent:', 'detect:ifNone:'],
    ['find:orElse:', 'detect:ifNone:'],
    ['findOne:', 'detect:'],
    ['!=', '~='],
    ['colect:', 'collect:'],
    ['pritnOn:', 'printOn:'],
    ['szie', 'size'],
    ['asUpperCase', 'asUppercase'],
    ['size:', 'size'],
    ['copyFrom:', 'copyFrom:to:'],
    ['getName', 'name'],
    ['setName:', 'name:'],
    ['addItem:', 'add:'],
  ])('for %s start with %s', (invented, meant) => {
    expect(suggestSelectors(invented, REAL)[0]).toBe(meant);
  });

  it('name a test only for a test', () => {
    expect(suggestSelectors('angleTo:', ['testAngleTo'])).toEqual([]);
    expect(suggestSelectors('testAngelTo', ['testAngleTo'])).toEqual(['testAngleTo']);
  });

  it('share words with the invented selector', () => {
    expect(suggestSelectors('sumOf:', REAL)).toEqual(['sum:', 'sum', 'sumNumbers:']);
    expect(suggestSelectors('contains:ifNone:', REAL)).toEqual(['includes:', 'detect:ifNone:', 'contains:']);
  });

  it.each(['xyzzy', 'totalPrice', 'isFragile', 'frobnicate:with:', 'ad', '**', ''])('for %j are none', (invented) => {
    expect(suggestSelectors(invented, REAL)).toEqual([]);
  });

  it('are real, distinct, within the limit, and never the selector itself', () => {
    const invented = fc.oneof(fc.constantFrom(...REAL), fc.string(), fc.string({ unit: 'binary' }));
    const property = fc.property(invented, (selector) => {
      const near = suggestSelectors(selector, [...REAL, ...REAL].values(), 2);
      expect(near).toEqual([...new Set(near)].filter((each) => REAL.includes(each) && each !== selector).slice(0, 2));
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
  });
});
