import { randomUUID } from 'node:crypto';
import type { Message } from '../../chat/chat.ts';
import type { Conversation } from '../../chat/conversation.ts';
import type { Approval, ChatEvent, Decision } from '../../chat/events.ts';
import { messageOf, Refusal } from '../../support/errors.ts';
import type { Progress } from '../../support/progress.ts';

/** Streamed text reaches the page in steps of this length, however small its pieces are. */
const FRAME_MS = 40;
const RECENT_MESSAGES = 3;

/** What a chat's file does not hold. The page gets all of it each time, so a reload misses nothing. */
export interface Live {
  /** Changes when the stored part may have. */
  stamp: string;
  isBusy: boolean;
  /** The newest messages, which take the streamed text's place before the page has read the chat again. */
  recent: Message[];
  text: string;
  reasoning: string;
  runningCall?: string;
  progress?: Progress;
  notice?: string;
  /** What a slash command printed. */
  output?: string;
  error?: string;
  approval?: Approval & { id: string };
}

/** A conversation that this server drives. Its answer goes on whether or not a page is watching. */
export class OpenChat {
  readonly conversation: Conversation;
  live: Live = newLive(false);
  readonly #publish: (live: Live) => void;
  #frame: NodeJS.Timeout | undefined;
  #controller = new AbortController();
  #answering: Promise<unknown> | undefined;
  #decide: ((decision: Decision) => void) | undefined;

  constructor(conversation: Conversation, publish: (live: Live) => void) {
    this.conversation = conversation;
    this.#publish = publish;
  }

  /** Settles once the message is stored or its command has run. Until then a fault is the sender's to show. */
  send(text: string): Promise<void> {
    if (this.live.isBusy) throw new Refusal('This chat is still answering. Wait for it, or stop it.');
    this.#controller = new AbortController();
    this.live = newLive(true);
    this.#update({});
    return new Promise((resolve, reject) => {
      let isTaken = false;
      const onEvent = (event: ChatEvent): void => {
        this.#hear(event);
        isTaken ||= event.type === 'message' || event.type === 'request';
        if (isTaken) resolve();
      };
      this.#answering = this.conversation
        .send(text, { signal: this.#controller.signal, onEvent, approve: (approval) => this.#ask(approval) })
        .then(
          () => resolve(),
          (error: unknown) => (isTaken ? this.#update({ error: messageOf(error) }) : reject(error)),
        )
        .finally(() => this.#update({ ...BETWEEN_MESSAGES, isBusy: false, stamp: randomUUID() }));
    });
  }

  /** `id` keeps a late click, or one in a second tab, from answering a question that it did not see. */
  decide(id: string, decision: Decision): void {
    if (this.live.approval?.id !== id) throw new Refusal('That question is no longer open.');
    this.#update({ approval: undefined });
    this.#decide?.(decision);
  }

  async cancel(): Promise<void> {
    this.#controller.abort();
    await this.#answering;
  }

  #ask(approval: Approval): Promise<Decision> {
    this.#update({ approval: { ...approval, id: randomUUID() }, progress: undefined });
    return new Promise((resolve) => {
      this.#decide = resolve;
    });
  }

  #hear(event: ChatEvent): void {
    const { live } = this;
    if (event.type === 'text' || event.type === 'reasoning')
      this.#update({ [event.type]: live[event.type] + event.delta, notice: undefined });
    else if (event.type === 'message') {
      const recent = [...live.recent.filter(({ id }) => id !== event.message.id), event.message];
      this.#update({ ...BETWEEN_MESSAGES, recent: recent.slice(-RECENT_MESSAGES), stamp: randomUUID() });
    } else if (event.type === 'request') this.#update({ text: '', reasoning: '' });
    else if (event.type === 'tool-start') this.#update({ runningCall: event.call.id });
    else if (event.type === 'progress') this.#update({ progress: event.progress });
    else if (event.type === 'notice' || event.type === 'output') this.#update({ [event.type]: event.text });
  }

  #update(changes: Partial<Live>): void {
    Object.assign(this.live, changes);
    this.#frame ??= setTimeout(() => {
      this.#frame = undefined;
      this.#publish(this.live);
    }, FRAME_MS);
  }
}

const BETWEEN_MESSAGES = {
  text: '',
  reasoning: '',
  runningCall: undefined,
  progress: undefined,
  notice: undefined,
  approval: undefined,
};

function newLive(isBusy: boolean): Live {
  return { ...BETWEEN_MESSAGES, stamp: randomUUID(), isBusy, recent: [] };
}
