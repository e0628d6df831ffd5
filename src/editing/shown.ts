import { type Change, keyOfChange, type Rename } from '../code/change.ts';
import { keyOf } from '../code/definition.ts';

/** The methods that only follow their class to another name or package would drown what really changes. */
export function withoutMoved(changes: Change[], renames: Rename[]): Change[] {
  const oldNames = new Map(renames.flatMap((each) => (each.kind === 'class' ? [[each.to, each.from]] : [])));
  const renamed = new Set(oldNames.values());
  const byKey = new Map(changes.map((change) => [keyOfChange(change), change]));
  return changes.flatMap(({ before, after }): Change[] => {
    if (!after) return before?.kind === 'method' && renamed.has(before.className) ? [] : [{ before, after }];
    if (after.kind !== 'method') return [{ before, after }];
    const oldName = oldNames.get(after.className);
    const earlier = oldName ? (byKey.get(keyOf({ ...after, className: oldName }))?.before ?? null) : before;
    if (earlier?.kind !== 'method') return [{ before, after }];
    const isSame = earlier.source === after.source && earlier.protocol === after.protocol;
    return isSame ? [] : [{ before: { ...earlier, className: after.className }, after }];
  });
}
