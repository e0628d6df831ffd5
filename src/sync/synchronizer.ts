import type { ImageChange } from '../bridge/operations.ts';
import { type Change, invert, keyOfChange, packagesOf, within } from '../code/change.ts';
import type { Problem } from '../code/problem.ts';
import type { Draft } from '../journal/journal.ts';
import { messageOf } from '../support/errors.ts';
import { type DefinitionNotice, ImageMovedOn } from './applier.ts';
import { findBaseline, loadBaseline } from './baseline.ts';
import type { HeldEdit } from './held-edits.ts';
import { Link, type LinkParts } from './link.ts';
import { Pull } from './pull.ts';
import { Push, type Pushed } from './push.ts';
import { ImageLost } from './quarantine.ts';
import { replay } from './replay.ts';

/** An image that keeps changing its own code would otherwise never let a file in. */
const CAREFUL_ATTEMPTS = 5;

export interface SyncSettings {
  /** False for a scratch image or a fork, which neither follows the checkout nor writes to it. */
  isLinked: boolean;
  baseline?: string;
  groups?: string[];
}

/** What a snapshot knows about itself. It is saved inside the image. */
export interface Memo {
  version: 1;
  journalPosition: number;
  /** The digest of the baseline that was loaded. */
  baseline?: string;
}

/** What keeps an image and the checkout from being in step. */
export interface SyncState {
  errors: Problem[];
  baselineFault?: string;
  conflicts: HeldEdit[];
  waiting: HeldEdit[];
  /** Packages that were created in the image, and that the checkout does not have. */
  unadopted: string[];
}

export type Committed =
  | { problems: DefinitionNotice[]; entry?: undefined }
  | { entry: number; files: string[]; warnings: DefinitionNotice[]; faults: string[] };

/** Keeps one running image, the journal and the checkout in step. Its owner makes one call at a time. */
export class Synchronizer {
  readonly link: Link;
  /** Set after a load, whose scripts the journal cannot replay. The owner saves the image, and clears it. */
  needsSnapshot = false;
  isLoading = false;
  readonly #settings: SyncSettings;
  readonly #pull: Pull;
  readonly #push: Push;
  readonly #createdPackages = new Set<string>();
  #inbox: ImageChange[] = [];
  #reportsReceived = 0;
  #reportsTaken = 0;
  #baseline: { loaded?: string; tried?: string; fault?: string } = {};
  #generationSeen = -1;

  constructor(parts: LinkParts, settings: SyncSettings) {
    this.link = new Link(parts);
    this.#settings = settings;
    this.#pull = new Pull(this.link);
    this.#push = new Push(this.link);
  }

