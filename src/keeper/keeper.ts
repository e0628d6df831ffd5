import { EventEmitter } from 'node:events';
import type { OperationName, Reply } from '../bridge/operations.ts';
import { Checkout } from '../checkout/checkout.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import { Mount, mountNotices } from '../mount/mount.ts';
import { indexDirectory } from '../project/project.ts';
import { within } from '../support/deadline.ts';
import { messageOf, Refusal } from '../support/errors.ts';
import type { Progress, Watch } from '../support/progress.ts';
import { standingNotices } from '../sync/notices.ts';
import type { Pushed } from '../sync/push.ts';
import { ImageLost } from '../sync/quarantine.ts';
import { ProjectWriter } from '../sync/writer.ts';
import { Chores } from './chores.ts';
import { NoticeBoard } from './notice-board.ts';
import { KeeperStopping, type Launch, type Requests, type Status, type Stopped } from './protocol.ts';
import { Recovery } from './recovery.ts';
import type { Session, SessionParts } from './session.ts';
import { Snapshots } from './snapshots.ts';
import { Turns } from './turns.ts';
import { placeBridge } from './vm-command.ts';
import { VmLog } from './vm-log.ts';

/** A stop waits for these, since the image that it saves would otherwise hold half of one. */
const UNINTERRUPTED: OperationName[] = ['apply', 'initialize', 'save'];
/** These have the image to themselves at first, for a VM on which the bridge cannot keep two calls from compiling at once. */
const MAY_COMPILE: OperationName[] = ['evaluate', 'useOffer'];
const HEAD_START_MS = 300;
/** How long a stop that does not save lets the work in hand go on. */
const UNSAVED_STOP_WAIT_MS = 1000;

export interface KeeperOwner {
  /** There is no image to keep any more: it was stopped, it cannot start, or its person closed it. */
  onFinished(): void;
  onWindow(vm: { pid: number; startedAt: number }): void;
}

/**
 * Keeps one image: starts its VM when there is work and none runs, and keeps it in step before and after each call.
 * Syncing, committing and saving take turns; calls that last run side by side.
 */
export class Keeper {
  readonly notices = new NoticeBoard();
  readonly log: VmLog;
  /** Those who wait while the keeper is busy hear what it is doing. */
  readonly watchers = new Set<(progress: Progress) => void>();
  /** For the services: `image:<topic>` is a signal from the bridge, `connected` tells of a new VM, `ready` that it is in step. */
  readonly signals = new EventEmitter();
  readonly mount: Mount | undefined;
  readonly chores = new Chores(
    () => this.#turns.take(() => this.#doChore()),
    (fault) => this.log.note(`Projecting the image was put off: ${fault}`),
  );
  readonly #parts: SessionParts;
  readonly #owner: KeeperOwner;
  readonly #turns = new Turns();
  readonly #recovery: Recovery;
  #stopping: Promise<Stopped> | undefined;
  #callsRunning = 0;

