import { join } from 'node:path';
import { afterEach, beforeEach, vi } from 'vitest';
import { FileServer } from '../support/file-server.ts';
import { filesUnder, removeFolder, temporaryFolder } from '../support/files.ts';

const PROXY_SETTINGS = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]);

/** Gives each test an empty user, an empty home folder and a file server of its own. */
export function useEmptyHome() {
  const box = {
    root: '',
    server: undefined as FileServer,
    path: (...parts) => join(box.root, ...parts),
    /** The files under the home folder, or under one of its folders. */
    stored: (folder = '') => filesUnder(box.path('home', folder)),
  };
  beforeEach(async () => {
    box.root = temporaryFolder("it's été (2) ");
    box.server = await FileServer.start();
    vi.stubEnv('PHARO_AGENT_MIRROR', box.server.url);
    vi.stubEnv('PHARO_AGENT_HOME', box.path('home'));
    for (const name of ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA']) vi.stubEnv(name, box.path('user'));
    for (const name of ['PHARO_AGENT_VM', 'XDG_CONFIG_HOME', ...PROXY_SETTINGS]) vi.stubEnv(name, undefined);
  });
  afterEach(async () => {
    await box.server.close();
    vi.unstubAllEnvs();
    removeFolder(box.root);
  });
  return box;
}
