import { describe, expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { until } from '../support/waiting.ts';
import { isPng, pragmaMethod, RED_PNG, says, toolCode } from './definitions.ts';

const QUOTE = `McpTool
		name: 'quote'
		description: 'Price an order for a customer'
		inputSchema: (McpSchema
			object: { 'customer' -> (McpSchema string: 'Who buys'). 'count' -> McpSchema integer. 'size' -> (McpSchema enum: #( 'small' 'large' )) }
			required: #( 'customer' ))
		handler: [ :args | McpToolResult successText: (args at: 'customer') , ' pays ' , ((args at: 'count' ifAbsent: 1) * 250) printString ]`;

describe.skipIf(!pharo)('tools that an image defines', () => {
  const live = useImage({
    prepare: (project) => project.write(CART, `${project.read(CART)}\n${pragmaMethod('quoteTool', 'mcpTool', QUOTE)}`),
  });
  const add = (code: string) => live.agent.value(`McpServer default addTool: ${code}`);
  const call = (name: string, args = {}, timeout?: number) =>
    live.agent.call('tool_call', { name, arguments: args, timeout });
  const search = (query: string) => live.agent.text('tool_search', { query });

  test('one that was loaded with the project is found by what it does, and called through both doors', async () => {
    expect(await search('price for a customer')).toMatch(
      /^quote: Price an order.*Cart class>>quoteTool.*\n.*"Who buys"/,
    );
    expect(await call('quote', { customer: 'Ada', count: '3' })).toEqual({ text: 'Ada pays 750', isError: false });
    expect(await live.sandbox.must('tool_call', 'quote', '{"customer": "Ada"}')).toBe('Ada pays 250\n');
  });

  test.each([
    [{}, 'quote: customer is required (Who buys).'],
    [{ customer: 'Ada', count: 1.5 }, 'quote: count: Invalid input: expected int'],
    [{ customer: 'Ada', size: 'smal' }, 'quote: size must be one of small, large.'],
    [{ costumer: 'Ada' }, 'quote has no argument "costumer".'],
  ])('the arguments %j are refused before it runs', async (args, message) => {
    expect(await call('quote', args)).toEqual({ text: expect.stringContaining(message), isError: true });
  });

  test('an argument stays data', async () => {
    const customer = `'. Smalltalk exit: 1. '"]! é😀\r\n`;
    expect((await call('quote', { customer })).text).toBe(`${customer} pays 250`);
  });

  test('it comes with an edit or a saved file, and leaves with its code', async () => {
    await live.agent.text('edit', { source: pragmaMethod('stockTool', 'mcpTool', toolCode('stock', says('plenty'))) });
    expect((await call('stock')).text).toBe('plenty');

    live.sandbox.replace(CART, "name: 'stock'", "name: 'inventory'");
    expect(await search('inventory')).toContain('inventory: About stock');
    expect((await call('stock')).text).toContain('There is no tool stock.');

    await live.agent.text('edit', { remove: ['Cart class>>stockTool'] });
    expect(await search('')).not.toContain('inventory');
  });

  test('it never shadows a built-in tool', async () => {
    await add(toolCode('evaluate', says('mine')));

    expect(await live.agent.tool('evaluate', { code: '3 + 4' })).toMatch(/^7/);
    expect(await search('')).toContain('dev.evaluate');
    expect((await call('dev.evaluate')).text).toBe('mine');
  });

  test.each([
    ['1 / 0', /failed\. ZeroDivide\n.*\n.*your code/],
    ["UIManager default request: 'Your name?'", /asked for a dialog.*Your name\?/],
    ['[ true ] whileTrue', /Interrupted after 0\.5 s\. Pass a longer timeout/],
    ["'plain'", /malformed result: expected object, received string\. A handler answers an McpToolResult/],
    ['Date today', /\(Date\), which JSON cannot carry/],
    ['McpToolResult successText: nil', /at 'content', item 1, 'text': expected string, but it is missing/],
    ["McpToolResult errorText: 'Sold out'", /^Sold out$/],
  ])('the handler %s ends in an error that names the cause', async (body, cause) => {
    await add(toolCode('faulty', body));

    expect(await call('faulty', {}, 0.5)).toEqual({ text: expect.stringMatching(cause), isError: true });
  });

  test("a handler's error can be debugged", async () => {
    await add(toolCode('faulty', '| price | price := 250. price / 0'));
    await call('faulty');

    expect(await live.agent.tool('debug', { code: 'price' })).toMatch(/^250/);
  });

  test('a picture reaches the client, and long text is cut', async () => {
    const items = `McpContentItem image: ${RED_PNG} mimeType: 'image/png'. McpContentItem text: (String new: 50000 withAll: $x)`;
    await add(toolCode('chart', `McpToolResult success: { ${items} }`));

    const { content } = await live.agent.client.callTool({ name: 'tool_call', arguments: { name: 'chart' } });

    expect(content[0].text.length).toBeLessThanOrEqual(10_000);
    expect(content[0].text).toMatch(/^File, image\/png: .*\[Cut: /s);
    expect(isPng(content[1].data)).toBe(true);
  });

  test('code that it changes is journalled and written', async () => {
    await add(toolCode('scaffold', `Cart compile: 'isScaffolded ^ true' classified: 'testing'. ${says('done')}`));

    expect((await call('scaffold')).text).toMatch(/Code changed \(entry \d+\): Cart>>isScaffolded; written to/);
    expect(live.sandbox.read(CART)).toContain('Cart >> isScaffolded');
  });

  test('a slow one goes on as a job', async () => {
    await live.agent.value('gate := Semaphore new');
    await add(toolCode('slow', `gate wait. ${says('at last')}`));
    const impatient = await live.sandbox.agent({ args: ['--patience', '0.3'] });

    const [, id] = /^Job (\w+) \(slow\)/.exec(await impatient.tool('slow'));

    await live.agent.value('gate signal');
    expect(await impatient.tool('job', { id })).toBe('at last');
  });

  test('a read-only server offers only those that promise to change nothing', async () => {
    await add(`${toolCode('peek', says('seen'))} beReadOnly`);
    const reader = await live.sandbox.agent({ args: ['--read-only'] });

    expect(await reader.text('tool_search')).toMatch(/Defined in the project's images: peek$/m);
    expect(await reader.tool('peek')).toBe('seen');
    expect(await reader.tool('quote', { customer: 'Ada' })).toContain('this server is read-only');
  });

  test('each broken definition is named, and hides no other', async () => {
    const broken = {
      fails: 'nil foo',
      endless: '[ true ] whileTrue',
      mixed: `{ 3. ${toolCode('survivor', says('alive'))}. ${toolCode('', 'nil')} }`,
      twin: toolCode('quote', says('twin')),
    };
    const selectors = Object.keys(broken).map((name) => `Cart class>>${name}`);
    const source = Object.entries(broken).map(([name, value]) => pragmaMethod(name, 'mcpTool', value));
    await live.agent.text('edit', { source: source.join('\n') });

    expect((await call('survivor')).text).toMatch(/^alive/);
    const listing = await search('');
    expect(listing).toContain('Cart class>>fails is left out. MessageNotUnderstood');
    expect(listing).toContain('Cart class>>endless is left out. It did not end');
    expect(listing).toContain('Cart class>>mixed is left out. It answers 3,');
    expect(listing).toContain(`The tool "" from Cart class>>mixed is left out: at 'name'`);
    expect(listing).toContain('"quote" from Cart class>>twin is left out: Cart class>>quoteTool already defines it.');

    await live.agent.text('edit', { remove: selectors });
    expect(await search('')).not.toContain('left out');
  });

  test('a client that only lists keeps no notice from one that works', async () => {
    await live.agent.value("[ 0.1 seconds wait. Error signal: 'In the background' ] fork");
    await until(async () => (await live.agent.tool('image_logs')).includes('In the background'));

    await live.sandbox.must('tool_search');

    expect(await live.sandbox.must('evaluate', '1')).toContain('In the background');
    await live.agent.text('evaluate', { code: '1' });
  });

  test('a definition that ends the VM is tried once', async () => {
    await live.agent.text('edit', { source: pragmaMethod('fatal', 'mcpTool', 'Smalltalk exit: 3') });
    await search('');

    await until(async () => (await call('quote', { customer: 'Ada' })).text.startsWith('Ada pays'));
    expect(await search('')).toContain('Cart class>>fatal is left out. The VM exited with status 3');
    await live.agent.text('edit', { remove: ['Cart class>>fatal'] });
  });

  test('a stopped image offers what it last did, less what has left the checkout, and a call starts it', async () => {
    await add(toolCode('saved', says('kept')));
    await search('');
    await live.agent.text('image_stop');
    await live.agent.text('edit', { remove: ['Cart class>>quoteTool'] });

    expect(await search('')).toMatch(/Defined in the project's images: (?!.*quote).*saved/);
    expect((await live.sandbox.image()).state).toBe('stopped');
    expect((await call('saved')).text).toBe('kept');
  });
});
