import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export function tonelFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith('.st'))
    .map((entry) => join(entry.parentPath, entry.name));
}

/** The plain way to learn that nothing changed. */
export function statTree(folder: string): void {
  for (const path of tonelFilesIn(folder)) statSync(path);
}
