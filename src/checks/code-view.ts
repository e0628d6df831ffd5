import { type Change, subjectOf } from '../code/change.ts';
import {
  type ClassDefinition,
  type MethodDefinition,
  type MethodReference,
  methodName,
  type Side,
} from '../code/definition.ts';

/** The code that the checks can see. What it lacks may still be in an image, so absence alone proves nothing. */
export interface CodeView {
  classNamed(name: string): ClassDefinition | undefined;
  /** The selectors defined on that side of the class itself, extensions included. */
  selectorsOf(className: string, side: Side): Iterable<string>;
  /** Without it a trait's requirement looks like any other method, so no trait conflict is reported. */
  methodAt?(reference: MethodReference): MethodDefinition | undefined;
  /** Without it a subclass might supply any selector, so no `self` send is reported. */
  implementorsOf?(selector: string): Iterable<MethodReference>;
}

/** One side of a class or a trait. */
export type Owner = Pick<MethodReference, 'className' | 'side'>;

/** The view as it would be once the changes were made. Neither is modified. */
export function viewAfter(view: CodeView, changes: readonly Change[]): CodeView {
  const classes = new Map<string, ClassDefinition | undefined>();
  const methods = new Map<string, { reference: MethodReference; after: MethodDefinition | undefined }>();
  for (const change of changes) {
    const subject = subjectOf(change);
    if (subject.kind === 'class') classes.set(subject.name, change.after ? subject : undefined);
    if (subject.kind === 'method') {
      methods.set(methodName(subject), { reference: subject, after: change.after ? subject : undefined });
    }
  }
  const changedByClass = new Map<string, MethodReference[]>();
  for (const { reference } of methods.values()) {
    const changed = changedByClass.get(reference.className) ?? [];
    changed.push(reference);
    changedByClass.set(reference.className, changed);
  }
  const methodAt = view.methodAt?.bind(view);
  const implementorsOf = view.implementorsOf?.bind(view);
  return {
    classNamed: (name) => (classes.has(name) ? classes.get(name) : view.classNamed(name)),
    selectorsOf(className, side) {
      const changed = changedByClass.get(className);
      if (!changed) return view.selectorsOf(className, side);
      const selectors = new Set(view.selectorsOf(className, side));
      for (const reference of changed.filter((each) => each.side === side)) {
        if (methods.get(methodName(reference))?.after) selectors.add(reference.selector);
        else selectors.delete(reference.selector);
      }
      return selectors;
    },
    methodAt:
      methodAt &&
      ((reference) => {
        const changed = methods.get(methodName(reference));
        return changed ? changed.after : methodAt(reference);
      }),
    implementorsOf:
      implementorsOf &&
      ((selector) => [
        ...[...implementorsOf(selector)].filter((reference) => !methods.has(methodName(reference))),
        ...[...methods.values()].flatMap(({ after }) => (after?.selector === selector ? [after] : [])),
      ]),
  };
}

export function definesLocally(view: CodeView, { className, side }: Owner, selector: string): boolean {
  const selectors = view.selectorsOf(className, side);
  if (selectors instanceof Set) return selectors.has(selector);
  for (const each of selectors) if (each === selector) return true;
  return false;
}
