import type { ResultOf } from '../bridge/operations.ts';
import { packagesOf } from '../code/change.ts';
import type { Link } from './link.ts';

/**
 * After a baseline's load, failed or not, unlinks the packages that it no longer takes from the checkout. Answers all
 * that are to stay unlinked. Their code stays in the image: removing it would take along the methods of Pharo's that it
 * overrides, and whatever others have added to its classes.
 */
export function unlinkDropped(link: Link, result: ResultOf<'loadBaseline'> | undefined): string[] {
  const { claimed, held, parts } = link;
  const { resolved, loadedNow = [], leftOut = [] } = result ?? {};
  const inCheckout = new Set(parts.checkout.packageNames());
  // These have moved to a dependency, so their files' going is no removal.
  const handedOver = loadedNow.filter((name) => !inCheckout.has(name));
  link.detach(handedOver);
  for (const name of loadedNow) claimed.delete(name);
  for (const name of resolved ?? []) if (inCheckout.has(name)) claimed.add(name);

  // With no names to go by, as from a baseline that is half written, only what has never been loaded is surely out.
  const isOut = (name: string): boolean =>
    resolved?.length ? !resolved.includes(name) : leftOut.includes(name) || !link.packages.has(name);
  const inConflict = packagesOf(held.conflicts.map(({ base, image }) => ({ before: base, after: image })));
  const dropped = [...claimed].filter(
    (name) => inCheckout.has(name) && isOut(name) && !name.startsWith('BaselineOf') && !inConflict.includes(name),
  );
  link.detach(dropped);
  return dropped;
}
