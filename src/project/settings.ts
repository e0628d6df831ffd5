import { UsageError } from '../support/errors.ts';
import { editConfig } from './config-edit.ts';
import { explainIssue } from './config-file.ts';
import { type Settings, settingsSchema } from './config-schema.ts';

type Json = Record<string, unknown>;

export interface SettingChange {
  path: string[];
  /** Undefined removes the key. */
  value: unknown;
}

/** Changes one of the two config files, all or nothing. It never writes what could not be read back. */
export async function changeSettings(root: string, changes: SettingChange[], file: 'shared' | 'local'): Promise<void> {
  const apply = (settings: Settings): void => {
    for (const { path, value } of changes) put(settings, path, value);
    const [issue] = settingsSchema.safeParse(settings).error?.issues ?? [];
    if (issue) throw new UsageError(`Nothing was set: ${explainIssue(issue)[1].replace(/ Correct it.*/, '')}`);
  };
  // A wrong value is refused before any folder is made.
  apply({});
  await editConfig(root, (shared, local) => apply(file === 'shared' ? shared : local));
}

/** A group goes with its last key, unless it declares an image. */
function put(object: Json, [key = '', ...rest]: string[], value: unknown, keepsEmpty = false): void {
  if (key === '__proto__') throw new UsageError('__proto__ cannot be part of a key.');
  const isPresent = Object.hasOwn(object, key);
  if (value === undefined && !isPresent) return;
  const member = rest.length === 0 ? value : isPresent ? object[key] : {};
  if (rest.length > 0) put(member as Json, rest, value, key === 'images');
  const isEmptied = rest.length > 0 && !keepsEmpty && Object.keys(member as Json).length === 0;
  if (member === undefined || isEmptied) delete object[key];
  else object[key] = member;
}
