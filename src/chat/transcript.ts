import { withoutKeys } from '../support/api-keys.ts';
import type { Chat, Message } from './chat.ts';
import { textOf } from './describe.ts';
import type { Spoken } from './models/history.ts';
import { type ChatStore, newId, titleFrom } from './store.ts';

export function stamp(): Pick<Message, 'id' | 'time'> {
  return { id: newId() + newId(), time: new Date().toISOString() };
}

/** One writer's hold on a chat. With no store it is transient. */
export class Transcript {
  chat: Chat;
  readonly #store: ChatStore | undefined;
  /** The newest message of the answer under way. */
  #tip: string | undefined;

  constructor(chat: Chat, store: ChatStore | undefined) {
    this.chat = chat;
    this.#store = store;
  }

  /** Takes in what other writers have added, and starts an answer at the end of it. */
  catchUp(): void {
    this.chat = this.#store?.find(this.chat.id) ?? this.chat;
    this.#tip = undefined;
  }

  /** What the model gets: everything up to this writer's own newest message. */
  get spoken(): Spoken[] {
    const { messages } = this.chat;
    return messages.slice(0, this.#end(messages)).filter((message) => message.role !== 'note');
  }

  /** Adds a message, or replaces the one with its id. An answer stays in one piece, whoever else writes meanwhile. */
  async put(given: Message, model?: string): Promise<Message> {
    const hide = (_: string, value: unknown): unknown => (typeof value === 'string' ? withoutKeys(value) : value);
    const message: Message = JSON.parse(JSON.stringify(given, hide));
    const change = (chat: Chat): void => {
      const index = chat.messages.findLastIndex(({ id }) => id === message.id);
      if (index >= 0) chat.messages[index] = message;
      else chat.messages.splice(this.#end(chat.messages), 0, message);
      chat.title ||= titleFrom(('command' in message && message.command) || textOf(message).trim() || 'Untitled');
      chat.updatedAt = new Date().toISOString();
      chat.model = model ?? chat.model;
    };
    if (this.#store) this.chat = await this.#store.update(this.chat, change);
    else change(this.chat);
    this.#tip = message.id;
    return message;
  }

  /** A chat gets its file with its first message, not before. */
  async set(values: Partial<Pick<Chat, 'title' | 'model' | 'planMode'>>): Promise<void> {
    if (!this.#store || this.chat.messages.length === 0) Object.assign(this.chat, values);
    else this.chat = await this.#store.update(this.chat, (chat) => Object.assign(chat, values));
  }

  #end(messages: Message[]): number {
    return messages.findLastIndex(({ id }) => id === this.#tip) + 1 || messages.length;
  }
}
