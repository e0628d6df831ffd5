import { type Change, classesRemovedBy, isEffective, keyOfChange, packagesOf } from '../code/change.ts';
import { asHeldEdit, conflictsAt } from './held-edits.ts';
import type { Link } from './link.ts';
import type { Committed, Synchronizer } from './synchronizer.ts';

/**
 * Ends a conflict, or the difference that an unannounced change made. The version that loses goes into the journal, so
 * that undoing the entry brings it back.
 */
export async function resolveDifference(
  sync: Synchronizer,
  key: string,
  keep: 'image' | 'file',
  findUnannounced: () => Promise<Change[]>,
): Promise<Committed> {
  const { link } = sync;
  const { held, mirror, parts } = link;
  // The search reads every linked package, and can add nothing to one method's known conflict.
  const isKnown = held.conflicts.some((each) => each.key === key && (each.base ?? each.image)?.kind === 'method');
  const unannounced = isKnown ? [] : await findUnannounced();
  const conflicts = conflictsAt(held.conflicts.concat(unannounced.map(asHeldEdit)), key);
  const toImage = conflicts.map((conflict) => ({ before: mirror.get(conflict.key), after: conflict.image }));
  const changes =
    keep === 'image'
      ? withOrphans(link, toImage.filter(isEffective))
      : toImage.filter(isEffective).map(({ before, after }) => ({ before: after, after: before }));
  const draft = { origin: 'resolve', image: parts.folder.id, changes, checkoutPackages: packagesOf(changes) } as const;
  const committed: Committed =
    keep === 'image'
      ? await sync.commit(draft, false)
      : { entry: (await parts.writer.record(() => draft))?.number ?? 0, files: [], warnings: [], faults: [] };
  if (committed.entry !== undefined) for (const conflict of conflicts) held.delete(conflict.key);
  held.save();
  if (keep === 'file') {
    // Once the link knows what the image holds, the next pull puts the file's version back.
    link.share(unannounced.filter((change) => conflicts.some((each) => each.key === keyOfChange(change))));
    await sync.settle();
  }
  return committed;
}

/** Removing a class also removes the methods that its file has gained. */
function withOrphans(link: Link, changes: Change[]): Change[] {
  const keys = new Set(changes.map(keyOfChange));
  const removed = classesRemovedBy(changes);
  const orphans = link.methodsOf(new Set(removed)).map((before) => ({ before, after: null }));
  return changes.concat(orphans.filter((change) => !keys.has(keyOfChange(change))));
}
