import { once } from 'node:events';
import { createServer, type Server } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel } from '../bridge/framing.ts';
import type { Change } from '../code/change.ts';
import { messageOf, Refusal } from '../support/errors.ts';
import type { Progress, Watch } from '../support/progress.ts';
import { adoptPackage } from '../sync/adopt.ts';
import { resolveDifference } from '../sync/resolve.ts';
import type { Synchronizer } from '../sync/synchronizer.ts';
import { unannouncedChanges } from '../sync/unannounced.ts';
import { awaitToken } from './dial-in.ts';
import type { Keeper } from './keeper.ts';
import {
  type FromKeeper,
  type Handlers,
  KeeperStopping,
  type RequestName,
  type Requests,
  type ToKeeper,
} from './protocol.ts';

/** What a feature does in the keeper. It is called once, and answers the requests that it handles. */
export type Service = (keeper: Keeper) => Partial<Handlers>;

export interface ServerOwner {
  /** The number of requests under way has changed. */
  onActivity(): void;
  onKeepAlive(): void;
  /** A client has been told that the image cannot start. */
  onStartFailureHeard(): void;
}

/** Serves a keeper to the clients that know its token. A client that goes away has its work interrupted. */
export class KeeperServer {
  /** The number of requests under way. Asking for the status does not count. */
  running = 0;
  readonly #server: Server;
  readonly #keeper: Keeper;
  readonly #owner: ServerOwner;
  readonly #handlers: Handlers;

  constructor(keeper: Keeper, token: string, owner: ServerOwner, services: Service[] = []) {
    this.#keeper = keeper;
    this.#owner = owner;
    this.#server = createServer((socket) =>
      awaitToken<ToKeeper, FromKeeper>(socket, token, (channel) => this.#serve(channel)),
    );
    this.#handlers = {
      ...Object.assign({}, ...services.map((service) => service(keeper))),
      status: async () => keeper.status,
      stop: ({ save }) => keeper.stop(save),
      sync: (params, { signal }) => this.#sync(params, signal),
      awaitMount: (_, watch) => this.#awaitMount(watch),
      confirmRemoval: ({ remove }) => keeper.withSession(({ sync }) => this.#confirmRemoval(sync, remove)),
      call: (params, watch) => keeper.call(params, watch),
      commit: (params, { signal }) => keeper.commit(params, signal),
      save: ({ copyTo }, { signal }) => keeper.save(copyTo, signal),
      adopt: ({ name }) => keeper.withSession(({ sync }) => adoptPackage(sync, name)),
      resolve: ({ key, keep }) =>
        keeper.withSession(({ sync }) => resolveDifference(sync, key, keep, () => this.#unannounced(sync))),
    };
  }

  async listen(path: string): Promise<void> {
    await once(this.#server.listen(path), 'listening');
  }

  close(): void {
    this.#server.close();
  }

  async #sync(
    { unlessLoading, keepAlive, compare }: Requests['sync'][0],
    signal?: AbortSignal,
  ): Promise<Requests['sync'][1]> {
    const keeper = this.#keeper;
    if (keepAlive) this.#owner.onKeepAlive();
    let isDone = false;
    const synced = keeper
      .withSession(
        async ({ sync, recovered, canReadCode }, pushed) => ({
          ...keeper.status,
          state: sync.state,
          mount: canReadCode ? keeper.mount?.state : undefined,
          recovered,
          pushed,
          unannounced: compare ? await this.#unannounced(sync) : undefined,
        }),
        signal,
      )
      .finally(() => {
        isDone = true;
      });
    while (unlessLoading && !isDone) {
      await Promise.race([synced, sleep(250)]);
      if (keeper.isLoading) return { ...keeper.status, pushed: [] };
    }
    return synced;
  }

  async #unannounced(sync: Synchronizer): Promise<Change[]> {
    return this.#keeper.isBusy ? [] : unannouncedChanges(sync);
  }

  async #awaitMount({ signal, onProgress }: Watch): Promise<true> {
    const { chores, mount } = this.#keeper;
    await this.#keeper.withSession(() => {}, signal);
    const done = chores.wake().then(() => true);
    while (!signal?.aborted && !(await Promise.race([done, sleep(250)]))) {
      onProgress?.({
        message: mount?.packagesLeft ? `Projecting the image (${mount.packagesLeft} packages left)` : 'Writing reports',
      });
    }
    if (chores.fault) throw new Refusal(`The mount is not complete. ${chores.fault}`);
    return true;
  }

  async #confirmRemoval(sync: Synchronizer, remove: boolean): Promise<string[]> {
    const { mount } = this.#keeper;
    const keys = mount?.state.unconfirmed ?? [];
    if (keys.length === 0) throw new Refusal('No removal is waiting for confirmation.');
    await mount?.takeIn(sync, remove ? 'confirm' : 'decline');
    return keys;
  }

  #serve(channel: Channel<ToKeeper, FromKeeper>): void {
    const takeNotices = this.#keeper.notices.subscribe();
    const running = new Map<number, AbortController>();
    channel.socket.once('close', () => {
      for (const controller of running.values()) controller.abort();
    });
    channel.onMessage = async (message) => {
      if (message.id === undefined) return;
      const { id } = message;
      if (message.request === 'cancel') return running.get(id)?.abort();
      const controller = new AbortController();
      running.set(id, controller);
      const onProgress = (progress: Progress): void => channel.send({ id, progress });
      const outcome = await this.#handle(message.request, message.params, { signal: controller.signal, onProgress });
      running.delete(id);
      // Nobody may read the answer to a cancelled call, so notices wait for the next.
      const isQuiet = message.request === 'status' || isPassive(message.params) || controller.signal.aborted;
      const { standing, causes } = this.#keeper;
      channel.send({ id, ...outcome, notices: isQuiet ? [] : takeNotices(), standing, causes });
    };
  }

  async #handle(
    request: RequestName,
    params: unknown,
    watch: Required<Watch>,
  ): Promise<{ result?: unknown; error?: string; isStopping?: boolean }> {
    if (request === 'status') return { result: this.#keeper.status };
    const isCounted = !isPassive(params);
    if (isCounted) this.#keeper.watchers.add(watch.onProgress);
    if (isCounted) this.#count(1);
    try {
      if (!isCounted && !this.#keeper.ready) throw new Refusal(`Image ${this.#keeper.parts.folder.id} is not running.`);
      if (!Object.hasOwn(this.#handlers, request))
        throw new Refusal(`This keeper has no request ${request}. Restart the image.`);
      const handle = (): Promise<unknown> => this.#handlers[request](params as never, watch);
      return { result: await (request === 'awaitMount' ? handle() : this.#keeper.chores.during(handle)) };
    } catch (error) {
      if (!(error instanceof Refusal)) this.#keeper.log.note(`${(error as Error).stack}`);
      if (isCounted && this.#keeper.hasFailedToStart) this.#owner.onStartFailureHeard();
      return { error: messageOf(error), isStopping: error instanceof KeeperStopping };
    } finally {
      this.#keeper.watchers.delete(watch.onProgress);
      if (isCounted && watch.signal.aborted) this.#keeper.interruptUnwantedLoad();
      if (isCounted) this.#count(-1);
    }
  }

  #count(requests: number): void {
    this.running += requests;
    this.#owner.onActivity();
  }
}

/** Such a request only looks: it starts no VM, keeps no idle image alive, and takes no notice from those who work. */
function isPassive(params: unknown): boolean {
  return (params as { isPassive?: boolean } | undefined)?.isPassive === true;
}
