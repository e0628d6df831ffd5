// Readies a fresh clone: installs the libraries where they are missing or stale, then builds. It needs only Node.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

function readJson(path) {
  return JSON.parse(readFileSync(join(root, path), 'utf8'));
}

function needsInstall() {
  // A link leads to libraries that belong to another clone.
  if (lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  // npm writes this list last, so an install that was cut short has none.
  if (!existsSync(join(root, 'node_modules/.package-lock.json'))) return true;
  return Object.entries(readJson('package-lock.json').packages).some(([folder, { version, optional }]) =>
    existsSync(join(root, folder, 'package.json'))
      ? folder !== '' && readJson(`${folder}/package.json`).version !== version
      : !optional,
  );
}

function install() {
  console.error('Installing libraries with npm ci');
  // An npm that runs this script passes on its own settings, such as --global, which must not apply here.
  const here = '--prefix=. --global=false --location=project --dry-run=false --include=dev --include=optional';
  // Standard output is left to the caller: `npm pack --json` is read from it.
  const options = { cwd: root, shell: true, stdio: ['ignore', process.stderr, process.stderr] };
  const { status } = spawnSync(`npm ci ${here} --ignore-scripts --no-audit --no-fund`, options);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * For `npm install --global <git URL>`, npm prepares a temporary clone with a second global install, which leaves a
 * link to that clone where the package belongs. The package would be unpacked through the link, and go with the clone.
 */
function removeLinkToTemporaryClone() {
  const { npm_config_global_prefix: prefix, npm_config_cache: cache } = process.env;
  if (!prefix || !cache || !existsSync(cache) || !root.startsWith(join(realpathSync(cache), '_cacache', 'tmp'))) return;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', readJson('package.json').name);
  if (!existsSync(place) || realpathSync(place) !== realpathSync(root)) return;
  unlinkSync(place);
  mkdirSync(place);
}

removeLinkToTemporaryClone();
if (needsInstall()) install();
await import('./build.js');
