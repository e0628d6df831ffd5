import { type Change, keyOfChange, subjectOf } from '../code/change.ts';
import {
  type ClassDefinition,
  type Definition,
  type MethodDefinition,
  type MethodReference,
  methodName,
  ownerName,
  type Side,
} from '../code/definition.ts';

/** The code that the checks can see. What it lacks may still be in an image, so absence alone proves nothing. */
export interface CodeView {
  classNamed(name: string): ClassDefinition | undefined;
  /** The selectors defined on that side of the class itself, extensions included. */
  selectorsOf(className: string, side: Side): Iterable<string>;
  /** By `keyOf`. Without it a trait's requirement looks like any other method, so no trait conflict is reported. */
  definition?(key: string): Definition | undefined;
  /** Without it a subclass might supply any selector, so no `self` send is reported. */
  implementorsOf?(selector: string): Iterable<MethodReference>;
}

/** One side of a class or a trait. */
export type Owner = Pick<MethodReference, 'className' | 'side'>;

/** The view as it would be once the changes were made. Neither is modified. */
export function viewAfter(view: CodeView, changes: readonly Change[]): CodeView {
  const changedByKey = new Map(changes.map((change) => [keyOfChange(change), change.after ?? undefined]));
  const methodsByOwner = new Map<string, MethodDefinition[]>();
  for (const subject of changes.map(subjectOf)) {
    if (subject.kind === 'method') remembered(methodsByOwner, ownerName(subject), () => []).push(subject);
  }
  const definition = view.definition?.bind(view);
  const implementorsOf = view.implementorsOf?.bind(view);
  return {
    classNamed(name) {
      const after = changedByKey.has(name) ? changedByKey.get(name) : view.classNamed(name);
      return after?.kind === 'class' ? after : undefined;
    },
    selectorsOf(className, side) {
      const changed = methodsByOwner.get(ownerName({ className, side }));
      if (!changed) return view.selectorsOf(className, side);
      const selectors = new Set(view.selectorsOf(className, side));
      for (const method of changed) {
        if (changedByKey.get(methodName(method))) selectors.add(method.selector);
        else selectors.delete(method.selector);
      }
      return selectors;
    },
    definition: definition && ((key) => (changedByKey.has(key) ? changedByKey.get(key) : definition(key))),
    implementorsOf:
      implementorsOf &&
      ((selector) => [
        ...[...implementorsOf(selector)].filter((reference) => !changedByKey.has(methodName(reference))),
        ...[...changedByKey.values()].flatMap((after) =>
          after?.kind === 'method' && after.selector === selector ? after : [],
        ),
      ]),
  };
}

/** A view that asks each question once, for checking many definitions while the code stays as it is. */
export function cachedView(view: CodeView): CodeView {
  const classes = new Map<string, ClassDefinition | undefined>();
  const selectors = new Map<string, Set<string>>();
  const definitions = new Map<string, Definition | undefined>();
  const implementors = new Map<string, MethodReference[]>();
  const definition = view.definition?.bind(view);
  const implementorsOf = view.implementorsOf?.bind(view);
  return {
    classNamed: (name) => remembered(classes, name, () => view.classNamed(name)),
    selectorsOf: (className, side) =>
      remembered(selectors, ownerName({ className, side }), () => new Set(view.selectorsOf(className, side))),
    definition: definition && ((key) => remembered(definitions, key, () => definition(key))),
    implementorsOf:
      implementorsOf && ((selector) => remembered(implementors, selector, () => [...implementorsOf(selector)])),
  };
}

function remembered<Value>(known: Map<string, Value>, key: string, compute: () => Value): Value {
  if (!known.has(key)) known.set(key, compute());
  return known.get(key) as Value;
}

export function definesLocally(view: CodeView, { className, side }: Owner, selector: string): boolean {
  const selectors = view.selectorsOf(className, side);
  if (selectors instanceof Set) return selectors.has(selector);
  for (const each of selectors) if (each === selector) return true;
  return false;
}
