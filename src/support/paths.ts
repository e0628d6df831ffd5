import { type Dirent, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { codeOf } from './errors.ts';

/** A folder is inside itself. */
export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

/** With `/` on every system, as answers and shared files name a path. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

/** No shell has expanded the `~` of `--option=~/a`, or of a path from a model. */
export function resolveGiven(folder: string, path: string): string {
  return resolve(
    folder,
    path.replace(/^~(?=$|[\\/])/, () => homedir()),
  );
}

/** Also of what does not exist yet, such as the target of a link. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' || dirname(path) === path) throw error;
    const folder = realPath(dirname(path));
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? realPath(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
  }
}

/** A folder that is missing or closed to us has none. */
export function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function namesIn(folder: string): string[] {
  return entriesIn(folder).map(({ name }) => name);
}
