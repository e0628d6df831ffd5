import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { megabytes } from '../support/text.ts';

const SIZE_LIMIT = 400 * 2 ** 20;

/** The file in which Epicea logged one run of an image. */
export interface Session {
  name: string;
  path: string;
  modified: string;
  /** Why it is not read. */
  fault?: string;
}

/** Newest first. The path is a log, an image file, or a folder at any level between an image and its logs. */
export function sessionsAt(path: string): Session[] {
  if (!existsSync(path)) return [];
  if (path.endsWith('.ombu')) return [sessionAt(path)];
  const folder = statSync(path).isDirectory() ? path : dirname(path);
  return [join(folder, 'pharo-local', 'ombu-sessions'), join(folder, 'ombu-sessions'), folder]
    .flatMap((each) => (existsSync(each) ? readdirSync(each).map((name) => join(each, name)) : []))
    .filter((each) => each.endsWith('.ombu'))
    .map(sessionAt)
    .sort((a, b) => b.modified.localeCompare(a.modified));
}

function sessionAt(path: string): Session {
  const { mtime, size } = statSync(path);
  const fault = size > SIZE_LIMIT ? `larger than the limit of ${megabytes(SIZE_LIMIT)}` : undefined;
  return { name: basename(path, '.ombu'), path, modified: mtime.toISOString(), fault };
}
