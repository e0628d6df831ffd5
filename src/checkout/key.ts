import type { Definition } from '../code/definition.ts';
import type { FileIndex } from './file-index.ts';
import { definesClass, methodIn, type Summary } from './summary.ts';

const PACKAGE_PREFIX = 'package ';

/** What a key from `keyOf` is about, and the name of the package or class. */
export function parseKey(key: string): { kind: Definition['kind']; name: string } {
  const owner = /^(\S+?)(?: class)?>>/.exec(key)?.[1];
  if (owner) return { kind: 'method', name: owner };
  if (key.startsWith(PACKAGE_PREFIX)) return { kind: 'package', name: key.slice(PACKAGE_PREFIX.length) };
  return { kind: 'class', name: key };
}

/** The files that hold a definition. The first one counts. */
export function filesHolding(key: string, index: FileIndex): Summary[] {
  const { kind, name } = parseKey(key);
  if (kind === 'package') return [index.packageFile(name) ?? []].flat();
  return index
    .filesOf(name)
    .filter((file) => (kind === 'class' ? definesClass(file) && file.className === name : methodIn(file, key)));
}
