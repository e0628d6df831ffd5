import { resultOf } from '../bridge/failure.ts';
import { keyOfChange } from '../code/change.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import type { Pushed } from './push.ts';
import type { Synchronizer } from './synchronizer.ts';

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
