import type { Chat } from '../../chat/chat.ts';
import { Conversation } from '../../chat/conversation.ts';
import { ChatStore } from '../../chat/store.ts';
import { Refusal } from '../../support/errors.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Listener } from './news.ts';
import { type Live, OpenChat } from './open-chat.ts';
import type { ConsoleOptions } from './start.ts';

/** Beyond this many idle chats, the least recently used is closed. A transient one is then gone. */
const KEPT_OPEN = 50;

type ModelFlags = Pick<ConsoleOptions, 'model' | 'baseUrl'>;

/** The project's stored chats, and those that have been spoken in since this server started. */
export class Chats {
  readonly store: ChatStore;
  readonly open = new Map<string, OpenChat>();
  readonly #workspace: Workspace;
  readonly #flags: ModelFlags;
  readonly #listeners = new Set<Listener>();

  constructor(workspace: Workspace, { model, baseUrl }: ModelFlags) {
    this.store = new ChatStore(workspace.project.root);
    this.#workspace = workspace;
    this.#flags = { model, baseUrl };
  }

  subscribe(listener: Listener): () => void {
    for (const [id, { live }] of this.open) listener({ type: 'chat', id, live });
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The chat as it is on disk, with what another process wrote. No id is the chat that a first message would start. */
  read(id: string | undefined): { chat: Chat; conversation: Conversation } {
    const known = id === undefined ? undefined : this.open.get(id)?.conversation;
    const conversation = known ?? this.#converse(id, false);
    const isStored = known && !known.isTransient && known.chat.messages.length > 0;
    return { chat: isStored ? this.store.read(known.chat.id) : conversation.chat, conversation };
  }

  /** Answers the chat's id. */
  async send(given: string | undefined, text: string, transient: boolean): Promise<string> {
    const known = given === undefined ? undefined : this.open.get(given);
    const conversation = known?.conversation ?? this.#converse(given, transient && given === undefined);
    const { id } = conversation.chat;
    const chat = known ?? this.open.get(id) ?? new OpenChat(conversation, (live) => this.#tell(id, live));
    this.open.delete(id);
    this.open.set(id, chat);
    const idle = [...this.open].filter(([, { live }]) => !live.isBusy);
    for (const [old] of idle.slice(0, -KEPT_OPEN)) this.open.delete(old);
    await chat.send(text).catch((error: unknown) => {
      if (!known) this.open.delete(id);
      throw error;
    });
    return id;
  }

  answering(id: string): OpenChat {
    const chat = this.open.get(id);
    if (chat) return chat;
    throw new Refusal('This console is not answering in that chat. Send /retry to go on.');
  }

  async remove(id: string): Promise<void> {
    const chat = this.open.get(id);
    await chat?.cancel();
    this.open.delete(id);
    if (!chat || this.store.find(id)) await this.store.remove(id);
    this.#tell(id, undefined);
  }

  #tell(id: string, live: Live | undefined): void {
    for (const listener of this.#listeners) listener({ type: 'chat', id, live: this.open.has(id) ? live : undefined });
  }

  /** `--model` is for new chats. A stored one keeps its own, so that a local chat never goes to a company unasked. */
  #converse(id: string | undefined, transient: boolean): Conversation {
    const { model, baseUrl } = this.#flags;
    const own = model && id !== undefined ? this.store.read(id).model : undefined;
    const isSameProvider = own?.split('/')[0] === model?.split('/')[0];
    const flags = own ? { model: own, baseUrl: isSameProvider ? baseUrl : undefined } : this.#flags;
    return new Conversation(this.#workspace, { id, transient, ...flags });
  }
}
