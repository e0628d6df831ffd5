import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { until } from '../support/waiting.ts';
import { pragmaMethod, says, toolCode } from './definitions.ts';

/** Classes with the names of ours, as a library such as pharo-mcp brings. Its server announces nothing. */
const LIBRARY = `
Class { #name : 'McpServer', #superclass : 'Object', #instVars : [ 'tools', 'name' ], #package : 'Library' }
McpServer >> name [ ^ name ]
McpServer >> prompts [ ^ Dictionary new ]
McpServer >> tools [ ^ tools ifNil: [ tools := Dictionary new ] ]
McpServer >> addTool: aTool [ self tools at: aTool name put: aTool ]
`;

describe.skipIf(!pharo)('the names of the protocol', () => {
  const live = useImage();
  const offersFile = async () => join((await live.sandbox.image()).folder, 'offers.json');

  test('a project that uses them is checked and verified, and they are in no history', async () => {
    expect(await live.agent.tool('history')).not.toContain('Mcp');
    live.sandbox.replace('src/Shop-Core/Cart.class.st', 'line product price', 'line price');
    await live.agent.text('edit', { source: pragmaMethod('tool', 'mcpTool', toolCode('ours', says('ours'))) });

    expect(await live.agent.text('check')).toMatch(/^0 errors/);
    expect((await live.sandbox.json('verify')).rows[0]).toMatchObject({ isFine: true, faults: [] });
  });

  test('an upgrade of the bridge keeps the blocks that are registered', async () => {
    await live.agent.value(`McpServer default addTool: ${toolCode('block', says('still here'))}`);
    await live.agent.value("Smalltalk at: #PhABridgeDigest put: 'earlier'");
    await live.agent.text('image_stop');
    const file = join((await live.sandbox.image()).folder, 'bridge/PharoAgent-Bridge/PhAMcpDefinition.class.st');
    writeFileSync(file, readFileSync(file, 'utf8').replace("'name',", "'title', 'name',"));

    expect(await live.agent.tool('block')).toBe('still here');
    expect(await live.agent.value("McpTool allInstVarNames includes: 'title'")).toBe('true');
  });

  test('a library that defines one gets a class of its own, and what was started stays served', async () => {
    await live.agent.value(
      `(McpServer name: 'early' version: '1') addTool: ${toolCode('early', says('early'))}; start`,
    );

    await live.agent.text('edit', { source: LIBRARY });
    await live.agent.tool('image_restart');

    expect(
      await live.agent.value('{ McpServer superclass name. McpServer package name. McpServer selectors size }'),
    ).toBe('#(#Object #Library 4)');
    expect(await live.agent.tool('early')).toBe('early');
    expect(await live.agent.tool('block')).toBe('still here');
  });

  test("the library's server is served once it is handed over, and its later changes are noticed unasked", async () => {
    await live.agent.value('theirs := AgentMcp serve: McpServer new');
    const file = await offersFile();

    await live.agent.value(`theirs addTool: ${toolCode('theirs', says('theirs'))}`);

    await until(() => readFileSync(file, 'utf8').includes('"theirs"'));
    expect(await live.agent.tool('theirs')).toBe('theirs');
  });

  test("a fork's tools carry its id", async () => {
    await live.sandbox.must('image', 'fork', 'trial');
    await live.sandbox.must('image', 'start', 'trial');

    expect(await live.agent.tool('trial.ours')).toBe('ours');
    expect(await live.agent.text('tool_search')).toMatch(/images: ours, .*trial\.ours/);
  });
});
