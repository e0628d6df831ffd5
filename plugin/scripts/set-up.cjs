// Installs pharo-agent from the marketplace's clone where it is missing, then runs `pharo-agent init` here.
// Usage: node set-up.cjs [--update] [--source <clone>] [the options of init]
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { dirname, join, relative, resolve } = require('node:path');
const places = require('./places.cjs');

function fail(message) {
  console.error(message);
  process.exit(1);
}

function checkNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major * 1000 + minor < 20_019) fail(`pharo-agent needs Node 20.19 or later, and this is ${process.version}.`);
}

/** npm is a batch file on Windows, so it takes a shell. Paths reach it as settings, never as part of the line. */
function npm(line, cwd, settings = {}) {
  const env = { ...process.env, npm_config_audit: 'false', npm_config_fund: 'false', ...settings };
  const { status, stdout } = spawnSync(`npm ${line}`, {
    cwd,
    env,
    shell: true,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (status !== 0)
    throw new Error(
      `\`npm ${line}\` failed. It needs npm on PATH, the network, and leave to write outside the project.`,
    );
  return stdout.trim();
}

function isWritable(path) {
  if (!fs.existsSync(path)) return dirname(path) !== path && isWritable(dirname(path));
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** A command on PATH is one that the project's config can name for every teammate. Nobody is asked for a password. */
function choosePrefix(cwd) {
  const global = npm('prefix --global', cwd);
  const bin = places.binFolder(global);
  const isUsable = places.pathFolders().some((folder) => relative(folder, bin) === '');
  return isUsable && [bin, npm('root --global', cwd)].every(isWritable) ? global : places.ownPrefix();
}

/** Builds in a copy, because the clone is the host's or the user's. */
function install(clone) {
  const copy = fs.mkdtempSync(join(tmpdir(), 'pharo-agent-'));
  try {
    for (const name of fs.readdirSync(clone).filter((each) => !/^(\.git|dist|node_modules)$/.test(each))) {
      fs.cpSync(join(clone, name), join(copy, name), { recursive: true });
    }
    // npm writes this list last, so libraries that have it are whole.
    if (fs.existsSync(join(clone, 'node_modules/.package-lock.json'))) {
      fs.symlinkSync(fs.realpathSync(join(clone, 'node_modules')), join(copy, 'node_modules'), 'junction');
    }
    console.error(`Building pharo-agent from ${clone}`);
    const prefix = choosePrefix(copy);
    // A user's npm may be set to run no scripts, so this is not left to `prepare`.
    npm('run prepare', copy);
    const archive = npm('pack --ignore-scripts --loglevel=error', copy).split('\n').at(-1);
    npm(`install --global --ignore-scripts ./${archive}`, copy, { npm_config_prefix: prefix });
    console.log(`Installed pharo-agent in ${places.binFolder(prefix)}.`);
    return places.commandIn(places.binFolder(prefix));
  } finally {
    fs.rmSync(copy, { recursive: true, force: true });
  }
}

function canInit([program, ...args]) {
  return spawnSync(program, [...args, 'init', '--help'], { encoding: 'utf8' }).stdout?.includes('--host');
}

/** Takes an option of this script, with its value, out of the arguments. */
function take(args, name, count) {
  return args.includes(name) ? args.splice(args.indexOf(name), count).at(-1) : undefined;
}

checkNode();
const options = process.argv.slice(2);
const [update, source] = [take(options, '--update', 1), take(options, '--source', 2)];
let command = places.installedCommand();
if (update || !command || !canInit(command)) {
  const clone = source ? resolve(source) : places.marketplaceClone();
  if (!clone || !places.isClone(clone)) {
    fail(
      `${clone ? `${clone} is no clone` : 'Found no clone'} of pharo-agent to build. Name one with --source <folder>.`,
    );
  }
  if (options.includes('--dry-run'))
    fail(`pharo-agent has to be installed from ${clone} first. Run this without --dry-run.`);
  try {
    command = install(clone);
  } catch (error) {
    fail(`pharo-agent was not installed, and the project is unchanged: ${error.message}`);
  }
}
const [program, ...args] = command;
process.exitCode = spawnSync(program, [...args, 'init', ...options], { stdio: 'inherit' }).status ?? 1;
