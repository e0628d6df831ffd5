import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';

/** By its real path, as the product names it: the temporary folder is behind a link on macOS, and a short name on Windows. */
export function temporaryFolder(prefix = 'pharo-agent-test-') {
  return realpathSync.native(mkdtempSync(join(tmpdir(), prefix)));
}

/** Windows keeps the files of a process for a moment after it has ended. */
export function removeFolder(folder: string) {
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}

/** Writes a file and the folders above it, and answers its path. */
export function put(path: string, content: string | Buffer) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Their paths from the folder, sorted, with `/` on every system. */
export function filesUnder(folder: string) {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => name.replaceAll(sep, '/'))
    .sort();
}
