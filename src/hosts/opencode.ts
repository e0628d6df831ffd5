import { homedir } from 'node:os';
import { join } from 'node:path';
import { repositoryRoot } from './draft.ts';
import type { Finding, Host, Part } from './host.ts';
import { explainCommand } from './launch.ts';
import { filesUpFrom } from './nearby.ts';
import { commandIn, pluginText } from './opencode-plugin.ts';
import { removeGenerated, writeGenerated } from './parts/generated.ts';
import { referenceTo } from './parts/pointers.ts';
import { chooseFile, serverPart } from './parts/server.ts';
import { defaultPart, itemPart } from './parts/settings.ts';
import { jsonFile, type Site } from './site.ts';

const CONFIGS = ['opencode.jsonc', '.opencode/opencode.jsonc', '.opencode/opencode.json', 'opencode.json'].map((path) =>
  jsonFile(path, { allowsComments: true }),
);
/** Not under .opencode/, where OpenCode would install a node_modules and wait for that at its start. */
const PLUGIN = '.pharo-agent/opencode-plugin.js';

const configOf = (site: Site) => chooseFile(site, CONFIGS, 'mcp');
const pluginSeenFrom = (config: string): string => `${config.includes('/') ? '..' : '.'}/${PLUGIN}`;

const plugin: Part = {
  install: (site, { words }) => writeGenerated(site, PLUGIN, pluginText(words)),
  remove: (site) => removeGenerated(site, PLUGIN),
  inspect(site, fix) {
    const fault = (cause: string): Finding => ({ topic: 'hooks', isFine: false, detail: `${cause}. ${fix}` });
    const config = site.open(configOf(site));
    if (!config.list(['plugin']).includes(pluginSeenFrom(config.path)))
      return fault(`${config.path} does not list ${PLUGIN}`);
    const source = site.draft.read(PLUGIN)?.replaceAll('\r\n', '\n');
    const words = commandIn(source ?? '');
    if (!words || source !== pluginText(words))
      return fault(`${PLUGIN} is ${source === undefined ? 'missing' : 'stale'}`);
    const { isFine, text } = explainCommand(site.root, [...words, 'hook'], 'hook');
    return isFine ? { topic: 'hooks', isFine, detail: `edit and prompt, in ${PLUGIN}` } : fault(`${PLUGIN}: ${text}`);
  },
  isTrace: (site) => CONFIGS.some(({ path }) => site.draft.read(path)?.includes(PLUGIN)),
};

/** It reads these, as far up as the repository's root, only where it finds no AGENTS.md there. */
function fallbackGuides({ root }: Site): string[] {
  const named = (name: string): string[] => filesUpFrom(root, [name], repositoryRoot(root));
  if (named('AGENTS.md').some((path) => path !== 'AGENTS.md')) return [];
  return [...named('CLAUDE.md'), ...named('CONTEXT.md')];
}

export const opencode: Host = {
  name: 'opencode',
  title: 'OpenCode',
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  userFolder: () => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode'),
  guides: ['AGENTS.md'],
  newGuide: () => 'AGENTS.md',
  hides: { paths: fallbackGuides, line: referenceTo },
  parts: [
    serverPart({ files: CONFIGS, table: 'mcp', command: (command) => ({ command }), defaults: { type: 'local' } }),
    itemPart(configOf, 'plugin', pluginSeenFrom),
    // OpenCode would add this by itself, and --remove would leave it.
    defaultPart(configOf, '$schema', 'https://opencode.ai/config.json'),
    plugin,
  ],
};
