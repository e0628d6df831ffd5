import { join, resolve } from 'node:path';
import { readConfig, stateFolder } from '../project/config.ts';

/** The folder that an image is projected into, or undefined where the config turns that off. */
export function mountOf(root: string, image: string): string | undefined {
  const { mounts, mountRoot } = readConfig(root);
  if (!mounts) return undefined;
  return join(mountRoot ? resolve(root, mountRoot) : join(stateFolder(root), 'mounts'), image);
}
