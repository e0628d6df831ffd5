import { describe, expect, test } from 'vitest';
import { Chatting, FIX, READ } from './chatting.ts';
import { FORMATS, KEY } from './model-server.ts';
import { signatureOf } from './wire-formats.ts';

const chatting = new Chatting();

describe.each(FORMATS)('in the %s format', (format) => {
  test('one question reads, edits and answers, and the file keeps it all', async () => {
    const { model, sandbox } = chatting;
    model.script(
      { reasoning: 'Look first.', text: 'Let me look.', calls: [READ, { name: 'tool_search' }] },
      { calls: [FIX] },
      { text: 'Quantities count now.' },
    );

    const { status, stdout, stderr } = await chatting.run(['--yes', 'Fix the total'], format);

    expect({ status, stdout }).toEqual({ status: 0, stdout: 'Let me look.\nQuantities count now.\n' });
    expect(stderr).toContain('● read Cart>>total');
    expect(stderr).toContain('+\t^ lines inject: 0 into: [ :sum :line | sum + line price ]');
    expect(stderr).toContain('300 tokens in, 30 out');
    expect(sandbox.changedLines()).toHaveLength(2);
    expect(model.requests.map((each) => each.format)).toEqual([format, format, format]);
    expect(JSON.stringify(model.last.headers)).toContain(KEY);
    expect(model.requests[1].text).toContain('sum + line product price');
    expect(model.last.text).toContain(format === 'compatible' ? 'Look first.' : signatureOf(format));
    expect(chatting.stored()).toMatchObject({
      version: 1,
      title: 'Fix the total',
      messages: [
        { role: 'user' },
        { parts: [{ type: 'reasoning' }, { text: 'Let me look.' }, { ...READ, result: { outcome: 'done' } }, {}] },
        { parts: [{ ...FIX, result: { text: expect.stringMatching(/^Changed Cart>>total/) } }] },
        { parts: [{ text: 'Quantities count now.' }], usage: { input: 100, output: 10 } },
      ],
    });
    expect(sandbox.git('status', '--short', '--untracked-files=all')).not.toContain('chats');
  });

  test.each(['drop', 'close'] as const)('a stream that ends by a %s keeps its text and runs no call', async (end) => {
    chatting.model.script({ text: 'Half an answer', calls: [FIX], end }, { text: 'The rest.' });
    const user = chatting.open({ yes: true }, format);

    expect(await user.say('Fix it')).toBe('failed');
    expect(user.note).toMatch(/^The stream from \S+ was dropped/);
    expect(chatting.sandbox.changedLines()).toEqual([]);
    expect(await user.say('/retry')).toBe('done');
    expect(chatting.model.last.text).toMatch(/Half an answer.*Go on from where you stopped/);
  });

  test('a wrong key is named, and neither shown nor stored', async () => {
    chatting.model.script({ error: { status: 401, message: `Incorrect key: ${KEY}` } }, { text: 'Hello.' });
    const user = chatting.open({}, format);

    expect(await user.say(`Is ${KEY} right?`)).toBe('failed');
    expect(user.note).toMatch(/refused the key \(Incorrect key: \[\w+\]\)\. Set \w+_API_KEY/);
    expect(JSON.stringify([user.events, chatting.stored()])).not.toContain(KEY);
    expect(await user.say('And now?')).toBe('done');
  });

  test('a rate limit is waited out, and named where it lasts', async () => {
    const limited = (seconds: string) => ({
      error: { status: 429, message: 'Slow down', headers: { 'retry-after': seconds } },
    });
    chatting.model.script(limited('0'), { text: 'Hello.' }, limited('3600'), ...Array(4).fill(limited('0')));
    const user = chatting.open({}, format);

    expect([await user.say('One'), await user.say('Two'), await user.say('Three')]).toEqual([
      'done',
      'failed',
      'failed',
    ]);
    expect(user.texts('notice')[0]).toMatch(/hit a rate limit \(Slow down\)\. Trying again/);
    expect(user.note).toMatch(/hit a rate limit/);
    expect(chatting.model.requests).toHaveLength(7);
  });

  test('an answer that reaches its limit says so, and its call is not run', async () => {
    chatting.model.script({ text: 'A long', calls: [FIX], isCutShort: true });
    const user = chatting.open({ yes: true }, format);

    expect(await user.say('Fix it')).toBe('failed');
    expect(user.note).toContain('reached the limit of its output');
    expect(chatting.sandbox.changedLines()).toEqual([]);
  });

  test('malformed arguments and invented tools go back to the model', async () => {
    // Google's format carries arguments as an object, so they cannot be broken there.
    const broken = format === 'google' ? { targets: 7, nonsense: true } : '{"targets": ["Cart';
    const calls = [{ name: 'read', arguments: broken }, { name: 'run shell!' }];
    chatting.model.script({ calls }, { text: 'Sorry.' });
    const user = chatting.open({}, format);

    expect(await user.say('Read it')).toBe('done');
    expect(user.results.map(({ outcome }) => outcome)).toEqual(['misused', 'misused']);
    expect(chatting.model.last.text).toMatch(/(not a JSON object|has no argument).*There is no tool run shell!/);
  });

  test('a chat begun here goes on with every other provider', async () => {
    const { model } = chatting;
    const twins = [READ, READ].map((call, index) => ({ ...call, id: `functions.read:${index}` }));
    model.script({ reasoning: 'Hm.', calls: twins }, { reasoning: 'Hm.', calls: twins });
    const first = chatting.open({ maxSteps: 2 }, format);
    expect(await first.say('Read it')).toBe('failed');
    expect(first.note).toContain('stopped after 2 steps');

    for (const other of FORMATS.filter((each) => each !== format)) {
      model.script({ reasoning: 'Hm.', calls: [READ] });
      const options = { id: first.conversation.chat.id, model: model.env(other).PHARO_AGENT_MODEL, maxSteps: 1 };
      const next = chatting.open(options, other);
      await next.say('/retry');
      expect(next.note).toContain('stopped after 1 step.');
      expect(model.last.format).toBe(other);
      expect(model.last.text).toContain('sum + line product price');
    }
  });
});
