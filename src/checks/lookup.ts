import type { MethodReference, Side } from '../code/definition.ts';
import type { CodeView } from './code-view.ts';
import { Hierarchy, type LookupResult } from './hierarchy.ts';
import { type Variables, variablesIn } from './variables.ts';

export { traitNamesOf } from './composition.ts';
export type { LookupResult, Variables };

/** The method that a class runs for a selector. One that a superclass has from a trait comes `via` the superclass. */
export function lookUp(view: CodeView, reference: MethodReference): LookupResult {
  return new Hierarchy(view).lookUp(reference);
}

/** The selectors that the view shows a class to understand: its own, its traits' and the inherited ones. */
export function understoodSelectors(view: CodeView, className: string, side: Side): Set<string> {
  return new Hierarchy(view).understoodSelectors({ className, side });
}

/** The variables that a method on that side can use, globals apart. */
export function variablesOf(view: CodeView, className: string, side: Side): Variables {
  return variablesIn(new Hierarchy(view), { className, side });
}
