import { type MethodReference, ownerName } from '../code/definition.ts';
import { type CodeView, definesLocally, type Owner } from './code-view.ts';
import { TraitSupplies } from './trait-supply.ts';

/** The method that answers, or the first class or trait that the view lacks, or nothing where it is surely absent. */
export type LookupResult =
  { found: MethodReference; via: 'own' | 'trait' | 'superclass' } | { unknownBeyond: string } | undefined;

/** Inheritance and method lookup in one state of a view. */
export class Hierarchy {
  readonly view: CodeView;
  readonly traits: TraitSupplies;
  private readonly chains = new Map<string, Owner[]>();

  constructor(view: CodeView) {
    this.view = view;
    this.traits = new TraitSupplies(view);
  }

  /**
   * The owner and what it inherits from, nearest first. A class side goes on into `Class`.
   * The list stops after a class that the view lacks, and before a cycle repeats.
   */
  chainOf(owner: Owner): Owner[] {
    const known = this.chains.get(ownerName(owner));
    if (known) return known;
    const links = new Map<string, Owner>();
    let link: Owner | undefined = { className: owner.className, side: owner.side };
    for (; link && !links.has(ownerName(link)); link = this.parentOf(link)) links.set(ownerName(link), link);
    const chain = [...links.values()];
    this.chains.set(ownerName(owner), chain);
    return chain;
  }

  parentOf({ className, side }: Owner): Owner | undefined {
    const definition = this.view.classNamed(className);
    if (!definition || definition.isTrait) return undefined;
    if (definition.superclass !== 'nil') return { className: definition.superclass, side };
    return side === 'class' ? { className: 'Class', side: 'instance' } : undefined;
  }

  /** Whether the chain's last class names a superclass that came before it. */
  hasCycle(chain: readonly Owner[]): boolean {
    return this.parentOf(chain.at(-1) as Owner) !== undefined;
  }

  lookUp({ className, side, selector }: MethodReference): LookupResult {
    for (const [index, link] of this.chainOf({ className, side }).entries()) {
      if (definesLocally(this.view, link, selector)) {
        return { found: { ...link, selector }, via: index === 0 ? 'own' : 'superclass' };
      }
      const { methods, unknown } = this.traits.givenTo(link);
      const supplied = methods.get(selector);
      if (supplied) return { found: supplied.origin, via: index === 0 ? 'trait' : 'superclass' };
      if (unknown !== undefined) return { unknownBeyond: unknown };
    }
    return undefined;
  }

  understoodSelectors(owner: Owner): Set<string> {
    const selectors = new Set<string>();
    for (const link of this.chainOf(owner)) {
      for (const selector of this.view.selectorsOf(link.className, link.side)) selectors.add(selector);
      for (const selector of this.traits.givenTo(link).methods.keys()) selectors.add(selector);
    }
    return selectors;
  }
}
