import type { Bridge } from '../bridge/connection.ts';
import { resultOf } from '../bridge/failure.ts';
import type { OperationName, ParamsOf, ResultOf } from '../bridge/operations.ts';
import type { Checkout } from '../checkout/checkout.ts';
import { type Change, isEffective, keyOfChange, packagesOf, within } from '../code/change.ts';
import { type Definition, keyOf, packageOf } from '../code/definition.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import type { Watch } from '../support/progress.ts';
import { Applier, requireAlive } from './applier.ts';
import { HeldEdits } from './held-edits.ts';
import { changesOverLoad, type LinkState } from './load-changes.ts';
import { CheckoutMirror } from './mirror.ts';
import type { Quarantine } from './quarantine.ts';
import type { ProjectWriter } from './writer.ts';

export interface LinkParts {
  folder: ImageFolder;
  checkout: Checkout;
  writer: ProjectWriter;
  bridge: Bridge & { isOpen: boolean };
  bridgeDigest: string;
  quarantine: Quarantine;
  /** Tells every client of the image, once. */
  notify(text: string): void;
  /** Asks for a `settle` soon. */
  onNews(): void;
  onProgress: Watch['onProgress'];
}

/** What one running image and the checkout share: the linked packages, and the last state of each definition. */
export class Link {
  readonly parts: LinkParts;
  readonly packages = new Set<string>();
  /** What the image holds for the linked packages, as it was last shared. */
  readonly base = new Map<string, Definition>();
  /** The definitions in which the last pull left the image differing from the checkout. */
  apart: string[] = [];
  /** The packages that the baseline has named at some time, or that stood in for it. It decides whether they are linked. */
  readonly claimed = new Set<string>();
  /** The checkout's packages that were not linked at the last look. Undefined before the first. */
  unlinked: string[] | undefined;
  /** From a baseline's load until the next pull: the load takes in saved files too, and they are still to be journalled. */
  #beforeLoad: LinkState | undefined;
  readonly mirror: CheckoutMirror;
  readonly held: HeldEdits;
  readonly applier: Applier;

  constructor(parts: LinkParts) {
    this.parts = parts;
    this.mirror = new CheckoutMirror(parts.checkout);
    this.held = new HeldEdits(parts.folder);
    this.applier = new Applier(parts.bridge, parts.quarantine, parts.onProgress);
  }

  /** Throws ImageLost where the image died or hung over it. */
  async ask<Name extends OperationName>(op: Name, params: ParamsOf<Name>, watch?: Watch): Promise<ResultOf<Name>> {
    return resultOf<ResultOf<Name>>(requireAlive(await this.parts.bridge.request(op, params, watch)));
  }

  /** Changes whenever `packages` does. */
  get packagesStamp(): string {
    return [...this.packages].join();
  }

  /** A package that was removed or renamed stays linked, in case it comes back, but is none to tell of. */
  presentPackages(): string[] {
    const isInImage = (name: string): boolean => this.base.has(keyOf({ kind: 'package', name }));
    return [...this.packages].filter((name) => isInImage(name) || this.parts.checkout.packageNames().includes(name));
  }

  /** Links packages that the image does not hold yet. They stay linked at later starts where `remember` is set. */
  extend(names: string[], remember = true): void {
    const { folder } = this.parts;
    for (const name of names) this.packages.add(name);
    if (!remember || names.length === 0) return;
    const remembered = new Set(folder.state?.linked);
    if (names.some((name) => !remembered.has(name))) folder.update({ linked: [...new Set([...remembered, ...names])] });
  }

  /** Links packages, and takes what the image holds for them as their base. */
  async attach(names: string[], remember = true): Promise<void> {
    if (names.length === 0) return;
    const definitions = await this.ask('packages', { names }, { onProgress: this.parts.onProgress });
    this.#forget(names);
    this.extend(names, remember);
    this.share(definitions.map((after) => ({ before: null, after: asStored(after) })));
  }

