import { execFileSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { describe, expect, test } from 'vitest';
import { shellLine, wordsOf } from '../../src/hosts/launch.ts';
import { installedPath } from '../../src/installation.ts';
import { CART } from '../support/example.ts';
import { isWindows } from '../support/platform.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { ALL_HOSTS, binOf, projectWith, readJson, runEditHook, withServer } from './project.ts';

const AWKWARD = isWindows ? "it's a shop (v2) магазин-été" : 'it\'s a "shop" (v2) $HOME `id` \\ магазин-été';

function install(folder: string) {
  for (const name of ['dist', 'guide', 'package.json']) {
    cpSync(installedPath(name), join(folder, name), { recursive: true, filter: (path) => !path.includes('.cache') });
  }
  return join(folder, 'dist', 'pharo-agent.js');
}

function run(sandbox: Sandbox, script: string, ...args: string[]) {
  return execFileSync(process.execPath, [script, ...args], { cwd: sandbox.root, env: sandbox.env, encoding: 'utf8' });
}

/** From a subfolder, each host's command serves the project, and the hooks report a broken file. */
async function expectWorkingCommands(sandbox: Sandbox) {
  const cwd = join(sandbox.root, 'src', 'Shop-Tests');
  const claude = readJson(sandbox, '.mcp.json').mcpServers.pharo;
  const codex = getStaticTOMLValue(parseTOML(sandbox.read('.codex/config.toml'))).mcp_servers.pharo;
  const words = [claude.command, ...claude.args];
  expect([[codex.command, ...codex.args], readJson(sandbox, 'opencode.json').mcp.pharo.command]).toEqual([
    words,
    words,
  ]);
  const answer = await withServer(words, { cwd, env: sandbox.env }, (client) =>
    client.callTool({ name: 'read', arguments: { targets: ['Cart>>total'] } }),
  );
  expect(JSON.stringify(answer)).toContain('line product price');

  sandbox.replace(CART, 'line product price ]', 'line product price ) ]');
  const [line, ...others] = ['.claude/settings.json', '.claude/settings.local.json', '.codex/hooks.json'].map(
    (path) => readJson(sandbox, path).hooks.PostToolUse[0].hooks[0].command,
  );
  expect(others).toEqual([line, line]);
  expect(runEditHook(sandbox, line, CART, cwd)).toContain(`${CART}:77:`);
}

describe('the commands that init writes', () => {
  test('they name an installation that is not on PATH, whatever its path holds', async () => {
    const sandbox = await projectWith({}, { folderName: AWKWARD.replace('\\', '') });
    const script = install(join(sandbox.directory, AWKWARD));

    expect(run(sandbox, script, 'init', ...ALL_HOSTS)).toContain('not on PATH');
    expect(run(sandbox, script, 'doctor')).toContain('.mcp.json runs this installation');

    await expectWorkingCommands(sandbox);
    sandbox.write('plugin.mjs', sandbox.read('.pharo-agent/opencode-plugin.js'));
    const afterEdit = `const { PharoAgent } = await import(${JSON.stringify(pathToFileURL(join(sandbox.root, 'plugin.mjs')))});
      const result = { output: 'Edited.' };
      const hooks = await PharoAgent({ directory: process.cwd() });
      await hooks['tool.execute.after']({ tool: 'edit', args: { filePath: '${CART}' } }, result);
      console.log(result.output);`;
    expect(run(sandbox, '--input-type=module', '-e', afterEdit)).toMatch(/^Edited\.\n\n.*Cart\.class\.st:77:/s);
  });

  test.skipIf(isWindows).each([
    ['on PATH', (sandbox: Sandbox) => join(sandbox.directory, 'global'), true],
    ["in the project's node_modules", (sandbox: Sandbox) => join(sandbox.root, 'node_modules', 'pharo-agent'), false],
  ])('for an installation %s, nothing that is committed names this machine', async (_, folderOf, isOnPath) => {
    const sandbox = await projectWith({ '.gitignore': 'node_modules\n' });
    const script = install(folderOf(sandbox));
    if (isOnPath) symlinkSync(script, join(binOf(sandbox), 'pharo-agent'));

    expect(run(sandbox, script, 'init', ...ALL_HOSTS)).not.toContain('not on PATH');
    expect(run(sandbox, script, 'doctor')).toContain('.codex/config.toml runs this installation');
    sandbox.commit('Set up');

    expect(sandbox.git('show')).not.toContain(sandbox.directory);
    await expectWorkingCommands(sandbox);
  });
});

describe('a hook line', () => {
  test.skipIf(isWindows)('sh reads any word back as it was, and so does doctor', () => {
    const word = fc.string({ unit: fc.constantFrom(...'a /\'"\\$`!%*;&#~(é\n'), minLength: 1 });
    const words = fc.sample(word, { seed: 6, numRuns: 300 });

    const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${shellLine(words)}`], { encoding: 'utf8' });

    expect(printed.split('\0').slice(0, -1)).toEqual(words);
    expect(wordsOf(shellLine(words))).toEqual(words);
  });

  test('on Windows it uses the quotes that cmd, PowerShell and Git Bash share, or refuses', () => {
    expect(shellLine(['node', "C:/it's a shop (v2)/été.js", 'hook'], 'win32')).toBe(
      `node "C:/it's a shop (v2)/été.js" hook`,
    );
    expect(() => shellLine(['node', 'C:/100%/$a.js'], 'win32')).toThrow('Put pharo-agent on PATH');
  });
});
