import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CLI, Sandbox } from '../support/sandbox.ts';
import { until } from '../support/waiting.ts';

const INVALID_PARAMS = -32602;

describe.each([
  ['legacy', /^2025-/],
  ['auto', /^2026-/],
] as const)("the protocol's rules, for a client that negotiates as %s", (mode, revision) => {
  let sandbox: Sandbox;
  let prompts: string[] = [];
  const onChanged = (_: unknown, list: { name: string }[] | null) => {
    prompts = (list ?? []).map(({ name }) => name);
  };
  const client = new Client(
    { name: 'test', version: '0' },
    { versionNegotiation: { mode }, listChanged: { prompts: { onChanged } } },
  );
  beforeAll(async () => {
    sandbox = await Sandbox.create();
    const { root: cwd, env } = sandbox;
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd, env }));
    expect(client.getNegotiatedProtocolVersion()).toMatch(revision);
  });
  afterAll(() => client.close().finally(() => sandbox.dispose()));

  test.each(['listTools', 'listPrompts', 'listResources', 'listResourceTemplates'] as const)(
    '%s refuses a cursor that it never gave',
    async (list) => {
      await expect(client[list]({ cursor: 'next' })).rejects.toMatchObject({ code: INVALID_PARAMS });
    },
  );

  test('an unknown prompt or resource, and a missing argument, are invalid parameters', async () => {
    const ref = { type: 'ref/prompt', name: 'none' } as const;
    const requests = [
      client.getPrompt({ name: 'none' }),
      client.getPrompt({ name: 'review-class' }),
      client.complete({ ref, argument: { name: 'className', value: '' } }),
      client.readResource({ uri: 'shop://none' }),
      client.readResource({ uri: 'pharo://class/None' }),
    ];

    const codes = await Promise.all(requests.map((request) => request.catch(({ code }) => code)));

    expect(codes).toEqual(requests.map(() => INVALID_PARAMS));
  });

  test('it hears that a list has changed, and gets the new one', async () => {
    await client.listPrompts();

    sandbox.write('.pharo-agent/prompts/greet.md', 'Say hello.');

    await until(() => prompts.includes('greet'));
  });
});
