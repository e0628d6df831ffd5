// The plugin's MCP server. A host starts it in every folder, so it loads pharo-agent only where that has work to do.
const { spawn } = require('node:child_process');
const { existsSync, readdirSync } = require('node:fs');
const { homedir } = require('node:os');
const { dirname, join, sep } = require('node:path');
const { createInterface } = require('node:readline');
const { builtCommand, installedCommand, parseJson, readText } = require('./places.cjs');

const NOT_INSTALLED =
  'This is a Pharo project, but pharo-agent is not installed yet, so this server has no tools. ' +
  'The enable-pharo-tooling skill installs it.';

function foldersUpFrom(folder) {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

function holdsTonel(folder) {
  try {
    return readdirSync(folder).some((name) => existsSync(join(folder, name, 'package.st')));
  } catch {
    return false;
  }
}

function isPharoRoot(folder) {
  return (
    existsSync(join(folder, '.pharo-agent/config.json')) ||
    // Eclipse has a .project too, in XML.
    /^\s*\{/.test(readText(join(folder, '.project'))) ||
    ['src', 'repository', 'source', ''].some((name) => holdsTonel(join(folder, name)))
  );
}

function isInPharoProject(folders) {
  const top = folders.findIndex((folder) => existsSync(join(folder, '.git')));
  return folders.slice(0, top + 1 || undefined).some(isPharoRoot);
}

/** Claude Code would run the project's or the user's server beside a plugin's. In Codex, theirs takes this one's place. */
function isDeclaredAlready(folders) {
  if (!process.env.CLAUDE_PLUGIN_ROOT) return false;
  const readJson = (path) => parseJson(readText(path).trim());
  const user = readJson(join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'));
  const scopes = folders.flatMap((folder) => [
    readJson(join(folder, '.mcp.json')),
    user?.projects?.[folder.replaceAll(sep, '/')],
  ]);
  return [user, ...scopes].some((scope) => JSON.stringify(scope?.mcpServers?.pharo)?.includes('pharo-agent'));
}

/** Just enough of MCP to connect, since a server that ends is shown to the user as a failure. */
function serveNothing(instructions) {
  const { name, version } = require('../.claude-plugin/plugin.json');
  const results = {
    initialize: ({ protocolVersion }) => ({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name, version },
      instructions,
    }),
    ping: () => ({}),
    'tools/list': () => ({ tools: [] }),
  };
  createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = parseJson(line) ?? {};
    if (id === undefined || method === undefined) return;
    const answer = Object.hasOwn(results, method)
      ? { result: results[method](params ?? {}) }
      : { error: { code: -32601, message: 'Method not found' } };
    console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
  });
}

function serve([program, ...args]) {
  spawn(program, [...args, 'mcp'], { stdio: 'inherit', windowsHide: true }).on('exit', (status) =>
    process.exit(status ?? 1),
  );
}

const folders = foldersUpFrom(process.cwd());
if (!isInPharoProject(folders) || isDeclaredAlready(folders)) serveNothing();
else {
  const command = installedCommand() ?? builtCommand();
  if (command) serve(command);
  else serveNothing(NOT_INSTALLED);
}
