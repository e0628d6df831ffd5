import { type ClassDefinition, variableName } from '../code/definition.ts';
import type { Owner } from './code-view.ts';
import type { Hierarchy } from './hierarchy.ts';
import { slotsDeclaredBy } from './trait-supply.ts';

export interface Variables {
  /** Slots, class variables and pool variables, inherited ones included. */
  names: string[];
  /** False where a superclass, a trait or a pool that the view lacks may declare more. */
  complete: boolean;
}

/** Pharo's classes that declare no variables of their own, so that a chain which ends in one is fully known. */
const STATELESS_ROOTS = new Set(['Object', 'ProtoObject', 'SharedPool']);

/** What every class holds as an instance of `Class`, in Pharo 12 and 13. */
const SLOTS_OF_CLASS = [
  'superclass',
  'methodDict',
  'format',
  'layout',
  'protocols',
  'subclasses',
  'name',
  'classPool',
  'sharedPools',
  'environment',
  'commentSourcePointer',
  'packageTag',
];

/** A class that overrides one of these can give a meaning to any name in its methods. */
const COMPILER_HOOKS = ['bindingOf:', 'compiler', 'compilerClass', 'classSideCompiler'];

/** Each slot that the owner inherits, with the class that it inherits it from. */
export function inheritedSlots(hierarchy: Hierarchy, owner: Owner): Map<string, string> {
  const slots = new Map<string, string>();
  const ancestors = hierarchy.chainOf(owner).slice(1);
  for (const link of ancestors) for (const slot of slotsOn(hierarchy, link)) slots.set(slot, link.className);
  // A view that holds Pharo's kernel knows better than the list.
  if (owner.side === 'class' && !ancestors.some((link) => link.className === 'Behavior' && link.side === 'instance')) {
    for (const slot of SLOTS_OF_CLASS) slots.set(slot, 'Class');
    if (hierarchy.view.classNamed(owner.className)?.isTrait) slots.set('users', 'Trait');
  }
  return slots;
}

function slotsOn(hierarchy: Hierarchy, owner: Owner): string[] {
  const definition = hierarchy.view.classNamed(owner.className);
  if (!definition) return [];
  return [...slotsDeclaredBy(definition, owner.side), ...hierarchy.traits.givenTo(owner).slots.keys()];
}

export function variablesIn(hierarchy: Hierarchy, owner: Owner): Variables {
  const classes = classesFrom(hierarchy, owner.className);
  const pools = classes.flatMap((each) => each.pools.map(variableName));
  const sharing = [...classes, ...pools.flatMap((pool) => classesFrom(hierarchy, pool))];
  const names = new Set([
    ...slotsOn(hierarchy, owner),
    ...inheritedSlots(hierarchy, owner).keys(),
    ...sharing.flatMap((each) => each.classVars.map(variableName)),
  ]);
  const owners = [owner, ...pools.map((className): Owner => ({ className, side: 'instance' }))];
  return { names: [...names], complete: owners.every((each) => isFullyKnown(hierarchy, each)) };
}

/** The class and those of its superclasses that the view holds. */
export function classesFrom(hierarchy: Hierarchy, className: string): ClassDefinition[] {
  const chain = hierarchy.chainOf({ className, side: 'instance' });
  return chain.flatMap((link) => hierarchy.view.classNamed(link.className) ?? []);
}

function isFullyKnown(hierarchy: Hierarchy, owner: Owner): boolean {
  const chain = hierarchy.chainOf(owner).filter((link) => link.side === owner.side);
  if (hierarchy.hasCycle(hierarchy.chainOf(owner))) return false;
  return chain.every((link) => {
    if (STATELESS_ROOTS.has(link.className)) return true;
    const classSide = [...hierarchy.view.selectorsOf(link.className, 'class')];
    if (COMPILER_HOOKS.some((hook) => classSide.includes(hook))) return false;
    return hierarchy.traits.givenTo(link).unknown === undefined;
  });
}
