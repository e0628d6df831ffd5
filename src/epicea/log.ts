import { readFile } from 'node:fs/promises';
import { parseSton, StonObject } from '../smalltalk/ston/ston.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import { Refusal } from '../support/errors.ts';
import { pacer } from '../support/pace.ts';
import { elementsOf, fieldOf, textAt } from './ring.ts';
import type { Session } from './sessions.ts';

const ENTRY_START = 'OmEntry {';
const LINE_ENDS = [0x0a, 0x0d];
const LOAD = 'EpMonticelloVersionsLoad';

export interface LogEntry {
  /** An instance of one of Epicea's event classes. */
  event: StonObject;
  time?: string;
  /** Part of a Monticello or Metacello load, and so nobody's own work. */
  isLoaded: boolean;
}

interface Reading {
  signal?: AbortSignal;
  /** Spares the parsing of other entries. */
  mayMatter?(entryText: string): boolean;
}

/**
 * One entry at a time, since parsed ones take many times their size. `damaged` stands for one that cannot be read, as
 * when a crash cut it short. The log is read as data, so nothing in it runs.
 */
export async function* readLog(
  { path, fault }: Session,
  { signal, mayMatter = () => true }: Reading,
): AsyncGenerator<LogEntry | 'damaged'> {
  if (fault) throw new Refusal(`${path} is ${fault}. Copy its last entries to a smaller .ombu file, and name that.`);
  const loads = new Set<string>();
  const pace = pacer(signal);
  for (const text of entryTexts(await readFile(path))) {
    await pace();
    if (text.trim() === '' || !(mayMatter(text) || text.includes(LOAD))) continue;
    const entry = parseEntry(text);
    const event = fieldOf(entry, 'content');
    if (!(event instanceof StonObject)) {
      yield 'damaged';
      continue;
    }
    const tag = (name: string): string => String(elementsOf(fieldOf(entry, 'tags', name)).at(-1) ?? '');
    const isLoaded = event.className === LOAD || loads.has(tag('trigger'));
    if (isLoaded) loads.add(tag('self'));
    yield { event, isLoaded, time: isoTime(tag('time')) ?? timeOfStamp(event) };
  }
}

/** STON escapes line ends inside strings, so at the start of a line the mark can only begin an entry. */
function* entryTexts(log: Buffer): Generator<string> {
  let start = 0;
  for (let at = log.indexOf(ENTRY_START, 1); at > 0; at = log.indexOf(ENTRY_START, at + 1)) {
    if (!LINE_ENDS.includes(log[at - 1] as number)) continue;
    yield log.toString('utf8', start, at);
    start = at;
  }
  yield log.toString('utf8', start);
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
