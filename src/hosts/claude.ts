import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Finding, type Host, type Part, SERVER_NAME } from './host.ts';
import { handlersIn, hooksPart } from './parts/hooks.ts';
import { serverPart } from './parts/server.ts';
import { itemPart } from './parts/settings.ts';
import { jsonFile, type Site } from './site.ts';

const SETTINGS = jsonFile('.claude/settings.json');
const LOCAL_SETTINGS = jsonFile('.claude/settings.local.json', { isPrivate: true });
const IGNORE_FILE = '.claude/.gitignore';
const EDIT_TOOLS = 'Edit|MultiEdit|Write';

const localHooks = hooksPart(LOCAL_SETTINGS, EDIT_TOOLS);

/**
 * Started in a subfolder, Claude Code reads the repository's local settings but not its shared ones. So the hooks are
 * in both, and it runs a command that it finds twice only once.
 */
const subfolderHooks: Part = {
  install(site, launch) {
    localHooks.install(site, launch);
    site.putBlock(IGNORE_FILE, ['/settings.local.json']);
  },
  remove(site) {
    localHooks.remove(site);
    site.removeBlock(IGNORE_FILE);
  },
  inspect(site, fix) {
    const [shared, local] = [SETTINGS, LOCAL_SETTINGS].map((file) =>
      handlersIn(site.open(file)).map(({ words }) => words.join(' ')),
    ) as [string[], string[]];
    const topic = 'subfolders';
    if (local.length === 0)
      return { topic, isFine: true, detail: `the hooks run only from the project's root. ${fix}` };
    if (shared.length === 0 || local.every((command) => shared.includes(command))) return undefined;
    const detail = `${LOCAL_SETTINGS.path} has other commands than ${SETTINGS.path}, so each hook would run twice. ${fix}`;
    return { topic, isFine: false, detail };
  },
};

function findSwitch(site: Site): Finding | undefined {
  for (const file of [SETTINGS, LOCAL_SETTINGS]) {
    const settings = site.open(file);
    const fault = (detail: string): Finding => ({
      topic: 'settings',
      isFine: false,
      detail: `${file.path}: ${detail}`,
    });
    if (settings.list(['disabledMcpjsonServers']).includes(SERVER_NAME))
      return fault(`disabledMcpjsonServers turns ${SERVER_NAME} off. Take it out of that list.`);
    if (settings.get(['disableAllHooks']) === true) return fault('disableAllHooks turns the hooks off. Remove it.');
  }
  return undefined;
}

export const claude: Host = {
  name: 'claude',
  title: 'Claude Code',
  signs: ['.claude', 'CLAUDE.md'],
  userFolder: () => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'),
  // It reads AGENTS.md only where there is no CLAUDE.md, and from a subfolder follows no import unasked.
  guides: ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'],
  newGuide: 'CLAUDE.md',
  hides: { path: 'AGENTS.md', line: '@AGENTS.md', evenOurs: true },
  parts: [
    serverPart({
      files: [jsonFile('.mcp.json')],
      table: 'mcpServers',
      command: ([command, ...args]) => ({ command, args }),
      // Without alwaysLoad, the model sees only the tools' names.
      defaults: { type: 'stdio', alwaysLoad: true },
    }),
    {
      ...itemPart(
        () => SETTINGS,
        'enabledMcpjsonServers',
        () => SERVER_NAME,
      ),
      inspect: findSwitch,
    },
    hooksPart(SETTINGS, EDIT_TOOLS),
    subfolderHooks,
  ],
  steps: (site) => [findSwitch(site)?.detail ?? []].flat(),
};
