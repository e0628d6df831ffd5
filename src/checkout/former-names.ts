import type { Change } from '../code/change.ts';
import type { ClassDefinition } from '../code/definition.ts';

/**
 * For each added class, the removed one that it seems to be under a new name: one with the same package,
 * tag, superclass, variables and selectors. A rename in the image arrives as no more than that.
 */
export function formerNames(changes: readonly Change[]): Map<string, string> {
  const removed = new Map(outlines(changes, 'before', 'after').map(([name, outline]) => [outline, name]));
  if (removed.size === 0) return new Map();
  return new Map(
    outlines(changes, 'after', 'before').flatMap(([name, outline]) => {
      const former = removed.get(outline);
      return former ? [[name, former]] : [];
    }),
  );
}

/** The classes that are on only one side of the changes, each with what a rename leaves alone. */
function outlines(changes: readonly Change[], side: keyof Change, other: keyof Change): [string, string][] {
  const definitions = changes.flatMap((change) => (change[other] ? [] : (change[side] ?? [])));
  const parts = new Map(definitions.flatMap((each) => (each.kind === 'class' ? [[each.name, [shapeOf(each)]]] : [])));
  for (const each of definitions) {
    if (each.kind === 'method') parts.get(each.className)?.push(`${each.side} ${each.selector}`);
  }
  return [...parts].map(([name, outline]) => [name, outline.sort().join('\n')]);
}

function shapeOf(definition: ClassDefinition): string {
  return JSON.stringify([
    definition.package,
    definition.tag,
    definition.superclass,
    definition.instVars,
    definition.classVars,
  ]);
}
