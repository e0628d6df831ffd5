import { appendFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { promptHook } from '../hooks/host.ts';
import { newSandbox } from '../support/fixtures.ts';
import { Sandbox } from '../support/sandbox.ts';
import { headingsIn, memoryFile } from './texts.ts';

const USUAL = ['## Environment', '## Project', '## Session'];

describe('the prompt hook', () => {
  test('sends each layer once to a chat, and again when it changes', async () => {
    const sandbox = await newSandbox();
    sandbox.write('.pharo-agent/memory/fact/tax.md', memoryFile('Tax is 20%'));
    const send = (prompt: string, session_id = '../one') => promptHook(sandbox, { session_id, prompt });

    expect(headingsIn(await send('why does my test fail?'))).toEqual(USUAL);
    expect(await send('go on')).toBe('');
    expect(headingsIn(await send('and the tax?'))).toEqual(['## Memory']);
    expect(await send('go on')).toBe('');
    expect(await send('the tax again')).toBe('');

    sandbox.git('switch', '--create', 'feature');
    const news = await send('go on');
    expect(headingsIn(news)).toEqual(['## Project']);
    expect(news).toMatch(/on branch "feature".*\[Unchanged: Environment, Session\]$/s);
    expect(headingsIn(await send('hello', 'two'))).toEqual(USUAL);
  });

  test('sends everything each time where the host names no chat', async () => {
    const sandbox = await newSandbox();

    for (const prompt of ['hello', 'go on']) expect(headingsIn(await promptHook(sandbox, { prompt }))).toEqual(USUAL);
  });

  test('has the workflow layer only where the config asks for it, and says when a layer is withdrawn', async () => {
    const sandbox = await newSandbox();
    const send = () => promptHook(sandbox, { session_id: 'one', prompt: 'hello' });
    sandbox.configure({ context: { workflow: { inHook: true }, project: { inHook: false } } });
    expect(headingsIn(await send())).toEqual(['## Environment', '## Workflow', '## Session']);

    sandbox.configure({ context: { workflow: { inHook: true, enabled: false }, project: { inHook: false } } });

    expect(await send()).toMatch(/\[No longer holds: Workflow\]$/);
  });

  test('sends everything again after the host has compacted the chat', async () => {
    const sandbox = await newSandbox();
    const transcript_path = join(sandbox.directory, 'chat.jsonl');
    const send = async (fields = {}) =>
      headingsIn(await promptHook(sandbox, { session_id: 'one', transcript_path, prompt: 'go on', ...fields }));
    const log = (entry: object) => appendFileSync(transcript_path, `${JSON.stringify(entry)}\n`);
    await send();

    log({ type: 'user', text: 'What does {"type":"compacted"} mean?' });
    expect(await send()).toEqual([]);
    for (const entry of [{ type: 'system', subtype: 'compact_boundary' }, { type: 'compacted' }]) {
      log(entry);
      expect([await send(), await send()]).toEqual([USUAL, []]);
    }
    expect(await send({ hook_event_name: 'SessionStart', source: 'compact' })).toEqual(USUAL);
    expect([await send({ hook_event_name: 'PostCompact' }), await send(), await send()]).toEqual([[], USUAL, []]);
  });

  test('says and writes nothing in a folder that has nothing to do with Pharo', async () => {
    const sandbox = await newSandbox({ project: null });

    expect(await promptHook(sandbox, { session_id: 'one', prompt: 'Is Pharo a Smalltalk?' })).toBe('');
    expect([existsSync(sandbox.home), readdirSync(sandbox.root)]).toEqual([false, ['.git']]);
  });
});

describe('the prompt hook, in a repository that has other code too', () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ prepare: (project) => project.write('web/src/app.tsx', '') });
  });
  afterAll(() => sandbox.dispose());

  test.each([
    'fix the CSS of the cart page',
    'why is `x >> 2` in app.tsx wrong? See http://localhost:3000 and std::vector::at',
    'go on',
  ])('stays out of "%s"', async (prompt) => {
    expect(await promptHook(sandbox, { session_id: 'web', prompt })).toBe('');
  });

  test.each(['load it in Pharo', 'fix Array>>at:', 'who sends detect:ifNone:?', 'CartTest is red', 'tidy Shop-Core'])(
    'joins "%s"',
    async (prompt) => {
      expect(headingsIn(await promptHook(sandbox, { prompt }))).toEqual(USUAL);
    },
  );

  test('joins a chat that began in a package, or whose agent has called our tools', async () => {
    const transcript_path = join(sandbox.directory, 'chat.jsonl');
    writeFileSync(transcript_path, JSON.stringify({ type: 'attachment', addedNames: ['mcp__pharo__read'] }));
    expect(await promptHook(sandbox, { prompt: 'go on', transcript_path })).toBe('');

    writeFileSync(transcript_path, JSON.stringify({ type: 'tool_use', id: '1', name: 'mcp__pharo__read' }));

    expect(await promptHook(sandbox, { prompt: 'go on', transcript_path })).toContain('## Project');
    expect(await promptHook(sandbox, { prompt: 'hi', cwd: join(sandbox.root, 'src/Shop-Core') })).toContain(
      '## Project',
    );
  });

  test('follows a chat about Pharo into its "go on"', async () => {
    await promptHook(sandbox, { session_id: 'pharo', prompt: 'fix Cart>>total' });
    sandbox.git('switch', '--create', 'feature');

    expect(await promptHook(sandbox, { session_id: 'pharo', prompt: 'go on' })).toContain('on branch "feature"');
    expect(await promptHook(sandbox, { session_id: 'web', prompt: 'go on' })).toBe('');
  });
});
