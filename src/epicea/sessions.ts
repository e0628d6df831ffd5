import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parseSton, StonObject } from '../smalltalk/ston/ston.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import { Refusal } from '../support/errors.ts';
import { megabytes } from '../support/text.ts';
import { elementsOf, fieldOf, textAt } from './ring.ts';

const SIZE_LIMIT = 400 * 2 ** 20;
/** STON escapes line ends inside strings, so this can only be the start of an entry. */
const ENTRY_START = /(?<=[\r\n])(?=OmEntry \{)/;

/** The file in which Epicea logged one run of an image. */
export interface Session {
  name: string;
  path: string;
  modified: string;
}

export interface LogEntry {
  /** An instance of one of Epicea's event classes. */
  event: StonObject;
  time?: string;
  /** Part of a Monticello or Metacello load, and so nobody's own work. */
  isLoaded: boolean;
}

export interface Log {
  entries: LogEntry[];
  /** A crash can cut the last entry short. */
  damaged: number;
}

/** Newest first. The path is a log, an image file, or a folder at any level between an image and its logs. */
export function sessionsAt(path: string): Session[] {
  if (!existsSync(path)) return [];
  if (path.endsWith('.ombu')) return [sessionAt(path)];
  const folder = statSync(path).isDirectory() ? path : dirname(path);
  return [join(folder, 'pharo-local', 'ombu-sessions'), join(folder, 'ombu-sessions'), folder]
    .flatMap((each) => (existsSync(each) ? readdirSync(each).map((name) => join(each, name)) : []))
    .filter((each) => each.endsWith('.ombu'))
    .map(sessionAt)
    .sort((a, b) => b.modified.localeCompare(a.modified));
}

function sessionAt(path: string): Session {
  return { name: basename(path, '.ombu'), path, modified: statSync(path).mtime.toISOString() };
}

/** The log is read as data, so nothing in it runs. `mayMatter` spares the parsing of other entries. */
export function readLog({ path }: Session, mayMatter: (entryText: string) => boolean = () => true): Log {
  if (statSync(path).size > SIZE_LIMIT)
    throw new Refusal(`${path} is larger than the limit of ${megabytes(SIZE_LIMIT)}.`);
  const log: Log = { entries: [], damaged: 0 };
  const loads = new Set<string>();
  for (const text of readFileSync(path, 'utf8').split(ENTRY_START)) {
    if (text.trim() === '' || !(mayMatter(text) || text.includes('EpMonticelloVersionsLoad'))) continue;
    const entry = parseEntry(text);
    const event = fieldOf(entry, 'content');
    if (!(event instanceof StonObject)) {
      log.damaged++;
      continue;
    }
    const tag = (name: string): string => String(elementsOf(fieldOf(entry, 'tags', name)).at(-1) ?? '');
    const isLoaded = event.className === 'EpMonticelloVersionsLoad' || loads.has(tag('trigger'));
    if (isLoaded) loads.add(tag('self'));
    log.entries.push({ event, isLoaded, time: isoTime(tag('time')) ?? timeOfStamp(event) });
  }
  return log;
}

function parseEntry(text: string): StonObject | undefined {
  try {
    const value = parseSton(text);
    return value instanceof StonObject ? value : undefined;
  } catch (error) {
    if (error instanceof SmalltalkSyntaxError) return undefined;
    throw error;
  }
}

/** Not every Pharo dates its entries, but a method has a stamp, to the minute. */
function timeOfStamp(event: StonObject): string | undefined {
  if (event.className === 'EpMethodRemoval') return undefined;
  const stamp = fieldOf(fieldOf(event, 'newMethod') ?? fieldOf(event, 'method'), 'stamp');
  const text = stamp instanceof StonObject ? String(stamp.elements[0]) : textAt(stamp);
  return isoTime(/\d+\/\d+\/\d{4} [\d:]+$/.exec(text)?.[0] ?? text);
}

function isoTime(text: string): string | undefined {
  return /^\d+[-/]/.test(text) && Date.parse(text) ? new Date(text).toISOString() : undefined;
}
