import { expect, test } from 'vitest';
import { keyOf } from '../../src/code/definition.ts';
import { classesToInitialize, stepsFor } from '../../src/code/load-order.ts';

const LISTS = { instVars: [], classVars: [], pools: [], classInstVars: [] };
const classNamed = (name, fields = {}) => ({
  kind: 'class',
  name,
  superclass: 'Object',
  traits: '',
  classTraits: '',
  ...LISTS,
  ...fields,
});
const methodOf = (className, selector, fields = {}) => ({
  kind: 'method',
  className,
  side: 'instance',
  selector,
  source: selector,
  ...fields,
});
const added = (...definitions) => definitions.map((after) => ({ before: null, after }));
const order = (changes) =>
  stepsFor(changes).map(({ install, remove }) => (install ? keyOf(install) : `-${keyOf(remove)}`));

test('a class comes after its package, superclass, traits and pools, and before any method', () => {
  const user = classNamed('User', { superclass: 'Base', traits: 'TOne + (TTwo - {#Other})', pools: ['Pool'] });
  const others = ['Other', 'Pool', 'TTwo', 'TOne', 'Base'].map((name) => classNamed(name));

  const keys = order(added(methodOf('Base', 'a'), user, ...others, { kind: 'package', name: 'P' }));

  expect(keys).toEqual(['package P', 'Base', 'TOne', 'TTwo', 'Pool', 'User', 'Other', 'Base>>a']);
});

test("a slot's class and its superclass have their methods before the slot is used", () => {
  const classes = [
    classNamed('User', { instVars: ['#a => Lazy'] }),
    classNamed('Lazy', { superclass: 'Base' }),
    classNamed('Base'),
  ];

  const keys = order(added(...classes, methodOf('User', 'a'), methodOf('Lazy', 'b'), methodOf('Base', 'c')));

  expect(keys).toEqual(['Base', 'Base>>c', 'Lazy', 'Lazy>>b', 'User', 'User>>a']);
});

test('removals come last: methods, subclasses, superclasses, packages', () => {
  const gone = [
    { kind: 'package', name: 'P' },
    classNamed('Base'),
    classNamed('Sub', { superclass: 'Base' }),
    methodOf('Sub', 'a'),
  ];

  const keys = order([...gone.map((before) => ({ before, after: null })), ...added(classNamed('New'))]);

  expect(keys).toEqual(['New', '-Sub>>a', '-Sub', '-Base', '-package P']);
});

test('a subclass lets go of a variable before its superclass takes it', () => {
  const sub = (instVars) => classNamed('Sub', { superclass: 'Base', instVars });

  const steps = stepsFor([
    { before: classNamed('Base'), after: classNamed('Base', { instVars: ['moved'] }) },
    { before: sub(['moved', 'kept']), after: sub(['kept']) },
  ]);

  expect(steps.map(({ install }) => `${install.name} ${install.instVars}`)).toEqual([
    'Sub kept',
    'Base moved',
    'Sub kept',
  ]);
});

test('a cycle of superclasses is left for Pharo to refuse', () => {
  expect(order(added(classNamed('A', { superclass: 'B' }), classNamed('B', { superclass: 'A' })))).toEqual(['B', 'A']);
});

test('initialize runs where its source is new or changed, superclasses first', () => {
  const initialize = (name, fields = {}) => methodOf(name, 'initialize', { side: 'class', ...fields });
  const changes = [
    ...added(initialize('Sub'), initialize('Base'), classNamed('Sub', { superclass: 'Base' }), classNamed('Base')),
    ...added(methodOf('InstanceSide', 'initialize')),
    { before: initialize('Moved'), after: initialize('Moved', { protocol: 'other' }) },
    { before: initialize('Removed'), after: null },
  ];

  expect(classesToInitialize(changes)).toEqual(['Base', 'Sub']);
});
