import type { Frame, MethodSummary } from '../bridge/operations.ts';
import type { Checkout } from '../checkout/checkout.ts';
import { type CodeView, cachedView, type Owner } from '../checks/code-view.ts';
import { lookUp, understoodSelectors } from '../checks/lookup.ts';
import {
  type ClassDefinition,
  type Definition,
  type MethodDefinition,
  type MethodReference,
  methodName,
} from '../code/definition.ts';
import type { Place } from '../code/problem.ts';
import { type Reference, referenceKey, referenceTo } from '../code/target.ts';
import type { Image } from './image.ts';

export interface Live {
  image: Image;
  /** The checkout's packages that the image follows. */
  linked: ReadonlySet<string>;
  capabilities: string[];
}

export type Lookup =
  { method: MethodDefinition; via: 'own' | 'trait' | 'superclass' } | { unknownBeyond: string } | undefined;

const NOTHING: CodeView = { classNamed: () => undefined, selectorsOf: () => [] };

/** The checkout and an image as one body of code. What the checkout has comes from there, and the rest from the image. */
export class CodeBase {
  /** Undefined for an image that stands alone. */
  readonly checkout: Checkout | undefined;
  /** Undefined where no image runs. */
  readonly live: Live | undefined;
  #view: CodeView | undefined;

  constructor(checkout: Checkout | undefined, live: Live | undefined) {
    this.checkout = checkout;
    this.live = live;
  }

  /** The checkout, as the checks that need no VM see it. It remembers, so a change calls for a new CodeBase. */
  get view(): CodeView {
    this.#view ??= cachedView(this.checkout ?? NOTHING);
    return this.#view;
  }

  get projectPackages(): string[] {
    return this.checkout?.packageNames() ?? [];
  }

  /** The package that advice names as the place for an extension. */
  get mainPackage(): string {
    return this.projectPackages.find((name) => !/^BaselineOf|Tests?\b/.test(name)) ?? 'Your-Package';
  }

  async definitions(references: Reference[]): Promise<(Definition | null)[]> {
    const found = references.map((reference) => this.checkout?.definition(referenceKey(reference)) ?? null);
    const missing = references.filter((_, index) => !found[index]).map(referenceTo);
    if (!this.live || missing.length === 0) return found;
    const fromImage = (await this.live.image.ask('definitions', { references: missing })).values();
    return found.map((definition) => definition ?? fromImage.next().value ?? null);
  }

  async definition<R extends Reference>(reference: R): Promise<Extract<Definition, { kind: R['kind'] }> | null> {
    return (await this.definitions([reference]))[0] as Extract<Definition, { kind: R['kind'] }> | null;
  }

  async contentsOf(name: string): Promise<{ classes: ClassDefinition[]; extensions: MethodSummary[] }> {
    const { checkout, live } = this;
    if (checkout?.packageNames().includes(name))
      return { classes: checkout.classesIn(name), extensions: checkout.extensionsIn(name) };
    return (await live?.image.ask('outlinePackage', { name })) ?? { classes: [], extensions: [] };
  }

  /** The methods that a class defines itself, on both sides, extensions included. */
  async methodsOf(className: string, withSource: true): Promise<MethodDefinition[]>;
  async methodsOf(className: string, withSource: boolean): Promise<(MethodSummary & { source?: string })[]>;
  async methodsOf(className: string, withSource: boolean): Promise<(MethodSummary & { source?: string })[]> {
    const own = (this.checkout?.methodsOf(className) ?? []).map(({ file: _, line: __, ...summary }) =>
      withSource ? (this.checkout?.definition(methodName(summary)) as MethodDefinition) : summary,
    );
    const known = new Set(own.map(methodName));
    const fromImage = (await this.live?.image.ask('methods', { className, withSource })) ?? [];
    return [...own, ...fromImage.filter((method) => !known.has(methodName(method)))];
  }

  /** The method that a class runs for a selector. */
  async lookUp(reference: MethodReference): Promise<Lookup> {
    const result = lookUp(this.view, reference);
    if (result && 'found' in result) {
      return { method: this.checkout?.definition(methodName(result.found)) as MethodDefinition, via: result.via };
    }
    const { className, side, selector } = reference;
    if (!this.live) return result;
    const found = await this.live.image.ask('lookUp', { className, side, selector });
    if (!found) return undefined;
    const isOwn = found.method.className === className && found.method.side === side;
    return { method: found.method, via: isOwn ? 'own' : found.isFromTrait ? 'trait' : 'superclass' };
  }

  async understoodBy({ className, side }: Owner): Promise<string[]> {
    const fromImage = await this.live?.image.ask('names', { kind: 'understood', className, side });
    return fromImage?.length ? fromImage : [...understoodSelectors(this.view, className, side)];
  }

  projectNames(kind: 'package' | 'class' | 'selector'): string[] {
    if (kind === 'package') return this.projectPackages;
    return [...((kind === 'class' ? this.checkout?.classNames() : this.checkout?.selectors()) ?? [])];
  }

  /** The project's come first. */
  async names(kind: 'package' | 'class' | 'selector'): Promise<string[]> {
    return [...new Set(this.projectNames(kind).concat((await this.live?.image.ask('names', { kind })) ?? []))];
  }

  placeOf(reference: Reference): Place | undefined {
    return this.checkout?.placeOf(referenceKey(reference));
  }

  placeOfFrame(frame: Frame): Place | undefined {
    const place = frame.line === undefined ? undefined : this.checkout?.placeOf(methodName(frame));
    return place && { file: place.file, line: place.line + (frame.line as number) - 1 };
  }
}
