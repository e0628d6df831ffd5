import pLimit from 'p-limit';
import type { Reply } from '../bridge/operations.ts';
import { Checkout } from '../checkout/checkout.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import { Mount, mountNotices } from '../mount/mount.ts';
import { indexDirectory } from '../project/project.ts';
import { messageOf, Refusal } from '../support/errors.ts';
import type { Progress, Watch } from '../support/progress.ts';
import { standingNotices } from '../sync/notices.ts';
import type { Pushed } from '../sync/push.ts';
import { ImageLost } from '../sync/quarantine.ts';
import { ProjectWriter } from '../sync/writer.ts';
import { Chores } from './chores.ts';
import { NoticeBoard } from './notice-board.ts';
import { KeeperStopping, type Launch, type Requests, type Status, type Stopped } from './protocol.ts';
import { Session, type SessionParts } from './session.ts';
import { Snapshots } from './snapshots.ts';
import { placeBridge } from './vm-command.ts';
import { VmLog } from './vm-log.ts';

const LOST = 'No code was lost. Objects and evaluate variables are as they were at the last save.';

export interface KeeperOwner {
  /** There is no image to keep any more: it was stopped, it cannot start, or its person closed it. */
  onFinished(): void;
  onWindow(vm: { pid: number; startedAt: number }): void;
}

/**
 * Keeps one image: starts its VM when there is work and none runs, and keeps it in step before and after each call.
 * Syncing, committing and saving take turns; calls run side by side.
 */
export class Keeper {
  readonly notices = new NoticeBoard();
  readonly log: VmLog;
  /** Those who wait while the keeper is busy hear what it is doing. */
  readonly watchers = new Set<(progress: Progress) => void>();
  readonly mount: Mount | undefined;
  readonly chores = new Chores(() => this.#doChore());
  readonly #parts: SessionParts;
  readonly #owner: KeeperOwner;
  readonly #inTurn = pLimit(1);
  /** Set from when the VM dials out; `#isReady` once it is in step. */
  #session: Session | undefined;
  #isReady = false;
  /** Why the image has to start again, until that has been said. */
  #mishap: string | undefined;
  #startError: unknown;
  #stopping: Promise<Stopped> | undefined;

  constructor(launch: Launch, folder: ImageFolder, owner: KeeperOwner, mishap?: string) {
    this.#owner = owner;
    this.#mishap = mishap;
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
      onConnected: (session) => this.#adopt(session),
      onNews: () => this.#settleSoon(),
    };
    checkout.onChange(() => this.#settleSoon());
    const { notify, onNews: onEvent } = this.#parts;
    this.mount = launch.mount
      ? new Mount({ path: launch.mount, projectRoot: project.root, notify, onEvent })
      : undefined;
  }

  get status(): Status {
    const session = this.#session;
    const waiting = session || this.#inTurn.activeCount > 0 ? 'starting' : 'down';
    return {
      phase: this.#stopping ? 'stopping' : this.#isReady ? 'running' : waiting,
      keeperPid: process.pid,
      vmPid: session?.vm.process.pid,
      startedAt: session?.vm.process.startedAt ?? Date.now(),
      window: this.#parts.launch.window,
      pharo: session?.description?.pharo,
      capabilities: session?.description?.capabilities ?? [],
      linked: [...(session?.sync.link.packages ?? [])],
    };
  }

  get isLoading(): boolean {
    return this.#session?.sync.isLoading ?? false;
  }

  get standing(): string[] {
    if (!this.#session || !this.#isReady) return [];
    return [...standingNotices(this.#session.sync.state), ...(this.mount ? mountNotices(this.mount.state) : [])];
  }

  get hasFailedToStart(): boolean {
    return this.#startError !== undefined;
  }

  /** Runs `work` in its turn, on an image that runs and is in step. */
  withSession<T>(work: (session: Session, pushed: Pushed[]) => T | Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      for (let isRetry = false; ; isRetry = true) {
        const session = await this.#running();
        // Nothing has been run for the caller yet, so a VM that turns out to be dead can be replaced unseen.
        const pushed = await this.#settle(session).catch(async (error: unknown) => {
          if (isRetry || !(error instanceof ImageLost)) throw error;
          await session.vm.ended;
        });
        if (pushed) return work(session, pushed);
      }
    });
  }

