import { type ClassDefinition, type MethodReference, methodName, ownerName, variableName } from '../code/definition.ts';
import { factsOf } from '../smalltalk/syntax/facts.ts';
import { parseMethod, tryParse } from '../smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import { MAXIMUM_NESTING } from '../smalltalk/syntax/token-parser.ts';
import type { CodeView, Owner } from './code-view.ts';
import { type Composition, compositionOn, type Sum } from './composition.ts';

export interface SuppliedMethod {
  /** Where it is written. Under an alias, this has the original selector. */
  origin: MethodReference;
  /** Other traits' methods for the same selector, which nothing has ruled out. */
  rivals: MethodReference[];
}

/** What a trait composition gives to its user. */
export interface Supply {
  methods: Map<string, SuppliedMethod>;
  /** Each slot's name, with the trait that declares it. */
  slots: Map<string, string>;
  /** The first trait that the view lacks, and that may give more. */
  unknown: string | undefined;
}

export function slotsDeclaredBy(definition: ClassDefinition, side: Owner['side']): string[] {
  return (side === 'class' ? definition.classInstVars : definition.instVars).map(variableName);
}

/** Flattens compositions as Pharo does. It remembers its answers, so one serves a single state of a view. */
export class TraitSupplies {
  private readonly view: CodeView;
  private readonly given = new Map<string, Supply>();
  private depth = 0;

  constructor(view: CodeView) {
    this.view = view;
  }

  /** What the owner gets from its traits, before its own methods and slots override any of it. */
  givenTo(owner: Owner): Supply {
    const definition = this.view.classNamed(owner.className);
    if (!definition) return emptySupply(owner.className);
    if (!definition.traits && !definition.classTraits) return emptySupply();
    const key = ownerName(owner);
    const known = this.given.get(key);
    if (known) return known;
    // A trait that uses itself meets this entry, which ends the recursion.
    this.given.set(key, emptySupply());
    const composition = compositionOn(definition, owner.side);
    const supply = composition instanceof SmalltalkSyntaxError ? emptySupply(owner.className) : this.of(composition);
    this.given.set(key, supply);
    return supply;
  }

  of(composition: Composition): Supply {
    if (this.depth > MAXIMUM_NESTING) return emptySupply('traits nested more than 1,000 deep');
    this.depth++;
    let supply: Supply;
    if (composition.kind === 'trait') supply = this.ofTrait(composition);
    else if (composition.kind === 'sum') supply = this.ofSum(composition);
    else supply = adjusted(this.of(composition.inner), composition);
    this.depth--;
    return supply;
  }

  private ofTrait({ className, side }: Owner): Supply {
    const given = this.givenTo({ className, side });
    const supply = { ...emptySupply(given.unknown), slots: new Map(given.slots) };
    // A conflict inside this trait is the trait's own fault, and is not passed on to its users.
    for (const [selector, { origin }] of given.methods) supply.methods.set(selector, { origin, rivals: [] });
    for (const selector of this.view.selectorsOf(className, side)) {
      supply.methods.set(selector, { origin: { className, side, selector }, rivals: [] });
    }
    const definition = this.view.classNamed(className);
    for (const slot of definition ? slotsDeclaredBy(definition, side) : []) supply.slots.set(slot, className);
    return supply;
  }

  private ofSum({ members, preferred }: Sum): Supply {
    const sum = emptySupply();
    let preferredMethods: Supply['methods'] | undefined;
    for (const member of members) {
      const { methods, slots, unknown } = this.of(member);
      if (member === preferred) preferredMethods = methods;
      sum.unknown ??= unknown;
      for (const [slot, trait] of slots) sum.slots.set(slot, trait);
      for (const [selector, method] of methods) {
        const earlier = sum.methods.get(selector);
        sum.methods.set(selector, earlier ? this.merged(selector, earlier, method) : method);
      }
    }
    for (const [selector, method] of preferredMethods ?? []) {
      if (sum.methods.get(selector) !== method && !this.isRequirement(method.origin)) sum.methods.set(selector, method);
    }
    return sum;
  }

  /** A requirement gives way to a real method. Otherwise the first wins, and Pharo sees no conflict with an alias. */
  private merged(selector: string, first: SuppliedMethod, second: SuppliedMethod): SuppliedMethod {
    const candidates = [first.origin, ...first.rivals].map(methodName);
    if (candidates.includes(methodName(second.origin)) || this.isRequirement(second.origin)) return first;
    if (this.isRequirement(first.origin)) return second;
    if (first.origin.selector !== selector || second.origin.selector !== selector) return first;
    return { origin: first.origin, rivals: [...first.rivals, second.origin, ...second.rivals] };
  }

  private isRequirement(reference: MethodReference): boolean {
    const definition = this.view.definition?.(methodName(reference));
    const source = definition?.kind === 'method' ? definition.source : '';
    if (!REQUIREMENT_MARKERS.some((marker) => source.includes(marker))) return false;
    const method = tryParse(() => parseMethod(source));
    if (method instanceof SmalltalkSyntaxError) return true;
    return factsOf(method).sends.some(({ name }) => REQUIREMENT_MARKERS.includes(name));
  }
}

const REQUIREMENT_MARKERS = ['explicitRequirement', 'subclassResponsibility'];

function emptySupply(unknown?: string): Supply {
  return { methods: new Map(), slots: new Map(), unknown };
}

function adjusted(inner: Supply, operation: Extract<Composition, { inner: Composition }>): Supply {
  const methods = new Map(inner.methods);
  const slots = new Map(inner.slots);
  switch (operation.kind) {
    case 'exclude':
      for (const selector of operation.names) methods.delete(selector);
      break;
    case 'dropSlots':
      for (const slot of operation.names) slots.delete(slot);
      break;
    case 'alias':
      for (const [alias, original] of operation.pairs) {
        const method = inner.methods.get(original);
        if (method) methods.set(alias, { origin: method.origin, rivals: [] });
      }
      break;
    case 'renameSlots': {
      const newNames = new Map(operation.pairs);
      slots.clear();
      for (const [slot, trait] of inner.slots) slots.set(newNames.get(slot) ?? slot, trait);
    }
  }
  return { methods, slots, unknown: inner.unknown };
}