  get memo(): Memo {
    return { version: 1, journalPosition: this.link.parts.writer.journal.position, baseline: this.#baseline.loaded };
  }

  get hasNews(): boolean {
    return this.#inbox.length > 0;
  }

  get state(): SyncState {
    const { mirror, held, packages } = this.link;
    const broken = mirror.broken.flatMap(({ problems }) => problems.find(({ severity }) => severity === 'error') ?? []);
    return {
      errors: [...broken, ...this.#pull.rejections],
      baselineFault: this.#baseline.fault,
      conflicts: held.conflicts,
      waiting: held.waiting,
      unadopted: this.#settings.isLinked ? [...this.#createdPackages].filter((name) => !packages.has(name)) : [],
    };
  }

  receive(changes: ImageChange[]): void {
    this.#inbox = this.#inbox.concat(changes);
    this.#reportsReceived++;
  }

  /** Brings a snapshot up to date: the journal's later changes, then the checkout. It writes no file of the project. */
  async start(memo: Memo | undefined): Promise<{ replayed: number; applied: Change[] }> {
    const { folder, writer } = this.link.parts;
    const { createdAt = 0, linked = [] } = folder.state ?? {};
    this.#baseline.loaded = memo?.baseline;
    await writer.recover();
    const applied: Change[] = [];
    let isAttached = false;
    const loadCheckout = async (): Promise<void> => {
      if (!this.#settings.isLinked) return;
      if (!isAttached) await this.link.attach(linked);
      isAttached = true;
      await this.#follow();
      applied.push(...(await this.#pull.run(undefined)));
    };
    const carried = this.#takeInbox();
    const replayed = await replay(this.link, Math.max(createdAt, memo?.journalPosition ?? 0), loadCheckout);
    await loadCheckout();
    await this.#push.holdAsConflicts(carried);
    this.#notePackages(writer.journal.imageOnlyCode(folder.id, createdAt));
    this.needsSnapshot ||= !memo;
    return { replayed, applied };
  }

  /** Takes in whatever is pending on either side, and answers what the image had changed. */
  settle(): Promise<Pushed[]> {
    return this.#settled(async (pushed) => pushed);
  }

  /** Applies a tool's change set to the image and the checkout together, or to neither. */
  commit(draft: Draft, strict: boolean): Promise<Committed> {
    return this.#settled(async (_, seen) => {
      const { link } = this;
      const { checkout, writer } = link.parts;
      const edits = await writer.check(checkout, draft);
      const existing = new Set(checkout.packageNames());
      const ours = new Set(draft.checkoutPackages);
      const created = packagesOf(draft.changes).filter((name) => ours.has(name) && !existing.has(name));
      const forImage = within(
        draft.changes,
        (name) => link.packages.has(name) || !existing.has(name) || !ours.has(name),
      );
      const { problems, warnings } = await link.applier.apply(forImage, { strict, seen });
      if (problems.length > 0) return { problems };
      const { entry, files } = await writer.write(checkout, draft, edits).catch(async (error: unknown) => {
        await link.applier.apply(invert(forImage));
        throw error;
      });
      link.extend(created);
      link.share(forImage);
      this.#notePackages(forImage);
      const faults = await link.applier.initialize(forImage).catch((error: unknown) => {
        if (error instanceof ImageLost) return [`A class-side initialize took the image down. ${error.message}`];
        throw error;
      });
      return { entry: entry.number, files, warnings, faults };
    });
  }

  /** Runs `work` once both sides are in step, and again if the image changes itself before `work` can apply. */
  async #settled<T>(work: (pushed: Pushed[], seen: number | undefined) => Promise<T>): Promise<T> {
    const pushed: Pushed[] = [];
    for (let attempt = 1; ; attempt++) {
      try {
        const reported = this.#takeInbox();
        const seen = attempt < CAREFUL_ATTEMPTS ? this.#reportsTaken : undefined;
        await this.#takeReported(reported, pushed);
        if (this.#settings.isLinked) {
          await this.link.parts.writer.recover();
          await this.#follow();
          await this.#pull.run(seen);
          this.#push.dropSettledConflicts();
        }
        return await work(pushed, seen);
      } catch (error) {
        if (!(error instanceof ImageMovedOn)) throw error;
      }
    }
  }

  /** Records what a VM reported before it ended. */
  async salvage(): Promise<Pushed[]> {
    return this.#push.run(this.#takeInbox());
  }

  #takeInbox(): ImageChange[] {
    this.#reportsTaken = this.#reportsReceived;
    return this.#inbox.splice(0);
  }

  async #takeReported(reported: ImageChange[], pushed: Pushed[]): Promise<void> {
    pushed.push(...(await this.#push.run(reported)));
    this.#notePackages(reported.filter(({ cause }) => cause === 'edit'));
    const loaded = reported.filter(({ cause }) => cause === 'load');
    if (loaded.length === 0) return;
    this.needsSnapshot = true;
    if (!this.#settings.isLinked) return;
    const inCheckout = new Set(this.link.parts.checkout.packageNames());
    const packages = packagesOf(loaded);
    for (const name of packages) this.#createdPackages.delete(name);
    await this.link.attach(packages.filter((name) => inCheckout.has(name) && !this.link.packages.has(name)));
  }

  #notePackages(changes: Change[]): void {
    for (const change of changes) {
      if (!(change.after ?? change.before) || !keyOfChange(change).startsWith('package ')) continue;
      if (change.after?.kind === 'package' && !change.before) this.#createdPackages.add(change.after.name);
      if (change.before?.kind === 'package' && !change.after) this.#createdPackages.delete(change.before.name);
    }
  }

  /** Links what the checkout now calls for: its baseline's packages, or all of them where it has no baseline that loads. */
  async #follow(): Promise<void> {
    const { link } = this;
    const { checkout } = link.parts;
    await checkout.refresh();
    if (checkout.generation === this.#generationSeen) return;
    if (await link.parts.writer.git.settle(3000)) await checkout.refresh();
    const generation = checkout.generation;
    const hasBaseline = await this.#loadChangedBaseline();
    if (!hasBaseline || this.#baseline.fault) {
      await link.attach(
        checkout.packageNames().filter((name) => !link.packages.has(name)),
        !hasBaseline,
      );
    }
    this.#generationSeen = generation;
  }

  async #loadChangedBaseline(): Promise<boolean> {
    const { link } = this;
    try {
      const baseline = findBaseline(link.parts.checkout, this.#settings.baseline, this.#settings.groups);
      if (!baseline || baseline.digest === this.#baseline.loaded) this.#baseline = { loaded: this.#baseline.loaded };
      else if (baseline.digest !== this.#baseline.tried) {
        this.isLoading = true;
        this.#baseline.tried = baseline.digest;
        const fault = await loadBaseline(link, baseline);
        this.#baseline = fault
          ? { tried: baseline.digest, fault: `BaselineOf${baseline.name} did not load. ${fault}` }
          : { loaded: baseline.digest };
        this.needsSnapshot ||= !fault;
      }
      return baseline !== undefined;
    } catch (error) {
      if (error instanceof ImageLost) throw error;
      this.#baseline.fault = messageOf(error);
      return true;
    } finally {
      this.isLoading = false;
    }
  }
}
