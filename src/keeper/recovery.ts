import { messageOf, Refusal } from '../support/errors.ts';
import { Session, type SessionParts } from './session.ts';

const LOST = 'No code was lost. Objects and evaluate variables are as they were at the last save.';

export interface RecoveryOwner {
  /** The VM has dialled out. */
  onConnected(session: Session): void;
  /** A VM that was in step has ended. */
  onEnded(): void;
}

/** Holds an image's present session, starts the next when that has ended, and says why. Its owner makes one call at a time. */
export class Recovery {
  /** Set from when the VM dials out. */
  session: Session | undefined;
  /** The session, once it is in step. */
  ready: Session | undefined;
  /** A start that failed is not tried again by this keeper. */
  startError: Refusal | undefined;
  readonly #parts: SessionParts;
  readonly #owner: RecoveryOwner;
  readonly #givingUp = new AbortController();
  /** The last session that was in step. It can hold reports that the journal does not have yet. */
  #last: Session | undefined;
  /** Why the image has to start again, until that has been said. */
  #mishap: string | undefined;

  constructor(parts: SessionParts, owner: RecoveryOwner, mishap?: string) {
    this.#parts = parts;
    this.#owner = owner;
    this.#mishap = mishap;
  }

  /** The session that is in step, unless its VM has ended or is ending. */
  async alive(): Promise<Session | undefined> {
    if (this.session && !this.session.vm.bridge.isOpen) await this.session.vm.ended;
    return this.ready;
  }

  async start(): Promise<Session> {
    const { folder, log, notify } = this.#parts;
    // The replay must find all that the last VM reported.
    await this.salvage();
    try {
      const session = await Session.start(this.#parts, this.#givingUp.signal, (connected) => this.#adopt(connected));
      this.#last = session;
      if (this.session === session) this.ready = session;
      const recovered = session.recovered ? `, and ${session.recovered}` : '';
      if (this.#mishap) notify(`${this.#mishap} Image ${folder.id} was restarted${recovered}. ${LOST}`);
      this.#mishap = undefined;
      return session;
    } catch (error) {
      const why = this.#givingUp.signal.aborted ? 'It was stopped first.' : messageOf(error);
      this.startError = new Refusal(`Image ${folder.id} did not start. ${why}`);
      log.note(this.startError.message);
      throw this.startError;
    }
  }

  /** Journals what the image has reported and nobody has taken in. */
  async salvage(): Promise<void> {
    if (!this.#last?.sync.hasNews) return;
    await this.#last.sync.salvage().catch((error: unknown) => {
      this.#parts.notify(`The last changes in the image could not be recorded: ${messageOf(error)}`);
    });
  }

  /** Ends the VM, or the start of one, for good. */
  async end(): Promise<void> {
    this.#givingUp.abort();
    const vm = this.session?.vm;
    await vm?.process.kill();
    await vm?.ended;
  }

  #adopt(session: Session): void {
    this.session = session;
    this.#owner.onConnected(session);
    void session.vm.ended.then(({ kind, message = '' }) => {
      if (this.session !== session) return;
      const wasReady = this.ready === session;
      this.session = this.ready = undefined;
      if (!wasReady || this.#givingUp.signal.aborted) return;
      this.#parts.log.note(message);
      this.#mishap = kind === 'hung' ? 'The image hung.' : message;
      this.#owner.onEnded();
    });
  }
}
