import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { installedPath, VERSION } from '../../../src/installation.ts';
import { CLI, type Sandbox } from '../../support/sandbox.ts';
import { addToPath, binOf, isWindows, projectWith, snapshot } from '../project.ts';
import { chat, claude, codex, type Driver, runHost, serverStatus, trustProject } from './drivers.ts';

const PLUGIN = 'pharo-agent@pharo-agent';

/** What a clone of the working tree would hold: nothing built, and no libraries. */
function freshClone(sandbox: Sandbox) {
  const clone = join(sandbox.directory, "it's a clone");
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ':!node_modules'];
  const names = execFileSync('git', listing, { cwd: installedPath(''), encoding: 'utf8' }).split('\0');
  for (const name of names.filter((each) => each && existsSync(installedPath(each)))) {
    cpSync(installedPath(name), join(clone, name));
  }
  return clone;
}

async function installPlugin(sandbox: Sandbox, host: Driver, ...options: string[]) {
  const clone = freshClone(sandbox);
  await runHost(sandbox, host, ['plugin', 'marketplace', 'add', clone]);
  await runHost(sandbox, host, ['plugin', host === claude ? 'install' : 'add', PLUGIN, ...options]);
  return clone;
}

/** Neither host waits long for a server, so on a busy machine one could go uncounted. */
const PATIENCE = {
  claude: '--settings={"env":{"CLAUDE_CODE_MCP_STARTUP_WAIT_MS":"30000"}}',
  codex: '--config=mcp_optional_startup_grace_ms=30000',
};

/** How many servers the model is told of, by the first words of their instructions. */
async function serversSeen(sandbox: Sandbox, host: Driver) {
  const instructions = (await sandbox.agent()).client.getInstructions()?.slice(0, 40) as string;
  const { requests } = await runHost(sandbox, host, (url) => [
    ...host.chatArguments(url),
    PATIENCE[host.name],
    'Hello.',
  ]);
  return (requests[0] as string).split(instructions).length - 1;
}

test('claude plugin validate --strict passes', async () => {
  const sandbox = await projectWith();
  const clone = freshClone(sandbox);

  for (const folder of [clone, join(clone, 'plugin')]) {
    const { output } = await runHost(sandbox, claude, ['plugin', 'validate', '--strict', folder]);
    expect(output).toContain('Validation passed');
  }
});

describe.skipIf(isWindows).each([
  { host: claude, isPrefixOnPath: false },
  { host: codex, isPrefixOnPath: true },
])('the plugin in $host.name, from a fresh clone', ({ host, isPrefixOnPath }) => {
  test("it connects, the skill's script installs what is missing, and there is never a second server", async () => {
    const sandbox = await projectWith();
    sandbox.env.npm_config_prefix = join(sandbox.directory, 'global');
    if (isPrefixOnPath) addToPath(sandbox, join(sandbox.directory, 'global', 'bin'));
    trustProject(sandbox);
    const clone = await installPlugin(sandbox, host);

    const [before] = await chat(sandbox, host, 'Enable Pharo tooling in this project.');
    expect(before).toContain('pharo-agent:enable-pharo-tooling');
    if (host === claude) expect(before).toContain('Set up, refresh or remove Pharo tooling');
    expect(await serverStatus(sandbox, host)).toMatch(/pharo.*(✔ Connected|"status":"ready")/);

    // There is no registry here to install the build's libraries from.
    symlinkSync(realpathSync(installedPath('node_modules')), join(clone, 'node_modules'));
    const plugin = join(sandbox.env.HOME as string, `.${host.name}/plugins/cache/pharo-agent/pharo-agent`, VERSION);
    const setUp = (...args: string[]) =>
      execFileSync('node', [join(plugin, 'skills/enable-pharo-tooling/../../scripts/set-up.cjs'), ...args], {
        cwd: sandbox.root,
        env: { ...sandbox.env, npm_config_prefix: sandbox.env.npm_config_prefix, npm_config_offline: 'true' },
        encoding: 'utf8',
        stdio: 'pipe',
      });
    const output = setUp('--host', host.name);
    expect(output).toContain(
      `Installed pharo-agent in ${isPrefixOnPath ? sandbox.env.npm_config_prefix : sandbox.home}`,
    );
    expect(existsSync(join(clone, 'dist'))).toBe(false);

    const steps = [host.call('read', { targets: ['Cart>>total'] })];
    expect((await chat(sandbox, host, 'Read it.', { steps }))[1]).toContain('line product price');
    expect(await serversSeen(sandbox, host)).toBe(1);

    expect(setUp('--remove')).not.toContain('Installed');
    expect(await serversSeen(sandbox, host)).toBe(1);
    expect(sandbox.git('status', '--short')).toBe('');

    const other = join(sandbox.directory, 'other');
    mkdirSync(other);
    sandbox.git('init', '--quiet', other);
    const home = snapshot(sandbox.home);
    const [elsewhere] = await chat(sandbox, host, 'Hello.', { cwd: other });
    expect(elsewhere).not.toMatch(/mcp__\w*pharo|mcp__plugin_pharo/);
    expect([snapshot(other), snapshot(sandbox.home)]).toEqual([{}, home]);
  });

  test('it gives way to a server that the user has added by hand', async () => {
    const sandbox = await projectWith();
    symlinkSync(CLI, join(binOf(sandbox), 'pharo-agent'));
    trustProject(sandbox);
    await installPlugin(sandbox, host);

    await runHost(sandbox, host, ['mcp', 'add', 'pharo', '--', 'pharo-agent', 'mcp']);

    expect(await serversSeen(sandbox, host)).toBe(1);
  });

  test('it can be enabled for one project only', async () => {
    const sandbox = await projectWith();
    const other = join(sandbox.directory, 'other');
    sandbox.git('clone', '--quiet', '.', other);
    await installPlugin(sandbox, host, ...(host === claude ? ['--scope', 'project'] : []));
    if (host === codex) {
      trustProject(sandbox);
      sandbox.replace('../../user/.codex/config.toml', 'enabled = true', 'enabled = false');
      sandbox.write('.codex/config.toml', `[plugins."${PLUGIN}"]\nenabled = true\n`);
    }

    const [[here], [there]] = [
      await chat(sandbox, host, 'Hello.'),
      await chat(sandbox, host, 'Hello.', { cwd: other }),
    ];

    expect([here, there].map((request) => request?.includes('enable-pharo-tooling'))).toEqual([true, false]);
  });
});
