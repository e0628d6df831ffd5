import { type Definition, keyOf, sameDefinition } from './definition.ts';

/** One definition added (no `before`), removed (no `after`) or changed. Both have the same key. */
export interface Change {
  before: Definition | null;
  after: Definition | null;
}

/** The definition that a change is about. */
export function subjectOf(change: Change): Definition {
  return (change.after ?? change.before) as Definition;
}

export function keyOfChange(change: Change): string {
  return keyOf(subjectOf(change));
}

export function isEffective(change: Change): boolean {
  return !sameDefinition(change.before, change.after);
}

export function invert(changes: readonly Change[]): Change[] {
  return changes.map(({ before, after }) => ({ before: after, after: before })).reverse();
}

/** One change per definition, from its first `before` to its last `after`. Some may have no effect. */
export function collapse(changes: Iterable<Change>): Change[] {
  const byKey = new Map<string, Change>();
  for (const change of changes) {
    const key = keyOfChange(change);
    byKey.set(key, { before: (byKey.get(key) ?? change).before, after: change.after });
  }
  return [...byKey.values()].filter((change) => change.before || change.after);
}
