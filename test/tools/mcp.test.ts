import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { CLI } from '../support/sandbox.ts';
import { onCheckout } from './shop.ts';

onCheckout('the MCP server', (shop) => {
  test('lists a fixed set of tools in at most 8,000 characters', async () => {
    const { tools } = await shop.agent.client.listTools();

    expect(tools.map(({ name }) => name).join(' ')).toBe(
      'read search edit evaluate test check refactor image_list image_start image_stop context tool_search tool_call',
    );
    expect(JSON.stringify({ tools }).length).toBeLessThanOrEqual(8000);
  });

  test.each([
    ['legacy', /^2025-/],
    ['auto', /^2026-/],
  ] as const)('serves a client that negotiates as %s', async (mode, version) => {
    const client = new Client({ name: 'test', version: '0' }, { versionNegotiation: { mode } });
    const { root: cwd, env } = shop.sandbox;
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd, env }));
    try {
      const { content } = await client.callTool({ name: 'read', arguments: { targets: ['Cart>>price'] } });

      expect(client.getNegotiatedProtocolVersion()).toMatch(version);
      expect(content).toEqual([{ type: 'text', text: expect.stringContaining('^ self total') }]);
    } finally {
      await client.close();
    }
  });

  test.each([
    ['read', { targets: 'Cart>>price' }],
    ['read', { targets: '["Cart>>price"]', outline: 'false', image: null }],
    ['tool_call', { name: 'read', arguments: '{"targets": ["Cart>>price"]}' }],
  ])('takes the loose but plain %s %j', async (name, args) => {
    expect(await shop.agent.text(name, args)).toContain('^ self total');
  });

  test.each([
    ['read', { target: 'Cart' }, 'Did you mean targets?'],
    ['read', { targets: [] }, 'targets is empty'],
    ['evaluate', { code: '' }, 'code is empty'],
    ['evaluate', { code: '1', timeout: -1 }, 'timeout'],
    ['edit', { replace: { target: 'Cart>>price', old_string: 'a' } }, 'It takes target, old, new.'],
    ['edit', { source: "Cart >> a [ ^ '\ud83d' ]" }, 'surrogate'],
    ['serch', {}, 'Did you mean search'],
    ['tool_call', { name: 'histroy' }, 'Did you mean history'],
    ['tool_call', { name: 'history', arguments: { limt: 1 } }, 'Did you mean limit?'],
  ])('refuses %s %j with advice', async (name, args, advice) => {
    expect(await shop.agent.call(name, args)).toEqual({ isError: true, text: expect.stringContaining(advice) });
  });

  test.each([
    ['take back my last change', 'undo'],
    ['what changed recently', 'history'],
    ['history', 'history'],
    ['restart the image', 'image_restart'],
  ])('tool_search finds "%s" first, with its arguments', async (query, name) => {
    expect(await shop.agent.text('tool_search', { query })).toMatch(new RegExp(`^${name}: .*\n  arguments: \\{`));
  });

  test('tool_search points to search for code, and lists the rest for no query', async () => {
    expect(await shop.agent.text('tool_search', { query: 'Cart>>total' })).toContain('use search or read');
    expect(await shop.agent.text('tool_search')).toMatch(/history, undo/);
  });

  test('a read-only server changes nothing, even through tool_call', async () => {
    const agent = await shop.sandbox.agent({ args: ['--read-only'] });

    for (const [name, args] of [
      ['edit', { source: 'Cart >> a [ ^ 1 ]' }],
      ['job', { id: 'abc', cancel: true }],
    ])
      expect(await agent.text('tool_call', { name, arguments: args })).toContain('read-only');
    expect(shop.status).toBe('');
  });
});
