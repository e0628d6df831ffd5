import { posix } from 'node:path';
import type { Checkout, SourceFile } from '../checkout/checkout.ts';
import { firstError } from '../checkout/problems.ts';
import { type Change, subjectOf } from '../code/change.ts';
import { type Definition, keyOf, packageOf } from '../code/definition.ts';
import type { Problem } from '../code/problem.ts';
import { byName, groupBy } from '../support/text.ts';
import { digestOf } from './quarantine.ts';

/** Stands for the Tonel file that holds a definition, whatever that file is called and whether it exists or not. */
export function fileKeyOf(definition: Definition): string {
  if (definition.kind === 'package') return `${definition.name}/`;
  return `${definition.package}/${definition.kind === 'class' ? definition.name : definition.className}`;
}

interface Holder {
  definition: Definition;
  path: string;
}

/** The definitions that the checkout holds for some packages, and which of them changed since they were last taken. */
export class CheckoutMirror {
  readonly changedKeys = new Set<string>();
  /** Grows whenever the files may have changed. */
  revision = 0;
  readonly #checkout: Checkout;
  /** Several packages may define one method. The first holder counts. */
  readonly #holders = new Map<string, Holder[]>();
  readonly #files = new Map<string, { package: string; stamp: string; keys: string[] }>();
  #broken: SourceFile[] = [];
  /** What hides a whole package, or with no package named, may hide any. */
  #folderFaults: { package?: string; problem: Problem }[] = [];
  #seen = '';

  constructor(checkout: Checkout) {
    this.#checkout = checkout;
  }

  get(key: string): Definition | null {
    return this.#holders.get(key)?.[0]?.definition ?? null;
  }

  keys(): Iterable<string> {
    return this.#holders.keys();
  }

  /** With no package at all, the source folder is more likely misplaced than meant to be empty. */
  get isEmptied(): boolean {
    return this.#checkout.files().length === 0;
  }

  /** Why some of the packages' code cannot be read. */
  get faults(): Problem[] {
    const inFiles = this.#broken.flatMap(({ problems }) => firstError(problems) ?? []);
    return [...this.#folderFaults.map(({ problem }) => problem), ...inFiles];
  }

  /** For each package, a digest of the files that were read. */
  digests(): Map<string, string> {
    const files = [...this.#files].sort(([a], [b]) => byName(a, b));
    const byPackage = groupBy(files, ([, file]) => file.package);
    return new Map([...byPackage].map(([name, own]) => [name, digestOf(own.map(([, { stamp }]) => stamp))]));
  }

  /** The packages that have a definition which another package replaces. */
  overriddenPackages(): Set<string> {
    const losers = [...this.#holders.values()].flatMap((holders) => holders.slice(1));
    return new Set(losers.map(({ definition }) => packageOf(definition)));
  }

  /** Reads the files that changed, and answers whether anything could have. */
  update(packages: ReadonlySet<string>): boolean {
    const seen = `${this.#checkout.generation} ${[...packages].join()}`;
    if (seen === this.#seen) return false;
    const files = this.#checkout.files().filter((file) => packages.has(file.package));
    const sound = new Map(files.filter(({ problems }) => !firstError(problems)).map((file) => [file.path, file]));
    // Reading can fail, and must then leave no file forgotten: its code would pass for deleted.
    const changed = [...sound.values()]
      .filter(({ path, stamp }) => this.#files.get(path)?.stamp !== stamp)
      .map((file) => ({ file, definitions: [], stamp: file.stamp, ...this.#checkout.contentsOf(file.path) }));
    for (const [path, { stamp }] of this.#files) if (sound.get(path)?.stamp !== stamp) this.#forget(path);
    for (const { file, stamp, definitions } of changed) this.#remember({ ...file, stamp }, definitions);
    this.#broken = files.filter(({ path }) => !sound.has(path));
    this.#folderFaults = this.#findFolderFaults(packages);
    // A save that was read ahead of its refresh may be taken back before it, and no generation would tell.
    this.#seen = changed.every(({ file, stamp }) => file.stamp === stamp) ? seen : '';
    this.revision++;
    return true;
  }

  /** What keeps the file of this definition from being read. */
  faultOver(definition: Definition): Problem | undefined {
    const fileKey = fileKeyOf(definition);
    const file = this.#broken.find((each) => fileKey === `${each.package}/${each.className}`);
    if (file) return firstError(file.problems);
    return this.#folderFaults.find((fault) => !fault.package || fault.package === packageOf(definition))?.problem;
  }

  /**
   * Whether a fault hides what the checkout means for this change. A broken file's name may not be its class's, so
   * meanwhile nothing of its package is taken as deleted, except from a file that is there and sound.
   */
  isObscured(change: Change): boolean {
    if (change.after) return false;
    const subject = subjectOf(change);
    if (this.isEmptied || this.faultOver(subject)) return true;
    if (!this.#broken.some((file) => file.package === packageOf(subject))) return false;
    return !(subject.kind === 'method' && this.#hasFileFor(subject.className, subject.package));
  }

  #hasFileFor(className: string, packageName: string): boolean {
    if (this.#checkout.classNamed(className)?.package === packageName) return true;
    return this.#checkout.methodsOf(className).some((method) => method.package === packageName);
  }

  #findFolderFaults(packages: ReadonlySet<string>): { package?: string; problem: Problem }[] {
    const ofFiles = new Set(this.#checkout.files().flatMap(({ problems }) => problems));
    return this.#checkout.problems().flatMap((problem) => {
      if (ofFiles.has(problem)) return [];
      if (problem.severity === 'error') return { problem };
      const folder = posix.basename(posix.dirname(problem.file));
      const isUnmarked = problem.rule === 'no-package-file' && packages.has(folder);
      return isUnmarked ? { package: folder, problem: { ...problem, severity: 'error' as const } } : [];
    });
  }

  #forget(path: string): void {
    for (const key of this.#files.get(path)?.keys ?? []) {
      const others = this.#holders.get(key)?.filter((holder) => holder.path !== path) ?? [];
      if (others.length > 0) this.#holders.set(key, others);
      else this.#holders.delete(key);
      this.changedKeys.add(key);
    }
    this.#files.delete(path);
  }

  #remember({ path, stamp, package: packageName }: SourceFile, definitions: Definition[]): void {
    const keys = definitions.map((definition) => {
      const key = keyOf(definition);
      this.#holders.set(key, [...(this.#holders.get(key) ?? []), { definition, path }].sort(overridesFirst));
      this.changedKeys.add(key);
      return key;
    });
    this.#files.set(path, { package: packageName, stamp, keys });
  }
}

/** An extension loads after the class that it extends, and so replaces that class's own method. */
function overridesFirst(a: Holder, b: Holder): number {
  const rank = ({ definition }: Holder): number =>
    Number(definition.kind === 'method' && definition.protocol[0] === '*');
  return rank(b) - rank(a) || byName(b.path, a.path);
}