  constructor(launch: Launch, folder: ImageFolder, owner: KeeperOwner, mishap?: string) {
    this.#owner = owner;
    this.log = new VmLog(folder.log);
    const { project } = launch;
    const checkout = new Checkout({
      root: project.root,
      cacheDirectory: indexDirectory(project),
      watch: launch.isLinked,
    });
    this.#parts = {
      launch,
      folder,
      checkout,
      writer: new ProjectWriter(project),
      snapshots: new Snapshots(folder),
      log: this.log,
      bridgeDigest: placeBridge(folder),
      notify: (text) => {
        this.log.note(text);
        this.notices.post(text);
      },
      onProgress: (progress) => {
        for (const watcher of this.watchers) watcher(progress);
      },
      onNews: () => this.#settleSoon(),
      onSignal: (topic, data) => this.signals.emit(`image:${topic}`, data),
    };
    const onConnected = ({ vm: { process: vm } }: Session): void => {
      if (launch.window) owner.onWindow({ pid: vm.pid as number, startedAt: vm.startedAt });
      this.signals.emit('connected');
    };
    // A person closed their image, or it crashed before their eyes. It is not ours to open again.
    const onEnded = (): void => void (launch.window ? this.stop(false) : this.#salvage());
    this.#recovery = new Recovery(this.#parts, { onConnected, onEnded }, mishap);
    checkout.onChange(() => this.#settleSoon());
    const { notify, onNews: onEvent } = this.#parts;
    this.mount = launch.mount
      ? new Mount({ path: launch.mount, projectRoot: project.root, notify, onEvent })
      : undefined;
  }

  get status(): Status {
    const { session, ready } = this.#recovery;
    const waiting = session || this.#turns.isBusy ? 'starting' : 'down';
    return {
      phase: this.#stopping ? 'stopping' : ready ? 'running' : waiting,
      keeperPid: process.pid,
      vmPid: session?.vm.process.pid,
      startedAt: session?.vm.process.startedAt ?? Date.now(),
      window: this.#parts.launch.window,
      pharo: session?.description.pharo,
      capabilities: session?.description.capabilities ?? [],
      linked: session?.sync.link.presentPackages() ?? [],
    };
  }

  get parts(): Pick<SessionParts, 'launch' | 'folder' | 'checkout' | 'writer' | 'notify'> {
    return this.#parts;
  }

  /** The session, where the image runs just now. Unlike `withSession` it starts nothing and waits for nothing. */
  get ready(): Session | undefined {
    return this.#recovery.ready;
  }

  get isLoading(): boolean {
    return this.#recovery.session?.sync.isLoading ?? false;
  }

  get standing(): string[] {
    const { ready } = this.#recovery;
    return ready ? [...standingNotices(ready.sync.state), ...(this.mount ? mountNotices(this.mount.state) : [])] : [];
  }

  /** The standing notices that go before a failure. A broken file does not: it may be unrelated, or only half saved. */
  get causes(): string[] {
    const fault = this.#recovery.ready?.sync.state.baselineFault;
    return fault ? [fault] : [];
  }

  /** Whether the image is at work on a client's call, such as a job. */
  get isBusy(): boolean {
    return this.#callsRunning > 0;
  }

  get hasFailedToStart(): boolean {
    return this.#recovery.startError !== undefined;
  }

  /** Runs `work` in its turn, on an image that runs and is in step. */
  async withSession<T>(work: (session: Session, pushed: Pushed[]) => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    this.#refuseWhileStopping();
    return this.#turns.takeUnlessCancelled(
      signal,
      () => this.#inStep(),
      ([session, pushed]) => work(session, pushed),
    );
  }

