import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { Chatting, FIX, READ } from './chatting.ts';

const chatting = new Chatting();
const ONCE = { verdict: 'once' } as const;
const DONE = { text: 'Done.' };
const add = (selector: string) => ({ name: 'edit', arguments: { source: `Cart >> ${selector} [ ^ 1 ]` } });
const forwarded = (call: object) => ({ name: 'tool_call', arguments: { ...call } });

test('an edit shows its real diff before anything changes, and a read asks nothing', async () => {
  const { model, sandbox } = chatting;
  model.script({ calls: [READ, FIX] }, DONE);
  const user = chatting.open();

  await user.say('Fix it', () => {
    expect(sandbox.changedLines()).toEqual([]);
    return ONCE;
  });

  expect(user.asked).toMatchObject([{ tool: 'edit', details: '' }]);
  expect(user.asked[0].diff?.split('\n').filter((line) => /^[+-]/.test(line))).toEqual(sandbox.changedLines());
  expect(user.results[1]).toMatchObject({ outcome: 'done', diff: user.asked[0].diff });
});

test('a refusal changes nothing, and the model gets its reason', async () => {
  chatting.model.script({ calls: [FIX] }, DONE);
  const user = chatting.open();

  await user.say('Fix it', { verdict: 'refuse', reason: 'Write a test first' });

  expect(chatting.sandbox.changedLines()).toEqual([]);
  expect(user.results[0].outcome).toBe('declined');
  expect(chatting.model.last.text).toContain('The user refused, so edit did not run. Their reason: Write a test first');
});

test('once holds for one call, and always for that tool in that conversation', async () => {
  const undo = forwarded({ name: 'undo' });
  chatting.model.script({ calls: [add('a'), add('b'), forwarded(add('c')), undo] }, DONE, { calls: [add('d')] }, DONE);
  const user = chatting.open();

  await user.say('Add', ONCE, { verdict: 'always' }, ONCE);
  const later = chatting.open({ id: user.conversation.chat.id });
  await later.say('More');

  expect(user.asked.map(({ tool, diff }) => `${tool} ${diff?.split('\n')[0]}`)).toEqual([
    'edit === Cart>>a',
    'edit === Cart>>b',
    'undo === Cart>>c',
  ]);
  expect(later.asked).toHaveLength(1);
  expect(chatting.sandbox.read(CART).match(/Cart >> [a-d] /g)).toEqual(['Cart >> a ', 'Cart >> b ']);
});

test.each([
  ['tool_call', forwarded(FIX)],
  ['tool_call twice', forwarded(forwarded(FIX))],
  ['arguments as text', forwarded({ name: 'edit', arguments: JSON.stringify(FIX.arguments) })],
])('an edit through %s asks all the same', async (_, call) => {
  chatting.model.script({ calls: [call] }, DONE);
  const user = chatting.open();

  await user.say('Fix it');

  expect(user.asked).toMatchObject([{ tool: 'edit', diff: expect.stringContaining('=== Cart>>total') }]);
  expect(chatting.sandbox.changedLines()).toEqual([]);
});

test('what has no diff shows its code or arguments, and a preview asks nothing', async () => {
  const calls = [
    { name: 'evaluate', arguments: { code: '| a |\ra := 3.\na + 4' } },
    forwarded({ name: 'commit', arguments: { message: 'All' } }),
    forwarded({ name: 'organize', arguments: { targets: ['Cart'], tag: 'Model', preview: true } }),
    { name: 'evaluate', arguments: {} },
  ];
  chatting.model.script({ calls }, DONE);
  const user = chatting.open();

  await user.say('Try');

  expect(user.asked).toMatchObject([
    { tool: 'evaluate', details: 'code:\n  | a |\n  a := 3.\n  a + 4' },
    { tool: 'commit', details: 'message: All' },
  ]);
  expect(user.results.map(({ outcome }) => outcome)).toEqual(['declined', 'declined', 'done', 'misused']);
});

test('a commit shows the code that it would record', async () => {
  const { model, sandbox } = chatting;
  sandbox.replace(CART, 'line product price', 'line price');
  const commitOf = (packages: string) => forwarded({ name: 'commit', arguments: { message: 'Count', packages } });
  model.script({ calls: [commitOf('Shop-Core'), commitOf('Shop-Tests')] }, DONE);
  const user = chatting.open();

  await user.say('Commit it');

  expect(user.asked.map(({ diff }) => diff)).toEqual([expect.stringMatching(/^\+.*sum \+ line price/m), undefined]);
  expect(user.asked[0].details).toContain('message: Count');
  expect(sandbox.changedLines()).toHaveLength(2);
});

test('a method that changes while the user is asked is not overwritten', async () => {
  const { model, sandbox } = chatting;
  model.script({ calls: [FIX] }, DONE);
  const user = chatting.open();

  await user.say('Fix it', () => {
    sandbox.replace(CART, 'inject: 0', 'inject: 100');
    return ONCE;
  });

  expect(user.results[0].text).toContain('Cart>>total changed while the user was asked, so nothing was written');
  expect(sandbox.read(CART)).toContain('inject: 100 into: [ :sum :line | sum + line product price ]');
});

test('a cancel during the question runs neither that call nor the next, and the chat goes on', async () => {
  chatting.model.script({ calls: [FIX, add('a')] }, DONE);
  const user = chatting.open();

  const ending = await user.say('Fix it', () => {
    user.controller.abort();
    return new Promise(() => {});
  });

  expect([ending, user.note]).toEqual(['cancelled', 'Cancelled.']);
  expect(user.results.map(({ outcome }) => outcome)).toEqual(['declined', 'declined']);
  expect(chatting.sandbox.changedLines()).toEqual([]);
  expect(await user.say('Never mind')).toBe('done');
});

test('with no terminal and no --yes a change is refused, and the status says so', async () => {
  chatting.model.script({ calls: [FIX] }, DONE);

  const { status, stdout } = await chatting.run(['--json', 'Fix it'], 'anthropic', { input: 'y\n' });

  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ outcome: 'refused', text: 'Done.', id: chatting.ids[0] });
  expect(chatting.model.last.text).toContain('no terminal to ask in. The user can allow it with --yes');
  expect(chatting.sandbox.changedLines()).toEqual([]);
  expect(existsSync(join(chatting.sandbox.root, '.pharo-agent/.gitignore'))).toBe(true);
});
