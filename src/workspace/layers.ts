import type { MethodEntry } from '../checkout/checkout.ts';
import { FilesMovedOn } from '../checkout/files-moved-on.ts';
import type { CodeView } from '../checks/code-view.ts';
import type { ClassDefinition, Definition, MethodDefinition, MethodReference, Side } from '../code/definition.ts';
import { methodName, packageOf } from '../code/definition.ts';
import type { Place } from '../code/problem.ts';
import type { Library } from './libraries.ts';

export type Layer = Pick<Library, 'checkout' | 'prefix'>;

/** Tonel folders as one body of code. A package or a definition in an earlier one hides its namesake in a later one. */
export class Layers implements CodeView {
  readonly all: Layer[];
  readonly #homes = new Map<string, Layer>();

  constructor(all: Layer[]) {
    this.all = all;
    if (all.length < 2) return;
    for (const layer of all.toReversed())
      for (const name of layer.checkout.packageNames()) this.#homes.set(name, layer);
  }

  /** The layer that has a package. */
  homeOf(name: string): Layer | undefined {
    return this.all.find(({ checkout }) => checkout.packageNames().includes(name));
  }

  definition(key: string): Definition | undefined {
    return this.#find(key)?.definition;
  }

  /** For a method that a query has just listed. Throws FilesMovedOn where its file has lost it since. */
  listedMethod(reference: MethodReference): MethodDefinition {
    const key = methodName(reference);
    const definition = this.definition(key);
    if (definition?.kind === 'method') return definition;
    for (const { checkout } of this.all) checkout.doubt(key);
    throw new FilesMovedOn(key);
  }

  classNamed(name: string): ClassDefinition | undefined {
    const definition = this.definition(name);
    return definition?.kind === 'class' ? definition : undefined;
  }

  placeOf(key: string): Place | undefined {
    const layer = this.all.length === 1 ? this.all[0] : this.#find(key)?.layer;
    const place = layer?.checkout.placeOf(key);
    return place && { ...place, file: layer?.prefix + place.file };
  }

  methodsOf(className: string): MethodEntry[] {
    return this.entries(({ checkout }) => checkout.methodsOf(className)).map(({ entry }) => entry);
  }

  selectorsOf(className: string, side: Side): string[] {
    return [...new Set(this.methodsOf(className).flatMap((entry) => (entry.side === side ? entry.selector : [])))];
  }

  implementorsOf(selector: string): MethodEntry[] {
    return this.entries(({ checkout }) => checkout.implementorsOf(selector)).map(({ entry }) => entry);
  }

  /** What a query finds in each layer, in their order, but for the methods that are hidden. */
  entries(query: (layer: Layer) => MethodEntry[]): { entry: MethodEntry; layer: Layer }[] {
    return this.all.flatMap((layer, depth) => {
      const above = this.all.slice(0, depth);
      const isShown = (entry: MethodEntry): boolean =>
        this.#shows(layer, entry.package) &&
        !above.some(
          (each) => each.checkout.placeOf(methodName(entry)) && this.#find(methodName(entry))?.layer === each,
        );
      return query(layer).flatMap((entry) => (isShown(entry) ? { entry, layer } : []));
    });
  }

  #find(key: string): { definition: Definition; layer: Layer } | undefined {
    for (const layer of this.all) {
      const definition = layer.checkout.definition(key);
      if (definition && this.#shows(layer, packageOf(definition))) return { definition, layer };
    }
    return undefined;
  }

  #shows(layer: Layer, packageName: string): boolean {
    return (this.#homes.get(packageName) ?? layer) === layer;
  }
}
