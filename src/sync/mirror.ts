import type { Checkout, SourceFile } from '../checkout/checkout.ts';
import { type Change, subjectOf } from '../code/change.ts';
import { type Definition, keyOf } from '../code/definition.ts';

/** Stands for the Tonel file that holds a definition, whatever that file is called and whether it exists or not. */
export function fileKeyOf(definition: Definition): string {
  if (definition.kind === 'package') return `${definition.name}/`;
  return `${definition.package}/${definition.kind === 'class' ? definition.name : definition.className}`;
}

/** The definitions that the checkout holds for some packages, and which of them changed since they were last taken. */
export class CheckoutMirror {
  readonly changedKeys = new Set<string>();
  broken: SourceFile[] = [];
  readonly #checkout: Checkout;
  readonly #definitions = new Map<string, { definition: Definition; path: string }>();
  readonly #files = new Map<string, { stamp: string; keys: string[] }>();
  #seen = '';

  constructor(checkout: Checkout) {
    this.#checkout = checkout;
  }

  get(key: string): Definition | null {
    return this.#definitions.get(key)?.definition ?? null;
  }

  keys(): Iterable<string> {
    return this.#definitions.keys();
  }

  /** Reads the files that changed, and answers whether anything could have. `packages` only ever grows. */
  update(packages: ReadonlySet<string>): boolean {
    const seen = `${this.#checkout.generation} ${packages.size}`;
    if (seen === this.#seen) return false;
    this.#seen = seen;
    const files = this.#checkout.files().filter((file) => packages.has(file.package));
    this.broken = files.filter((file) => file.problems.some(({ severity }) => severity === 'error'));
    const sound = new Map(files.map(({ path, stamp }) => [path, stamp]));
    for (const { path } of this.broken) sound.delete(path);
    for (const [path, { stamp }] of this.#files) if (sound.get(path) !== stamp) this.#forget(path);
    for (const [path, stamp] of sound) if (!this.#files.has(path)) this.#read(path, stamp);
    return true;
  }

  /**
   * Whether a broken file hides what the checkout means for this change. Its name may not be its class's, so while it
   * is broken nothing of its package is taken as deleted, except from a file that is there and sound.
   */
  isObscured(change: Change): boolean {
    if (change.after) return false;
    const fileKey = fileKeyOf(subjectOf(change));
    const broken = this.broken.filter((file) => fileKey.startsWith(`${file.package}/`));
    if (broken.some((file) => fileKey === `${file.package}/${file.className}`)) return true;
    const subject = subjectOf(change);
    return broken.length > 0 && !(subject.kind === 'method' && this.#hasFileFor(subject.className, subject.package));
  }

  #hasFileFor(className: string, packageName: string): boolean {
    if (this.#checkout.classNamed(className)?.package === packageName) return true;
    return this.#checkout.methodsOf(className).some((method) => method.package === packageName);
  }

  #forget(path: string): void {
    for (const key of this.#files.get(path)?.keys ?? []) {
      if (this.#definitions.get(key)?.path === path) this.#definitions.delete(key);
      this.changedKeys.add(key);
    }
    this.#files.delete(path);
  }

  #read(path: string, stamp: string): void {
    const keys = this.#checkout.definitionsIn(path).map((definition) => {
      const key = keyOf(definition);
      this.#definitions.set(key, { definition, path });
      this.changedKeys.add(key);
      return key;
    });
    this.#files.set(path, { stamp, keys });
  }
}
