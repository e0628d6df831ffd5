import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder } from '../support/files.ts';
import { isWindows } from '../support/platform.ts';
import { Chatting, READ } from './chatting.ts';
import { FORMATS } from './model-server.ts';

const chatting = new Chatting();
const SAMPLE = readFileSync(new URL('../formats/samples/project/chats/0a1b2c3d.json', import.meta.url), 'utf8');
const DONE = { text: 'Done.' };
const pathOf = (id: string) => `.pharo-agent/chats/${id}.json`;

test('chats are listed, continued, resumed, renamed, exported and deleted', async () => {
  const { model } = chatting;
  model.script({ text: 'First answer.' }, { text: 'Second answer.' }, DONE, DONE);
  const [first, second] = [chatting.open(), chatting.open()];
  await first.say('First question');
  await second.say('Second question');
  const [one, two] = [first, second].map(({ conversation }) => conversation.chat.id);

  await chatting.run(['--continue'], 'anthropic', { input: 'From a pipe\n' });
  await chatting.run(['--resume', one.slice(0, 6), 'Back', 'to', 'the', 'first']);
  await chatting.run(['rename', two, 'The', 'other']);

  expect(model.requests[2].text).toMatch(/Second question.*Second answer.*From a pipe/);
  expect(model.requests[3].text).toMatch(/First question.*First answer.*Back to the first/);
  expect((await chatting.run(['list'])).stdout).toMatch(
    new RegExp(`^${one} .* 4 messages  First question\n${two} .* 4 messages  The other\n$`),
  );
  expect((await chatting.run(['export', two])).stdout).toMatch(/^# The other\n.*## You\n\nSecond question\n/s);
  expect((await chatting.run(['delete', two])).stdout).toBe(`Deleted chat ${two}, "The other".\n`);
  expect(await chatting.run(['delete', `../chats/${one}`])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no chat'),
  });
  expect(chatting.ids).toEqual([one]);
});

test.each(FORMATS)('a file of format 1 goes on in the %s format, and loses nothing', async (format) => {
  const { model, sandbox } = chatting;
  sandbox.write(pathOf('sample'), SAMPLE);
  model.script(DONE);

  const user = chatting.open({ id: 'sample', model: model.env(format).PHARO_AGENT_MODEL }, format);

  expect(await user.say('Where were we?')).toBe('done');
  expect(model.last.text).toMatch(/Review Cart.*iVBORw0KGgo.*Their reason: not yet.*may or may not have taken effect/s);
  expect(model.last.text).not.toContain('hit a rate limit');
  expect(chatting.stored().messages.slice(0, -2)).toEqual(JSON.parse(SAMPLE).messages);
});

test('the export holds every kind of message', async () => {
  chatting.sandbox.write(pathOf('sample'), SAMPLE);

  const { stdout } = await chatting.run(['export', 'sample']);

  expect(stdout).toContain('<summary>inspect Cart new</summary>');
  expect(stdout).toContain('<details><summary>edit Cart>>total (declined)</summary>');
  expect(stdout).toContain('```diff\n=== Cart>>total\n-\t^ 0\n+\t^ 1\n```');
  expect(stdout).toContain('![A picture](data:image/png;base64,iVBORw0KGgo');
  expect(stdout).toContain('> anthropic/claude-sonnet-4-5 hit a rate limit');
});

test('damaged and newer files are named and kept, and the others open', async () => {
  const { sandbox } = chatting;
  const bad = {
    cut: SAMPLE.slice(0, -40),
    empty: '',
    list: '[]',
    nothing: 'null',
    newer: SAMPLE.replace('"version":1', '"version":2'),
    wrong: JSON.stringify({ ...JSON.parse(SAMPLE), messages: [{ role: 'robot' }] }),
  };
  for (const [id, text] of Object.entries(bad)) sandbox.write(pathOf(id), text);
  sandbox.write(pathOf('indented'), `\ufeff${JSON.stringify(JSON.parse(SAMPLE), null, 2).replaceAll('\n', '\r\n')}`);

  const { status, stdout, stderr } = await chatting.run(['list']);

  expect([status, stdout]).toEqual([0, expect.stringMatching(/^indented .* 7 messages .*\n$/)]);
  expect(stderr).toContain('newer.json has format 2, from a newer pharo-agent');
  for (const command of [
    ['--resume', 'newer', 'Hi'],
    ['rename', 'newer', 'x'],
    ['delete', 'cut'],
  ])
    expect((await chatting.run(command)).status).toBe(1);
  for (const [id, text] of Object.entries(bad)) {
    expect(stderr).toContain(`${id}.json`);
    expect(() => chatting.open({ id })).toThrow(`${id}.json`);
    expect(sandbox.read(pathOf(id))).toBe(text);
  }
});

test('a chat that is damaged while it is open is not overwritten', async () => {
  chatting.model.script(DONE);
  const user = chatting.open();
  await user.say('One');
  chatting.sandbox.write(pathOf(user.conversation.chat.id), '{');

  await expect(user.say('Two')).rejects.toThrow('Mend the file');
  expect(chatting.sandbox.read(pathOf(user.conversation.chat.id))).toBe('{');
});

test('two writers lose no message, and each answer stays in one piece', async () => {
  const { model } = chatting;
  model.script(DONE);
  const user = chatting.open();
  await user.say('Start');
  // Both have asked before either is answered.
  const step = async () => {
    await model.received(3);
    return { calls: [READ] };
  };
  model.script(step, step, { calls: [READ] }, { calls: [READ] }, DONE, DONE, DONE);

  const both = await Promise.all(['Left', 'Right'].map((text) => chatting.run(['--continue', text])));

  expect(both.map(({ status }) => status)).toEqual([0, 0]);
  const roles = chatting.stored().messages.map(({ role }) => role[0]);
  expect(roles.join('')).toMatch(/^uaua{2,4}ua{2,4}$/);
  expect(roles).toHaveLength(10);
  expect(await user.say('All there?')).toBe('done');
  expect(model.last.text).toMatch(/Left.*Right|Right.*Left/);
});

test('a transient chat leaves no trace of itself', async () => {
  const { model, sandbox } = chatting;
  model.script({ calls: [{ name: 'search', arguments: { query: 'zebraWord' } }] }, { text: 'No zebraWord.' });

  const { stdout } = await chatting.run(['--transient', 'Is there a zebraWord?']);

  const files = filesUnder(sandbox.directory).map((name) => join(sandbox.directory, name));
  expect(stdout).toBe('No zebraWord.\n');
  expect(files.filter((path) => readFileSync(path, 'utf8').includes('zebraWord'))).toEqual([]);
  expect(existsSync(join(sandbox.root, '.pharo-agent'))).toBe(false);
});

test.skipIf(isWindows)('Ctrl-C keeps what was said, and the chat goes on', async () => {
  const { model } = chatting;
  model.script({ text: 'Let me think', end: 'hang' }, DONE);
  const { child, exited } = chatting.start(['Why?']);

  let shown = '';
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    shown += chunk;
    if (shown.includes('think')) break;
  }
  child.kill('SIGINT');

  expect((await exited)[0]).toBe(130);
  expect(chatting.stored().messages.slice(1)).toMatchObject([
    { parts: [{ text: 'Let me think' }] },
    { text: 'Cancelled.' },
  ]);
  expect((await chatting.run(['--continue', '/retry'])).stdout).toBe('Done.\n');
});
