import { describe, expect, it } from 'vitest';
import { checkMethod, uncheckedNames } from '../../src/checks/check-method.ts';
import { aClass, aMethod, aTrait, plain, viewOf } from './views.ts';

const shop = viewOf(
  aClass('Cart', { instVars: ['subtotal'], classInstVars: ['default'], traits: 'TPriced' }),
  aClass('CartTest', { superclass: 'TestCase' }),
  aTrait('TPriced', { instVars: ['price'] }),
  aClass('Template'),
  aMethod('Template class', 'bindingOf: aName'),
);

/** The arrow marks the place of the one finding expected. */
function expectFinding(view, owner, marked, expected) {
  const findings = checkMethod(view, aMethod(owner, marked.replace('→', '')));
  expect(findings.map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`)).toEqual([
    expect.stringContaining(expected),
  ]);
  expect(findings[0].offset).toBe(marked.indexOf('→'));
}

describe('a method', () => {
  const fifteen = Array.from({ length: 15 }, (_, n) => `:a${n}`).join(' ');

  it.each([
    ['Cart', 'm ^ →(1', 'error syntax: The ( opened here is never closed'],
    [
      'Cart',
      'total ^ →subtotl + subtotl',
      'error undeclared-variable: Undeclared variable subtotl. Did you mean subtotal?',
    ],
    ['Cart', 'm: amount ^ →amont', 'Did you mean amount?'],
    ['Cart', 'm →x := 1', 'Declare it as a temporary, or as an instance variable of Cart.'],
    ['Cart', 'm [:each | each ]. ^ →each', 'Undeclared variable each.'],
    ['Cart', 'm ^ →default', 'error undeclared-variable'],
    ['Cart class', 'm ^ →subtotal', 'error undeclared-variable'],
    ['TPriced', 'm ^ price + →subtotal', 'error undeclared-variable'],
    ['Object', 'm ^ →missing', 'error undeclared-variable'],
    ['Cart', 'm: a →a := 1', 'error read-only-assignment: a is an argument'],
    ['CartTest', 'm [:a | [ →a := 1 ] ]', 'error read-only-assignment: a is an argument'],
    ['Cart', 'm →self := 1', 'error read-only-assignment: self cannot be assigned.'],
    ['Cart', 'm →CartTest := 1', 'error read-only-assignment: CartTest is a class'],
    ['Cart', `m [${fifteen} :→last | ]`, 'error too-many-arguments: A block takes at most 15'],
    ['Cart', 'm | →t | [ ]', 'warning unused-temporary: The temporary t is never used.'],
    ['Cart', 'm [ | →t | t := 1 ]', 'warning unused-temporary: The temporary t is assigned but never read.'],
    ['Cart', 'at: a put: →a', 'warning duplicate-name: a is already the name of an argument.'],
    ['Cart', 'm | t →t | ^ t', 'warning duplicate-name: t is already the name of a temporary.'],
    ['Cart', 'm: a [:→a | a ]', 'warning duplicate-name'],
    ['Cart', 'm: →price', "warning shadowed-variable: The argument price hides the class's variable"],
    ['Cart', 'm ^ 1. →2. 3', 'warning unreachable-code'],
    ['Cart', 'm [ true ifTrue: [ ^ 1 ] ifFalse: [ ^ 2 ]. →3 ]', 'warning unreachable-code'],
  ])('of %s has a fault: %s', (owner, marked, expected) => expectFinding(shop, owner, marked, expected));

  it.each([
    ['Cart', 'm: a | t | t := a. subtotal := price + t. ^ Unknown new: thisContext'],
    ['Cart', 'm [:e | e ]. [:e | e ]. true ifTrue: [ ^ 1 ] ifFalse: [ 2 ]. ^ 3'],
    ['Cart', 'm <primitive: 1 error: code> code := 1. ^ code'],
    ['Cart', 'm | size | size := 1. ^ self ffiCall: #(void f(int size))'],
    ['Cart', 'm self objectMayHaveThis. super andThis'],
    ['Cart class', 'm ^ default , name'],
    ['CartTest', 'm ^ testSelector'],
    ['String', 'm ^ unknown'],
    ['Template', 'm ^ anything'],
  ])('of %s has no provable fault: %s', (owner, source) => {
    expect(checkMethod(shop, aMethod(owner, source))).toEqual([]);
  });

  it('has its findings in source order', () => {
    const findings = checkMethod(shop, aMethod('Cart', 'm: a | t | ^ x. a := 1'));
    expect(findings.map(({ rule }) => rule)).toEqual([
      'unused-temporary',
      'undeclared-variable',
      'read-only-assignment',
      'unreachable-code',
    ]);
  });

  it('names what could not be checked', () => {
    const source = 'm ^ Cart new , Array , Array , subtotal , other';
    expect(uncheckedNames(shop, aMethod('CartTest', source))).toEqual({
      globals: ['Array'],
      variables: ['subtotal', 'other'],
    });
    expect(uncheckedNames(shop, aMethod('Cart', source))).toEqual({ globals: ['Array'], variables: [] });
    expect(uncheckedNames(shop, aMethod('Cart', 'm ('))).toEqual({ globals: [], variables: [] });
  });
});

describe('sends where the whole chain is known', () => {
  const kernel = [
    aClass('Object', { superclass: 'nil' }),
    aMethod('Object', 'doesNotUnderstand: aMessage'),
    aClass('Cart'),
    aMethod('Cart', 'total'),
    aClass('Gift', { superclass: 'Cart' }),
    aClass('Order'),
    aMethod('Order', 'ship'),
    aTrait('TShipped'),
  ];

  it.each([
    ['m self total; →totl; totl', 'warning unimplemented-send: Cart does not understand totl. Did you mean total?'],
    ['m self →ship', 'Cart does not understand ship.'],
    ['total super →total', 'Object does not understand total.'],
  ])('reports %s', (marked, expected) => expectFinding(viewOf(...kernel), 'Cart', marked, expected));

  it.each([
    ['a subclass', aMethod('Gift', 'ship')],
    ['a trait', aMethod('TShipped', 'ship')],
    ['an extension of a superclass', aMethod('Object', 'ship')],
    ['its own doesNotUnderstand:', aMethod('Cart', 'doesNotUnderstand: aMessage')],
    ["a subclass's doesNotUnderstand:", aMethod('Gift', 'doesNotUnderstand: aMessage')],
    ['a trait that is not in the view', aClass('Cart', { traits: 'TMissing' })],
  ])('is silent where %s may answer', (_what, definition) => {
    expect(checkMethod(viewOf(...kernel, definition), aMethod('Cart', 'm self ship'))).toEqual([]);
  });

  it('is silent in a trait, and in a view that cannot list implementors', () => {
    expect(checkMethod(viewOf(...kernel), aMethod('TShipped', 'm self ship'))).toEqual([]);
    expect(checkMethod(plain(viewOf(...kernel)), aMethod('Cart', 'm self ship'))).toEqual([]);
  });
});
