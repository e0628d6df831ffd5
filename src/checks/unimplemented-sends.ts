import { type MethodDefinition, ownerName } from '../code/definition.ts';
import type { SendUse } from '../smalltalk/syntax/facts.ts';
import { definesLocally, type Owner } from './code-view.ts';
import { type Finding, warning } from './finding.ts';
import type { Hierarchy } from './hierarchy.ts';
import { suggestSelectors } from './selector-suggestions.ts';

const DOES_NOT_UNDERSTAND = 'doesNotUnderstand:';

/** Pharo gives these methods to the class side of every class that uses a trait. */
const TRAITED_CLASS: Owner = { className: 'TraitedClass', side: 'instance' };

/** Sends to `self` and `super` that nothing can answer. That takes every superclass and trait to be in the view. */
export function checkSends(hierarchy: Hierarchy, method: MethodDefinition, sends: readonly SendUse[]): Finding[] {
  const { view } = hierarchy;
  const chain = hierarchy.chainOf(method);
  // In a trait, self is an instance of any class that uses it.
  if (view.classNamed(method.className)?.isTrait || sameOwner(method, TRAITED_CLASS)) return [];
  if (hierarchy.hasCycle(chain) || !view.classNamed((chain.at(-1) as Owner).className)) return [];
  const findings: Finding[] = [];
  const reported = new Set<string>();
  for (const { name: selector, offset, receiver } of sends) {
    const first = receiver === 'super' ? chain[1] : chain[0];
    if (receiver === 'other' || !first || reported.has(`${receiver} ${selector}`)) continue;
    if (hierarchy.lookUp({ ...first, selector }) || mayBeAnswered(hierarchy, method, selector, receiver)) continue;
    reported.add(`${receiver} ${selector}`);
    const near = suggestSelectors(selector, hierarchy.understoodSelectors(first));
    const advice = near.length > 0 ? ` Did you mean ${near.join(', ')}?` : '';
    findings.push(
      warning('unimplemented-send', `${ownerName(first)} does not understand ${selector}.${advice}`, offset),
    );
  }
  return findings;
}

function mayBeAnswered(
  hierarchy: Hierarchy,
  method: MethodDefinition,
  selector: string,
  receiver: SendUse['receiver'],
): boolean {
  if (method.side === 'class' && definesLocally(hierarchy.view, TRAITED_CLASS, selector)) return true;
  const handler = hierarchy.lookUp({ ...method, selector: DOES_NOT_UNDERSTAND });
  if (handler && !('found' in handler && isRoot(handler.found))) return true;
  if (receiver === 'super') return false;
  if (!hierarchy.view.implementorsOf) return true;
  const isBelow = (other: Owner): boolean => hierarchy.chainOf(other).some((link) => sameOwner(link, method));
  // The view cannot list a trait's users, so any trait may be in a subclass.
  const isTrait = (other: Owner): boolean => hierarchy.view.classNamed(other.className)?.isTrait !== false;
  return (
    [...hierarchy.view.implementorsOf(selector)].some((other) => isTrait(other) || isBelow(other)) ||
    [...hierarchy.view.implementorsOf(DOES_NOT_UNDERSTAND)].some((other) => !isRoot(other) && isBelow(other))
  );
}

/** The `doesNotUnderstand:` of these only reports the fault. */
function isRoot({ className }: Owner): boolean {
  return className === 'Object' || className === 'ProtoObject';
}

function sameOwner(a: Owner, b: Owner): boolean {
  return a.className === b.className && a.side === b.side;
}
