import { UseFinder } from '../../checkout/use-finder.ts';
import type { Owner } from '../../checks/code-view.ts';
import { Hierarchy } from '../../checks/hierarchy.ts';
import { isTestSelector, type MethodReference, methodName, ownerName } from '../../code/definition.ts';
import { type Reference, referenceKey, referenceTo } from '../../code/target.ts';
import { foundationsOf } from '../../editing/commit.ts';
import type { Pace } from '../../support/pace.ts';
import { groupBy } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { Family } from '../browse/family.ts';

/**
 * The tests that can reach some of the project's definitions, found by walking the checkout's index backwards.
 * A method is reached from every method that sends its selector or holds it as a symbol. One that Pharo may call,
 * such as `printOn:` or `setUp`, is reached from wherever its class is named, and so is a class's definition.
 * The answer may name what is no test, which a run ignores.
 */
export async function testsReaching(codeBase: CodeBase, changed: Reference[], pace: Pace): Promise<Reference[]> {
  if (!codeBase.checkout) return [];
  const finder = new UseFinder(codeBase.checkout, pace);
  const family = Family.inFiles(codeBase);
  const links = codeBase.projectClasses.flatMap((sharer) => foundationsOf(sharer).map((name) => ({ name, sharer })));
  const linksTo = groupBy(links, ({ name }) => name);
  const isCalledByPharo = inheritanceTest(codeBase, family);
  const reached = new Map<string, Reference>();
  const reach = (references: Reference[]): void => {
    for (const each of references)
      if (!reached.has(referenceKey(each))) reached.set(referenceKey(each), referenceTo(each));
  };
  const sendersBySelector = new Map<string, Reference[]>();
  const tests: Reference[] = [];
  reach(changed);
  for (const each of reached.values()) {
    await pace();
    if (each.kind === 'package') continue;
    if (each.kind === 'class') {
      const sharers = (linksTo.get(each.name) ?? []).map(({ sharer }) => sharer);
      tests.push(each);
      reach([...sharers, ...(await finder.usersOf(each.name, 'variable', 'symbol'))]);
      continue;
    }
    const senders = sendersBySelector.get(each.selector) ?? (await finder.usersOf(each.selector, 'send', 'symbol'));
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
  const foreignRoots = new Map<string, Owner[]>();
  const foreignRootsOf = ({ className, side }: Owner): Owner[] => {
    const roots = [...family.withAllHeirs(className)].flatMap((name) => {
      const root = hierarchy.chainOf({ className: name, side }).at(-1) as Owner;
      // An extension is not inherited by its own class, and a trait has no superclass.
      return root.className === name ? [] : root;
    });
    return [...new Map(roots.map((root) => [ownerName(root), root])).values()];
  };
  return async (method) => {
    const roots = foreignRoots.get(ownerName(method)) ?? foreignRootsOf(method);
    foreignRoots.set(ownerName(method), roots);
    for (const root of roots) {
      const selectors = understood.get(ownerName(root)) ?? new Set(await codeBase.understoodBy(root));
      understood.set(ownerName(root), selectors);
      if (selectors.has(method.selector)) return true;
    }
    return false;
  };
}
