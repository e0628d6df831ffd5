import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { Refusal } from '../support/errors.ts';
import { readStored } from '../support/json-file.ts';
import { type Chat, chatSchema } from './chat.ts';

const FORMAT = 1;
const MESSAGES_START = ',"messages":[\n';
const END = '\n]}\n';
const HEAD_BYTES = 2048;

export interface ChatSummary {
  id: string;
  title: string;
  updatedAt: string;
  model?: string;
  messageCount: number;
}

/** Plain JSON, with all that a list shows on the first line and then one message to a line. */
export function formatChat({ id: _, messages, ...rest }: Chat): string {
  const head = JSON.stringify({ version: FORMAT, ...rest, messageCount: messages.length });
  return head.slice(0, -1) + MESSAGES_START + messages.map((each) => JSON.stringify(each)).join(',\n') + END;
}

/** A missing file is undefined; a damaged or newer one is refused. */
export function readChat(path: string, id: string): Chat | undefined {
  const stored = readStored<Chat>(path, FORMAT);
  if (stored === undefined) return undefined;
  const [issue] = chatSchema.safeParse(stored).error?.issues ?? [];
  // Not zod's copy, which would drop what a later release of this format has added.
  if (!issue) return { ...stored, id };
  const place = issue.path.join('.') || 'the file';
  throw new Refusal(`Cannot read ${path}: ${place} is wrong (${issue.message}). Mend the file, or move it away.`);
}

/** Reads only the two ends of a file that is as we wrote it. */
export function readSummary(path: string, id: string): ChatSummary | undefined {
  const head = quickHead(path);
  const chat = head ?? readChat(path, id);
  if (!chat) return undefined;
  const { title, updatedAt, model } = chat;
  return { id, title, updatedAt, model, messageCount: 'messages' in chat ? chat.messages.length : chat.messageCount };
}

const buffer = Buffer.alloc(HEAD_BYTES);

function quickHead(path: string): ChatSummary | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const tail = buffer.toString('utf8', 0, readSync(file, buffer, 0, END.length, fstatSync(file).size - END.length));
    const start = buffer.toString('utf8', 0, readSync(file, buffer, 0, HEAD_BYTES, 0));
    const head = JSON.parse(`${start.slice(0, start.indexOf(MESSAGES_START))}}`);
    const isWhole = typeof head.title === 'string' && Date.parse(head.updatedAt) >= 0 && head.messageCount >= 0;
    return tail === END && head.version === FORMAT && isWhole ? head : undefined;
  } catch {
    // Reading it in full names the cause.
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