  /** Runs `work` in its turn, on an image that is in step, but only where it runs already. */
  whileRunning<T>(work: (session: Session) => T | Promise<T>): Promise<T | undefined> {
    return this.#turns.take(async () => {
      const session = await this.#recovery.alive();
      if (!session || this.#stopping) return undefined;
      await this.#settle(session);
      return work(session);
    });
  }

  async call(request: Requests['call'][0], watch: Watch, isRetry = false): Promise<Requests['call'][1]> {
    const { op, params, timeoutMs } = request;
    const { session, position, answer } = await this.withSession(async (session) => {
      const { position } = this.#parts.writer.journal;
      const own = [...session.sync.link.packages];
      this.#callsRunning++;
      const answer = session.vm.bridge
        .request(op, params as never, { ...watch, timeoutMs, own })
        .finally(() => this.#callsRunning--);
      if (MAY_COMPILE.includes(op)) await within(HEAD_START_MS, answer);
      return { session, position, answer };
    }, watch.signal);
    const { sync, vm } = session;
    const reply: Reply = await answer;
    if (reply.failure?.kind === 'died' || reply.failure?.kind === 'hung') {
      if (vm.bridge.neverRead(reply) && !isRetry) return this.call(request, watch, true);
      await this.#salvage();
      const next = this.#parts.launch.window ? '' : ' The next call restarts the image.';
      const message = `${reply.failure.message} This call was not run again; the history tool shows any code that it changed.${next}`;
      return { failure: { ...reply.failure, message }, pushed: [] };
    }
    if (sync.hasNews) await this.#turns.take(() => this.#record(session));
    return { ...reply, pushed: sync.pushedAfter(position) };
  }

  async commit({ draft, strict }: Requests['commit'][0], signal?: AbortSignal): Promise<Requests['commit'][1]> {
    return this.withSession(
      ({ sync, vm }) =>
        sync.commit(draft, strict).catch(async (error: unknown) => {
          if (!(error instanceof ImageLost) || !vm.bridge.neverRead()) throw error;
          return (await this.#inStep())[0].sync.commit(draft, strict);
        }),
      signal,
    );
  }

  save(copyTo: string | undefined, signal?: AbortSignal): Promise<Requests['save'][1]> {
    return this.withSession(async (session) => {
      const saved = await session.save();
      if (copyTo) await this.#parts.snapshots.copyTo(copyTo);
      return saved;
    }, signal);
  }

  /** A load belongs to whoever waits for it, so it ends when the last of them cancels. */
  interruptUnwantedLoad(): void {
    if (this.watchers.size === 0) void this.#recovery.session?.vm.bridge.interrupt((op) => op === 'loadBaseline');
  }

  /** Code is in the journal already, so a stop that cannot save loses only objects. */
  stop(save: boolean): Promise<Stopped> {
    if (!this.#recovery.ready) void this.#recovery.end();
    else if (!save) setTimeout(() => this.#recovery.end(), UNSAVED_STOP_WAIT_MS);
    // A stop that saves can be refused, and this one must not be refused with it.
    this.#stopping = (save ? this.#stopping : this.#stopping?.catch(() => this.#stop(false))) ?? this.#stop(save);
    return this.#stopping;
  }

  async #stop(save: boolean): Promise<Stopped> {
    const { launch, folder, checkout } = this.#parts;
    const stopped = save ? await this.#saveLast() : await this.#salvage().then((): Stopped => ({ saved: false }));
    if (stopped.saveFault && launch.window && this.#recovery.ready) {
      this.#stopping = undefined;
      throw new Refusal(`Image ${folder.id} was not stopped. ${stopped.saveFault}`);
    }
    await this.#recovery.end();
    await this.#salvage();
    checkout.close();
    this.mount?.close();
    this.#owner.onFinished();
    return stopped;
  }

  async #saveLast(): Promise<Stopped> {
    const interrupt = (): unknown => this.#recovery.ready?.vm.bridge.interrupt((op) => !UNINTERRUPTED.includes(op));
    await interrupt();
    return this.#turns.take(async () => {
      // The turn before this one may have begun a call.
      await interrupt();
      const session = await this.#recovery.alive();
      await this.#recovery.salvage();
      if (!session) return { saved: false };
      return session.save().then(
        () => ({ saved: true }),
        (error: unknown) => ({ saved: false, saveFault: messageOf(error) }),
      );
    });
  }

  #refuseWhileStopping(): void {
    if (this.#stopping) throw new KeeperStopping(`Image ${this.#parts.folder.id} is stopping.`);
  }

  /** Nothing has been run for the caller yet, so a VM that turns out to be dead can be replaced unseen. */
  async #inStep(isRetry = false): Promise<[Session, Pushed[]]> {
    const alive = await this.#recovery.alive();
    if (this.#recovery.startError) throw this.#recovery.startError;
    this.#refuseWhileStopping();
    const session = alive ?? (await this.#recovery.start());
    if (!alive) this.signals.emit('ready');
    try {
      const pushed = await this.#settle(session);
      if (isRetry || session.vm.bridge.isOpen) return [session, pushed];
    } catch (error) {
      if (isRetry || session.vm.bridge.isOpen) throw error;
    }
    return this.#inStep(true);
  }

  /** Journals what a call changed. The call has run, and its answer must say so whatever happens here. */
  async #record(session: Session): Promise<void> {
    try {
      if (session === this.#recovery.ready) await this.#settle(session);
    } catch (error) {
      if (session.vm.bridge.isOpen)
        throw new Refusal(`The call ran, but recording its changes to code failed: ${messageOf(error)}`);
    }
    await this.#recovery.salvage();
  }

  #salvage(): Promise<void> {
    return this.#turns.take(() => this.#recovery.salvage());
  }

  async #settle(session: Session): Promise<Pushed[]> {
    const pushed = await session.sync.settle();
    await this.mount?.takeIn(session.sync);
    if (session.sync.needsSnapshot) {
      this.mount?.compareAgain();
      await session.save().catch((error: unknown) => this.#parts.notify(messageOf(error)));
    }
    if (this.mount) void this.chores.wake();
    return pushed;
  }

  /** One short step of projecting the image. The source comes before the reports. */
  async #doChore(): Promise<boolean> {
    const { mount } = this;
    const session = this.#recovery.ready;
    if (!mount || !session?.canReadCode || this.#stopping) return false;
    if (!this.chores.isQuiet || (await mount.projectSome(session.sync))) return true;
    return mount.reportSome(session.sync, this.status.capabilities);
  }

  /** Follows a saved file or a person's edit without waiting for a call. It never starts a VM. */
  #settleSoon(): void {
    const settle = async (): Promise<void> => {
      if (this.#recovery.ready && !this.#stopping) await this.#settle(this.#recovery.ready);
    };
    // A reply that came with the news gets to its caller first, who can then be told what was written.
    setTimeout(() => {
      if (this.#turns.hasQueue && !this.#recovery.session?.sync.hasNews) return;
      this.#turns.take(settle).catch((error: unknown) => {
        if (!(error instanceof ImageLost)) this.#parts.notify(messageOf(error));
      });
    }, 2);
  }
}
