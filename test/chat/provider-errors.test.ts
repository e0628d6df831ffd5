import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { Chatting, READ } from './chatting.ts';
import { eventsOf, type Format, type Said } from './wire-formats.ts';

const chatting = new Chatting();
const DONE = { text: 'Done.' };

const streamOf = (format: Format, said: Partial<Said>) =>
  eventsOf(format, { text: '', calls: [], usage: { input: 100, output: 10 }, ...said }).events;

/** A chat with a server that sends the first stream as it is, and then an ordinary answer. */
async function afterStream(format: Format, first: string[]) {
  const streams = [first, streamOf(format, DONE)];
  const server = createServer((request, response) => {
    request.resume();
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(streams.shift()?.join(''));
  });
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return chatting.open({ model: chatting.model.env(format).PHARO_AGENT_MODEL, baseUrl }, format);
}

function brokenOff(format: Format, error: object) {
  const begun = streamOf(format, { reasoning: 'Hm.' }).slice(0, 4);
  return [...begun, `event: error\ndata: ${JSON.stringify({ type: 'error', sequence_number: 4, error })}\n\n`];
}

test('Ollama gets its reasoning back under the name that it reads', async () => {
  const { model } = chatting;
  model.script({ reasoning: 'Read first.', calls: [READ] }, DONE);

  await chatting.open({ model: 'ollama/small', baseUrl: `${model.url}/v1` }, 'compatible').say('Read it');

  expect(model.last.body.messages.at(-2)).toMatchObject({ role: 'assistant', reasoning: 'Read first.' });
  expect(model.last.text).not.toContain('reasoning_content');
});

test.each([
  ['openai', 403, 'Project `p` does not have access to model `gpt-5`', /is not allowed .*choose another model/],
  ['google', 403, 'Your API key was reported as leaked.', /refused the key/],
  ['compatible', 400, 'library/gemma:latest does not support tools', /cannot call tools/],
  ['compatible', 500, 'tools param requires --jinja flag', /cannot call tools .*--jinja/],
] as const)('%s is not asked again after %i: %s', async (format, status, message, note) => {
  chatting.model.script({ error: { status, message } }, DONE);
  const user = chatting.open({}, format);

  expect(await user.say('Hello')).toBe('failed');
  expect(user.note).toMatch(note);
});

test.each([
  ['google', 'The input token count exceeds the maximum number of tokens allowed 1000.'],
  ['openai', 'Input tokens exceed the configured limit of 1000 tokens. Please reduce the length of the messages.'],
] as const)('the window is read from %s: %s', async (format, message) => {
  chatting.model.script({ error: { status: 400, message } });
  const user = chatting.open({}, format);

  expect(await user.say('Hello')).toBe('failed');
  expect(user.note).toContain('about 1,000 tokens');
});

test('a delay in milliseconds outranks the one in seconds', async () => {
  const headers = { 'retry-after-ms': '20', 'retry-after': '1' };
  chatting.model.script({ error: { status: 429, message: 'Slow down', headers } }, DONE);
  const user = chatting.open({}, 'openai');

  expect(await user.say('Hello')).toBe('done');
  expect(user.texts('notice')).toEqual([expect.stringContaining('Trying again in 20 ms')]);
});

test.each([
  ['openai', 'rate_limit_exceeded', 'Rate limit reached. Please try again in 0.03s.', /Trying again in 30 ms/],
  ['openai', 'rate_limit_exceeded', 'Rate limit reached. Please try again in 28ms.', /Trying again in 28 ms/],
  ['anthropic', 'api_error', 'Internal server error', /is not available .*Trying again/],
] as const)('%s is asked again after %s in its stream: %s', async (format, type, message, notice) => {
  const user = await afterStream(format, brokenOff(format, { type, code: type, message }));

  expect(await user.say('Hello')).toBe('done');
  expect(user.texts('notice')).toEqual([expect.stringMatching(notice)]);
});

test('an answer that runs into the end of the window says so', async () => {
  const events = streamOf('anthropic', { text: 'Half', isCutShort: true });
  const user = await afterStream(
    'anthropic',
    events.map((each) => each.replace('max_tokens', 'model_context_window_exceeded')),
  );

  expect(await user.say('Hello')).toBe('failed');
  expect(user.note).toContain('reached the end of its window');
});
