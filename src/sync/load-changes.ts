import type { Checkout } from '../checkout/checkout.ts';
import { type Change, isEffective } from '../code/change.ts';
import { type Definition, keyOf, packageOf } from '../code/definition.ts';

export interface LinkState {
  base: ReadonlyMap<string, Definition>;
  /** The checkout's packages that are not linked. */
  unlinked: string[];
}

/**
 * What the files changed between the two sides of a baseline's load. A package that was linked or unlinked meanwhile
 * has come into view or left it, which is no change: only its files can tell whether a definition has really moved.
 */
export function changesOverLoad(checkout: Checkout, old: LinkState, now: LinkState): Change[] {
  const left = now.unlinked.filter((name) => !old.unlinked.includes(name));
  const filed = new Map<string, Map<string, Definition>>();
  const inFiles = (name: string, key: string): Definition | undefined => {
    if (!filed.has(name)) filed.set(name, definitionsOf(checkout, name));
    return filed.get(name)?.get(key);
  };
  const changeAt = (key: string): Change | [] => {
    const [before, after] = [old.base.get(key), now.base.get(key)];
    const cameIntoView = after !== undefined && old.unlinked.includes(packageOf(after));
    if (!before) return after && !cameIntoView ? { before: null, after } : [];
    const stayed = cameIntoView || left.includes(packageOf(before)) ? inFiles(packageOf(before), key) : undefined;
    return { before, after: stayed ?? after ?? left.map((name) => inFiles(name, key)).find(Boolean) ?? null };
  };
  return [...new Set([...old.base.keys(), ...now.base.keys()])].flatMap(changeAt).filter(isEffective);
}

function definitionsOf(checkout: Checkout, packageName: string): Map<string, Definition> {
  const files = checkout.files().filter((file) => file.package === packageName);
  return new Map(files.flatMap(({ path }) => checkout.definitionsIn(path)).map((each) => [keyOf(each), each]));
}
