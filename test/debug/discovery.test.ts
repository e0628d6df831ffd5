import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Agent, Sandbox } from '../support/sandbox.ts';

let sandbox: Sandbox;
let agent: Agent;
beforeAll(async () => {
  sandbox = await Sandbox.create();
  agent = await sandbox.agent();
});
afterAll(() => sandbox.dispose());

test.each([
  ['see the local variables where it crashed', 'debug'],
  ['go through a test line by line', 'debug'],
  ['log what a method is called with', 'breakpoint'],
  ['pause when a condition holds', 'breakpoint'],
  ['what is inside this object', 'inspect'],
  ['take a screenshot of a window', 'inspect'],
  ['kill a runaway thread', 'processes'],
  ['why is this code so slow', 'profile'],
])('tool_search finds the tool to %s', async (query, name) => {
  const answer = await agent.text('tool_search', { query });

  expect(answer.match(/^\w+(?=: )/gm)?.slice(0, 3)).toContain(name);
});
