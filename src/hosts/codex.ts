import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isTable, newBefore } from '../documents/document.ts';
import { TomlDocument } from '../documents/toml-document.ts';
import { repositoryRoot } from './draft.ts';
import type { Finding, Host } from './host.ts';
import { handlersIn, hooksPart } from './parts/hooks.ts';
import { referenceTo } from './parts/pointers.ts';
import { serverPart } from './parts/server.ts';
import { defaultPart } from './parts/settings.ts';
import { type ConfigFile, jsonFile, type Site } from './site.ts';

const CONFIG: ConfigFile = {
  path: '.codex/config.toml',
  parse: (text, before) => new TomlDocument(CONFIG.path, text, before),
};
const HOOKS = jsonFile('.codex/hooks.json');

/** Codex gives a server only the variables that it names. These are what we, git and Pharo's window read. */
export const PASSED_VARIABLES = [
  ...['PHARO_AGENT_HOME', 'PHARO_AGENT_VM', 'PHARO_AGENT_MIRROR'],
  ...['XDG_DATA_HOME', 'XDG_CONFIG_HOME', 'XDG_RUNTIME_DIR', 'APPDATA', 'LOCALAPPDATA'],
  ...['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY', 'http_proxy', 'https_proxy', 'no_proxy', 'NODE_EXTRA_CA_CERTS'],
  ...['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'SSH_AUTH_SOCK', 'LD_LIBRARY_PATH'],
];

const TRUST_STEP = 'Start codex in this project and trust it when asked; until then Codex ignores .codex/.';
const HOOKS_STEP = 'In Codex, open /hooks and trust the two pharo-agent hooks; until then it skips them.';

const userFolder = (): string => process.env.CODEX_HOME || join(homedir(), '.codex');
const userConfigPath = (): string => join(userFolder(), 'config.toml');

function userConfig(): TomlDocument | undefined {
  const path = userConfigPath();
  return existsSync(path) ? new TomlDocument(path, readFileSync(path, 'utf8'), newBefore()) : undefined;
}

/** A setting as the project has it, or else the user, with the file that it is in. */
function settingOf(site: Site, ...keys: string[]): { value: unknown; path: string } | undefined {
  const configs = [site.open(CONFIG), unlessBroken(userConfig) ?? []].flat();
  return configs
    .map((config) => ({ value: config.get(keys), path: config.path }))
    .find(({ value }) => value !== undefined);
}

/** The user's config is Codex's to complain of. */
function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** `codex exec` says nothing of any of these. */
function whyNoHooks(site: Site): string[] {
  const feature = settingOf(site, 'features', 'hooks');
  const stray = Object.keys(site.open(HOOKS).get([]) as object).find((key) => !['hooks', 'description'].includes(key));
  return [
    feature?.value === false && `${feature.path}: features.hooks turns the hooks off. Remove it.`,
    stray !== undefined && `${HOOKS.path}: Codex skips the whole file for its key "${stray}". Remove that.`,
    site.draft.read(HOOKS.path)?.startsWith('\uFEFF') &&
      `${HOOKS.path}: Codex skips the whole file for its byte-order mark. Save it as UTF-8 without one.`,
  ].filter((cause) => typeof cause === 'string');
}

function fallbackGuides(site: Site): string[] {
  const names = [settingOf(site, 'project_doc_fallback_filenames')?.value].flat();
  return names.filter((name): name is string => typeof name === 'string' && /^[\w.-]*\w$/.test(name));
}

/** What the user's config holds under a key that starts with a path. */
function entryAt(config: TomlDocument, table: string[], name: string): Record<string, unknown> | undefined {
  const spelled = (path: string): string =>
    process.platform === 'win32' ? path.replace(/^\\\\\?\\/, '').toLowerCase() : path;
  const [, entry] = Object.entries(config.get(table) ?? {}).find(([key]) => spelled(key) === spelled(name)) ?? [];
  return isTable(entry) ? entry : undefined;
}

/** The project's folder, or for a linked worktree its twin in the main checkout. */
function inMainCheckout(root: string): string {
  const options = { cwd: root, encoding: 'utf8', windowsHide: true } as const;
  const { stdout } = spawnSync('git', ['rev-parse', '--git-common-dir'], options);
  const gitFolder = resolve(root, stdout?.trim() ?? '');
  return basename(gitFolder) === '.git' ? join(dirname(gitFolder), relative(repositoryRoot(root), root)) : root;
}

/** What the user has decided in /hooks. Codex knows a hook by its place in the main checkout's file. */
function reviewsIn(config: TomlDocument, site: Site): { name?: string; isTrusted: boolean; isOff: boolean }[] {
  const file = join(inMainCheckout(site.root), HOOKS.path);
  return handlersIn(site.open(HOOKS)).map(({ name, event, keys: [, , group, , index] }) => {
    const key = `${file}:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:${group}:${index}`;
    const state = entryAt(config, ['hooks', 'state'], key);
    return { name, isTrusted: Boolean(state?.trusted_hash), isOff: state?.enabled === false };
  });
}

function hooksTurnedOff(site: Site): string[] {
  const config = unlessBroken(userConfig);
  const off = config ? reviewsIn(config, site).filter(({ isOff }) => isOff) : [];
  return off.map(({ name }) => `${userConfigPath()}: the ${name} hook is turned off. Turn it on in Codex's /hooks.`);
}

/** Undefined where Codex has not been run on this machine. */
function readTrust(site: Site): { project: boolean; hooks: boolean } | undefined {
  const config = userConfig();
  if (!config) return undefined;
  // A worktree is trusted through its main checkout.
  const folders = [site.root, repositoryRoot(site.root), inMainCheckout(repositoryRoot(site.root))];
  const entry = folders.map((folder) => entryAt(config, ['projects'], folder)).find(Boolean);
  const reviews = reviewsIn(config, site);
  return {
    project: entry?.trust_level === 'trusted',
    hooks: reviews.length > 0 && reviews.every(({ isTrusted }) => isTrusted),
  };
}

function inspectTrust(site: Site): Finding {
  const trust = readTrust(site);
  const topic = 'trust';
  if (!trust) return { topic, isFine: true, detail: `not known, since there is no ${userConfigPath()}. ${TRUST_STEP}` };
  if (!trust.project)
    return { topic, isFine: false, detail: `${userConfigPath()} does not trust this project. ${TRUST_STEP}` };
  return { topic, isFine: true, detail: `the project is trusted${trust.hooks ? '' : `. ${HOOKS_STEP}`}` };
}

function stepsFor(site: Site): string[] {
  const trust = unlessBroken(() => readTrust(site));
  const hooksChange = site.draft.changes.some(({ path }) => path === HOOKS.path);
  return [...(trust?.project ? [] : [TRUST_STEP]), ...(trust?.hooks && !hooksChange ? [] : [HOOKS_STEP])];
}

export const codex: Host = {
  name: 'codex',
  title: 'Codex',
  signs: ['.codex'],
  userFolder,
  guides: ['AGENTS.override.md', 'AGENTS.md'],
  newGuide: () => 'AGENTS.md',
  hides: { paths: fallbackGuides, line: referenceTo },
  guideBytes: 32 * 1024,
  parts: [
    // Codex asks the model after one second, with or without a server's tools. `required` would make it wait too,
    // but would keep Codex from starting at all for a teammate who lacks pharo-agent.
    { ...defaultPart(() => CONFIG, 'mcp_optional_startup_grace_ms', 5000), inspect: inspectTrust },
    serverPart({
      files: [CONFIG],
      table: 'mcp_servers',
      command: ([command, ...args]) => ({ command, args }),
      defaults: {},
      lists: { env_vars: PASSED_VARIABLES },
    }),
    hooksPart(HOOKS, 'apply_patch|Edit|Write'),
  ],
  obstacles: (site) => [...whyNoHooks(site), ...hooksTurnedOff(site)],
  steps: stepsFor,
};
