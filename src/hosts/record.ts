import * as z from 'zod';
import { type Before, newBefore } from '../documents/document.ts';
import { JsonDocument } from '../documents/json-document.ts';
import { endedLike } from '../documents/text.ts';
import { Refusal } from '../support/errors.ts';
import type { Draft } from './draft.ts';

export const RECORD_PATH = '.pharo-agent/init.json';
const RECORD_VERSION = 1;

const texts = z.record(z.string(), z.string()).default(() => ({}));
const names = z.array(z.string()).default(() => []);

const beforeSchema: z.ZodType<Before> = z.object({
  added: names,
  replaced: texts,
  empty: texts,
  blank: z.string().optional(),
});

const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  hosts: names,
  /** The files that are ours in full. */
  generated: names,
  before: z.record(z.string(), beforeSchema).default(() => ({})),
  /** Folders that were there, but empty. */
  emptyFolders: names,
  /** What was appended to our own .gitignore, and the files that it hides which git saw until then. */
  ignored: z.object({ text: z.string(), exposed: names }).optional(),
});

/** What `init` has put in. It is committed, so that any clone can refresh or remove that, and names no machine's paths. */
export type InitRecord = z.infer<typeof recordSchema>;

export const newRecord = (): InitRecord => recordSchema.parse({ version: RECORD_VERSION });

export function readRecord(draft: Draft): InitRecord | undefined {
  const text = draft.read(RECORD_PATH);
  if (text === undefined) return undefined;
  const stored = new JsonDocument(RECORD_PATH, text, newBefore()).get([]) as { version?: unknown };
  if (typeof stored.version === 'number' && stored.version > RECORD_VERSION) {
    throw new Refusal(`${RECORD_PATH} has format ${stored.version}, from a newer pharo-agent. Upgrade pharo-agent.`);
  }
  const { data, error } = recordSchema.safeParse(stored);
  if (data) return data;
  throw new Refusal(`${RECORD_PATH}: "${error.issues[0]?.path.join('.')}" is damaged. Restore the file, or delete it.`);
}

export function writeRecord(draft: Draft, record: InitRecord): void {
  const old = draft.read(RECORD_PATH);
  const text = JSON.stringify(withoutEmpties(record), null, 2);
  // A formatter may have been over it.
  if (old && text === JSON.stringify(withoutEmpties(readRecord(draft)), null, 2)) return;
  draft.write(RECORD_PATH, endedLike(old, `${text}\n`));
}

function withoutEmpties(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.length > 0 ? value : undefined;
  const entries = Object.entries(value)
    .map(([key, each]) => [key, withoutEmpties(each)])
    .filter(([, each]) => each !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
