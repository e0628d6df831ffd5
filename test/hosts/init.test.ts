import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { guidePages } from '../../src/guide/pages.ts';
import { isWindows } from '../support/platform.ts';
import { ALL_HOSTS, binOf, projectWith, readJson, snapshot } from './project.ts';

/** A project that is already in use with all three hosts, in styles that are not ours. */
const LIVED_IN = {
  '.mcp.json': '{\r\n\t"mcpServers": {\r\n\t\t"zebra": { "command": "z" }\r\n\t},\r\n\t"a": 1.50\r\n}',
  '.claude/settings.json':
    '{\n    "hooks": {\n        "PostToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint"}]}],\n        "UserPromptSubmit": [ ]\n    }\n}\n',
  '.claude/.gitignore': 'notes',
  '.codex/config.toml': '# Ours.\nmodel = "m"   # why\n\n[mcp_servers.zebra]\ncommand = \'z\'\n# The end',
  '.codex/hooks.json': '',
  'opencode.jsonc': '\uFEFF// Ours.\n{\n  "mcp": { /* none yet */ },\n  "plugin": [\n    "a", // why\n  ],\n}\n',
  'AGENTS.md': '# Rules\r\n\r\nBe kind.\r\n',
  'CLAUDE.md': '@AGENTS.md',
  '.pharo-agent/config.json': '{"version":1,"idleMinutes":5,"images":{}}',
};

const blocksIn = (text: string) => text.split('pharo-agent:begin').length - 1;

describe('init', () => {
  test('it names every file that it writes, and a second run changes nothing', async () => {
    const sandbox = await projectWith();

    const output = await sandbox.must('init', ...ALL_HOSTS);
    const first = snapshot(sandbox.root);
    const again = await sandbox.json('init', ...ALL_HOSTS);

    const written = sandbox.git('ls-files', '--others').trim().split('\n');
    expect([...output.matchAll(/^ {2}created (.*)/gm)].map(([, path]) => path).sort()).toEqual(written.sort());
    expect(output).toMatch(/Left to you:\n.*codex.*trust it.*\n.*\/hooks/);
    for (const { name, text } of guidePages()) expect(sandbox.read(`.pharo-agent/guide/${name}.md`)).toContain(text);
    expect(sandbox.read('AGENTS.md')).toMatch(/If the task involves Pharo.*`\.pharo-agent\/guide\/README\.md`/);
    expect(readJson(sandbox, '.pharo-agent/config.json').images).toEqual({ default: { template: 'stable' } });
    expect(sandbox.git('status', '--short', '--untracked-files=all')).not.toContain('.local.json');
    expect(again.files).toEqual([]);
    expect(snapshot(sandbox.root)).toEqual(first);
    expect([existsSync(sandbox.home), readdirSync(sandbox.env.HOME as string)]).toEqual([false, []]);
  });

  test('it only adds to files that are there, in their own style', async () => {
    const sandbox = await projectWith(LIVED_IN);

    await sandbox.must('init', ...ALL_HOSTS);

    expect(sandbox.read('.mcp.json')).toMatch(
      /"z" },\r\n\t\t"pharo": {\r\n\t\t\t"command".*\t},\r\n\t"a": 1\.50\r\n}$/s,
    );
    expect(sandbox.read('opencode.jsonc')).toMatch(
      /^\uFEFF\/\/ Ours\..*\/\* none yet \*\/.*"a", \/\/ why\n {4}".\/.pharo-agent\/opencode-plugin.js",\n/s,
    );
    expect(sandbox.read('.codex/config.toml')).toMatch(
      /^# Ours\.\nmodel = "m" {3}# why\nmcp_optional_startup_grace_ms = 5000\n\n.*# The end\n\n\[mcp_servers\.pharo\]\n/s,
    );
    expect(sandbox.read('AGENTS.md')).toMatch(/^# Rules\r\n\r\nBe kind\.\r\n\r\n(.+\r\n){3}$/);
    expect(readJson(sandbox, '.claude/settings.json').hooks.PostToolUse).toHaveLength(2);
    expect(existsSync(join(sandbox.root, 'opencode.json'))).toBe(false);
  });

  test.skipIf(isWindows)('with no --host it picks those that it finds, and says why', async () => {
    const sandbox = await projectWith();
    const none = await sandbox.cli('init');
    sandbox.write('opencode.json', '{}');
    writeFileSync(join(binOf(sandbox), 'codex'), '', { mode: 0o755 });

    const { stdout } = await sandbox.run(['init'], { cwd: join(sandbox.root, 'src', 'Shop-Core') });

    expect([none.status, none.text]).toEqual([2, expect.stringContaining('--host <claude|codex|opencode>')]);
    expect(stdout).toContain('Found Codex (codex is on PATH) and OpenCode (the project has opencode.json).');
    expect(readJson(sandbox, '.pharo-agent/init.json').hosts).toEqual(['codex', 'opencode']);
  });

  test('--dry-run writes nothing, and its diff is what a real run does', async () => {
    const sandbox = await projectWith(LIVED_IN);
    const before = snapshot(sandbox.root);

    const text = await sandbox.must('init', ...ALL_HOSTS, '--dry-run');
    const { files } = await sandbox.json('init', ...ALL_HOSTS, '--dry-run');

    expect(snapshot(sandbox.root)).toEqual(before);
    expect(text).toMatch(/\+\+\+ b\/AGENTS\.md\n.*\+<!-- pharo-agent:begin -->.*Nothing was written\.\n$/s);
    const input = files.map(({ diff }) => diff).join('');
    execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: sandbox.root, env: sandbox.env, input });
    expect((await sandbox.json('init', ...ALL_HOSTS)).files).toEqual([]);
  });
});

