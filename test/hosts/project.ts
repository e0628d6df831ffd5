import { execSync, spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterEach } from 'vitest';
import { isWindows } from '../support/platform.ts';
import { Sandbox, type SandboxOptions } from '../support/sandbox.ts';

export const ALL_HOSTS = ['--host', 'claude', '--host', 'codex', '--host', 'opencode'];

const open: Sandbox[] = [];
afterEach(async () => {
  for (const sandbox of open.splice(0)) await sandbox.dispose();
});

/** The example with some more files, on a machine that has no agent host and no pharo-agent. */
export async function projectWith(files: Record<string, string> = {}, options: SandboxOptions = {}) {
  const sandbox = await Sandbox.create({
    ...options,
    prepare(each) {
      for (const [path, text] of Object.entries(files)) each.write(path, text);
      options.prepare?.(each);
    },
  });
  open.push(sandbox);
  for (const name of ['CODEX_HOME', 'CLAUDE_CONFIG_DIR']) delete sandbox.env[name];
  mkdirSync(binOf(sandbox));
  if (isWindows) return sandbox;
  // Only the system's own programs, so that what the developer has installed counts for nothing.
  const [git, npm] = execSync('command -v git; command -v npm', { encoding: 'utf8' }).split('\n');
  for (const [name, path] of Object.entries({ node: process.execPath, git, npm, sh: '/bin/sh' })) {
    symlinkSync(path as string, join(binOf(sandbox), name));
  }
  sandbox.env.PATH = binOf(sandbox);
  return sandbox;
}

/** A folder on the sandbox's PATH. */
export function binOf(sandbox: Sandbox) {
  return join(sandbox.directory, 'bin');
}

export function addToPath(sandbox: Sandbox, ...folders: string[]) {
  sandbox.env.PATH = [sandbox.env.PATH, ...folders].join(delimiter);
}

/** Every folder, link and file, with its bytes and its mode. */
export function snapshot(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => !/^\.git([\\/]|$)/.test(name),
  );
  return Object.fromEntries(
    names.sort().map((name) => {
      const [path, stat] = [join(folder, name), lstatSync(join(folder, name))];
      if (stat.isSymbolicLink()) return [name, `-> ${readlinkSync(path)}`];
      return [name, stat.isFile() ? `${stat.mode.toString(8)} ${readFileSync(path, 'latin1')}` : 'folder'];
    }),
  );
}

export function readJson(sandbox: Sandbox, path: string) {
  return JSON.parse(sandbox.read(path));
}

/** Starts a server as a host would, and answers what `use` makes of it. */
export async function withServer<T>(
  [command, ...args]: string[],
  options: { cwd: string; env: Record<string, string> },
  use: (client: Client) => Promise<T>,
) {
  const client = new Client({ name: 'test', version: '0' });
  await client.connect(new StdioClientTransport({ command: command as string, args, ...options }));
  return use(client).finally(() => client.close());
}

/** Runs a hook's command line as a host would, after an edit of `file`. */
export function runEditHook(sandbox: Sandbox, line: string, file: string, cwd = sandbox.root) {
  const input = JSON.stringify({ cwd, tool_input: { file_path: join(sandbox.root, file) } });
  return spawnSync(line, { shell: true, cwd, env: sandbox.env, input, encoding: 'utf8' }).stdout;
}