  async call({ op, params, timeoutMs }: Requests['call'][0], watch: Watch): Promise<Requests['call'][1]> {
    const session = await this.withSession((ready) => ready);
    const own = [...session.sync.link.packages];
    const reply: Reply = await session.vm.bridge.request(op, params as never, { ...watch, timeoutMs, own });
    const isGone = reply.failure?.kind === 'died' || reply.failure?.kind === 'hung';
    if (isGone && reply.failure) {
      const next = this.#parts.launch.window ? '' : ' The next call restarts it.';
      reply.failure = { ...reply.failure, message: `${reply.failure.message} This call was not run again.${next}` };
      await this.#inTurn(() => {});
    }
    const pushed = session.sync.hasNews && !isGone ? await this.#inTurn(() => this.#settle(session)) : [];
    return { ...reply, pushed };
  }

  save(copyTo?: string): Promise<Requests['save'][1]> {
    return this.withSession(async (session) => {
      const saved = await session.save();
      if (copyTo) await this.#parts.snapshots.copyTo(copyTo);
      return saved;
    });
  }

  /** Code is in the journal already, so a stop that cannot save loses only objects. */
  stop(save: boolean): Promise<Stopped> {
    if (!save && this.#stopping) void this.#session?.vm.process.kill();
    this.#stopping ??= this.#stop(save);
    return this.#stopping;
  }

  async #stop(save: boolean): Promise<Stopped> {
    if (save) await this.#session?.vm.bridge.interrupt(() => true);
    else if (this.isLoading) await this.#session?.vm.process.kill();
    const stopped = await this.#inTurn(async (): Promise<Stopped> => {
      const session = this.#session;
      if (!session) return { saved: false };
      await session.sync.salvage();
      if (!save) return { saved: false };
      return session.save().then(
        () => ({ saved: true }),
        (error: unknown) => ({ saved: false, saveFault: messageOf(error) }),
      );
    });
    const session = this.#session;
    await session?.vm.process.kill();
    await this.#inTurn(() => session?.sync.salvage());
    this.#parts.checkout.close();
    this.mount?.close();
    this.#owner.onFinished();
    return stopped;
  }

  async #running(): Promise<Session> {
    if (this.#session && !this.#session.vm.bridge.isOpen) await this.#session.vm.ended;
    if (this.#stopping) throw new KeeperStopping(`Image ${this.#parts.folder.id} is stopping.`);
    if (this.#startError) throw this.#startError;
    if (this.#session && this.#isReady) return this.#session;
    try {
      const session = await Session.start(this.#parts);
      this.#isReady = this.#session === session;
      const recovered = session.recovered ? `, and ${session.recovered}` : '';
      if (this.#mishap)
        this.#parts.notify(`${this.#mishap} Image ${this.#parts.folder.id} was restarted${recovered}. ${LOST}`);
      this.#mishap = undefined;
      return session;
    } catch (error) {
      this.#startError = new Refusal(`Image ${this.#parts.folder.id} did not start. ${messageOf(error)}`);
      this.log.note(messageOf(this.#startError));
      throw this.#startError;
    }
  }

  #adopt(session: Session): void {
    this.#session = session;
    if (this.#parts.launch.window)
      this.#owner.onWindow({ pid: session.vm.process.pid as number, startedAt: session.vm.process.startedAt });
    void session.vm.ended.then((failure) => {
      if (this.#session !== session) return;
      const wasReady = this.#isReady;
      this.#session = undefined;
      this.#isReady = false;
      if (this.#stopping || !wasReady) return;
      this.#background(() => session.sync.salvage());
      this.log.note(failure.message ?? '');
      if (!this.#parts.launch.window) this.#mishap = failure.kind === 'hung' ? 'The image hung.' : failure.message;
      // A person closed their image, or it crashed before their eyes. It is not ours to open again.
      else void this.stop(false);
    });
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
  #doChore(): Promise<boolean> {
    return this.#inTurn(async () => {
      const { mount } = this;
      const session = this.#session;
      if (!mount || !session || !this.#isReady || this.#stopping) return false;
      if (!this.chores.isQuiet || (await mount.projectSome(session.sync))) return true;
      return mount.reportSome(session.sync, this.status.capabilities);
    }).catch((error: unknown) => {
      // The next call wakes the chores again.
      this.log.note(`Projecting the image was put off: ${messageOf(error)}`);
      return false;
    });
  }

  /** Follows a saved file or a person's edit without waiting for a call. It never starts a VM. */
  #settleSoon(): void {
    // A reply that came with the news gets to its caller first, who can then be told what was written.
    setTimeout(() => {
      if (this.#inTurn.pendingCount > 0 && !this.#session?.sync.hasNews) return;
      this.#background(async () => {
        if (this.#session && this.#isReady && !this.#stopping) await this.#settle(this.#session);
      });
    }, 2);
  }

  #background(work: () => Promise<unknown>): void {
    this.#inTurn(work).catch((error: unknown) => {
      if (!(error instanceof ImageLost)) this.#parts.notify(messageOf(error));
    });
  }
}
