import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitHistory, tokensOf } from '../../src/chat/models/fit.ts';
import type { Spoken } from '../../src/chat/models/history.ts';
import { Chatting } from './chatting.ts';
import type { ModelRequest } from './model-server.ts';

const chatting = new Chatting();
const time = '2026-12-25T10:00:00.000Z';
const DONE = { text: 'Done.' };

const question = (text: string): Spoken => ({ id: text, time, role: 'user', parts: [{ type: 'text', text }] });
const reading = (text: string, picture?: object) =>
  ({
    id: text.slice(0, 20),
    time,
    role: 'assistant',
    parts: [{ type: 'tool', id: 'same', name: 'read', arguments: {}, result: { outcome: 'done', text, picture } }],
  }) as Spoken;

function store(messages: Spoken[]) {
  const chat = { version: 1, title: 'Long', createdAt: time, updatedAt: time, messages };
  chatting.sandbox.write('.pharo-agent/chats/long.json', JSON.stringify(chat));
}

const LONG = Array.from({ length: 300 }, (_, index) => [
  question(`Question ${index}.`),
  reading(`Result ${index} ${'word '.repeat(400)}End ${index}.`),
]).flat();

test('a long chat is fitted to the window, and its file keeps everything', async () => {
  store(LONG);
  chatting.model.script(DONE);
  const user = chatting.open({ id: 'long', window: 16_000 });

  expect(await user.say('And now?')).toBe('done');

  const { text } = chatting.model.last;
  expect(text.length).toBeLessThan(16_000 * 4);
  expect(text).toMatch(/earlier messages are left out.*Question 0\..*Cut to fit.*End 299\..*And now\?/);
  expect(text).not.toContain('Question 1.');
  expect(user.texts('notice')).toEqual([expect.stringContaining('longer than a window of 16,000 tokens')]);
  expect(chatting.stored().messages.slice(0, -2)).toEqual(LONG);
});

test.each([
  ['anthropic', 'prompt is too long: 190000 tokens > 12000 maximum', 2],
  ['google', 'The input token count (190000) exceeds the maximum number of tokens allowed (12000).', 2],
  ['compatible', "This model's maximum context length is 12000 tokens. However, you requested 30000", 2],
  ['anthropic', 'input length and `max_tokens` exceed context limit: 190000 + 32000 > 12000', 2],
  ['compatible', "This model's maximum prompt length is 12000 but the request contains 30000 tokens.", 2],
  ['compatible', 'Your request exceeded model token limit: 12000', 2],
  ['compatible', 'request (30000 tokens) exceeds the available context size (12000 tokens)', 2],
  ['compatible', 'Please reduce the length of the messages or completion.', 4],
  ['compatible', 'the request exceeds the available context size, try increasing it', 4],
  ['openai', 'Your input exceeds the context window of this model.', 7],
] as const)('a smaller window is learnt from %s: %s', async (format, message, mostAttempts) => {
  const { model } = chatting;
  store(LONG);
  const limited = ({ text }: ModelRequest) => (text.length > 12_000 * 4 ? { error: { status: 400, message } } : DONE);
  model.script(...Array(10).fill(limited));
  const user = chatting.open({ id: 'long' }, format);

  expect(await user.say('And now?')).toBe('done');
  const attempts = model.requests.length;
  expect(await user.say('Again')).toBe('done');

  expect(attempts).toBeGreaterThan(1);
  expect(attempts).toBeLessThanOrEqual(mostAttempts);
  expect(model.requests).toHaveLength(attempts + 1);
});

test('a message that cannot fit is named, and does not block the next', async () => {
  chatting.model.script(DONE);
  const user = chatting.open({ window: 16_000 });

  expect(await user.say('word '.repeat(20_000))).toBe('failed');
  expect(user.note).toMatch(/does not fit the window.*--window/);
  expect(await user.say('A short one')).toBe('done');
});

test('a model that takes no pictures gets the chat without them', async () => {
  const { model } = chatting;
  store([question('Show it'), reading('A morph', { type: 'picture', mediaType: 'image/png', base64: 'iVBORw0KGgo=' })]);
  model.script({ error: { status: 500, message: 'image input is not supported' } }, DONE);

  expect(await chatting.open({ id: 'long' }, 'compatible').say('What is it?')).toBe('done');
  expect(model.requests.map(({ text }) => text.includes('iVBORw0KGgo'))).toEqual([true, false]);
});

test('whatever the chat, what is fitted is within the budget and holds the newest question', () => {
  const sized = fc.integer({ min: 1, max: 12_000 }).map((size) => 'é'.repeat(size));
  const messages = fc.array(fc.oneof(sized.map(question), sized.map(reading)), { maxLength: 30 });
  fc.assert(
    fc.property(messages, fc.nat(3), fc.integer({ min: 1000, max: 40_000 }), (earlier, results, budget) => {
      const newest = question('The newest');
      const all = [...earlier, newest, ...Array(results).fill(reading('x'.repeat(10_000)))];
      const fitted = fitHistory(all, budget)?.messages ?? [];
      expect(tokensOf(fitted)).toBeLessThanOrEqual(budget);
      expect(fitted).toContain(newest);
      if (tokensOf(all) <= budget) expect(fitted).toEqual(all);
    }),
    { seed: 8, numRuns: 150 },
  );
});
