// These run where PHARO_AGENT_TEST_PHARO_MCP names a clone of pharo-llm/pharo-mcp.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { installedPath } from '../../src/installation.ts';
import { createImageFolder } from '../../src/launcher/image-folder.ts';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { until } from '../support/waiting.ts';
import { pragmaMethod, promptCode, says, toolCode } from './definitions.ts';

const clone = process.env.PHARO_AGENT_TEST_PHARO_MCP ?? '';
const HELLO = `{ 'messages' -> { (McpPromptMessage user: 'Hello') asDictionary } } asDictionary`;
const FOREIGN_METHODS = `(PackageOrganizer default packageNamed: 'LLM-Pharo-MCP') definedClasses sum: [ :class |
  (class allMethods , class class allMethods) count: [ :each | each package name beginsWith: 'PharoAgent' ] ]`;

const scriptsIn = (path: string) =>
  [...readFileSync(path, 'utf8').matchAll(/^```smalltalk\n(.*?)^```/gms)].map(([, code]) => code);

describe.skipIf(!pharo || !clone)('pharo-mcp itself, on real Pharo', { timeout: 300_000 }, () => {
  const live = useImage();
  const review = async () =>
    (await live.agent.client.getPrompt({ name: 'review-class', arguments: { className: 'Nowhere' } })).description;

  test('the definitions in its guides run unchanged while it is not loaded, and reach a client', async () => {
    // Some examples name classes that Pharo 13 no longer has.
    const scripts = ['prompts', 'tools', 'resources']
      .flatMap((guide) => scriptsIn(join(clone, `docs/${guide}-guide.md`)))
      .filter(
        (code) =>
          /^(\w+ := )?Mcp(Prompt|Tool|Resource|ResourceTemplate)\s+(name|uri)/.test(code) &&
          !/\b(Compiler|RPackageOrganizer)\b/.test(code),
      );
    expect(scripts.length).toBeGreaterThan(8);

    for (const code of scripts) {
      const add = `add${/Mcp(\w+)/.exec(code)?.[1]}:`;
      await live.agent.value(`McpServer default ${add} [ ${code} ] value`);
    }

    expect(await live.agent.text('tool_search')).not.toContain('left out');
    expect(await review()).toMatch(/ for Nowhere$/);
    const { contents } = await live.agent.client.readResource({ uri: 'pharo://class/Cart' });
    expect(JSON.parse(contents[0].text)).toMatchObject({ name: 'Cart' });
  });

  test('once loaded, its classes hold nothing of ours, and its own tests pass', async () => {
    await live.agent.text('edit', { source: pragmaMethod('tool', 'mcpTool', toolCode('by-pragma', says('pragma'))) });

    await live.sandbox.must('load', clone);
    await live.agent.tool('image_restart');

    expect(await live.agent.value(FOREIGN_METHODS)).toBe('0');
    expect(await live.agent.text('test', { targets: ['LLM-Pharo-MCP-Tests'] })).toMatch(/^(\d{3}) tests: \1 passed/);
    expect(await live.agent.tool('by-pragma')).toBe('pragma');
    expect(await review()).toMatch(/ for Nowhere$/);
  });

  test('a server of its own is served once it is handed over, and a client hears of a later prompt', async () => {
    let heard = 0;
    await live.agent.client.listPrompts();
    live.agent.client.setNotificationHandler('notifications/prompts/list_changed', () => void heard++);
    await live.agent.value(`theirs := McpServer default. theirs addTool: ${toolCode('theirs', says('theirs'))}`);
    expect(await live.agent.tool('theirs')).toContain('There is no tool theirs');

    await live.agent.value('AgentMcp serve: theirs');
    expect(await live.agent.tool('theirs')).toBe('theirs');
    await live.agent.value(`theirs addPrompt: ${promptCode('later', HELLO)}`);

    await until(() => heard > 0);
    expect((await live.agent.client.getPrompt({ name: 'later' })).messages[0].content.text).toBe('Hello');
  });

  test('the self-test finds no fault in an image with it, and with tools and a layer of its own', async () => {
    await live.agent.value(
      "(AgentContextLayer << #StockLayer package: 'Outside') install compile: 'linesFor: aQuestion ^ #( tea )'",
    );
    await live.agent.tool('image_save');

    expect(await live.sandbox.must('doctor', '--self-test')).toMatch(/^Everything works/);
  });

  test("it can be loaded before the first run, and the manual's script forwards its server", async () => {
    const { sandbox, agent } = live;
    const plain = join(sandbox.directory, 'plain');
    await createImageFolder({ from: pharo?.image }, plain);
    const load = `Metacello new baseline: 'LLMPharoMCP'; repository: 'tonel://${join(clone, 'src')}'; load: 'Core'`;
    execFileSync(pharo?.vm ?? '', ['--headless', 'Pharo.image', 'eval', '--save', load], {
      cwd: plain,
      env: sandbox.env,
    });
    const script = scriptsIn(installedPath('docs/extensions.md')).find((code) => code.includes('ZnServer')) ?? '';
    const server = `(McpServer default addTool: ${toolCode('forwarded', says('over HTTP'))}; yourself)`;
    sandbox.write('serve.st', script.replace('ShopServer new', server));

    await sandbox.must(
      'image',
      'add',
      'other',
      '--from',
      join(plain, 'Pharo.image'),
      '--scratch',
      '--script',
      'serve.st',
    );
    await sandbox.must('image', 'start', 'other');

    expect(await agent.tool('forwarded')).toBe('over HTTP');
    expect(await agent.value(FOREIGN_METHODS, 'other')).toBe('0');
  });
});
