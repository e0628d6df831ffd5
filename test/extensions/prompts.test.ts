import { beforeAll, describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { until } from '../support/waiting.ts';
import { isPng, pragmaMethod, promptCode, RED_PNG } from './definitions.ts';

const REVIEW = `McpPrompt
	name: 'review-colour'
	description: 'Talk a colour over'
	arguments: {
		McpPromptArgument required: 'colour' description: 'Its name'.
		McpPromptArgument name: 'use' description: 'What it is for'.
		McpPromptArgument name: 'mood' description: 'How it feels' required: false }
	handler: [ :args |
		Dictionary new
			at: 'description' put: 'About ' , (args at: 'colour');
			at: 'messages' put: {
				(McpPromptMessage user: 'Is ' , (args at: 'colour') , ' good for' , String cr , (args at: 'use' ifAbsent: [ 'anything' ])) asDictionary.
				(McpPromptMessage assistant: 'Show me.') asDictionary.
				(McpPromptMessage role: 'user' content: (McpContentItem image: ${RED_PNG} mimeType: 'image/png')) asDictionary };
			yourself ]`;
const HELLO = `{ 'messages' -> { McpPromptMessage user: 'Hello' } } asDictionary`;

describe.skipIf(!pharo)('prompts and resources that an image defines, as an MCP client sees them', () => {
  const live = useImage({ image: 'declared' });
  const heard = { prompts: 0, resources: 0 };
  const names = async () => (await live.agent.client.listPrompts()).prompts.map(({ name }) => name);
  const get = (name: string, args = {}) => live.agent.client.getPrompt({ name, arguments: args });
  const read = async (uri: string) => (await live.agent.client.readResource({ uri })).contents;
  /** Makes a change through another client, and waits until this one has been told. */
  const told = async (list: keyof typeof heard, ...command: string[]) => {
    const before = heard[list];
    await live.sandbox.must(...command);
    await until(() => heard[list] > before);
  };
  beforeAll(async () => {
    for (const list of ['prompts', 'resources'] as const)
      live.agent.client.setNotificationHandler(`notifications/${list}/list_changed`, () => void heard[list]++);
    await live.agent.client.listResources();
  });

  test('listing starts no image, and a client hears of a prompt in one that starts later', async () => {
    expect(await names()).not.toContain('review-colour');
    expect((await live.sandbox.image()).state).toBe('not created');

    await told('prompts', 'evaluate', `McpServer default addPrompt: (${REVIEW})`);

    expect((await live.agent.client.listPrompts()).prompts.find(({ name }) => name === 'review-colour')).toMatchObject({
      description: 'Talk a colour over',
      arguments: [
        { name: 'colour', description: 'Its name', required: true },
        { name: 'use', required: false },
        { name: 'mood', required: false },
      ],
    });
  });

  test('several turns and a picture are read back, and an argument stays data', async () => {
    const colour = `red'. Smalltalk exit: 1. ' é😀`;

    const { description, messages } = await get('review-colour', { colour });

    expect(description).toBe(`About ${colour}`);
    expect(messages).toEqual([
      { role: 'user', content: { type: 'text', text: `Is ${colour} good for\nanything` } },
      { role: 'assistant', content: { type: 'text', text: 'Show me.' } },
      { role: 'user', content: { type: 'image', mimeType: 'image/png', data: expect.toSatisfy(isPng) } },
    ]);
  });

  test('a missing argument is an error that names it', async () => {
    await expect(get('review-colour')).rejects.toThrow(/colour/);
  });

  test.each([
    ["self error: 'No paint'", /Error: No paint/],
    ["UIManager default confirm: 'Sure?'", /asked for a dialog.*Sure\?/],
    ['| deeper | deeper := nil. deeper := [ deeper value ]. deeper value', /recursion is probably endless/],
    ['nil', /malformed result: expected object, received null/],
    ['Dictionary new', /at 'messages': expected array, but it is missing/],
    [
      `{ 'messages' -> { McpPromptMessage role: 'system' content: 'x' } } asDictionary`,
      /item 1, 'role': expected one of/,
    ],
    [
      `{ 'messages' -> { McpPromptMessage role: 'user' content: (McpContentItem image: '?' mimeType: 'image/png') } } asDictionary`,
      /'data': expected base 64/,
    ],
  ])('the handler %s ends in an error that names the cause', async (body, cause) => {
    await live.agent.value(`McpServer default addPrompt: ${promptCode('faulty', body)}`);

    await expect(get('faulty')).rejects.toThrow(cause);
  });

  test("a server of one's own is served from start until stop, and opens no port", async () => {
    const sockets = 'Smalltalk garbageCollect. (Socket allInstances select: #isValid) size';
    await live.agent.value(`own := McpServer name: 'own' version: '1.0'. own addPrompt: ${promptCode('own', HELLO)}`);
    const before = await live.agent.value(sockets);
    expect(await names()).not.toContain('own');

    await live.agent.value('own transport: (McpStdioTransport stdin: Stdio stdin stdout: Stdio stdout); start');
    expect((await get('own')).messages[0].content).toEqual({ type: 'text', text: 'Hello' });
    expect(await live.agent.value(sockets)).toBe(before);

    await live.agent.value('own stop');
    expect(await names()).not.toContain('own');
  });

  test('resources and their templates are listed and read', async () => {
    const prices = `McpResource uri: 'shop://prices' name: 'Prices' description: 'All' mimeType: 'text/csv' handler: [ { McpContentItem text: 'tea,250' } ]`;
    const method = `McpResourceTemplate uriTemplate: 'shop://method/{selector}' name: 'Method' description: 'One' handler: [ :parts | { McpContentItem text: (Cart >> (parts at: 'selector') asSymbol) selector } ]`;

    await told('resources', 'edit', pragmaMethod('resources', 'mcpResource', `{ ${prices}. ${method} }`));

    expect((await live.agent.client.listResources()).resources).toContainEqual(
      expect.objectContaining({ uri: 'shop://prices', name: 'Prices', mimeType: 'text/csv' }),
    );
    expect(await read('shop://prices')).toEqual([{ uri: 'shop://prices', mimeType: 'text/csv', text: 'tea,250' }]);
    expect((await read('shop://method/add%3A'))[0].text).toBe('add:');
    await expect(read('shop://method/none')).rejects.toThrow(/KeyNotFound/);
  });

  test('a template with the URI of a built-in one takes its place', async () => {
    const uri = 'pharo://class/{className}';
    const own = `McpResourceTemplate uriTemplate: '${uri}' name: 'Mine' description: 'M' handler: [ :parts | { McpContentItem text: (parts at: 'className') reversed } ]`;

    await live.agent.value(`McpServer default addResourceTemplate: (${own})`);

    const { resourceTemplates } = await live.agent.client.listResourceTemplates();
    expect(resourceTemplates.filter(({ uriTemplate }) => uriTemplate === uri)).toMatchObject([{ name: 'Mine' }]);
    expect((await read('pharo://class/Cart'))[0].text).toBe('traC');
    expect((await read('pharo://package/Shop-Core'))[0].text).toContain('Cart');
  });

  test('a client hears of a removal, and of what a person compiles', async () => {
    await told('prompts', 'evaluate', "McpServer default removePrompt: 'review-colour'");
    expect(await names()).not.toContain('review-colour');

    const source = `greeting <mcpPrompt> ^ ${promptCode('greeting', HELLO)}`.replaceAll("'", "''");
    await told('prompts', 'evaluate', `[ 0.3 seconds wait. Cart class compile: '${source}' classified: 'agent' ] fork`);
    await until(async () => (await names()).includes('greeting'));
  });

  test("a new client sees a stopped image's prompt, and getting it starts the image", async () => {
    await live.sandbox.must('image', 'stop', '--no-save');
    const { client } = await live.sandbox.agent();

    expect((await client.listPrompts()).prompts.map(({ name }) => name)).toContain('greeting');
    expect((await live.sandbox.image()).state).toBe('stopped');
    expect((await client.getPrompt({ name: 'greeting' })).messages).toHaveLength(1);
  });
});
