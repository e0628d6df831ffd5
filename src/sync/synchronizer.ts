import type { ImageChange } from '../bridge/operations.ts';
import { despiteSaves } from '../checkout/files-moved-on.ts';
import { type Change, invert, invertRenames, packagesOf, within } from '../code/change.ts';
import type { Problem } from '../code/problem.ts';
import type { Draft } from '../journal/journal.ts';
import { type DefinitionNotice, ImageMovedOn } from './applier.ts';
import { BaselineFollower, type BaselineSettings } from './baseline.ts';
import type { HeldEdit } from './held-edits.ts';
import { IcebergFollower } from './iceberg.ts';
import { Link, type LinkParts } from './link.ts';
import { Pull } from './pull.ts';
import { Push, type Pushed } from './push.ts';
import { ImageLost } from './quarantine.ts';
import { replay } from './replay.ts';

/** An image that keeps changing its own code would otherwise never let a file in. */
const CAREFUL_ATTEMPTS = 5;
const PUSHES_KEPT = 20;
const GIT_POLL_MS = 250;

export interface SyncSettings extends BaselineSettings {
  /** False for a scratch image or a fork, which neither follows the checkout nor writes to it. */
  isLinked: boolean;
}

/** What a snapshot knows about itself. It is saved inside the image. */
export interface Memo {
  version: 1;
  journalPosition: number;
  /** The digest of the baseline that was loaded. */
  baseline?: string;
  /** The link's lists of these names. */
  claimed?: string[];
  unlinked?: string[];
  /** For each package that was in step, a digest of its files, and how many reports the image had made by then. */
  inStep?: { digests: Record<string, string>; reports: number };
  /** The `unadopted` packages of the state, which spares a start the journal before `journalPosition`. */
  unadopted?: string[];
  /** The packages that were made in the image, and have held no code yet. */
  unfilled?: string[];
}

/** What keeps an image and the checkout from being in step. */
export interface SyncState {
  errors: Problem[];
  baselineFault?: string;
  conflicts: HeldEdit[];
  waiting: HeldEdit[];
  /** Packages that were created in the image, and that the checkout does not have. */
  unadopted: string[];
  /** Why Iceberg does not know the checkout. It keeps nothing else from being in step. */
  icebergFault?: string;
}

export type Committed =
  | { problems: DefinitionNotice[]; entry?: undefined }
  | { entry: number; files: string[]; warnings: DefinitionNotice[]; faults: string[] };

/** Keeps one running image, the journal and the checkout in step. Its owner makes one call at a time. */
export class Synchronizer {
  readonly link: Link;
  /** Set after a load, whose scripts the journal cannot replay. The owner saves the image, and clears it. */
  needsSnapshot = false;
  readonly #settings: SyncSettings;
  readonly #pull: Pull;
  readonly #push: Push;
  readonly #baseline: BaselineFollower;
  readonly #iceberg: IcebergFollower;
  readonly #createdPackages = new Set<string>();
  /** Tests that make and remove classes leave such packages behind, and there is nothing in them to adopt. */
  readonly #unfilledPackages = new Set<string>();
  /** The packages of a change set that failed in the image, which may hold part of it. They are read again. */
  #doubted: string[] = [];
  #inbox: ImageChange[] = [];
  #isTakingNews = false;
  #lastPushed: Pushed[] = [];
  #reportsReceived = 0;
  #reportsTaken = 0;
  #generationSeen = -1;

  constructor(parts: LinkParts, settings: SyncSettings) {
    this.link = new Link(parts);
    this.#settings = settings;
    this.#pull = new Pull(this.link);
    this.#push = new Push(this.link);
    this.#baseline = new BaselineFollower(this.link, settings);
    this.#iceberg = new IcebergFollower(this.link);
  }

  get isLoading(): boolean {
    return this.#baseline.isLoading;
  }

  /** Changes each time that Iceberg is moved to follow git. */
  get icebergStamp(): string {
    return this.#iceberg.followed;
  }

