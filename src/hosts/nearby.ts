import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

/** The files with these names in a project's root and in each folder above it, as far as `top`, the nearest first. */
export function filesUpFrom(root: string, names: string[], top?: string): string[] {
  const found: string[] = [];
  for (let folder = root; ; folder = dirname(folder)) {
    found.push(...names.map((name) => join(folder, name)).filter((path) => existsSync(path)));
    if (folder === top || folder === dirname(folder)) break;
  }
  return found.map((path) => relative(root, path).replaceAll(sep, '/'));
}
