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
import { Layers } from './layers.ts';
import type { Library } from './libraries.ts';

export interface Live {
  image: Image;
  /** The checkout's packages that the image follows. */
  linked: ReadonlySet<string>;
  capabilities: string[];
}

export type Lookup =
  { method: MethodDefinition; via: 'own' | 'trait' | 'superclass' } | { unknownBeyond: string } | undefined;

/** The checkout and an image as one body of code. What the checkout has comes from there, and the rest from the image. */
export class CodeBase {
  /** Undefined for an image that stands alone. */
  readonly checkout: Checkout | undefined;
  /** Undefined where no image runs. */
  readonly live: Live | undefined;
  /** Empty unless `Call.withLibraries` made this one, so an edit never takes their code for the project's. */
  readonly libraries: Library[];
  /** The checkout over the libraries. */
  readonly files: Layers;
  #view: CodeView | undefined;

  constructor(checkout: Checkout | undefined, live: Live | undefined, libraries: Library[] = []) {
    this.checkout = checkout;
    this.live = live;
    this.libraries = libraries;
    this.files = new Layers([...(checkout ? [{ checkout, prefix: '' }] : []), ...libraries]);
  }

  /** Where an answer's facts came from. */
  get source(): { isLive: boolean; libraries: string[] } {
    return { isLive: this.live !== undefined, libraries: this.libraries.map(({ prefix }) => prefix) };
  }

  /** Whether a name that cannot be found is known not to exist. */
  get isWhole(): boolean {
    return this.live !== undefined || this.libraries.some(({ isWhole }) => isWhole);
  }

  /** The files, as the checks that need no VM see it. It remembers, so a change calls for a new CodeBase. */
  get view(): CodeView {
    // A library may hold Object without all that other packages add to it, so it cannot show a send to be wrong.
    const isPartial = this.libraries.length > 0 && !this.isWhole;
    this.#view ??= { ...cachedView(this.files), ...(isPartial && { implementorsOf: undefined }) };
    return this.#view;
  }

  get projectPackages(): string[] {
    return this.checkout?.packageNames() ?? [];
  }

  get projectClasses(): ClassDefinition[] {
    return this.projectPackages.flatMap((name) => this.checkout?.classesIn(name) ?? []);
  }

  /** The package that advice names as the place for an extension. */
  get mainPackage(): string {
    return this.projectPackages.find((name) => !/^BaselineOf|Tests?\b/.test(name)) ?? 'Your-Package';
  }

  async definitions(references: Reference[]): Promise<(Definition | null)[]> {
    const found = references.map((reference) => this.files.definition(referenceKey(reference)) ?? null);
    const missing = references.filter((_, index) => !found[index]).map(referenceTo);
    if (!this.live || missing.length === 0) return found;
    const fromImage = (await this.live.image.ask('definitions', { references: missing })).values();
    return found.map((definition) => definition ?? fromImage.next().value ?? null);
  }

  async definition<R extends Reference>(reference: R): Promise<Extract<Definition, { kind: R['kind'] }> | null> {
    return (await this.definitions([reference]))[0] as Extract<Definition, { kind: R['kind'] }> | null;
  }

  async contentsOf(name: string): Promise<{ classes: ClassDefinition[]; extensions: MethodSummary[] }> {
    const checkout = this.files.homeOf(name)?.checkout;
    if (checkout) return { classes: checkout.classesIn(name), extensions: checkout.extensionsIn(name) };
    return (await this.live?.image.ask('outlinePackage', { name })) ?? { classes: [], extensions: [] };
  }

  /** The methods that a class defines itself, on both sides, extensions included. */
  async methodsOf(className: string, withSource: true): Promise<MethodDefinition[]>;
  async methodsOf(className: string, withSource: boolean): Promise<(MethodSummary & { source?: string })[]>;
  async methodsOf(className: string, withSource: boolean): Promise<(MethodSummary & { source?: string })[]> {
    const own = this.files
      .methodsOf(className)
      .map(({ file: _, line: __, ...summary }) => (withSource ? this.files.listedMethod(summary) : summary));
    const known = new Set(own.map(methodName));
    const fromImage = (await this.live?.image.ask('methods', { className, withSource })) ?? [];
    return [...own, ...fromImage.filter((method) => !known.has(methodName(method)))];
  }

  /** The method that a class runs for a selector. */
  async lookUp(reference: MethodReference): Promise<Lookup> {
    const result = lookUp(this.view, reference);
    if (result && 'found' in result) {
      return { method: this.files.listedMethod(result.found), via: result.via };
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
    return this.checkout ? namesIn(this.checkout, kind) : [];
  }

  /** The project's come first. */
  async names(kind: 'package' | 'class' | 'selector'): Promise<string[]> {
    const inFiles = this.files.all.flatMap(({ checkout }) => namesIn(checkout, kind));
    return [...new Set(inFiles.concat((await this.live?.image.ask('names', { kind })) ?? []))];
  }

  placeOf(reference: Reference): Place | undefined {
    return this.files.placeOf(referenceKey(reference));
  }

  placeOfFrame(frame: Frame): Place | undefined {
    const place = frame.line === undefined ? undefined : this.checkout?.placeOf(methodName(frame));
    return place && { file: place.file, line: place.line + (frame.line as number) - 1 };
  }
}

function namesIn(checkout: Checkout, kind: 'package' | 'class' | 'selector'): string[] {
  if (kind === 'selector') return [...checkout.selectors()];
  return kind === 'class' ? checkout.classNames() : checkout.packageNames();
}