  get memo(): Memo {
    return {
      version: 1,
      journalPosition: this.link.parts.writer.journal.position,
      baseline: this.#baseline.loaded,
      claimed: [...this.link.claimed],
      unlinked: this.link.unlinked,
      inStep: { digests: this.link.digests(), reports: this.#reportsTaken },
      unadopted: this.state.unadopted,
      unfilled: [...this.#unfilledPackages],
    };
  }

  /** Whether the image has changed something that is not yet in the journal. */
  get hasNews(): boolean {
    return this.#inbox.length > 0 || this.#isTakingNews;
  }

  /** What the image changed after a position of the journal, whichever `settle` took it in. */
  pushedAfter(position: number): Pushed[] {
    return this.#lastPushed.filter(({ entry }) => entry > position);
  }

  get state(): SyncState {
    const { mirror, held, packages } = this.link;
    return {
      errors: [...mirror.faults, ...this.#pull.rejections],
      baselineFault: this.#baseline.fault,
      conflicts: held.conflicts,
      waiting: held.waiting,
      unadopted: this.#settings.isLinked ? [...this.#createdPackages].filter((name) => !packages.has(name)) : [],
      icebergFault: this.#iceberg.fault,
    };
  }

  receive(changes: ImageChange[]): void {
    this.#inbox = this.#inbox.concat(changes);
    this.#reportsReceived++;
  }

  /** Brings a snapshot up to date: the journal's later changes, then the checkout. It writes no file of the project. */
  async start(memo: Memo | undefined): Promise<{ replayed: number; applied: Change[] }> {
    const { link } = this;
    const { folder, writer, checkout } = link.parts;
    const { createdAt = 0, linked = [] } = folder.state ?? {};
    const { isLinked } = this.#settings;
    this.#baseline.loaded = memo?.baseline;
    for (const name of memo?.claimed ?? []) link.claimed.add(name);
    link.unlinked = memo?.unlinked;
    if (memo) this.#pull.resumeAt(memo.journalPosition);
    await writer.recover();
    const digests = isLinked ? await this.#trustedDigests(memo) : {};
    const applied: Change[] = [];
    const onFiles = (work: () => Promise<unknown>) => async (): Promise<void> => {
      if (isLinked) await untilSettled(() => checkout.refresh().then(work));
    };
    const loadCheckout = onFiles(async () => {
      await this.#follow();
      applied.push(...(await this.#pull.run(undefined)));
    });
    const carried = this.#takeInbox();
    link.held.giveUpWaiting();
    // An older snapshot may follow a package that has been dropped since.
    const followed = [...link.claimed].filter((name) => !memo?.unlinked?.includes(name));
    await onFiles(() => link.reattach([...new Set([...linked, ...followed])], digests))();
    const position = Math.max(createdAt, memo?.journalPosition ?? 0);
    const replayed = await replay(link, position, loadCheckout);
    await loadCheckout();
    await this.#push.holdAsConflicts(carried);
    if (isLinked) await this.#iceberg.follow(this.#reportsTaken);
    if (isLinked) watchGit(link.parts);
    for (const name of memo?.unadopted ?? []) this.#createdPackages.add(name);
    for (const name of memo?.unfilled ?? []) this.#unfilledPackages.add(name);
    this.#notePackages(writer.journal.imageOnlyCode(folder.id, memo?.unadopted ? position : createdAt));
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
      const edits = await writer.check(checkout, draft, { isRefreshed: this.#settings.isLinked });
      const existing = new Set(checkout.packageNames());
      const ours = new Set(draft.checkoutPackages);
      const created = packagesOf(draft.changes).filter((name) => ours.has(name) && !existing.has(name));
      const forImage = within(
        draft.changes,
        (name) => link.packages.has(name) || !existing.has(name) || !ours.has(name),
      );
      const { renames = [] } = draft;
      const { problems, warnings } = await link.applier
        .apply(forImage, { strict, seen, renames })
        .catch((error: unknown) => {
          if (!(error instanceof ImageMovedOn)) this.#doubted = packagesOf(link.linkedPart(forImage));
          throw error;
        });
      if (problems.length > 0) return { problems };
      const { entry, files } = await writer.write(checkout, draft, edits).catch(async (error: unknown) => {
        await link.applier.apply(invert(forImage), { renames: invertRenames(renames) });
        throw error;
      });
      link.extend(created);
      link.share(forImage);
      this.#notePackages(forImage);
      this.#pull.retry();
      // A refactoring keeps behaviour, and so the state that initialize made.
      const keepsState = renames.length > 0 || draft.origin === 'refactor';
      const faults = await link.applier.initialize(keepsState ? [] : forImage).catch((error: unknown) => {
        if (error instanceof ImageLost) return [`A class-side initialize took the image down. ${error.message}`];
        throw error;
      });
      return { entry: entry.number, files, warnings, faults };
    });
  }

  /** Runs `work` once both sides are in step, and again if the image changes itself before `work` can apply. */
  async #settled<T>(work: (pushed: Pushed[], seen: number | undefined) => Promise<T>): Promise<T> {
    const pushed: Pushed[] = [];
    return untilSettled(async (attempt) => {
      this.#isTakingNews = this.hasNews;
      const taken = pushed.length;
      await this.#takeReported(pushed).finally(() => {
        this.#isTakingNews = false;
        this.#lastPushed = this.#lastPushed.concat(pushed.slice(taken)).slice(-PUSHES_KEPT);
      });
      const seen = attempt < CAREFUL_ATTEMPTS ? this.#reportsTaken : undefined;
      if (this.#settings.isLinked) {
        await this.link.parts.writer.recover();
        await this.link.attach(this.#doubted, false);
        this.#doubted = [];
        await this.#follow();
        await this.#pull.run(seen);
        this.#push.dropSettledConflicts();
        await this.#iceberg.follow(this.#reportsTaken);
      }
      return work(pushed, seen);
    });
  }

  /** Records what a VM reported before it ended. */
  async salvage(): Promise<Pushed[]> {
    const pushed = await this.#push.take(this.#takeInbox());
    return pushed.concat(await untilSettled(() => this.#push.write()));
  }

  async #trustedDigests(memo: Memo | undefined): Promise<Record<string, string>> {
    if (!memo?.inStep) return {};
    const { digests, reports } = memo.inStep;
    return (await this.link.ask('isAsSaved', { reports })) ? digests : {};
  }

  #takeInbox(): ImageChange[] {
    this.#reportsTaken = this.#reportsReceived;
    return this.#inbox.splice(0);
  }

  async #takeReported(pushed: Pushed[]): Promise<void> {
    const reported = this.#takeInbox();
    try {
      pushed.push(...(await this.#push.take(reported)));
    } catch (error) {
      // The journal could not be written, and nothing else holds these changes.
      this.#inbox = reported.concat(this.#inbox);
      throw error;
    }
    if (reported.length > 0) this.#pull.retry();
    this.#notePackages(reported.filter(({ cause }) => cause === 'edit'));
    await this.#noteLoads(reported);
    pushed.push(...(await this.#push.write()));
  }

  async #noteLoads(reported: ImageChange[]): Promise<void> {
    const loaded = reported.filter(({ cause }) => cause === 'load');
    if (loaded.length === 0) return;
    this.needsSnapshot = true;
    if (!this.#settings.isLinked) return;
    const inCheckout = new Set(this.link.parts.checkout.packageNames());
    const packages = packagesOf(loaded);
    for (const name of packages) {
      this.#createdPackages.delete(name);
      this.#unfilledPackages.delete(name);
    }
    await this.link.attach(packages.filter((name) => inCheckout.has(name) && !this.link.packages.has(name)));
  }

  #notePackages(changes: Change[]): void {
    for (const change of changes) {
      if (change.after?.kind === 'package' && !change.before) this.#unfilledPackages.add(change.after.name);
      if (change.before?.kind === 'package' && !change.after) this.#createdPackages.delete(change.before.name);
    }
    for (const { after } of changes) {
      if (after && after.kind !== 'package' && this.#unfilledPackages.delete(after.package))
        this.#createdPackages.add(after.package);
    }
  }

  async #follow(): Promise<void> {
    const { checkout, writer } = this.link.parts;
    await checkout.refresh();
    if (checkout.generation === this.#generationSeen) return;
    if (await writer.git.settle()) await checkout.refresh();
    const { generation } = checkout;
    // A package that the baseline is about to unlink is not thereby one that only the image has.
    for (const name of this.link.packages) this.#createdPackages.delete(name);
    if (await this.#baseline.follow()) this.needsSnapshot = true;
    this.#generationSeen = generation;
  }
}

/** Runs `work` again where either side moves under it. */
async function untilSettled<T>(work: (attempt: number) => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await despiteSaves(() => work(attempt));
    } catch (error) {
      if (!(error instanceof ImageMovedOn)) throw error;
    }
  }
}

/** A commit, or git letting go of a file, changes no source. Iceberg and the edits that wait must hear of it too. */
function watchGit({ writer, bridge, onNews }: LinkParts): void {
  let seen = writer.git.stamp;
  const timer = setInterval(() => {
    const { stamp } = writer.git;
    if (!bridge.isOpen) clearInterval(timer);
    else if (stamp !== seen) onNews();
    seen = stamp;
  }, GIT_POLL_MS).unref();
}
