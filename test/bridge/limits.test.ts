import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { objectIn, stackIn } from '../debug/debugging.ts';
import { pharo } from '../support/pharo.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';

describe.skipIf(!pharo)('what an image keeps, at its limit and far over', { timeout: 180_000 }, () => {
  let sandbox: Sandbox;
  let agent: Agent;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'declared' });
    sandbox.configure({ memoryLimitMb: 512 });
    agent = await sandbox.agent();
    await agent.value("(Object << #Held slots: { #bytes }; package: 'Outside') install");
    await agent.value("Held compile: 'initialize bytes := ByteArray new: 3000000'");
  }, 120_000);
  beforeEach(() => agent.value('PhAHandles dropAll'));
  afterAll(() => sandbox.dispose());

  const stillHeld = () => agent.value('Smalltalk garbageCollect. Held allInstances size');

  test('20 stacks all stay, and of 200 that hold more than the memory only the last 20', async () => {
    const halt = async () =>
      stackIn(
        await agent.text('evaluate', {
          code: '| held | held := Held new. [ self halt ] ensure: [ unwound := unwound + 1 ]. held',
        }),
      );
    await agent.value('unwound := 0');
    const handles: string[] = [];
    while (handles.length < 20) handles.push(await halt());
    expect(await agent.tool('debug', { handle: handles[0] })).toContain('held = a Held');
    expect(await agent.value('unwound')).toBe('0');

    while (handles.length < 200) handles.push(await halt());

    expect((await agent.tool('debug', { action: 'list' })).match(/\bs\d+-\w+/g)).toEqual(handles.slice(-20).reverse());
    expect(await agent.tool('debug', { handle: handles.at(-21) })).toContain('The newest 20 are kept');
    await agent.value('PhAHandles objects dropAll');
    expect([await agent.value('unwound'), await stillHeld()]).toEqual(['180', '20']);
  });

  test('500 objects all stay, and of 6,000 only the last 500', async () => {
    // The array takes a handle too.
    const inspect = (total: number) =>
      agent.tool('inspect', { code: `(1 to: ${total}) collect: [ :n | Held basicNew ]` });
    const first = objectIn(await agent.tool('inspect', { code: 'Object new' }));
    for (let page = 0; page < 16; page++) await inspect(30);
    await inspect(2);
    const oldest = await agent.value('PhAHandles objects entries first name');
    expect([oldest, await agent.value('PhAHandles objects entries size')]).toEqual([`'${first}'`, '500']);

    await agent.tool('inspect', { code: 'Object new' });
    expect(await agent.tool('inspect', { handle: first })).toContain('The newest 500 are kept');

    let last = '';
    for (let page = 0; page < 180; page++) last = await inspect(30);
    expect(await agent.tool('inspect', { handle: objectIn(last, '30 =') })).toContain('bytes = nil');
    // 16 whole pages, and 4 parts of the page before them.
    expect(await stillHeld()).toBe('484');
  });

  test('2,000 tools are all offered, and of 100,000 the first 2,000', async () => {
    const addTools = (from: number, to: number) =>
      agent.value(`${from} to: ${to} do: [ :n | McpServer default addTool:
        (McpTool name: 'tool' , n printString description: 'One of many' handler: [ :args | McpToolResult successText: n printString ]) ]`);
    const search = () => agent.text('tool_search', { query: 'tool2000' });

    await addTools(1, 2000);
    expect(await agent.tool('tool2000')).toMatch(/^2000$/m);
    expect(await search()).not.toContain('Only the first');

    await addTools(2001, 100_000);
    expect(await search()).toContain("Only the first 2000 of the image's 100000 definitions are offered.");
    expect(await agent.tool('tool2000')).toMatch(/^2000$/m);
    expect(await agent.call('tool_call', { name: 'tool2001' })).toMatchObject({ isError: true });
  });
});
