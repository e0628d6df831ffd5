import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Sandbox } from '../support/sandbox.ts';
import { ALL_HOSTS, projectWith } from './project.ts';

async function faultsOf(sandbox: Sandbox) {
  const { checks } = await sandbox.json('doctor');
  return checks.filter(({ isFine }) => !isFine).map(({ subject, detail }) => `${subject}: ${detail}`);
}

test('doctor names each fault of a set-up, and the fix that it gives mends them', async () => {
  const sandbox = await projectWith();
  expect(await sandbox.must('doctor')).toContain('Hosts: none is set up; `pharo-agent init` does that');
  await sandbox.must('init', ...ALL_HOSTS);
  expect(await faultsOf(sandbox)).toEqual([]);
  sandbox.replace('.mcp.json', '/dist/', '/moved/');
  sandbox.replace('.claude/settings.local.json', '/dist/', '/moved/');
  sandbox.replace('.codex/config.toml', '"PHARO_AGENT_VM", ', '');
  sandbox.write('opencode.json', '{}');
  sandbox.write('.pharo-agent/guide/README.md', 'Old.');
  for (const path of ['.codex/hooks.json', 'CLAUDE.md', 'AGENTS.md']) rmSync(join(sandbox.root, path));

  const faults = await faultsOf(sandbox);
  for (const fix of new Set(faults.map((fault) => /`pharo-agent (.*)`/.exec(fault)?.[1]))) {
    await sandbox.must(...fix.split(' '));
  }

  expect(faults).toEqual(
    [
      /^Claude Code server: .mcp.json: .*moved.* does not exist/,
      /^Claude Code subfolders: .* each hook would run twice/,
      /^Claude Code guide: CLAUDE.md has no pharo-agent block/,
      /^Codex server: .codex\/config.toml: env_vars lacks PHARO_AGENT_VM/,
      /^Codex hooks: .codex\/hooks.json: the edit hook is missing/,
      /^Codex guide: AGENTS.md has no pharo-agent block/,
      /^OpenCode server: opencode.json: pharo is not declared/,
      /^OpenCode hooks: opencode.json does not list/,
      /^OpenCode guide: AGENTS.md has no pharo-agent block/,
      /^Guide: .* is stale: README.md differs/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(await faultsOf(sandbox)).toEqual([]);
});

test("doctor names the user's own settings that keep the server out", async () => {
  const sandbox = await projectWith();
  await sandbox.must('init', ...ALL_HOSTS);
  sandbox.replace('.claude/settings.local.json', '{', '{ "disabledMcpjsonServers": ["pharo"],');
  sandbox.replace('.codex/config.toml', 'command =', 'cwd = "../other"\ncommand =');
  sandbox.replace('opencode.json', '"type"', ', "type"');

  expect(await faultsOf(sandbox)).toEqual([
    expect.stringContaining('disabledMcpjsonServers turns pharo off'),
    expect.stringContaining('pharo starts in ../other, so it serves another project'),
    expect.stringMatching(/^OpenCode config: opencode.json:\d+: not valid JSON/),
  ]);
});

test.each([
  ['claude', { 'AGENTS.md': 'Mine.', 'CLAUDE.local.md': 'Mine.' }, 'CLAUDE.local.md hides AGENTS.md from Claude Code'],
  ['claude', { 'AGENTS.md': 'Mine.', '../CLAUDE.md': 'Mine.' }, '../CLAUDE.md hides AGENTS.md from Claude Code'],
  ['claude', { '.claude/settings.json': '{"disableAllHooks": true}' }, 'disableAllHooks turns the hooks off'],
  ['codex', { '.codex/config.toml': '[features]\nhooks = false' }, 'features.hooks turns the hooks off'],
  ['codex', { '.codex/hooks.json': '{"$schema": ""}' }, 'skips the whole file for its key "$schema"'],
  ['codex', { '.codex/hooks.json': '\uFEFF{}' }, 'skips the whole file for its byte-order mark'],
])('init and doctor tell what keeps %s from using the set-up: %j', async (host, files, cause) => {
  const sandbox = await projectWith(files);

  const { steps } = await sandbox.json('init', '--host', host);

  expect(steps[0]).toContain(cause);
  expect(await faultsOf(sandbox)).toEqual([expect.stringContaining(steps[0])]);
});

test("the user's guide for all projects hides no AGENTS.md, and neither does one that imports it", async () => {
  const sandbox = await projectWith({ 'AGENTS.md': 'Mine.', '../.claude/CLAUDE.md': 'Mine.' });
  sandbox.env.CLAUDE_CONFIG_DIR = join(sandbox.root, '..', '.claude');
  await sandbox.must('init', '--host', 'claude');
  expect(await faultsOf(sandbox)).toEqual([]);

  sandbox.write('CLAUDE.local.md', '@AGENTS.md\n');

  expect(await faultsOf(sandbox)).toEqual([]);
});

test("Codex's trust is read from its own config, for a worktree too", async () => {
  const sandbox = await projectWith();
  await sandbox.must('init', '--host', 'codex');
  sandbox.commit('Set up');
  sandbox.git('worktree', 'add', '--quiet', '../tree');
  sandbox.env.CODEX_HOME = join(sandbox.root, '..', 'codex');
  sandbox.write('../codex/config.toml', '');

  const untrusted = await faultsOf(sandbox);
  sandbox.write('../codex/config.toml', `[projects.${JSON.stringify(sandbox.root)}]\ntrust_level = "trusted"\n`);

  expect(untrusted).toEqual([expect.stringMatching(/^Codex trust: .* does not trust this project\. Start codex/)]);
  expect((await sandbox.json('init', '--host', 'codex')).steps).toEqual([expect.stringContaining('/hooks')]);
  expect((await sandbox.run(['doctor'], { cwd: join(sandbox.root, '..', 'tree') })).text).toContain(
    'project is trusted',
  );
});
