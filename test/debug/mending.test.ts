import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { stackIn, use } from './debugging.ts';

describe.skipIf(!pharo)('going on with a stack after a mend, on real Pharo', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  const debug = (action?: string, args = {}) => use(agent, 'debug', { action, ...args });
  const edit = async (args: Record<string, unknown>) =>
    expect(await agent.call('edit', args)).toMatchObject({ isError: false });
  const define = (source: string) => edit({ source });
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'running' });
    agent = await sandbox.agent();
  });
  afterAll(() => sandbox.dispose());

  describe("SUnit's environment knows the test, as mock libraries expect", () => {
    beforeAll(() =>
      define(`Class { #name : 'KnownTest', #superclass : 'TestCase', #instVars : [ 'owner' ], #package : 'Shop-Tests' }
        KnownTest >> check [
          self assert: CurrentExecutionEnvironment value identityHash equals: owner.
          self assert: (CurrentExecutionEnvironment value instVarNamed: 'testCase') == self.
          self assert: CurrentExecutionEnvironment value maxTimeForTest notNil ]
        KnownTest >> setUp [ super setUp. owner := CurrentExecutionEnvironment value identityHash. self check ]
        KnownTest >> testA [ self halt. self check ]
        KnownTest >> testB [ self halt. self check ]
        KnownTest >> testC [ self check. self check ]`),
    );

    test('that is run, stepped or restarted', async () => {
      expect(await debug('run', { test: 'KnownTest>>testC' })).toBe('KnownTest>>testC passed.');

      await debug('start', { test: 'KnownTest>>testC' });
      expect(await debug('over')).toContain('is paused');
      expect(await debug('retry')).toBe('KnownTest>>testC passed.');
    });

    test('of each stack that a run has left', async () => {
      const run = await agent.text('test', { targets: ['KnownTest'] });
      const [first, second] = run.split('KnownTest>>testB\n').map(stackIn);
      await debug('show', { handle: first });
      await debug('show', { handle: second });
      await agent.value('Smalltalk garbageCollect');

      expect(await debug('resume', { handle: first })).toBe('KnownTest>>testA passed.');
      expect(await debug('retry', { handle: second })).toContain('is at a halt');
      expect(await debug('resume')).toBe('KnownTest>>testB passed.');
    });
  });
});
