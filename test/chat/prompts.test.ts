import { expect, test } from 'vitest';
import { completeCommand } from '../../src/chat/commands.ts';
import { readPromptLine } from '../../src/chat/prompt-line.ts';
import { Call } from '../../src/workspace/call.ts';
import { Chatting } from './chatting.ts';
import { FORMATS } from './model-server.ts';

const chatting = new Chatting();
const DONE = { text: 'Done.' };
const writePrompt = (name: string, text: string) => chatting.sandbox.write(`.pharo-agent/prompts/${name}.md`, text);

test('a slash command sends the very text of its prompt, and names the chat', async () => {
  chatting.model.script(DONE);
  const { messages } = await chatting.sandbox.json('prompt', 'get', 'review-class', 'Cart', 'names and size');

  expect(await chatting.run(['/review-class Cart names and size'])).toMatchObject({ status: 0, stdout: 'Done.\n' });

  expect(chatting.model.last.body.messages).toEqual([{ role: 'user', content: [messages[0].content] }]);
  expect(chatting.stored().title).toBe('/review-class Cart names and size');
});

test.each(FORMATS)('a prompt of several turns goes as such in the %s format', async (format) => {
  chatting.model.script(DONE);
  const user = chatting.open({}, format);

  expect(await user.say('/refactor-method Cart>>total')).toBe('done');

  expect(chatting.stored().messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user', 'assistant']);
  expect(chatting.model.last.text).toContain('sum + line product price');
});

test("a prompt that ends on the assistant's turn shows it, and waits for the user", async () => {
  writePrompt('ask', '# User\nHelp with {{topic}}\n# Assistant\nWhat have you tried?');
  chatting.model.script(DONE);

  expect(await chatting.run(['/ask slots'])).toMatchObject({ status: 0, stdout: 'What have you tried?\n' });
  expect(chatting.model.requests).toEqual([]);
  await chatting.run(['--continue', 'Nothing']);
  expect(chatting.model.last.text).toMatch(/Help with slots.*What have you tried\?.*Nothing/);
});

test('the help lists prompts, names a broken one, and reaches one that is named like a command', async () => {
  writePrompt('plan', 'Plan {{goal}}');
  writePrompt('broken', '---\nno end');
  chatting.model.script(DONE);
  const user = chatting.open();

  expect(await user.command('/help')).toMatch(/review-class <className> \[focus\].*\/prompt:plan <goal>.*broken\.md/s);
  expect(
    user
      .texts('output')[0]
      .split('\n')
      .filter((line) => line.length > 80),
  ).toEqual([expect.stringContaining('broken.md')]);
  await expect(user.say('/broken')).rejects.toThrow('front matter has no end');
  await user.say('/prompt:plan a release');
  expect(chatting.model.last.text).toContain('Plan a release');
});

test.each([
  ['/review-class', 'needs the argument className'],
  ['/review-class Crat', 'Did you mean Cart?'],
  ['/reveiw-class Cart', 'Did you mean review-class?'],
  ['/document-class Cart long', 'one of: brief, detailed'],
  ['/system-overview now', 'has no use for "now"'],
])('%s is refused, and nothing is stored or sent', async (line, cause) => {
  const user = chatting.open();

  await expect(user.say(line)).rejects.toThrow(cause);
  expect([user.conversation.chat.messages, chatting.model.requests]).toEqual([[], []]);
});

test.each([
  ['/rev', ['/review-class ', '/review-changes ']],
  ['/review-class rece', ['/review-class Receipt', '/review-class ReceiptTest']],
  ['/review-class className=Cu', ['/review-class className=Customer']],
  ['/document-class Cart ', ['/document-class Cart brief', '/document-class Cart detailed']],
  ['/refactor-method Cart>>tot', ['/refactor-method Cart>>total']],
  ['/review-class Cart the na', []],
  ['/system-overview x', []],
  ['/nothing C', []],
])('"%s" completes', async (line, expected) => {
  const call = new Call(chatting.open().conversation.workspace, {});

  expect((await completeCommand(call, line)).sort()).toEqual(expected.sort());
});

test.each([
  ['Cart total', { className: 'Cart', selector: 'total' }],
  ['Cart class new so it reads well', { className: 'Cart class', selector: 'new', why: 'so it reads well' }],
  ['Cart class>>new', { className: 'Cart class', selector: 'new' }],
  ['Cart >> add:', { className: 'Cart', selector: 'add:' }],
  ['Integer >>', { className: 'Integer', selector: '>>' }],
  ['Cart =', { className: 'Cart', selector: '=' }],
  ["Cart total why=it's x=1\nagain", { className: 'Cart', selector: 'total', why: "it's x=1\nagain" }],
  ['total why="no selector=here" className=Cart', { className: 'Cart', selector: 'total', why: 'no selector=here' }],
  ['"Cart class" "new"', { className: 'Cart class', selector: 'new' }],
])('the line %j is read', (text, values) => {
  const args = ['className', 'selector', 'why'].map((name) => ({ name, required: false }));

  expect(readPromptLine({ name: 'any', arguments: args }, text).values).toEqual(values);
});
