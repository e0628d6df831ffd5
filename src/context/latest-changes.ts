import { statSync } from 'node:fs';
import type { ImageView } from '../bridge/context-operations.ts';
import { type ChangeSummary, summarize } from '../code/summary.ts';
import type { Journal, Origin } from '../journal/journal.ts';
import { groupBy, listSome } from '../support/text.ts';
import { quote } from './text.ts';

const MOST_CHANGES = 8;
const ENTRIES_READ = 12;
const KEYS_NAMED = 4;

const SOURCES: Record<Origin, string> = {
  edit: 'edit tool',
  refactor: 'refactoring',
  undo: 'undo',
  image: 'in the image',
  file: 'in a file',
  adopt: 'adopted',
  resolve: 'conflict resolved',
  restore: 'restored',
};

export interface LatestChange {
  what: string;
  /** Epicea keeps none. */
  time?: number;
  source: string;
}

interface ChangeSet {
  summary: ChangeSummary[];
  time?: number;
  source: string;
}

type KnownEntry = ChangeSet & { stamp: string; isShared: boolean; image?: string };

/** An entry never changes, and one that records a load holds megabytes. */
let knownEntries = new Map<number, KnownEntry>();

/** Newest first, and each definition once. */
export function latestChanges(journal: Journal, image: string, epicea: ImageView['changes']): LatestChange[] {
  const journalled = latestEntries(journal).filter((entry) => entry.isShared || entry.image === image);
  const sets: ChangeSet[] = [{ summary: notYetIn(journalled, epicea), source: 'from Epicea' }, ...journalled];
  const seen = new Set<string>();
  const isNew = ({ key }: ChangeSummary): boolean => seen.size < seen.add(key).size;
  return sets
    .map((set) => ({ ...set, summary: set.summary.filter(isNew) }))
    .filter(({ summary }) => summary.length > 0)
    .slice(0, MOST_CHANGES)
    .map(({ summary, time, source }) => ({ what: describe(summary), time, source }));
}

/**
 * The journal says who made a change and when, so Epicea adds only what came after it: the work of an evaluation that
 * still runs, for one. What a test has made and removed again is no news.
 */
function notYetIn(journalled: ChangeSet[], epicea: ChangeSummary[]): ChangeSummary[] {
  if (epicea.length === 0) return [];
  const known = new Set(journalled.flatMap(({ summary }) => summary.map(({ key }) => key)));
  const end = epicea.findIndex(({ key }) => known.has(key));
  const later = end < 0 ? epicea : epicea.slice(0, end);
  const gone = new Set(later.filter(({ verb }) => verb === 'removed').map(({ key }) => key));
  const fleeting = new Set(later.filter(({ key, verb }) => verb === 'added' && gone.has(key)).map(({ key }) => key));
  return later.filter(({ key }) => !fleeting.has(key) && !fleeting.has(key.split(/ |>>/)[0] as string));
}

function latestEntries(journal: Journal): KnownEntry[] {
  const { position, directory } = journal;
  const stamp = `${directory} ${statSync(directory, { throwIfNoEntry: false })?.ino}`;
  const entries = new Map<number, KnownEntry>();
  for (let number = position; number > Math.max(0, position - ENTRIES_READ); number--) {
    const known = knownEntries.get(number);
    entries.set(number, known?.stamp === stamp ? known : { ...readEntry(journal, number), stamp });
  }
  knownEntries = entries;
  return [...entries.values()];
}

function readEntry(journal: Journal, number: number): Omit<KnownEntry, 'stamp'> {
  const { changes, time, origin, image, checkoutPackages } = journal.read(number);
  const isShared = checkoutPackages.length > 0;
  return { summary: summarize(changes), time: Date.parse(time), source: SOURCES[origin], image, isShared };
}

function describe(summary: ChangeSummary[]): string {
  const named = (own: ChangeSummary[]): string[] =>
    own.map(({ key }, index) => (index < KEYS_NAMED ? quote(key) : key));
  return [...groupBy(summary, ({ verb }) => verb)]
    .map(([verb, own]) => `${verb} ${listSome(named(own), KEYS_NAMED)}`)
    .join('; ');
}
