import { describe, expect, it } from 'vitest';
import { lookUp, traitNamesOf, understoodSelectors, variablesOf } from '../../src/checks/lookup.ts';
import { methodName } from '../../src/code/definition.ts';
import { aClass, aMethod, aTrait, viewOf } from './views.ts';

const TRAITS = [
  aTrait('TA', { instVars: ['a'], classInstVars: ['cache'] }),
  aTrait('TB', { instVars: ['#b => WeakSlot'] }),
  aTrait('TBoth', { traits: 'TA' }),
  ...['x', 'need self explicitRequirement'].map((source) => aMethod('TA', source)),
  ...['x', 'need'].map((source) => aMethod('TB', source)),
  aMethod('TA class', 'make'),
];

function answer(view, owner, selector) {
  const result = lookUp(view, { ...aMethod(owner, 'm'), selector });
  return result?.found ? `${methodName(result.found)} ${result.via}` : result && `beyond ${result.unknownBeyond}`;
}

describe('trait names', () => {
  it.each(
    [
      ['', []],
      ['{} + TA', ['TA']],
      ['TA + (TB - {#x. #y:}) @ {#a->#b}', ['TA', 'TB']],
      ['(TA @@ {#a -> #b}) + (TB -- #c) withPrecedenceOf: TB -- #c', ['TA', 'TB']],
      ['TA classTrait + (TA classTrait - #(x))', ['TA']],
      ['TA +', []],
      [`TA${' + TA'.repeat(50_000)}`, []],
    ].map(([composition, names], index) => ({ composition, names, index })),
  )('reads composition $index', ({ composition, names }) => {
    expect(traitNamesOf(composition)).toEqual(names);
  });
});

describe('method lookup', () => {
  it.each([
    ['TA', 'Cart', 'x', 'TA>>x trait'],
    ['TBoth', 'Cart', 'x', 'TA>>x trait'],
    ['TA', 'Gift', 'x', 'TA>>x superclass'],
    ['TA', 'Cart', 'own', 'Cart>>own own'],
    ['TA', 'Gift', 'own', 'Cart>>own superclass'],
    ['TA', 'Cart', 'asPrice', 'Object>>asPrice superclass'],
    ['TA', 'Cart class', 'make', 'TA class>>make trait'],
    ['TA', 'Cart', 'make', 'beyond Object'],
    ['TA + TMissing', 'Cart', 'asPrice', 'beyond TMissing'],
    ['(TA - {#x}) + TB', 'Cart', 'x', 'TB>>x trait'],
    ['TA + TB - {#x}', 'Cart', 'x', 'beyond Object'],
    ['TA @ {#y -> #x}', 'Cart', 'y', 'TA>>x trait'],
    ['TA + TB', 'Cart', 'need', 'TB>>need trait'],
    ['TA + TB withPrecedenceOf: TB', 'Cart', 'x', 'TB>>x trait'],
    ['TA + TB withPrecedenceOf: TA', 'Cart', 'need', 'TB>>need trait'],
    ['TA', 'TBoth', 'other', undefined],
    ['TA', 'Missing', 'x', 'beyond Missing'],
  ])('with %s, %s answers %s', (traits, owner, selector, expected) => {
    const classes = [aClass('Cart', { traits }), aClass('Gift', { superclass: 'Cart' })];
    const view = viewOf(...TRAITS, ...classes, aMethod('Cart', 'own'), aMethod('Object', 'asPrice'));
    expect(answer(view, owner, selector)).toBe(expected);
  });

  it('follows classTraits where there are any', () => {
    const view = viewOf(...TRAITS, aClass('Cart', { traits: 'TA', classTraits: 'TA classTrait - {#make}' }));
    expect(answer(view, 'Cart class', 'make')).toBe('beyond Object');
  });

  it("goes on from a root's class side into Class", () => {
    const view = viewOf(aClass('Root', { superclass: 'nil' }));
    expect([answer(view, 'Root', 'x'), answer(view, 'Root class', 'x')]).toEqual([undefined, 'beyond Class']);
  });

  it('ends in cycles', () => {
    const classes = [aClass('A', { superclass: 'B', traits: 'T' }), aClass('B', { superclass: 'A' })];
    expect(answer(viewOf(...classes, aTrait('T', { traits: 'T' })), 'A', 'x')).toBeUndefined();
  });

  it('gives up on traits nested thousands deep', () => {
    const traits = Array.from({ length: 20_000 }, (_, n) => aTrait(`T${n}`, { traits: `T${n + 1}` }));
    expect(answer(viewOf(...traits), 'T0', 'x')).toBe('beyond traits nested more than 1,000 deep');
  });

  it('lists the selectors that a class understands', () => {
    const classes = [aClass('Cart', { traits: 'TA @ {#y -> #x} - {#x}' }), aClass('Gift', { superclass: 'Cart' })];
    const view = viewOf(...TRAITS, ...classes, aMethod('Gift', 'wrap'));
    expect([...understoodSelectors(view, 'Gift', 'instance')].sort()).toEqual(['need', 'wrap', 'y']);
  });
});

describe('variables', () => {
  const variables = (fields, side = 'instance') => {
    const base = aClass('Base', { instVars: ['id'], classVars: ['#Count'], classInstVars: ['default'] });
    const pool = aClass('Rates', { superclass: 'SharedPool', classVars: ['vat'] });
    return variablesOf(viewOf(...TRAITS, base, pool, aClass('Cart', { superclass: 'Base', ...fields })), 'Cart', side);
  };

  it('come from the class, its traits, its superclasses and its pools', () => {
    const { names, complete } = variables({ instVars: ['items'], traits: 'TBoth + TB', pools: ['Rates'] });
    expect([names.sort(), complete]).toEqual([['Count', 'a', 'b', 'id', 'items', 'vat'], true]);
  });

  it('are renamed and dropped by a composition', () => {
    expect(variables({ traits: '(TA @@ {#a -> #z}) + (TB -- #b)' }).names.sort()).toEqual(['Count', 'id', 'z']);
  });

  it("include Class's own on the class side", () => {
    const { names } = variables({ traits: 'TA' }, 'class');
    expect(names).toEqual(expect.arrayContaining(['cache', 'default', 'Count', 'name', 'superclass']));
    expect(names).not.toContain('id');
  });

  it.each([
    { superclass: 'TestCase' },
    { traits: 'TMissing' },
    { traits: 'TA +' },
    { pools: ['Missing'] },
    { superclass: 'Cart' },
  ])('are incomplete with %j', (fields) => expect(variables(fields).complete).toBe(false));
});
