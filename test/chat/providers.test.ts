import { expect, test } from 'vitest';
import { Chatting, FIX, READ } from './chatting.ts';
import type { ModelRequest, Turn } from './model-server.ts';
import { signatureOf } from './wire-formats.ts';

const chatting = new Chatting();
const DONE = { text: 'Done.' };
const BOUND =
  'Invalid `signature` in `thinking` block. The block is bound to a different conversation. Remove the block, or set `thinking.block_binding.prefix_mismatch_behavior` to "drop_block".';

/** Plays the turns in order, but refuses each request that breaks the server's rule. */
function serve(isRefused: (request: ModelRequest) => boolean, message: string, ...turns: Turn[]) {
  const answer = (request: ModelRequest) => (isRefused(request) ? { error: { status: 400, message } } : turns.shift());
  chatting.model.script(...Array(20).fill(answer));
}

const statusesOf = (isRefused: (request: ModelRequest) => boolean) =>
  chatting.model.requests.map((each) => (isRefused(each) ? 400 : 200));

test('reasoning that is bound to an earlier system prompt is left for Anthropic to drop', async () => {
  const { requests } = chatting.model;
  const isStale = ({ text, system, body }: ModelRequest) =>
    text.includes(signatureOf('anthropic')) && system !== requests[0].system && !body.thinking?.block_binding;
  serve(isStale, BOUND, { reasoning: 'Hm.', calls: [FIX] }, { reasoning: 'Hm.', calls: [READ] }, DONE);
  const user = chatting.open({ yes: true });

  expect(await user.say('Fix it')).toBe('done');

  expect(statusesOf(isStale)).toEqual([200, 400, 200, 200]);
  expect(requests[0].body.thinking).toBeUndefined();
  expect(chatting.model.last.body.thinking).toEqual({ block_binding: { prefix_mismatch_behavior: 'drop_block' } });
  expect(chatting.model.last.headers['anthropic-beta']).toContain('thinking-binding-controls');
  expect(chatting.model.last.text).toContain(signatureOf('anthropic'));
  expect(user.texts('notice')).toEqual([]);
});

test.each([
  ['anthropic', BOUND, signatureOf('anthropic')],
  ['openai', 'The encrypted content for item rs_1 could not be verified.', signatureOf('openai')],
  ['google', 'Corrupted thought signature.', signatureOf('google')],
  ['compatible', "messages.2: property 'reasoning_content' is unsupported", 'reasoning_content'],
] as const)(
  'reasoning that %s will not take back is left out, and the file keeps it',
  async (format, message, mark) => {
    serve(({ text }) => text.includes(mark), message, { reasoning: 'Hm.', calls: [READ] }, DONE);

    expect(await chatting.open({}, format).say('Read it')).toBe('done');

    expect(chatting.model.last.text).toContain('sum + line product price');
    expect(chatting.model.last.body.thinking).toBeUndefined();
    expect(chatting.stored().messages[1].parts[0]).toMatchObject({ type: 'reasoning', text: 'Hm.' });
  },
);

test("a server that wants reasoning in every turn gets its own, and never another model's", async () => {
  const { model } = chatting;
  model.script({ reasoning: 'Of another.', calls: [READ] }, DONE);
  const first = chatting.open();
  await first.say('Read it');
  const ofAssistant = ({ body }: ModelRequest) => body.messages.filter(({ role }) => role === 'assistant');
  const lacksSome = (request: ModelRequest) => ofAssistant(request).some((each) => !each.reasoning_content);
  const message = 'The `reasoning_content` in the thinking mode must be passed back to the API.';
  serve(lacksSome, message, { reasoning: 'Mine.', text: 'Yes.' }, DONE);
  const user = chatting.open({ id: first.conversation.chat.id, model: 'compatible/local' }, 'compatible');

  expect([await user.say('Sure?'), await user.say('Quite?')]).toEqual(['done', 'done']);

  expect(ofAssistant(model.last).map((each) => each.reasoning_content)).toEqual(['(None.)', '(None.)', 'Mine.']);
});

test('a refusal that no concession mends is named after one more try', async () => {
  serve(() => true, 'Invalid signature');
  const user = chatting.open();

  expect(await user.say('Hello')).toBe('failed');
  expect(user.note).toContain('refused the request (Invalid signature)');
  expect(chatting.model.requests).toHaveLength(2);
});

test('OpenAI gets the phase of its earlier answers, but no id whose reasoning is gone', async () => {
  chatting.model.script({ reasoning: 'Hm.', text: 'Looking.', calls: [READ] }, DONE, DONE);
  const user = chatting.open({}, 'openai');
  await user.say('Read it');
  await user.say('Again');

  const { input } = chatting.model.last.body;
  expect(input.flatMap(({ phase }) => phase ?? [])).toEqual(['commentary', 'final_answer']);
  expect(input.filter(({ id, type }) => id || type === 'reasoning')).toEqual([]);
});

test('Google is asked again after a malformed call, and another early end is named', async () => {
  chatting.model.script({ finishReason: 'MALFORMED_FUNCTION_CALL' }, { calls: [READ] }, { finishReason: 'LANGUAGE' });
  const user = chatting.open({}, 'google');

  expect(await user.say('Read it')).toBe('failed');
  expect(user.texts('notice')).toEqual([expect.stringMatching(/wrote a malformed tool call\. Trying again/)]);
  expect(user.note).toContain('failed (LANGUAGE)');
});

test('an Ollama that cuts a request without an error is noticed, once', async () => {
  const { model } = chatting;
  const reading = (most: number) => (request: ModelRequest) => ({
    ...DONE,
    usage: { input: Math.min(most, Math.floor(request.text.length / 4.5)), output: 1 },
  });
  model.script(reading(32_768), reading(4096), reading(4096));
  const user = chatting.open({ model: 'ollama/small', baseUrl: `${model.url}/v1` }, 'compatible');

  await user.say('Short');
  expect(user.texts('notice')).toEqual([]);
  await user.say('word '.repeat(5000));
  await user.say('Again');
  expect(user.texts('notice')).toEqual([expect.stringMatching(/read only 4,096 of about .*OLLAMA_CONTEXT_LENGTH/)]);
});
