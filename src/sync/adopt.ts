import { resultOf } from '../bridge/failure.ts';
import { keyOfChange, packagesOf } from '../code/change.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import type { Pushed } from './push.ts';
import type { Committed, Synchronizer } from './synchronizer.ts';

/** Writes a package that only the image has into the checkout, and links it. */
export async function adoptPackage({ link, state }: Synchronizer, name: string): Promise<Pushed> {
  const { bridge, checkout, writer, folder } = link.parts;
  if (checkout.packageNames().includes(name)) throw new Refusal(`The checkout already has ${name}.`);
  const definitions = resultOf(await bridge.request('packages', { names: [name] }));
  if (definitions.length === 0)
    throw new Refusal(`The image has no package ${name}.${didYouMean(name, state.unadopted)}`);
  const changes = definitions.map((definition) => ({ before: null, after: asStored(definition) }));
  const { entry, files } = await writer.write(checkout, {
    origin: 'adopt',
    image: folder.id,
    changes,
    checkoutPackages: [name],
  });
  link.extend([name]);
  link.share(changes);
  return { entry: entry.number, keys: changes.map(keyOfChange), files };
}

/** Ends a conflict. The version that loses goes into the journal, so that undoing the entry brings it back. */
export async function resolveConflict(sync: Synchronizer, key: string, keep: 'image' | 'file'): Promise<Committed> {
  const { held, mirror, parts } = sync.link;
  const conflicts = held.conflicts.map((conflict) => conflict.key);
  const conflict = held.get(key);
  if (!conflict || !conflicts.includes(key)) {
    const others = conflicts.length > 0 ? `Those in conflict are ${conflicts.join(', ')}.` : 'Nothing is.';
    throw new Refusal(`${key} is not in conflict. ${others}`);
  }
  const [before, after] = keep === 'image' ? [mirror.get(key), conflict.image] : [conflict.image, mirror.get(key)];
  const changes = [{ before, after }];
  const draft = { origin: 'resolve', image: parts.folder.id, changes, checkoutPackages: packagesOf(changes) } as const;
  const committed: Committed =
    keep === 'image'
      ? await sync.commit(draft, false)
      : { entry: (await parts.writer.record(() => draft))?.number ?? 0, files: [], warnings: [], faults: [] };
  if (committed.entry !== undefined) held.delete(key);
  held.save();
  return committed;
}
