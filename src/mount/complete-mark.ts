import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** In the `tonel` folder, once every package has been written. */
export const COMPLETE_MARK = '.complete';

/** Only then does a name's absence from the projection say anything of the image. */
export function isProjectionComplete(mount: string): boolean {
  return existsSync(join(mount, 'tonel', COMPLETE_MARK));
}
