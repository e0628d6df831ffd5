import { groupBy } from '../support/text.ts';
import type { Change } from './change.ts';
import { type ClassDefinition, type Definition, type MethodDefinition, variableName } from './definition.ts';

export type Step = { install: Definition; remove?: undefined } | { remove: Definition; install?: undefined };

const VARIABLE_LISTS = ['instVars', 'classVars', 'classInstVars'] as const;

/** The steps that apply a change set to an image, in an order that works. */
export function stepsFor(changes: readonly Change[]): Step[] {
  const installed = changes.flatMap(({ after }) => after ?? []);
  const removed = changes.flatMap(({ before, after }) => (after ? [] : (before ?? [])));
  const removedClasses = inDependencyOrder(ofKind(removed, 'class')).reverse();
  return [
    ...[...ofKind(installed, 'package'), ...releasingMovedVariables(changes), ...classesThenMethods(installed)].map(
      (install) => ({ install }),
    ),
    ...[...ofKind(removed, 'method'), ...removedClasses, ...ofKind(removed, 'package')].map((remove) => ({ remove })),
  ];
}

/** The classes to send `initialize` to, as Pharo's loader does where that method is new or its source changed. */
export function classesToInitialize(changes: readonly Change[]): string[] {
  const names = changes.flatMap(({ before, after }) => {
    if (after?.kind !== 'method' || after.side !== 'class' || after.selector !== 'initialize') return [];
    return (before as MethodDefinition | null)?.source === after.source ? [] : after.className;
  });
  const installed = changes.flatMap(({ after }) => after ?? []);
  const order = inDependencyOrder(ofKind(installed, 'class')).map(({ name }) => name);
  const rank = new Map(order.map((name, index) => [name, index]));
  return names.sort((a, b) => (rank.get(a) ?? -1) - (rank.get(b) ?? -1));
}

function ofKind<K extends Definition['kind']>(definitions: Definition[], kind: K): Extract<Definition, { kind: K }>[] {
  return definitions.filter((each): each is Extract<Definition, { kind: K }> => each.kind === kind);
}

/** A slot's class is run while its users are built, so it comes early, with its methods. */
function classesThenMethods(installed: Definition[]): Definition[] {
  const classes = inDependencyOrder(ofKind(installed, 'class'));
  const methods = groupBy(ofKind(installed, 'method'), (method) => method.className);
  const early = new Set(classes.flatMap(slotClassesOf));
  for (const definition of classes.toReversed()) {
    if (early.has(definition.name)) for (const name of dependenciesOf(definition)) early.add(name);
  }
  const ordered = classes.flatMap((definition): Definition[] => {
    if (!early.has(definition.name)) return [definition];
    const own = methods.get(definition.name) ?? [];
    methods.delete(definition.name);
    return [definition, ...own];
  });
  return ordered.concat([...methods.values()].flat());
}

/** Pharo refuses a variable that a relative still has, so a class that hands one over first lets go of it. */
function releasingMovedVariables(changes: readonly Change[]): ClassDefinition[] {
  const classes = changes.filter((change) => (change.after ?? change.before)?.kind === 'class') as {
    before: ClassDefinition | null;
    after: ClassDefinition | null;
  }[];
  const gained = new Set(classes.flatMap(({ before, after }) => variablesOnlyIn(after, before)));
  return classes.flatMap(({ before, after }) => {
    const moved = new Set(variablesOnlyIn(before, after).filter((name) => gained.has(name)));
    if (!before || !after || moved.size === 0) return [];
    const reduced = { ...before };
    for (const list of VARIABLE_LISTS) reduced[list] = before[list].filter((each) => !moved.has(variableName(each)));
    return reduced;
  });
}

/** The names of the variables that `a` declares and `b` does not. */
export function variablesOnlyIn(a: ClassDefinition | null, b: ClassDefinition | null): string[] {
  const names = (definition: ClassDefinition | null): string[] =>
    VARIABLE_LISTS.flatMap((list) => definition?.[list] ?? []).map(variableName);
  const others = new Set(names(b));
  return names(a).filter((name) => !others.has(name));
}

function inDependencyOrder(classes: ClassDefinition[]): ClassDefinition[] {
  const waiting = new Map(classes.map((definition) => [definition.name, definition]));
  const ordered: ClassDefinition[] = [];
  const visit = (name: string): void => {
    const definition = waiting.get(name);
    if (!definition) return;
    waiting.delete(name);
    dependenciesOf(definition).forEach(visit);
    ordered.push(definition);
  };
  for (const { name } of classes) visit(name);
  return ordered;
}

function dependenciesOf(definition: ClassDefinition): string[] {
  const { superclass, traits, classTraits, pools } = definition;
  return [superclass, ...globalsIn(`${traits} ${classTraits}`), ...pools, ...slotClassesOf(definition)];
}

function slotClassesOf(definition: ClassDefinition): string[] {
  return VARIABLE_LISTS.flatMap((list) => definition[list]).flatMap((each) => globalsIn(each.split('=>')[1] ?? ''));
}

function globalsIn(expression: string): string[] {
  return expression.match(/(?<![#\p{L}\d_])\p{Lu}[\p{L}\d_]*/gu) ?? [];
}
