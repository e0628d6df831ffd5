import { type Change, collapse, keyOfChange } from '../code/change.ts';
import { type Entry, imageOnlyChanges } from '../journal/journal.ts';
import { listSome } from '../support/text.ts';
import type { Link } from './link.ts';

/**
 * Applies the journal's changes after `position` to code that only this image holds, and answers how many entries
 * that took. `loadCheckout` is called first where one of them builds on project code that the snapshot lacks.
 */
export async function replay(link: Link, position: number, loadCheckout: () => Promise<unknown>): Promise<number> {
  const { folder, writer, quarantine, notify } = link.parts;
  const suspectOf = (entry: Entry): string => `entry ${entry.number}`;
  const setAside = (entry: Entry, why: string): void =>
    notify(
      `Journal entry ${entry.number} (${listSome(entry.changes.map(keyOfChange), 3)}) was set aside, because ${why}. ` +
        `The history tool still shows its code.`,
    );
  const apply = async (entries: Entry[], suspect?: string): Promise<string | undefined> => {
    const changes = changesOf(link, entries);
    const { problems } = await quarantine.watch(suspect, () => link.applier.apply(changes));
    if (problems[0]) return problems[0].message;
    link.share(changes);
    (await link.applier.initialize(changes)).forEach(notify);
    return undefined;
  };

  const entries = writer.journal.imageOnlyEntries(folder.id, position).filter((entry) => {
    if (quarantine.has(suspectOf(entry))) setAside(entry, 'replaying it ends or hangs the VM');
    return !quarantine.has(suspectOf(entry));
  });
  if (entries.length === 0 || (!quarantine.careful && !(await apply(entries)))) return entries.length;

  await loadCheckout();
  let replayed = 0;
  for (const entry of entries) {
    const problem = await apply([entry], suspectOf(entry));
    if (problem) setAside(entry, `Pharo refuses it: ${problem}`);
    else replayed++;
  }
  return replayed;
}

/** The snapshot may already hold some of them, so a change is applied even where its entry says that nothing differs. */
function changesOf(link: Link, entries: Entry[]): Change[] {
  return collapse(entries.flatMap(imageOnlyChanges)).filter(
    (change) => !link.base.has(keyOfChange(change)) || change.after,
  );
}
