import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, beforeEach, vi } from 'vitest';
import { FileServer } from '../support/file-server.ts';

const PROXY_SETTINGS = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]);

/** Gives each test an empty user, an empty home folder and a file server of its own. */
export function useSandbox() {
  const box = {
    root: '',
    server: undefined as FileServer,
    path: (...parts) => join(box.root, ...parts),
    /** The files under the home folder, or under one of its folders. */
    stored: (folder = '') => filesUnder(box.path('home', folder)),
  };
  beforeEach(async () => {
    box.root = mkdtempSync(join(tmpdir(), "it's été (2) "));
    box.server = await FileServer.start();
    vi.stubEnv('PHARO_AGENT_MIRROR', box.server.url);
    vi.stubEnv('PHARO_AGENT_HOME', box.path('home'));
    for (const name of ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA']) vi.stubEnv(name, box.path('user'));
    for (const name of ['PHARO_AGENT_VM', 'XDG_CONFIG_HOME', ...PROXY_SETTINGS]) vi.stubEnv(name, undefined);
  });
  afterEach(async () => {
    await box.server.close();
    vi.unstubAllEnvs();
    rmSync(box.root, { recursive: true });
  });
  return box;
}

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export function filesUnder(folder) {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names.filter((name) => statSync(join(folder, name)).isFile()).sort();
}

/** Creates an image folder in a process of its own, started by `wrapper`, and answers what it printed. */
export async function createInProcess(declaration, folder, wrapper = []) {
  const script = join(import.meta.dirname, 'create-folder.ts');
  const [command, ...rest] = [
    ...wrapper,
    process.execPath,
    '--import=tsx',
    script,
    JSON.stringify(declaration),
    folder,
  ];
  return promisify(execFile)(command, rest, { env: { ...process.env, TSX_DISABLE_CACHE: '1' } });
}
