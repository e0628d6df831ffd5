import { join } from 'node:path';
import { createImageFolder } from '../../src/launcher/image-folder.ts';
import { KNOWN_STABLE } from '../../src/launcher/pharo-version.ts';
import { executableIn } from '../../src/launcher/vm-location.ts';
import { pharo } from './pharo.ts';
import type { Sandbox } from './sandbox.ts';

/** A VM can be published only where it lies as in the official zip. */
export const canPublish = pharo?.vm.endsWith(executableIn('')) ?? false;

/** Has a sandbox's mirror serve the Pharo at hand as the stable one, and answers its version. */
export async function publishPharo({ directory, mirror }: Sandbox) {
  const imageFolder = join(directory, 'published');
  const { pharoVersion: version = KNOWN_STABLE } = await createImageFolder({ from: pharo.image }, imageFolder);
  await mirror.servePharo({ imageFolder, vmFolder: pharo.vm.slice(0, -executableIn('').length), version });
  return version;
}
