// Where pharo-agent is on this machine. A host copies the plugin's folder alone, so this can use nothing outside it.
const { existsSync, readFileSync, realpathSync } = require('node:fs');
const { homedir } = require('node:os');
const { delimiter, isAbsolute, join, resolve } = require('node:path');

const NAME = 'pharo-agent';
const SCRIPT = 'dist/pharo-agent.js';
const isWindows = process.platform === 'win32';

function readText(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function pathFolders() {
  return (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
}

/** The npm prefix that is used where the global one cannot be: a folder in pharo-agent's home. */
function ownPrefix() {
  const { PHARO_AGENT_HOME, LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  const homes = {
    win32: join(LOCALAPPDATA || join(homedir(), 'AppData/Local'), NAME, 'Data'),
    darwin: join(homedir(), 'Library/Application Support', NAME),
  };
  const usual = homes[process.platform] ?? join(XDG_DATA_HOME || join(homedir(), '.local/share'), NAME);
  return resolve(PHARO_AGENT_HOME || usual, 'installation');
}

function binFolder(prefix) {
  return isWindows ? prefix : join(prefix, 'bin');
}

/** The command of the pharo-agent that npm has put into a folder of programs. */
function commandIn(folder) {
  const path = isWindows ? join(folder, 'node_modules', NAME, SCRIPT) : join(folder, NAME);
  if (!existsSync(path)) return undefined;
  // A version manager puts a program of its own there.
  return realpathSync(path).endsWith('.js') ? [process.execPath, realpathSync(path)] : [path];
}

function installedCommand() {
  return [...pathFolders(), binFolder(ownPrefix())].map(commandIn).find(Boolean);
}

function isClone(folder) {
  return parseJson(readText(join(folder, 'package.json')))?.name === NAME && existsSync(join(folder, 'scripts'));
}

/** The clone that the host took this plugin from. The plugin is in it, or in <host>/plugins/cache/<marketplace>/. */
function marketplaceClone() {
  const host = resolve(__dirname, '../../../../../..');
  const ofClaude = parseJson(readText(join(host, 'plugins/known_marketplaces.json')))?.[NAME]?.installLocation;
  const [, basic, literal] =
    /^\[marketplaces\."?pharo-agent"?\](?:\r?\n(?!\[).*)*?\r?\nsource *= *(?:(".*")|'(.*)')/m.exec(
      readText(join(host, 'config.toml')),
    ) ?? [];
  const ofCodex = [literal ?? parseJson(basic), join(host, '.tmp/marketplaces', NAME)];
  return [resolve(__dirname, '../..'), ofClaude, ...ofCodex].find(
    (folder) => typeof folder === 'string' && isAbsolute(folder) && isClone(folder),
  );
}

function builtCommand() {
  const clone = marketplaceClone();
  return clone && existsSync(join(clone, SCRIPT)) ? [process.execPath, join(clone, SCRIPT)] : undefined;
}

module.exports = {
  binFolder,
  builtCommand,
  commandIn,
  installedCommand,
  isClone,
  marketplaceClone,
  ownPrefix,
  parseJson,
  pathFolders,
  readText,
};
