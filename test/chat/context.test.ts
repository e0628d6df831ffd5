import { expect, test } from 'vitest';
import { guidePages } from '../../src/guide/pages.ts';
import { timeless } from '../context/texts.ts';
import { CART } from '../support/example.ts';
import { Chatting, FIX, READ } from './chatting.ts';
import { FORMATS } from './model-server.ts';

const chatting = new Chatting();
const DONE = { text: 'Done.' };
const ONCE = { verdict: 'once' } as const;
const tool = (name: string, args: object) => ({ name: 'tool_call', arguments: { name, arguments: args } });

test.each(FORMATS)('what the previews show is what is sent, in the %s format', async (format) => {
  chatting.model.script(DONE);
  const user = chatting.open({ transient: true }, format);

  const [system, context] = [await user.command('/system Why?'), await user.command('/context Why?')];
  await user.say('Why?');

  expect(timeless(chatting.model.last.system)).toBe(timeless(system));
  expect(timeless(system).endsWith(timeless(context))).toBe(true);
  expect(context).toContain('on branch "main"');
});

test('the context is the one that the context command prints', async () => {
  const [ours, theirs] = [await chatting.run(['/context Why?']), await chatting.sandbox.cli('context', 'Why?')];

  expect(timeless(ours.stdout)).toBe(timeless(theirs.stdout));
});

test('the context is rebuilt between tool calls, and for a second attempt', async () => {
  const { model, sandbox } = chatting;
  const switching = () => {
    sandbox.git('switch', '--quiet', '--create', 'meanwhile');
    return { error: { status: 429, message: 'Slow down', headers: { 'retry-after': '0' } } };
  };
  model.script({ calls: [FIX] }, switching, DONE);

  await chatting.open().say('Fix it', ONCE);
  sandbox.git('switch', '--quiet', 'main');

  const seen = model.requests.map(({ system }) => [/changed "Cart>>total"/.test(system), /"meanwhile"/.test(system)]);
  expect(seen).toEqual([
    [false, false],
    [true, false],
    [true, true],
  ]);
});

test("the tools are MCP's and the guide", async () => {
  const { model, sandbox } = chatting;
  const page = guidePages().at(-1);
  model.script({ calls: [{ name: 'guide', arguments: { page: `${page?.name}.md` } }] }, DONE);
  const user = chatting.open();

  await user.say('Teach me');

  const { tools } = await (await sandbox.agent()).client.listTools();
  expect(model.last.body.tools.slice(0, -1)).toMatchObject(
    tools.map(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema })),
  );
  expect(user.results[0].text).toContain(page?.title);
});

test("Google gets tool_call's arguments declared as text, since it has no open objects", async () => {
  chatting.model.script(DONE);

  await chatting.open({}, 'google').say('Hi');

  const declared = chatting.model.last.body.tools[0].functionDeclarations.find(({ name }) => name === 'tool_call');
  expect(declared.parameters.properties.arguments.type).toBe('string');
});

test('with --yes the model is not told to wait for a plan, unless in plan mode', async () => {
  const workflowIn = async (options: object) => /## Workflow/.test(await chatting.open(options).command('/context'));

  expect(await Promise.all([{}, { yes: true }, { yes: true, planMode: true }].map(workflowIn))).toEqual([
    true,
    false,
    true,
  ]);
});

test('in plan mode a change is made only within an approved step, even with --yes', async () => {
  const { model, sandbox } = chatting;
  const progress = (step: number, status: string) => tool('plan_progress', { step, status });
  const add = { name: 'edit', arguments: { source: 'Cart >> extra [ ^ 1 ]' } };
  const propose = tool('plan_propose', { steps: ['Fix the total', 'Add extra'] });
  model.script({ calls: [READ, FIX, propose, progress(1, 'started'), FIX] }, DONE);
  const user = chatting.open({ planMode: true, yes: true });

  await user.say('Fix it');

  expect(user.results.map(({ outcome }) => outcome)).toEqual(['done', 'declined', 'done', 'refused', 'declined']);
  expect(user.texts('plan')).toEqual([expect.stringMatching(/1 \[waits for approval\] "Fix the total".*\/approve/s)]);
  expect(sandbox.changedLines()).toEqual([]);

  const later = chatting.open({ id: user.conversation.chat.id });
  model.script(DONE, { calls: [progress(1, 'started'), FIX, progress(1, 'done'), progress(2, 'started'), add] }, DONE);
  await later.say('/reject 2 not needed');
  expect(model.last.text).toContain('I reject step 2: not needed');
  await later.say('/approve', ONCE);

  expect(later.results.map(({ outcome }) => outcome)).toEqual(['done', 'done', 'done', 'refused', 'declined']);
  expect(later.asked).toHaveLength(1);
  expect(sandbox.read(CART)).toMatch(/sum \+ line price/);
  expect(sandbox.read(CART)).not.toContain('extra');
  await expect(later.say('/approve')).rejects.toThrow('No step waits');
  expect(await later.command('/plan clear')).toBe('Plan mode is on.\nThere is no plan.');
});

test('a mistyped command is refused, and a path is an ordinary message', async () => {
  chatting.model.script({ calls: [READ] }, DONE);
  const user = chatting.open();

  await expect(user.say('/contxt')).rejects.toThrow('Did you mean context?');
  expect(await user.say('/tmp/log says no')).toBe('done');
  expect(await user.command('/show 1')).toContain('sum + line product price');
  expect(await user.command('/tokens')).toBe('This chat has used 200 tokens in, 20 out.');
});
