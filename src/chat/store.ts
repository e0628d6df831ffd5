import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ensureStateFolder, stateFolder } from '../project/config.ts';
import { messageOf, Refusal, UsageError } from '../support/errors.ts';
import { withLock } from '../support/lock.ts';
import { replaceFile } from '../support/replace-file.ts';
import { listSome } from '../support/text.ts';
import type { Chat } from './chat.ts';
import { type ChatSummary, formatChat, readChat, readSummary } from './chat-file.ts';
import { oneLine } from './describe.ts';

const TITLE_LIMIT = 100;

export function newId(): string {
  return randomBytes(4).toString('hex');
}

export function newChat(): Chat {
  const now = new Date().toISOString();
  return { id: newId(), title: '', createdAt: now, updatedAt: now, messages: [] };
}

export function titleFrom(text: string): string {
  const title = oneLine(text, TITLE_LIMIT);
  if (title === '') throw new UsageError('The title is empty.');
  return title;
}

/** A project's chats, one file each. */
export class ChatStore {
  readonly folder: string;
  readonly #root: string;
  /** A long chat is saved after every step. Comparing its bytes takes far less time than parsing them again. */
  #known: { bytes: Buffer; chat: Chat } | undefined;

  constructor(root: string) {
    this.#root = root;
    this.folder = join(stateFolder(root), 'chats');
  }

  /** Newest first. A file that cannot be read is named among the problems. */
  list(): { chats: ChatSummary[]; problems: string[] } {
    const problems: string[] = [];
    const chats = this.#ids().flatMap((id) => {
      try {
        return readSummary(this.#pathOf(id), id) ?? [];
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push(error.message);
        return [];
      }
    });
    return { chats: chats.sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt)), problems };
  }

  /** Here and below, the start of an id will do. */
  read(id: string): Chat {
    const whole = this.#complete(id);
    const chat = this.find(whole);
    if (!chat) throw noSuchChat(id);
    return chat;
  }

  /** By its whole id. */
  find(id: string): Chat | undefined {
    const path = this.#pathOf(id);
    const bytes = bytesOf(path);
    const isKnown = this.#known?.chat.id === id && bytes?.equals(this.#known.bytes);
    const chat = isKnown ? this.#known?.chat : readChat(path, id);
    this.#known = chat && bytes && { bytes, chat };
    return chat;
  }

  /**
   * Changes a chat as it is on disk now, so that what another process wrote is kept. `chat` stands in where
   * there is no file.
   */
  async update(chat: Chat, change: (chat: Chat) => void): Promise<Chat> {
    const path = this.#pathOf(chat.id);
    try {
      ensureStateFolder(this.#root);
      return await withLock(path, () => {
        const current = this.find(chat.id) ?? chat;
        const changed = { ...current, messages: [...current.messages] };
        change(changed);
        const bytes = Buffer.from(formatChat(changed));
        replaceFile(path, bytes, { mode: 0o600 });
        this.#known = { bytes, chat: changed };
        return changed;
      });
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(`Cannot save ${path}: ${messageOf(error)}. Mend that, or chat with --transient.`);
    }
  }

  rename(id: string, text: string): Promise<Chat> {
    const title = titleFrom(text);
    return this.update(this.read(id), (chat) => {
      chat.title = title;
    });
  }

  /** A damaged or newer file is refused, and so kept. */
  async remove(id: string): Promise<Chat> {
    const chat = this.read(id);
    const path = this.#pathOf(chat.id);
    await withLock(path, () => rmSync(path, { force: true }));
    return chat;
  }

  /** An id is only ever matched against the folder's names, so it cannot lead out of it. */
  #complete(start: string): string {
    const matches = start === '' ? [] : this.#ids().filter((id) => id.startsWith(start));
    if (matches.includes(start)) return start;
    if (matches.length > 1) throw new Refusal(`${start} is the start of ${listSome(matches)}. Give more of the id.`);
    if (matches[0] === undefined) throw noSuchChat(start);
    return matches[0];
  }

  #ids(): string[] {
    if (!existsSync(this.folder)) return [];
    return readdirSync(this.folder).flatMap((name) => /^([^.].*)\.json$/.exec(name)?.[1] ?? []);
  }

  #pathOf(id: string): string {
    return `${this.folder}${sep}${id}.json`;
  }
}

function bytesOf(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    // Reading it as a chat names the cause.
    return undefined;
  }
}

function noSuchChat(id: string): Refusal {
  return new Refusal(`There is no chat ${id}. pharo-agent chat list shows them all.`);
}
