import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { createApp } from '../../src/console/server/app.ts';
import { Services } from '../../src/console/server/services.ts';
import { installedPath } from '../../src/installation.ts';
import { PROTOCOL } from '../../src/keeper/protocol.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import { Sandbox } from '../support/sandbox.ts';
import { commandFacts, promptFacts, smalltalkFacts, toolFacts } from './gather.ts';

let sandbox: Sandbox;
beforeAll(async () => {
  sandbox = await Sandbox.create();
});
afterAll(() => sandbox.dispose());

async function routeFacts() {
  vi.stubEnv('PHARO_AGENT_HOME', sandbox.home);
  const services = new Services(new Workspace({ directory: sandbox.root }), {});
  const { routes } = createApp(services, { port: 1, token: 'unused' });
  await services.close();
  return routes.flatMap(({ method, path }) => (method === 'ALL' ? [] : `${method} ${path}`)).sort();
}

const AREAS = {
  tools: async () => toolFacts(await sandbox.agent()),
  commands: () => commandFacts(sandbox),
  settings: async () =>
    (await sandbox.json('config', 'list')).settings.map(({ key, value }) => `${key} = ${JSON.stringify(value)}`),
  prompts: async () => promptFacts(await sandbox.agent()),
  console: routeFacts,
  smalltalk: () => smalltalkFacts(installedPath('bridge'), join(sandbox.directory, 'index')),
};

/** An area that no release has had yet has no file. */
function released(area: string) {
  const file = installedPath(`test/surface/released/${area}.txt`);
  return existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : [];
}

describe('the public surface', () => {
  test.for(Object.keys(AREAS))(
    '%s: is as pinned, and has all that was released',
    { timeout: 300_000 },
    async (area) => {
      const facts: string[] = await AREAS[area]();

      expect(released(area).filter((fact: string) => !facts.includes(fact))).toEqual([]);
      await expect(`${facts.join('\n')}\n`).toMatchFileSnapshot(`pins/${area}.txt`);
    },
  );

  test('a client speaks the protocol of the keepers that are running', () => {
    expect(PROTOCOL).toBe(1);
  });

  test.for([
    [0, 'done', ['read', 'Cart']],
    [1, 'failed', ['read', 'Cart', 'Nothing']],
    [1, 'refused', ['read', 'Nothing']],
    [1, 'refused', ['plan', 'approve', '1']],
    [2, 'misused', ['read']],
    [2, 'misused', ['read', 'Cart', '--nothing']],
    [2, 'misused', ['config', 'set', 'nothing', '1']],
  ] as const)('exit status %i goes with the outcome %s: %j', async ([status, outcome, args]) => {
    const answer = await sandbox.cli(...args, '--json');
    expect([answer.status, JSON.parse(answer.stdout).outcome]).toEqual([status, outcome]);
  });

  test('an unknown command exits with 2, and a hook with 0 whatever it is given', async () => {
    expect((await sandbox.cli('nothing')).status).toBe(2);
    expect((await sandbox.run(['hook', 'edit'], { input: 'not JSON' })).status).toBe(0);
  });
});