describe('refresh', () => {
  test("it mends what is ours, and keeps what is the user's", async () => {
    const sandbox = await projectWith();
    await sandbox.must('init', '--host', 'claude', '--host', 'codex', '--mount-root', 'pharo files');
    sandbox.replace('.mcp.json', '"mcp"]', '"mcp", "--read-only"],\n      "env": {"A": "b"}');
    sandbox.replace('.codex/config.toml', 'command =', '# Mine.\ntool_timeout_sec = 9\ncommand =');
    sandbox.write('CLAUDE.md', `Above.\n${sandbox.read('CLAUDE.md')}Below.\n`);
    sandbox.write('.pharo-agent/guide/mine.md', 'Mine.');
    const wanted = snapshot(sandbox.root);
    for (const path of ['.mcp.json', '.codex/config.toml', '.claude/settings.json'])
      sandbox.replace(path, '/dist/', '/old/');
    sandbox.replace('CLAUDE.md', 'If the task', 'An old line');
    sandbox.write('.pharo-agent/guide/obsolete.md', sandbox.read('.pharo-agent/guide/README.md'));
    sandbox.write('.pharo-agent/guide/README.md', 'Old.');

    await sandbox.must('init', '--host', 'claude', '--host', 'codex');

    expect(snapshot(sandbox.root)).toEqual(wanted);
    expect(readJson(sandbox, '.pharo-agent/config.json').mountRoot).toBe('pharo files');
  });

  test('a mount root outside the project stays out of what is committed, and a declared image is enough', async () => {
    const config = '{ "version": 1, "images": { "dev": { "template": "13" } } }';
    const sandbox = await projectWith({ '.pharo-agent/config.json': config });

    await sandbox.must('init', '--host', 'opencode', '--mount-root', '../first');
    await sandbox.must('init', '--host', 'opencode', '--mount-root=~/second');

    expect(sandbox.read('.pharo-agent/config.json')).toBe(config);
    expect(readJson(sandbox, '.pharo-agent/config.local.json').mountRoot).toBe(join(sandbox.env.HOME, 'second'));
    expect(sandbox.read('.pharo-agent/init.json')).not.toContain('first');
  });

  test("markers in a guide's code block are the user's text, and stay", async () => {
    const guide = 'It adds:\n\n```\n<!-- pharo-agent:begin -->\n…😀\n<!-- pharo-agent:end -->\n```\n';
    const sandbox = await projectWith({ 'AGENTS.md': guide });

    await sandbox.must('init', '--host', 'codex');
    expect(sandbox.read('AGENTS.md').startsWith(`${guide}\n<!-- pharo-agent:begin -->`)).toBe(true);

    await sandbox.must('init', '--remove');
    expect(sandbox.read('AGENTS.md')).toBe(guide);
  });

  test('a checkout with CRLF is up to date, and can be taken down', async () => {
    const sandbox = await projectWith({ 'AGENTS.md': 'Be kind.\n', 'opencode.json': '{\n}\n' });
    await sandbox.must('init', '--host', 'codex', '--host', 'opencode');
    for (const path of sandbox.git('ls-files', '--others', '--modified').trim().split('\n')) {
      sandbox.write(path, sandbox.read(path).replaceAll('\n', '\r\n'));
    }

    expect((await sandbox.json('init', '--host', 'codex', '--host', 'opencode')).files).toEqual([]);
    await sandbox.must('init', '--remove');

    expect([sandbox.read('AGENTS.md'), sandbox.read('opencode.json')]).toEqual(['Be kind.\r\n', '{\r\n}\r\n']);
    expect(sandbox.git('ls-files', '--others')).toBe('');
  });
});

