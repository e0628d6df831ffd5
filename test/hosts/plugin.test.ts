import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PASSED_VARIABLES } from '../../src/hosts/codex.ts';
import { installedPath, VERSION } from '../../src/installation.ts';
import { isWindows } from '../support/platform.ts';
import { CLI, type Sandbox } from '../support/sandbox.ts';
import { binOf, projectWith, snapshot, withServer } from './project.ts';

const shipped = (path: string) => JSON.parse(readFileSync(installedPath(path), 'utf8'));
const declared = shipped('plugin/.mcp.json').mcpServers.pharo;

/** Copies the plugin to where a host keeps it, and answers the variable by which that host leads to it. */
function installPlugin(sandbox: Sandbox, host: 'claude' | 'codex') {
  const folder = join(sandbox.directory, host, 'plugins/cache/pharo-agent/pharo-agent', VERSION);
  cpSync(installedPath('plugin'), folder, { recursive: true });
  return {
    folder,
    env: host === 'claude' ? { CLAUDE_PLUGIN_ROOT: folder } : { CODEX_HOME: join(sandbox.directory, host) },
  };
}

function offerOf(sandbox: Sandbox, env: object, cwd = sandbox.root) {
  return withServer([declared.command, ...declared.args], { cwd, env: { ...sandbox.env, ...env } }, async (client) => ({
    tools: (await client.listTools()).tools.map(({ name }) => name),
    instructions: client.getInstructions(),
  }));
}

test("the plugin has the package's version, and passes on what init's entry for Codex does", () => {
  expect(shipped('plugin/.claude-plugin/plugin.json').version).toBe(VERSION);
  expect(declared.env_vars).toEqual(['CODEX_HOME', ...PASSED_VARIABLES]);
});

describe.skipIf(isWindows)("the plugin's server", () => {
  test('it names the skill until pharo-agent is there, then serves, and gives way after init', async () => {
    const sandbox = await projectWith();
    const { env } = installPlugin(sandbox, 'claude');
    const subfolder = join(sandbox.root, 'src', 'Shop-Core');

    const missing = await offerOf(sandbox, env);
    symlinkSync(CLI, join(binOf(sandbox), 'pharo-agent'));
    const installed = await offerOf(sandbox, env, subfolder);
    await sandbox.must('init', '--host', 'claude');

    expect(missing).toEqual({ tools: [], instructions: expect.stringContaining('enable-pharo-tooling') });
    expect(installed.tools).toContain('edit');
    expect(await offerOf(sandbox, env, subfolder)).toEqual({ tools: [] });
    expect((await offerOf(sandbox, installPlugin(sandbox, 'codex').env)).tools).toContain('edit');
  });

  test('it gives way to a server that `claude mcp add` has declared, for this project or for all', async () => {
    const sandbox = await projectWith();
    symlinkSync(CLI, join(binOf(sandbox), 'pharo-agent'));
    const { env } = installPlugin(sandbox, 'claude');
    const scope = { mcpServers: { pharo: { command: 'pharo-agent', args: ['mcp'] } } };
    const serves = async (settings: object) => {
      sandbox.write('../../user/.claude.json', JSON.stringify(settings));
      return (await offerOf(sandbox, env)).tools.includes('edit');
    };

    expect(await serves(scope)).toBe(false);
    expect(await serves({ projects: { [sandbox.root]: scope } })).toBe(false);
    expect(await serves({ projects: { '/another': scope } })).toBe(true);
  });

  test('in a folder that has nothing to do with Pharo, it offers nothing and writes nothing', async () => {
    const sandbox = await projectWith({ '.project': '<projectDescription/>', 'src/page.st': '' }, { project: null });
    symlinkSync(CLI, join(binOf(sandbox), 'pharo-agent'));
    const { env } = installPlugin(sandbox, 'codex');
    const before = snapshot(sandbox.directory);

    expect(await offerOf(sandbox, env)).toEqual({ tools: [] });
    expect(snapshot(sandbox.directory)).toEqual(before);
  });

  test('the set-up script says so where it has no clone to build', async () => {
    const sandbox = await projectWith();
    const script = join(installPlugin(sandbox, 'codex').folder, 'scripts', 'set-up.cjs');

    const { status, stderr } = spawnSync('node', [script], { cwd: sandbox.root, env: sandbox.env, encoding: 'utf8' });

    expect([status, stderr]).toEqual([1, expect.stringContaining('Name one with --source')]);
  });
});
