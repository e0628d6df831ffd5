import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Draft } from '../../src/hosts/draft.ts';
import { isWindows } from '../support/platform.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { ALL_HOSTS, projectWith, snapshot } from './project.ts';

const [BEGIN, END] = ['<!-- pharo-agent:begin -->\n', '<!-- pharo-agent:end -->\n'];

async function expectRefusal(sandbox: Sandbox, message: string, args = ALL_HOSTS) {
  const before = snapshot(sandbox.directory);

  const { status, stderr } = await sandbox.cli('init', ...args);

  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(stderr).toMatch(/Nothing was changed\.\n$/);
  expect(snapshot(sandbox.directory)).toEqual(before);
}

describe('init stops before it writes anything', () => {
  test.each([
    ['.mcp.json', '{\n"mcpServers": {,}}', ':2: not valid JSON'],
    ['.mcp.json', '// Mine.\n{}', ':1: not valid JSON (its host takes no comments)'],
    ['.mcp.json', '{"mcpServers": []}', ':1: "mcpServers" must be an object'],
    ['.mcp.json', '{"mcpServers": {},\n"mcpServers": {}}', ':2: "mcpServers" is there twice'],
    [
      '.mcp.json',
      '{"mcpServers": {"pharo": {"url": "http://127.0.0.1:4000"}}}',
      ': another server is already named pharo',
    ],
    [
      '.mcp.json',
      '{"mcpServers": {"st": {"command": "pharo-agent", "args": ["mcp"]}}}',
      ': the server st already runs',
    ],
    ['.claude/settings.json', '{"hooks": {"PostToolUse": {}}}', ':1: "hooks.PostToolUse" must be a list'],
    ['.codex/hooks.json', '{\n<<<<<<< ours\n}', ':2: git conflict markers'],
    ['.codex/config.toml', 'a = 1\nmodel = gpt', ':2: not valid TOML'],
    ['.codex/config.toml', 'mcp_servers.pharo.command = "other"', ': another server is already named pharo'],
    ['.codex/config.toml', 'mcp_servers = { a = {} }', ': mcp_servers.pharo cannot be added'],
    ['opencode.jsonc', '{"mcp": {"pharo": {"command": ["other"]}}}', ': another server is already named pharo'],
    ['opencode.json', '[]', ':1: the file must be an object'],
    ['AGENTS.md', `Mine.\n${BEGIN}Text.\n`, ':2: the pharo-agent block is broken (its markers: begin on line 2)'],
    ['CLAUDE.md', `Text.\n${END}`, ':2: the pharo-agent block is broken'],
    ['CLAUDE.md', BEGIN + END + BEGIN + END, ':1: the pharo-agent block is there 2 times'],
    ['AGENTS.md', Buffer.from('café', 'latin1'), ' is not in UTF-8'],
    ['.pharo-agent/guide/README.md', 'Mine.', ' was not written by pharo-agent'],
    ['.pharo-agent/init.json', '{"version": 2}', ' has format 2, from a newer pharo-agent'],
    ['.pharo-agent/config.json', '{"version": 2}', ':1:2: this file has format 2'],
  ])('%s: %j', async (path, text, cause) => {
    const sandbox = await projectWith();
    sandbox.write(path, text);

    await expectRefusal(sandbox, (path.endsWith('/config.json') ? 'config.json' : path) + cause);
  });

  test('a read-only file, a folder in the way, and a mount root that is a file', async () => {
    const sandbox = await projectWith({ 'AGENTS.md': 'Mine.\n' });
    chmodSync(join(sandbox.root, 'AGENTS.md'), 0o444);
    await expectRefusal(sandbox, 'AGENTS.md is read-only');
    await expectRefusal(sandbox, 'AGENTS.md is not a folder', [...ALL_HOSTS, '--mount-root', 'AGENTS.md']);
    mkdirSync(join(sandbox.root, '.mcp.json'));
    await expectRefusal(sandbox, 'Cannot read .mcp.json: it is not a file');
  });

  test.skipIf(isWindows)('a guide that links out of the project', async () => {
    const sandbox = await projectWith();
    writeFileSync(join(sandbox.directory, 'all.md'), 'For every project.\n');
    symlinkSync(join(sandbox.directory, 'all.md'), join(sandbox.root, 'AGENTS.md'));

    await expectRefusal(sandbox, 'all.md, outside the project');
  });

  test("the user's home, where a host's config is for every project", async () => {
    const sandbox = await projectWith();
    Object.assign(sandbox.env, { HOME: sandbox.root, USERPROFILE: sandbox.root });

    await expectRefusal(sandbox, 'is no project');
  });

  test('bad usage', async () => {
    const sandbox = await projectWith();

    expect(await sandbox.json('init', '--host', 'claud')).toEqual({
      outcome: 'misused',
      error: expect.stringContaining('Did you mean claude?'),
    });
    expect((await sandbox.cli('init', '--remove', '--mount-root', 'a')).status).toBe(2);
  });
});

test("a record that lists the user's files as generated has none of them deleted", async () => {
  const generated = ['.project', 'build.js', '.pharo-agent/guide/../../.project', '../outside.md'];
  const record = JSON.stringify({ version: 1, hosts: ['codex'], generated });
  const sandbox = await projectWith({ '.pharo-agent/init.json': record, 'build.js': '', '../outside.md': 'Mine.' });

  await sandbox.must('init', '--remove');

  expect(sandbox.git('status', '--short')).toBe(' D .pharo-agent/init.json\n');
  expect(sandbox.read('../outside.md')).toBe('Mine.');
});

test('a write that fails takes back the earlier ones', async () => {
  const sandbox = await projectWith({ changed: 'old', 'deleted/file': 'old', late: 'old' });
  const draft = new Draft(sandbox.root);
  for (const path of ['new/file', 'changed']) draft.write(path, 'new');
  draft.write('deleted/file', undefined);
  draft.write('late', 'new');
  sandbox.write('late', 'saved meanwhile');
  const before = snapshot(sandbox.root);

  expect(() => draft.commit(draft.changes, [])).toThrow('Cannot write late: another program has just changed it');
  expect(snapshot(sandbox.root)).toEqual(before);
});