describe('--remove', () => {
  test.each([
    ['a new project', {}],
    ['one that is lived in', LIVED_IN],
    ['one with blank files', { 'CLAUDE.md': '', 'AGENTS.md': '\n', '.mcp.json': '{}', '.codex/config.toml': '\n' }],
    [
      'one with a mount root',
      { '.pharo-agent/config.json': '{ "mountRoot":"\\u006d" }', '.pharo-agent/.gitignore': 'x' },
    ],
  ])('it gives back %s, byte for byte', async (_, files) => {
    const sandbox = await projectWith(files);
    mkdirSync(join(sandbox.root, '.claude'), { recursive: true });
    const before = snapshot(sandbox.root);
    await sandbox.must('init', ...ALL_HOSTS, '--mount-root', 'here');
    await sandbox.must('init', ...ALL_HOSTS, '--mount-root', '../there');

    await sandbox.must('init', '--remove');

    expect(snapshot(sandbox.root)).toEqual(before);
    expect(await sandbox.must('init', '--remove')).toContain('There is nothing to remove');
  });

  test("a teammate's fresh clone can take out what was committed", async () => {
    const sandbox = await projectWith(LIVED_IN);
    await sandbox.must('init', ...ALL_HOSTS);
    sandbox.commit('Set up');
    const clone = join(sandbox.directory, 'clone');
    sandbox.git('clone', '--quiet', '.', clone);

    await sandbox.run(['init', '--remove'], { cwd: clone });

    expect(sandbox.git('-C', clone, 'diff', 'HEAD~')).toBe('');
  });

  test('one host goes, and what the other shares with it stays', async () => {
    const sandbox = await projectWith();
    await sandbox.must('init', '--host', 'opencode');
    const before = snapshot(sandbox.root);
    await sandbox.must('init', '--host', 'codex');

    await sandbox.must('init', '--remove', '--host', 'codex');

    expect(snapshot(sandbox.root)).toEqual(before);
  });

  test('what the user has added since stays', async () => {
    const sandbox = await projectWith();
    await sandbox.must('init', ...ALL_HOSTS);
    sandbox.replace('.mcp.json', '}\n  }\n}', '},\n    "zebra": {}\n  }\n}');
    sandbox.write('.codex/config.toml', `${sandbox.read('.codex/config.toml')}\n# Mine.\n[features]\n`);
    sandbox.write('AGENTS.md', `${sandbox.read('AGENTS.md')}\nBe kind.\n`);
    await sandbox.must('image', 'add', 'other');
    sandbox.configure({ mounts: false });

    const output = await sandbox.must('init', '--remove');

    expect(sandbox.read('.mcp.json')).toBe('{\n  "mcpServers": {\n    "zebra": {}\n  }\n}\n');
    expect(sandbox.read('.codex/config.toml').trim()).toBe('# Mine.\n[features]');
    expect(sandbox.read('AGENTS.md')).toBe('Be kind.\n');
    expect(readJson(sandbox, '.pharo-agent/config.json')).toEqual({
      version: 1,
      images: { other: { template: 'stable' } },
    });
    expect(output).toContain('.pharo-agent/.gitignore stays, because it keeps config.local.json out of git');
  });

  test("it finds the hosts' entries after .pharo-agent was deleted", async () => {
    const sandbox = await projectWith();
    await sandbox.must('init', ...ALL_HOSTS);
    rmSync(join(sandbox.root, '.pharo-agent'), { recursive: true });

    await sandbox.must('init', '--remove');

    expect(sandbox.git('status', '--short', '--ignored')).toBe('');
  });

  test('a server that the user declared is made to work, and then given back', async () => {
    const sandbox = await projectWith({
      '.mcp.json': '{"mcpServers":{"pharo":{"command":"/gone/pharo-agent","args":[ "mcp","--read-only" ]}}}',
      '.codex/config.toml': "[mcp_servers.pharo]\ncommand = '/gone/pharo-agent' # mine\nargs = ['mcp']\n",
    });
    const before = snapshot(sandbox.root);

    await sandbox.must('init', ...ALL_HOSTS);
    const { args } = readJson(sandbox, '.mcp.json').mcpServers.pharo;
    const toml = sandbox.read('.codex/config.toml');
    await sandbox.must('init', '--remove');

    expect(args).toEqual([expect.stringMatching(/dist.pharo-agent\.js$/), 'mcp', '--read-only']);
    expect(toml).toMatch(/# mine\nargs = .*pharo-agent\.js.*env_vars = .*PHARO_AGENT_HOME/s);
    expect(snapshot(sandbox.root)).toEqual(before);
  });
});

describe("the hosts' own guides", () => {
  test('Claude Code gets no CLAUDE.md that would hide an AGENTS.md, even a later one', async () => {
    const sandbox = await projectWith();
    await sandbox.must('init', '--host', 'claude');
    sandbox.write('AGENTS.md', 'Be kind.\n');

    const { text } = await sandbox.cli('doctor');
    await sandbox.must('init', '--host', 'claude');

    expect(text).toContain('FAULT Claude Code guide: CLAUDE.md hides AGENTS.md.');
    expect(existsSync(join(sandbox.root, 'CLAUDE.md'))).toBe(false);
    expect(blocksIn(sandbox.read('AGENTS.md'))).toBe(1);
  });

  test("nor one that would hide an AGENTS.md further up, and a teammate's refresh keeps it so", async () => {
    const sandbox = await projectWith({ '../AGENTS.md': 'Be kind.\n' });

    await sandbox.must('init', '--host', 'claude');
    rmSync(join(sandbox.root, '../AGENTS.md'));

    expect(await sandbox.must('init', '--host', 'claude')).toContain('Nothing changed.');
    expect([existsSync(join(sandbox.root, 'CLAUDE.md')), blocksIn(sandbox.read('AGENTS.md'))]).toEqual([false, 1]);
  });

  test.each([
    ['opencode', 'CONTEXT.md', {}],
    ['codex', 'TEAM.md', { '.codex/config.toml': 'project_doc_fallback_filenames = ["NONE.md", "TEAM.md"]\n' }],
  ])('a new AGENTS.md keeps what %s read in its place in view', async (host, name, files) => {
    const sandbox = await projectWith({ [name]: 'Be kind.\n', ...files });

    await sandbox.must('init', '--host', host);

    expect(sandbox.read('AGENTS.md').match(/(?<=instructions are in `)[^`]+/g)).toEqual([name]);
  });

  test('the block moves to the top of a guide that has outgrown what Codex reads', async () => {
    const sandbox = await projectWith({ 'AGENTS.md': '\uFEFFBe kind.\r\n' });
    const long = 'Be kind.\r\n'.repeat(4000);
    await sandbox.must('init', '--host', 'codex');
    sandbox.replace('AGENTS.md', 'Be kind.\r\n', long);

    expect((await sandbox.cli('doctor')).text).toContain('Codex does not read AGENTS.md as far as');
    await sandbox.must('init', '--host', 'codex');
    expect(sandbox.read('AGENTS.md')).toMatch(/^\uFEFF<!-- pharo-agent:begin -->\r\n/);
    await sandbox.must('init', '--remove');
    expect(sandbox.read('AGENTS.md')).toBe(`\uFEFF${long}`);
  });

  test('a new AGENTS.md keeps CLAUDE.md in view for OpenCode', async () => {
    const sandbox = await projectWith({ 'CLAUDE.md': 'Be kind.\n' });

    await sandbox.must('init', '--host', 'opencode');

    expect(sandbox.read('AGENTS.md')).toContain('instructions are in `CLAUDE.md`');
    expect(sandbox.read('CLAUDE.md')).toBe('Be kind.\n');
  });

  test.skipIf(isWindows).each([[{ 'AGENTS.md': 'Be kind.\n' }], [{}]])(
    'a CLAUDE.md that links to AGENTS.md stays a link, and they get one block (%o)',
    async (files) => {
      const sandbox = await projectWith(files);
      symlinkSync('AGENTS.md', join(sandbox.root, 'CLAUDE.md'));
      const before = snapshot(sandbox.root);

      await sandbox.must('init', ...ALL_HOSTS);

      expect(lstatSync(join(sandbox.root, 'CLAUDE.md')).isSymbolicLink()).toBe(true);
      expect(sandbox.read('CLAUDE.md')).toMatch(/^(Be kind\.\n\n)?<!-- pharo-agent:begin -->\nIf .*\n<!-- .*\n$/);
      await sandbox.must('init', '--remove');
      expect(snapshot(sandbox.root)).toEqual(before);
    },
  );

  test('a link that git has checked out as a plain file is left as it is', async () => {
    const sandbox = await projectWith({ 'AGENTS.md': 'Be kind.\n', 'CLAUDE.md': 'AGENTS.md' });

    await sandbox.must('init', '--host', 'claude');

    expect([sandbox.read('CLAUDE.md'), blocksIn(sandbox.read('AGENTS.md'))]).toEqual(['AGENTS.md', 1]);
  });
});
