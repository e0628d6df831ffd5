import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { Channel } from '../bridge/framing.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import { installedPath } from '../installation.ts';
import { Refusal } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import {
  type FromKeeper,
  KeeperStopping,
  type Launch,
  type RequestName,
  type Requests,
  type ToKeeper,
} from './protocol.ts';
import { connectTo, type KeeperRecord, readRecord } from './record.ts';

/** A small heap for new objects keeps the idle keeper small. */
const NODE_OPTIONS = ['--max-semi-space-size=4'];

export interface Listener extends Watch {
  onNotices?(once: string[], standing: string[], causes: string[]): void;
}

/** The keeper went away with a request under way. Whether it was carried out is unknown, unless it was never read. */
export class KeeperLost extends Refusal {
  readonly wasRead: boolean;

  constructor(wasRead: boolean) {
    super(
      'The keeper of the image ended while this call was running, and the call was not run again. ' +
        'The next call restarts the image; the history tool shows whether a change was recorded.',
    );
    this.wasRead = wasRead;
  }
}

/** A connection to a running keeper. It keeps the process alive only while a request is under way. */
export class KeeperClient {
  readonly record: KeeperRecord;
  readonly #channel: Channel<FromKeeper, ToKeeper>;
  readonly #pending = new Map<
    number,
    { listener: Listener; resolve(result: never): void; reject(error: Error): void }
  >();
  #nextId = 1;
  /** The id of the last message sent, unless that was a cancellation. */
  #lastRequest: number | undefined;

  /** Undefined where no keeper answers. */
  static async connect(folder: ImageFolder): Promise<KeeperClient | undefined> {
    const record = readRecord(folder);
    const socket = record && (await connectTo(record));
    return socket && new KeeperClient(record, socket);
  }

  private constructor(record: KeeperRecord, socket: Socket) {
    this.record = record;
    this.#channel = new Channel(socket.unref());
    this.#channel.onMessage = (message) => this.#receive(message);
    this.#channel.send({ token: record.token });
    socket.once('close', () => {
      const unread = this.#channel.isLastUnread ? this.#lastRequest : undefined;
      for (const [id, { reject }] of this.#pending) reject(new KeeperLost(id !== unread));
      this.#pending.clear();
    });
  }

  get isOpen(): boolean {
    return this.#channel.socket.writable;
  }

  request<Name extends RequestName>(
    request: Name,
    params: Requests[Name][0],
    listener: Listener = {},
  ): Promise<Requests[Name][1]> {
    if (!this.isOpen) return Promise.reject(new KeeperLost(false));
    if (listener.signal?.aborted) return Promise.reject(new Refusal('The call was cancelled.'));
    const id = this.#nextId++;
    const cancel = (): void => {
      this.#lastRequest = undefined;
      this.#channel.send({ id, request: 'cancel' });
    };
    this.#lastRequest = id;
    this.#channel.socket.ref();
    this.#channel.send({ id, request, params });
    listener.signal?.addEventListener('abort', cancel, { once: true });
    return new Promise<Requests[Name][1]>((resolve, reject) =>
      this.#pending.set(id, { listener, resolve, reject }),
    ).finally(() => listener.signal?.removeEventListener('abort', cancel));
  }

  /** Settles when the keeper's process has let go of the connection. */
  async gone(): Promise<void> {
    const socket = this.#channel.socket;
    if (!socket.closed) await new Promise((resolve) => socket.ref().once('close', resolve));
  }

  close(): void {
    this.#channel.socket.destroy();
  }

  #receive(message: FromKeeper): void {
    const pending = this.#pending.get(message.id);
    if (message.progress) {
      pending?.listener.onProgress?.(message.progress);
      return;
    }
    this.#pending.delete(message.id);
    if (this.#pending.size === 0) this.#channel.socket.unref();
    pending?.listener.onNotices?.(message.notices, message.standing, message.causes ?? []);
    if (message.error === undefined) pending?.resolve(message.result as never);
    else pending?.reject(new (message.isStopping ? KeeperStopping : Refusal)(message.error));
  }
}

/** Starts a keeper that outlives this process, and waits until it listens. The caller holds the image's lock. */
export function spawnKeeper(launch: Launch, folder: ImageFolder): Promise<void> {
  // Node parses these certificates before it runs anything, and the keeper has no use for them.
  const { NODE_EXTRA_CA_CERTS, ...env } = process.env;
  const argument = JSON.stringify({ ...launch, vmEnv: { NODE_EXTRA_CA_CERTS } });
  const child = spawn(process.execPath, [...NODE_OPTIONS, installedPath('dist/keeper.js'), argument], {
    env,
    cwd: launch.project.stateDirectory,
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    windowsHide: true,
  });
  return new Promise<void>((resolve, reject) => {
    const fail = (why: string): void => reject(new Refusal(`The keeper of image ${folder.id} did not start: ${why}`));
    child.once('message', ({ error }: { error?: string }) => (error ? fail(error) : resolve()));
    child.once('error', (error) => fail(error.message));
    child.once('exit', (code, signal) => fail(`it ended with ${signal ?? `status ${code}`}. See ${folder.log}.`));
  }).finally(() => child.unref());
}
