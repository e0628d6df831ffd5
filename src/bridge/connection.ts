import type { Watch } from '../support/progress.ts';
import type { Channel } from './framing.ts';
import type { BridgeEvent, Failure, OperationName, ParamsOf, Reply, ResultOf } from './operations.ts';

/** How long after a request's own timeout the bridge may take to interrupt it and answer. */
const GRACE_MS = 2500;
const DEFAULT_TIMEOUT_MS = 30_000;

export interface RequestOptions extends Watch {
  /** For each step of the work. */
  timeoutMs?: number;
  /** The packages whose frames a stack keeps. */
  own?: string[];
  /** Nobody waits for the answer, so silence is not held against the VM. */
  isOptional?: boolean;
}

export interface Bridge {
  request<Name extends OperationName>(
    op: Name,
    params: ParamsOf<Name>,
    options?: RequestOptions,
  ): Promise<Reply<ResultOf<Name>>>;
}

export interface BridgeListener {
  onEvent(event: Exclude<BridgeEvent, { event: 'progress' }>): void;
  /** The bridge is past a deadline and silent. Answers what to tell the request, unless it is answered meanwhile. */
  onSilence(isAnswered: () => boolean): Promise<Failure | undefined>;
}

export type BridgeChannel = Channel<BridgeEvent | (Reply & { id: number; event?: undefined }), object>;

interface Pending extends Watch {
  op: OperationName;
  resolve(reply: Reply): void;
  timer?: NodeJS.Timeout;
  isOptional?: boolean;
  isInterrupted?: boolean;
  step?: string | null;
}

/** Requests to one running bridge. Every request is answered, whatever becomes of the image. */
export class BridgeConnection implements Bridge {
  readonly #channel: BridgeChannel;
  readonly #listener: BridgeListener;
  /** In the order that they were sent. */
  readonly #pending = new Map<number, Pending>();
  #nextId = 1;
  #ended: Failure | undefined;
  /** The id of the last message sent, unless that was an interrupt. */
  #lastRequest: number | undefined;
  #unread: Reply | undefined;

  constructor(channel: BridgeChannel, listener: BridgeListener) {
    this.#channel = channel;
    this.#listener = listener;
    channel.onMessage = (message) => {
      if (message.event === 'progress') this.#progress(message);
      else if (message.event) listener.onEvent(message);
      else this.#answer(message.id, message);
    };
  }

  get isOpen(): boolean {
    return this.#channel.socket.writable;
  }

  request<Name extends OperationName>(
    op: Name,
    params: ParamsOf<Name>,
    { timeoutMs = DEFAULT_TIMEOUT_MS, own, signal, onProgress, isOptional }: RequestOptions = {},
  ): Promise<Reply<ResultOf<Name>>> {
    if (this.#ended) return Promise.resolve({ failure: this.#ended });
    if (signal?.aborted) return Promise.resolve({ failure: { kind: 'cancelled' } });
    const id = this.#nextId++;
    this.#channel.send({ id, op, params, own, timeout: timeoutMs });
    this.#lastRequest = id;
    return new Promise((resolve) => {
      this.#pending.set(id, { op, resolve: resolve as Pending['resolve'], onProgress, isOptional });
      this.#expect(id, timeoutMs);
      signal?.addEventListener('abort', () => this.#interrupt(id), { once: true });
    });
  }

  /** Interrupts the requests for some operations, and waits until each has its answer. */
  async interrupt(isMeant: (op: OperationName) => boolean): Promise<void> {
    const meant = [...this.#pending].filter(([, { op }]) => isMeant(op));
    const answers = meant.map(
      ([id, pending]) =>
        new Promise<void>((done) => {
          const { resolve } = pending;
          pending.resolve = (reply) => [resolve(reply), done()];
          this.#interrupt(id);
        }),
    );
    await Promise.all(answers);
  }

  /** Gives every waiting and later request this failure. */
  end(failure: Failure): void {
    this.#ended ??= failure;
    this.#channel.socket.destroy();
    for (const [id, { step }] of this.#pending) {
      const reply = { failure: { ...failure, step } };
      if (id === this.#lastRequest && this.#channel.isLastUnread) this.#unread = reply;
      this.#answer(id, reply);
    }
  }

  /** Whether the VM ended before it had read the request that got this reply, or else its last request. */
  neverRead(reply = this.#unread): boolean {
    return reply !== undefined && reply === this.#unread;
  }

  #interrupt(id: number): void {
    const pending = this.#pending.get(id);
    if (!pending || pending.isInterrupted) return;
    this.#sendInterrupt(id, pending);
    this.#expect(id, 0);
  }

  #sendInterrupt(id: number, pending: Pending): void {
    pending.isInterrupted = true;
    this.#lastRequest = undefined;
    this.#channel.send({ id, op: 'interrupt' });
  }

  #expect(id: number, withinMs: number): void {
    const pending = this.#pending.get(id) as Pending;
    if (pending.isOptional) return;
    clearTimeout(pending.timer);
    pending.timer = setTimeout(() => this.#overdue(id), withinMs + GRACE_MS);
  }

  #progress({ id, step, count, remaining }: Extract<BridgeEvent, { event: 'progress' }>): void {
    const pending = this.#pending.get(id);
    if (!pending || pending.isInterrupted) return;
    pending.step = step;
    // Work that is out of time gets no more of it by showing signs of life.
    if (remaining > 0) this.#expect(id, remaining);
    pending.onProgress?.({ message: step ?? 'Running', done: count?.[0], total: count?.[1] });
  }

  /** An earlier request that is still within its time may be what blocks the VM, and it gets its chance. */
  async #overdue(id: number): Promise<void> {
    const pending = this.#pending.get(id) as Pending;
    pending.timer = undefined;
    this.#sendInterrupt(id, pending);
    const isQueued = [...this.#pending].some(([other, { timer }]) => other < id && timer);
    const failure: Failure | undefined = isQueued
      ? {
          kind: 'busy',
          message:
            'The image does not answer, and an earlier call still has time left. Try again after it, or restart the image.',
        }
      : await this.#listener.onSilence(() => !this.#pending.has(id));
    if (failure) this.#answer(id, { failure: { ...failure, step: pending.step } });
  }

  #answer(id: number, reply: Reply): void {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    clearTimeout(pending?.timer);
    pending?.resolve(reply);
  }
}
