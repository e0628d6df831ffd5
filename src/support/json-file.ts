import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, messageOf, Refusal } from './errors.ts';
import { replaceFile } from './replace-file.ts';

/** Reads a file that `writeStored` wrote. A missing one is undefined; a damaged or newer one is refused. */
export function readStored<T>(path: string, version: number): T | undefined {
  let stored: T & { version: number };
  try {
    stored = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (typeof stored !== 'object' || stored === null) throw new Error('it holds no JSON object');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw new Refusal(`Cannot read ${path}: ${messageOf(error)}. Mend the file, or move it away.`);
  }
  if (stored.version > version) {
    throw new Refusal(`${path} has format ${stored.version}, from a newer pharo-agent. Upgrade pharo-agent.`);
  }
  return stored;
}

/** Replaces a file of our own state atomically, with its format's version. */
export function writeStored(path: string, version: number, value: object): void {
  mkdirSync(dirname(path), { recursive: true });
  replaceFile(path, `${JSON.stringify({ ...value, version }, null, 2)}\n`);
}
