import { groupBy, listSome } from '../support/text.ts';
import { type Change, keyOfChange, subjectOf, verbOf } from './change.ts';

export interface ChangeSummary {
  key: string;
  verb: 'added' | 'changed' | 'removed';
}

/** The methods of a class that is removed are left out: they go without saying. */
export function summarize(changes: readonly Change[]): ChangeSummary[] {
  const removed = new Set(changes.filter(({ after }) => !after).map(keyOfChange));
  return changes
    .filter((change) => {
      const subject = subjectOf(change);
      return subject.kind !== 'method' || !removed.has(subject.className);
    })
    .map((change) => ({ key: keyOfChange(change), verb: verbOf(change) }));
}

export function renderSummary(summary: ChangeSummary[], limit = 8): string {
  return [...groupBy(summary, ({ verb }) => verb)]
    .map(
      ([verb, own]) =>
        `${verb} ${listSome(
          own.map(({ key }) => key),
          limit,
        )}`,
    )
    .join('; ');
}

export function renderWritten({ entry, files }: { entry: number; files: string[] }): string {
  return `${files.length > 0 ? `Wrote ${listSome(files, 3)}` : 'No file changed'} (journal entry ${entry}).`;
}
