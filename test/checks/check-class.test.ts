import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkClass } from '../../src/checks/check-class.ts';
import { checkMethod } from '../../src/checks/check-method.ts';
import { aClass, aMethod, aTrait, plain, viewOf } from './views.ts';

const DEFINITIONS = [
  aClass('Base', { instVars: ['id'], classVars: ['Count'] }),
  aClass('Gift', { superclass: 'Cart' }),
  aTrait('TA'),
  aTrait('TB'),
  aTrait('TNeeds'),
  aTrait('TViaA', { traits: 'TA' }),
  aTrait('TOne', { instVars: ['slot'] }),
  aTrait('TTwo', { instVars: ['slot'] }),
  aTrait('TViaOne', { traits: 'TOne' }),
  aMethod('TA', 'x ^ 1'),
  aMethod('TB', 'x "not an explicitRequirement" ^ 2'),
  aMethod('TNeeds', 'x ^ self explicitRequirement'),
  aMethod('TOne class', 'make'),
  aMethod('TNeeds class', 'make'),
];
const view = viewOf(...DEFINITIONS);

function findings(definition, inView = view) {
  return checkClass(inView, definition).map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);
}

describe('a class', () => {
  it.each([
    [{ name: 'cart' }, 'error invalid-name: "cart" cannot be the name of a class.'],
    [{ name: 'My Cart' }, 'error invalid-name'],
    [{ name: 'NameOfSubclass' }, 'error invalid-name: Pharo reserves'],
    [{ superclass: '' }, 'error invalid-name: "" cannot be the superclass'],
    [{ instVars: ['2nd'] }, 'error invalid-name: "2nd" cannot be the name of a variable.'],
    [{ classVars: ['A B'] }, 'warning invalid-name'],
    [{ instVars: ['self'] }, 'warning invalid-name: self is a reserved word'],
    [{ instVars: ['#a => (Slot'] }, 'error syntax: The definition of the variable a does not parse.'],
    [{ instVars: ['#a', '#a => WeakSlot'] }, 'error duplicate-variable: Cart declares a twice.'],
    [
      { superclass: 'Base', instVars: ['id'] },
      'error duplicate-variable: Cart declares id, which it already inherits from Base.',
    ],
    [{ superclass: 'Base', instVars: ['id'], traits: 'TA' }, 'warning duplicate-variable'],
    [{ superclass: 'Base', classVars: ['Count'] }, 'warning duplicate-variable'],
    [
      { classInstVars: ['name'] },
      'error duplicate-variable: Cart class declares name, which it already inherits from Class.',
    ],
    [{ superclass: 'Gift' }, 'error inheritance-cycle: Cart inherits from itself: Cart < Gift < Cart.'],
    [{ superclass: 'Cart' }, 'error inheritance-cycle'],
    [{ superclass: 'TA' }, 'warning trait-as-superclass'],
    [{ traits: 'Base' }, 'error class-as-trait: Cart uses Base as a trait, but Base is a class.'],
    [{ traits: 'TA +' }, 'error trait-composition: The trait composition is wrong at its end. Expected an expression'],
    [{ traits: 'TA, TB' }, 'is wrong at ", TB". Expected +, -, @'],
    [{ traits: 'TA - {x}' }, 'Expected a symbol'],
    [{ traits: 'TA @ {#x}' }, 'Expected a pair of symbols'],
    [{ classTraits: '#TA' }, 'Expected the name of a trait'],
    [{ traits: 'TA + TB withPrecedenceOf: TOne' }, 'Expected one of the added traits'],
    [{ traits: 'TA + TA' }, 'error trait-composition: The trait composition adds TA twice.'],
    [{ traits: 'TA + TNeeds + TB' }, 'warning trait-conflict: TA>>x and TB>>x conflict.'],
    [{ traits: 'TViaA + TB - {#y}' }, 'warning trait-conflict: TA>>x and TB>>x conflict.'],
    [{ traits: 'TA + TB + TNeeds withPrecedenceOf: TNeeds' }, 'warning trait-conflict'],
    [{ traits: 'TOne + TNeeds' }, 'TOne class>>make and TNeeds class>>make conflict. Define it in Cart class'],
    [{ traits: 'TViaOne + TTwo' }, 'error trait-conflict: TOne and TTwo both declare the variable slot.'],
  ])('with %j has a fault', (fields, expected) => {
    expect(findings(aClass('Cart', fields))).toEqual([expect.stringContaining(expected)]);
  });

  it.each([
    { name: 'Été_2', superclass: 'nil', instVars: ['name', '#lines => LinkSlot to: #Line'] },
    { superclass: 'Base', classInstVars: ['id'] },
    { superclass: 'Unknown', traits: 'TUnknown + TA' },
    { traits: 'TA + (TB - {#x})' },
    { traits: 'TA + TB - #x' },
    { traits: 'TA + (TB @ {#y -> #x} - {#x})' },
    { traits: 'TA + TB withPrecedenceOf: TB' },
    { traits: 'TNeeds + TA' },
    { traits: 'TA + TViaA' },
    { traits: 'TOne + TViaOne', instVars: ['slot'] },
    { traits: 'TOne + (TTwo @@ {#slot -> #other})' },
    { traits: 'TOne + (TTwo -- #slot)' },
  ])('with %j has none', (fields) => {
    expect(findings(aClass('Cart', fields))).toEqual([]);
  });

  it('settles a conflict with a method of its own', () => {
    expect(findings(aClass('Cart', { traits: 'TA + TB' }), viewOf(...DEFINITIONS, aMethod('Cart', 'x')))).toEqual([]);
  });

  it('has no provable conflict in a view without sources', () => {
    expect(findings(aClass('Cart', { traits: 'TA + TNeeds' }), plain(view))).toEqual([]);
  });

  it('is not blamed for a cycle or a conflict further up', () => {
    const above = viewOf(
      ...DEFINITIONS,
      aClass('Loop', { superclass: 'Loop' }),
      aTrait('TBad', { traits: 'TA + TB + TBad' }),
    );
    expect(findings(aClass('Cart', { superclass: 'Loop', traits: 'TBad' }), above)).toEqual([]);
  });
});

it('a trait may not use itself', () => {
  expect(findings(aTrait('TA', { traits: 'TB + TViaA' }))).toEqual([
    'error inheritance-cycle: TA uses itself: TA uses TViaA uses TA.',
  ]);
});

it('any tangle of classes and traits is checked, and a cycle is reported exactly where there is one', () => {
  const name = fc.constantFrom('A', 'B', 'C', 'D', 'Object', 'nil');
  const traits = fc.array(fc.oneof(name, fc.constantFrom('+', '+', '- {#x}', '@ {#y->#x}', '(', ')', 'classTrait')), {
    maxLength: 5,
  });
  const fields = fc.record({ superclass: name, isTrait: fc.boolean(), traits: traits.map((words) => words.join(' ')) });
  const property = fc.property(fc.tuple(fields, fields, fields, fields), (all) => {
    const classes = all.map((each, index) => aClass('ABCD'[index], each));
    const methods = classes.map((each) => aMethod(each.name, 'x ^ self y + super z + v'));
    const tangle = viewOf(...classes, ...methods);
    for (const method of methods) checkMethod(tangle, method);
    for (const definition of classes) {
      let ancestor = definition;
      const loops = classes.some(() => {
        ancestor = ancestor?.isTrait ? undefined : tangle.classNamed(ancestor?.superclass);
        return ancestor === definition;
      });
      expect(findings(definition, tangle).some((text) => text.includes('inherits from itself'))).toBe(loops);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