  /** Stops following packages, and leaves the image and the files as they are. */
  detach(names: string[]): void {
    if (names.length === 0) return;
    const { folder } = this.parts;
    this.#forget(names);
    for (const name of names) this.packages.delete(name);
    folder.update({ linked: folder.state?.linked.filter((name) => !names.includes(name)) });
  }

  #forget(names: string[]): void {
    const forgotten = new Set(names);
    for (const [key, definition] of this.base) {
      if (!forgotten.has(packageOf(definition))) continue;
      this.base.delete(key);
      this.mirror.changedKeys.add(key);
    }
  }

  noteUnlinked(): string[] {
    this.unlinked = this.parts.checkout.packageNames().filter((name) => !this.packages.has(name));
    return this.unlinked;
  }

  noteLoad(): void {
    this.#beforeLoad ??= { base: new Map(this.base), unlinked: this.unlinked ?? this.noteUnlinked() };
  }

  /** What the files have changed since a load began, if one did, and the image has taken in. */
  takeChangesSinceLoad(): Change[] | undefined {
    const before = this.#beforeLoad;
    if (!before) return undefined;
    const apart = new Set(this.apart);
    const changes = changesOverLoad(this.parts.checkout, before, { base: this.base, unlinked: this.noteUnlinked() });
    this.#beforeLoad = undefined;
    return changes.filter((change) => !apart.has(keyOfChange(change)));
  }

  /** Links packages at a start. Those whose files are as `digests` knew them are not read from the image. */
  async reattach(names: string[], digests: Record<string, string>): Promise<void> {
    const { mirror } = this;
    this.extend(names);
    mirror.update(this.packages);
    const now = mirror.digests();
    const unchanged = new Set(names.filter((name) => now.has(name) && now.get(name) === digests[name]));
    for (const key of mirror.keys()) {
      const definition = mirror.get(key) as Definition;
      if (unchanged.has(packageOf(definition))) this.base.set(key, definition);
    }
    await this.attach(names.filter((name) => !unchanged.has(name)));
  }

  /** For each package that the image holds exactly as its files do, a digest of those files. */
  digests(): Record<string, string> {
    const apart = this.packagesApart();
    const overridden = this.mirror.overriddenPackages();
    return Object.fromEntries([...this.mirror.digests()].filter(([name]) => !apart.has(name) && !overridden.has(name)));
  }

  /** The linked packages in which the image may differ from the files. */
  packagesApart(): Set<string> {
    const differing = [...this.apart, ...this.mirror.changedKeys].map((key) => this.changeAt(key)).filter(isEffective);
    const waiting = this.held.waiting.map(({ base, image }) => ({ before: base, after: image }));
    return new Set(packagesOf([...differing, ...waiting]));
  }

  /** Notes that the image now holds these changes. The next pull compares them with the checkout. */
  share(changes: readonly Change[]): void {
    const removedClasses = new Set<string>();
    for (const change of this.linkedPart(changes)) {
      const key = keyOfChange(change);
      if (change.after) this.base.set(key, change.after);
      else this.base.delete(key);
      if (!change.after && change.before?.kind === 'class') removedClasses.add(key);
      this.mirror.changedKeys.add(key);
    }
    if (removedClasses.size > 0) this.share(this.methodsOf(removedClasses).map((before) => ({ before, after: null })));
  }

  linkedPart(changes: readonly Change[]): Change[] {
    return within(changes, (name) => this.packages.has(name));
  }

  /** A class takes its methods with it, extensions from other packages too. */
  methodsOf(classNames: ReadonlySet<string>): Definition[] {
    return [...this.base.values()].filter((each) => each.kind === 'method' && classNames.has(each.className));
  }

  /** From what the image holds to what the checkout does. */
  changeAt(key: string): Change {
    return { before: this.baseOf(key), after: this.mirror.get(key) };
  }

  baseOf(key: string): Definition | null {
    return this.base.get(key) ?? null;
  }
}
