import type { Owner } from '../../checks/code-view.ts';
import { Hierarchy } from '../../checks/hierarchy.ts';
import { isTestSelector, type MethodReference, methodName, ownerName } from '../../code/definition.ts';
import { type Reference, referenceKey, referenceTo } from '../../code/target.ts';
import { foundationsOf } from '../../editing/commit.ts';
import { groupBy } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { Family } from '../browse/family.ts';

/**
 * The tests that can reach some of the project's definitions, found by walking the checkout's index backwards.
 * A method is reached from every method that sends its selector or holds it as a symbol. One that Pharo may call,
 * such as `printOn:` or `setUp`, is reached from wherever its class is named, and so is a class's definition.
 * The answer may name what is no test, which a run ignores. `onStep` may throw to end a walk that takes too long.
 */
export async function testsReaching(
  codeBase: CodeBase,
  changed: Reference[],
  onStep?: () => void,
): Promise<Reference[]> {
  const family = Family.inFiles(codeBase);
  const links = codeBase.projectClasses.flatMap((sharer) => foundationsOf(sharer).map((name) => ({ name, sharer })));
  const linksTo = groupBy(links, ({ name }) => name);
  const isCalledByPharo = inheritanceTest(codeBase, family);
  const reached = new Map<string, Reference>();
  const reach = (references: Reference[]): void => {
    for (const each of references)
      if (!reached.has(referenceKey(each))) reached.set(referenceKey(each), referenceTo(each));
  };
  const usersOf = (name: string, ...kinds: ('send' | 'symbol' | 'variable')[]): Reference[] =>
    kinds.flatMap((kind) => codeBase.checkout?.usesOf(name, kind) ?? []);
  const sendersBySelector = new Map<string, Reference[]>();
  const tests: Reference[] = [];
  reach(changed);
  for (const each of reached.values()) {
    onStep?.();
    if (each.kind === 'package') continue;
    if (each.kind === 'class') {
      const sharers = (linksTo.get(each.name) ?? []).map(({ sharer }) => sharer);
      tests.push(each);
      reach([...sharers, ...usersOf(each.name, 'variable', 'symbol')]);
      continue;
    }
    const senders = sendersBySelector.get(each.selector) ?? usersOf(each.selector, 'send', 'symbol');
    if (!sendersBySelector.has(each.selector)) reach(senders);
    sendersBySelector.set(each.selector, senders);
    const isTest = each.side === 'instance' && isTestSelector(each.selector);
    if (isTest) tests.push(...[...family.withAllHeirs(each.className)].map((className) => ({ ...each, className })));
    else if (senders.every((sender) => referenceKey(sender) === methodName(each)) || (await isCalledByPharo(each)))
      reach([{ kind: 'class', name: each.className }]);
  }
  return tests;
}

/** A test for methods that override one from outside the project, in their class or in any that has them. */
function inheritanceTest(codeBase: CodeBase, family: Family): (method: MethodReference) => Promise<boolean> {
  const hierarchy = new Hierarchy(codeBase.view);
  const understood = new Map<string, Set<string>>();
  return async ({ className, side, selector }) => {
    for (const name of family.withAllHeirs(className)) {
      const foreign = hierarchy.chainOf({ className: name, side }).at(-1) as Owner;
      // An extension is not inherited by its own class, and a trait has no superclass.
      if (foreign.className === name) continue;
      if (!understood.has(ownerName(foreign)))
        understood.set(ownerName(foreign), new Set(await codeBase.understoodBy(foreign)));
      if (understood.get(ownerName(foreign))?.has(selector)) return true;
    }
    return false;
  };
}
