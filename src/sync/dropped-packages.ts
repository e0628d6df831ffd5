import type { ResultOf } from '../bridge/operations.ts';
import { type Definition, packageOf } from '../code/definition.ts';
import { listSome } from '../support/text.ts';
import type { Link } from './link.ts';

/**
 * After a baseline's load, lets go of the packages that a fresh image would not have from the checkout. One that the
 * image had before the baseline loaded it, such as one of Pharo's own, is never removed.
 */
export async function releaseDropped(
  link: Link,
  baseline: string,
  { resolved, loadedBefore, loadedNow }: ResultOf<'loadBaseline'>,
): Promise<void> {
  const { checkout, notify } = link.parts;
  const inCheckout = new Set(checkout.packageNames());
  // These have moved to a dependency, so their files' going is no removal.
  link.detach(loadedNow.filter((name) => !inCheckout.has(name)));
  // A baseline that names nothing is more likely half written than meant.
  if (!resolved?.length) return;

  const dropped = link.brought.filter((name) => !resolved.includes(name) && !loadedNow.includes(name));
  const obstacle = await unload(link, dropped);
  const isOurs = (name: string): boolean => link.brought.includes(name) || !loadedBefore.includes(name);
  link.brought = [...resolved.filter(isOurs), ...dropped].filter((name) => link.packages.has(name));

  const withFiles = dropped.filter((name) => inCheckout.has(name));
  if (withFiles.length === 0) return;
  const outcome = obstacle
    ? `The image keeps that code in step, because ${obstacle}`
    : 'That code was removed from the image, and its files stay';
  notify(`${baseline} leaves out ${listSome(withFiles)}. ${outcome}.`);
}

/** Removes all of the packages from the image, or answers why it removed none. */
async function unload(link: Link, names: string[]): Promise<string | undefined> {
  const isInThem = (definition: Definition | null): boolean => !!definition && names.includes(packageOf(definition));
  const conflict = link.held.conflicts.find(({ base, image }) => isInThem(base) || isInThem(image));
  if (conflict) return `${conflict.key} is in conflict`;
  const { quarantine } = link.parts;
  const suspect = `removal of ${names.join()}`;
  if (quarantine.has(suspect)) return 'removing it ends or hangs the VM';
  const removals = link.definitionsIn(names).map((before) => ({ before, after: null }));
  const [problem] = (await quarantine.watch(suspect, () => link.applier.apply(removals))).problems;
  if (problem) return problem.message;
  link.share(removals);
  link.detach(names);
  return undefined;
}
