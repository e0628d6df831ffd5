import { type Change, keyOfChange } from '../code/change.ts';
import { keyOf, type MethodDefinition } from '../code/definition.ts';
import { variablesOnlyIn } from '../code/load-order.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import type { Synchronizer } from './synchronizer.ts';

/** Pharo gives this to a class with a special slot, at every load. */
const MADE_FOR_SLOTS = /^initialize\s+self class initializeSlots: self\.\s+super initialize\.?\s*$/;

/**
 * What the image changed in linked code without announcing it, as `compileSilently:` does. It reads every linked
 * package. A call reports its changes only at its end, so none may be running.
 */
export async function unannouncedChanges(sync: Synchronizer): Promise<Change[]> {
  const { link } = sync;
  if (link.packages.size === 0) return [];
  const definitions = await link.ask('packages', { names: [...link.packages] });
  if (sync.hasNews) return [];
  const inImage = new Map(definitions.map((definition) => [keyOf(definition), asStored(definition)]));
  return [...new Set([...link.base.keys(), ...inImage.keys()])]
    .sort()
    .map((key) => ({ before: link.baseOf(key), after: inImage.get(key) ?? null }))
    .filter((change) => differs(change) && !link.held.get(keyOfChange(change)));
}

/** A file may spell a class otherwise than Pharo does, as by a superclass's old name, so only its variables count. */
function differs({ before, after }: Change): boolean {
  if (before?.kind === 'method' && after?.kind === 'method')
    return before.source !== after.source || isReclassified(before, after);
  if (before?.kind === 'class' && after?.kind === 'class')
    return variablesOnlyIn(before, after).length + variablesOnlyIn(after, before).length > 0;
  if (!before && after?.kind === 'method') return !MADE_FOR_SLOTS.test(after.source);
  return (!before || !after) && (before ?? after)?.kind !== 'package';
}

/** Pharo respells a protocol's case and blanks, and drops one that makes a method an extension of its own package. */
function isReclassified(before: MethodDefinition, after: MethodDefinition): boolean {
  const [old, now] = [before, after].map(({ protocol }) => protocol.trim().toLowerCase());
  return old !== now && !old?.startsWith('*');
}
