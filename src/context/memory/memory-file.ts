import { isUtf8 } from 'node:buffer';
import { readFileSync, type Stats } from 'node:fs';
import { Refusal } from '../../support/errors.ts';

const FORMAT = 1;
export const LONGEST_TEXT = 4000;
/** Room for the longest text in any script, and for a person's own fields. */
const LARGEST_FILE = 5 * LONGEST_TEXT;

export const SCOPES = ['project', 'user'] as const;
export const KINDS = ['fact', 'preference', 'convention', 'decision'] as const;

export type Scope = (typeof SCOPES)[number];
export type Kind = (typeof KINDS)[number];

/** One Markdown file, in the folder of its kind. With a file each, neither two writers nor two branches collide. */
export interface Memory {
  /** `<scope>/<kind>/<the file's name>` */
  id: string;
  scope: Scope;
  kind: Kind;
  text: string;
  file: string;
  /** In milliseconds since 1970. */
  modified: number;
}

/** A file that is not loaded. The message goes on from its name. */
export interface MemoryProblem {
  file: string;
  message: string;
}

const HEADER = `---\nversion: ${FORMAT}\n---\n`;

export function formatMemory(text: string, header = HEADER): string {
  return `${header}${text}\n`;
}

/** The header keeps whatever fields a person has added. */
export function readMemoryFile(file: string, stats: Stats): { header: string; text: string } {
  // A link in a cloned project could otherwise put any file of the user's into a prompt.
  if (!stats.isFile()) throw new Refusal('is a link or a folder. A memory is a plain file.');
  if (stats.size > LARGEST_FILE) throw new Refusal(`is too long. Split it into texts of ${LONGEST_TEXT} characters.`);
  const bytes = readFileSync(file);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Refusal('is not text in UTF-8. Save it as that.');
  const content = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  if (/^<{7} /m.test(content) && /^>{7} /m.test(content)) throw new Refusal('has git conflict markers. Resolve them.');
  const [header = ''] = /^\s*---[ \t]*\n.*?\n---[ \t]*(?:\n|$)/s.exec(content) ?? [];
  const version = Number(/^[ \t]*version[ \t]*:[ \t]*["']?(\d+)["']?[ \t]*(?:#.*)?$/im.exec(header)?.[1]);
  if (version > FORMAT) throw new Refusal(`has format ${version}, from a newer pharo-agent. Upgrade pharo-agent.`);
  if (version !== FORMAT) throw new Refusal(`must start with three lines: ---, version: ${FORMAT} and ---.`);
  const text = content.slice(header.length).trim();
  if (text === '') throw new Refusal('has no text below its header. Write some, or delete the file.');
  return { header, text };
}
