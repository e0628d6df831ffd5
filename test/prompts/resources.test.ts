import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { newSandbox, useCheckout } from '../support/fixtures.ts';
import { until } from '../support/waiting.ts';
import { completions } from './asking.ts';

describe('classes, methods and guide pages as resources', () => {
  const shop = useCheckout();
  const uris = async () => (await shop.agent.client.listResources()).resources.map(({ uri }) => uri);
  const read = async (uri: string) => (await shop.agent.client.readResource({ uri })).contents[0].text;

  test('every listed resource can be read', async () => {
    const listed = await uris();

    expect(listed).toEqual(
      expect.arrayContaining(['pharo://guide/syntax.md', 'pharo://package/Shop-Core', 'pharo://class/Cart']),
    );
    for (const uri of listed) expect((await read(uri)).length).toBeGreaterThan(50);
  });

  test("the server's instructions give the loop at once, and name a page that exists", async () => {
    const instructions = shop.agent.client.getInstructions();

    expect(instructions.slice(0, 250)).toMatch(
      /search.*read.*evaluate.*edit.*test and check\..*never file in or export\./,
    );
    expect(await read(/pharo:\S+/.exec(instructions)[0])).toMatch(/^# Working on Pharo code/);
  });

  test('templates reach any method, on either side and with any selector', async () => {
    await shop.agent.call('edit', { source: 'Cart >> / aNumber [ ^ self total / aNumber ]' });
    const { resourceTemplates } = await shop.agent.client.listResourceTemplates();

    expect(resourceTemplates.map(({ uriTemplate }) => uriTemplate)).toContain('pharo://method/{className}/{selector}');
    expect(await read('pharo://method/Cart/add:quantity:')).toContain('Cart >> add: aProduct quantity: aNumber [');
    expect(await read('pharo://method/Cart%20class/for%3A')).toContain('Cart class >> for:');
    expect(await read('pharo://method/Cart/%2F')).toBe(await read('pharo://method/Cart//'));
  });

  test('the parts of a template complete', async () => {
    const { completion } = await shop.agent.client.complete({
      ref: { type: 'ref/resource', uri: 'pharo://package/{packageName}' },
      argument: { name: 'packageName', value: 'rep' },
    });

    expect(completion.values).toEqual(['Shop-Reports']);
  });

  test.each([
    ['pharo://class/Crat', /Did you mean Cart/],
    ['pharo://method/Cart/totl', /Did you mean Cart>>total/],
    ['pharo://class/%E0', /malformed/],
    ['pharo://guide/../package.json', /no resource/],
    ['file:///etc/hostname', /no resource/],
  ])('%s is not found, with the cause', async (uri, cause) => {
    await expect(read(uri)).rejects.toMatchObject({ data: { uri }, message: expect.stringMatching(cause) });
  });

  test('a client is told of a new class', async () => {
    let heard = 0;
    shop.agent.client.setNotificationHandler('notifications/resources/list_changed', () => void heard++);
    await uris();

    shop.sandbox.write(
      'src/Shop-Core/Coupon.class.st',
      shop.sandbox.read('src/Shop-Core/Customer.class.st').replaceAll('Customer', 'Coupon'),
    );

    await until(() => heard > 0);
    expect(await uris()).toContain('pharo://class/Coupon');
  });
});

test('in a folder that has nothing to do with Pharo, all that a host asks at its start writes nothing', async () => {
  const sandbox = await newSandbox({ project: null, prepare: (each) => each.write('index.js', '') });
  const agent = await sandbox.agent();
  const { client } = agent;

  await Promise.all([client.listTools(), client.listPrompts(), client.listResourceTemplates()]);
  const { resources } = await client.listResources();
  expect((await completions(agent, 'review-class', 'className', '')).values).toEqual([]);
  await client.close();

  expect([...new Set(resources.map(({ uri }) => new URL(uri).host))]).toEqual(['guide']);
  expect(readdirSync(sandbox.root).sort()).toEqual(['.git', 'index.js']);
  expect(existsSync(sandbox.home)).toBe(false);
});
