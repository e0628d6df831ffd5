import type { Stats } from 'node:fs';
import { Refusal } from '../../support/errors.ts';
import { readPlainFile } from '../../support/plain-file.ts';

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
  if (!file.endsWith('.md')) throw new Refusal('is not read. Give it the ending .md.');
  const content = readPlainFile(file, stats, LARGEST_FILE);
  const [header = ''] = /^\s*---[ \t]*\n.*?\n---[ \t]*(?:\n|$)/s.exec(content) ?? [];
  const version = Number(/^[ \t]*version[ \t]*:[ \t]*["']?(\d+)["']?[ \t]*(?:#.*)?$/im.exec(header)?.[1]);
  if (version > FORMAT) throw new Refusal(`has format ${version}, from a newer pharo-agent. Upgrade pharo-agent.`);
  if (version !== FORMAT) throw new Refusal(`must start with three lines: ---, version: ${FORMAT} and ---.`);
  const text = content.slice(header.length).trim();
  if (text === '') throw new Refusal('has no text below its header. Write some, or delete the file.');
  return { header, text };
}
