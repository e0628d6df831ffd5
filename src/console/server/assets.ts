import { readFileSync } from 'node:fs';
import { installedPath, RELEASE } from '../../installation.ts';
import { digest } from '../../support/digest.ts';

const FILES = {
  '/': ['index.html', 'text/html'],
  '/page.js': ['page.js', 'text/javascript'],
  '/page.css': ['page.css', 'text/css'],
  '/icon.svg': ['icon.svg', 'image/svg+xml'],
} as const;

export interface Assets {
  /** A page of another edition than its server reloads itself. */
  edition: string;
  files: { path: string; type: string; text: string }[];
}

/** They are read once, so that an upgrade on disk cannot give this server another release's page. */
export function readAssets(): Assets {
  const files = Object.entries(FILES).map(([path, [name, type]]) => ({
    path,
    type: `${type}; charset=utf-8`,
    text: readFileSync(installedPath(`dist/console/${name}`), 'utf8'),
  }));
  const edition = digest(RELEASE + files.map(({ text }) => text).join(''), 12);
  for (const file of files) if (file.path === '/') file.text = file.text.replace('EDITION', edition);
  return { edition, files };
}
