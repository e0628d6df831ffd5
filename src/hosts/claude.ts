import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Host, type Part, SERVER_NAME } from './host.ts';
import { filesUpFrom } from './nearby.ts';
import { handlersIn, hooksPart } from './parts/hooks.ts';
import { serverPart } from './parts/server.ts';
import { itemPart } from './parts/settings.ts';
import { jsonFile, type Site } from './site.ts';

const SETTINGS = jsonFile('.claude/settings.json');
const LOCAL_SETTINGS = jsonFile('.claude/settings.local.json', { isPrivate: true });
const IGNORE_FILE = '.claude/.gitignore';
const EDIT_TOOLS = 'Edit|MultiEdit|Write';
const OWN_GUIDES = ['CLAUDE.md', '.claude/CLAUDE.md'];
/** It reads these only where neither the project nor a folder above has one of its own, or a CLAUDE.local.md. */
const COMMON_GUIDES = ['AGENTS.md', '.claude/AGENTS.md'];

const userFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');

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

function switchesIn(site: Site): string[] {
  return [SETTINGS, LOCAL_SETTINGS].flatMap((file) => {
    const settings = site.open(file);
    const causes = [
      settings.list(['disabledMcpjsonServers']).includes(SERVER_NAME) &&
        `disabledMcpjsonServers turns ${SERVER_NAME} off. Take it out of that list.`,
      settings.get(['disableAllHooks']) === true && 'disableAllHooks turns the hooks off. Remove it.',
    ];
    return causes.filter(Boolean).map((cause) => `${file.path}: ${cause}`);
  });
}

/** The files that keep it from reading any AGENTS.md. The user's guide for all projects does not. */
function hiders({ root }: Site): string[] {
  const forAll = [userFolder(), join(homedir(), '.claude')].map((folder) => join(folder, 'CLAUDE.md'));
  return filesUpFrom(root, [...OWN_GUIDES, 'CLAUDE.local.md']).filter((path) => !forAll.includes(join(root, path)));
}

function hiddenPointer(site: Site): string[] {
  const has = (name: string): boolean => site.draft.read(name) !== undefined;
  const guide = COMMON_GUIDES.find(has);
  if (!guide || OWN_GUIDES.some(has) || site.draft.read('CLAUDE.local.md')?.includes(`@${guide}`)) return [];
  const hider = hiders(site).find((path) => !OWN_GUIDES.includes(path));
  if (!hider) return [];
  return [`${hider} hides ${guide} from Claude Code. Create a CLAUDE.md that says @${guide}, and run init again.`];
}

/** A CLAUDE.md would hide an AGENTS.md further up. A teammate who lacks that one keeps the choice. */
function newGuide(site: Site): string {
  const isAbove = (path: string): boolean => path.startsWith('../');
  const isInUseAbove = filesUpFrom(site.root, COMMON_GUIDES).some(isAbove) && !hiders(site).some(isAbove);
  const wasChosen =
    site.record.hosts.includes('claude') && !site.draft.existed('CLAUDE.md') && site.draft.existed('AGENTS.md');
  return isInUseAbove || wasChosen ? 'AGENTS.md' : 'CLAUDE.md';
}

export const claude: Host = {
  name: 'claude',
  title: 'Claude Code',
  signs: ['.claude', 'CLAUDE.md'],
  userFolder,
  // An import would not do for the common ones: from a subfolder, it follows none unasked.
  guides: [...OWN_GUIDES, ...COMMON_GUIDES],
  newGuide,
  hides: { paths: () => ['AGENTS.md'], line: (path) => `@${path}`, evenOurs: true },
  parts: [
    serverPart({
      files: [jsonFile('.mcp.json')],
      table: 'mcpServers',
      command: ([command, ...args]) => ({ command, args }),
      // Without alwaysLoad, the model sees only the tools' names.
      defaults: { type: 'stdio', alwaysLoad: true },
    }),
    itemPart(
      () => SETTINGS,
      'enabledMcpjsonServers',
      () => SERVER_NAME,
    ),
    hooksPart(SETTINGS, EDIT_TOOLS),
    subfolderHooks,
  ],
  obstacles: (site) => [...switchesIn(site), ...hiddenPointer(site)],
};
