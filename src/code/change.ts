import { type Definition, keyOf, packageOf, sameDefinition } from './definition.ts';

/** One definition added (no `before`), removed (no `after`) or changed. Both have the same key. */
export interface Change {
  before: Definition | null;
  after: Definition | null;
}

/** Says that some changes are one thing getting a new name, so that an image can keep its live objects. */
export type Rename =
  { kind: 'class'; from: string; to: string } | { kind: 'variable'; className: string; from: string; to: string };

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

export function invertRenames(renames: readonly Rename[]): Rename[] {
  return renames.map((rename) => ({ ...rename, from: rename.to, to: rename.from })).reverse();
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

/** The changes as a code base that holds only some packages sees them: a move out of it is a removal. */
export function within(changes: readonly Change[], holds: (packageName: string) => boolean): Change[] {
  const held = (definition: Definition | null): Definition | null =>
    definition && holds(packageOf(definition)) ? definition : null;
  return changes
    .map(({ before, after }) => ({ before: held(before), after: held(after) }))
    .filter(({ before, after }) => before || after);
}

export function verbOf({ before, after }: Change): 'added' | 'changed' | 'removed' {
  if (!before) return 'added';
  return after ? 'changed' : 'removed';
}

export function packagesOf(changes: readonly Change[]): string[] {
  const definitions = changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  return [...new Set(definitions.map(packageOf))];
}

export function classesRemovedBy(changes: readonly Change[]): string[] {
  return changes.flatMap(({ before, after }) => (before?.kind === 'class' && !after ? before.name : []));
}
