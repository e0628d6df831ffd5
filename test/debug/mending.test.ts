import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { positionIn, stackIn, use } from './debugging.ts';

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

  describe('retry looks a message up again', () => {
    beforeAll(() =>
      define(`Class { #name : 'Fee', #package : 'Shop-Core' }
        Class { #name : 'FlatFee', #superclass : 'Fee', #package : 'Shop-Core' }
        Class { #name : 'LowFee', #superclass : 'FlatFee', #package : 'Shop-Core' }
        Class { #name : 'FeeTest', #superclass : 'TestCase', #package : 'Shop-Tests' }
        Fee >> amount [ ^ self subclassResponsibility ]
        Fee >> broken [ ^ 1 / 0 ]
        Fee >> deep [ ^ #(1) collect: [ :each | self broken ] ]
        Fee >> hidden [ ^ 2 + 2 ]
        Fee >> inherited [ ^ 1 / 0 ]
        Fee >> performed [ ^ 1 / 0 ]
        FlatFee >> hidden [ ^ 1 / 0 ]
        LowFee >> broken [ ^ super broken ]
        LowFee >> inherited [ ^ super inherited + 1 ]
        LowFee >> doesNotUnderstand: aMessage [ ^ 1 / 0 ]
        FeeTest >> testAmount [ self assert: FlatFee new amount equals: 1 ]`),
    );

    test('once an abstract method is implemented', async () => {
      await debug('run', { test: 'FeeTest>>testAmount' });
      await define('FlatFee >> amount [ ^ 1 ]');

      expect(await debug('retry')).toBe('FeeTest>>testAmount passed.');
    });

    test.each([
      ['a frame further down is overridden', 'FlatFee new deep', { source: 'FlatFee >> deep [ ^ 4 ]' }, {}],
      ['an override is removed', 'FlatFee new hidden', { remove: ['FlatFee>>hidden'] }, { frame: 2 }],
      ['super finds a nearer method', 'LowFee new inherited', { source: 'FlatFee >> inherited [ ^ 3 ]' }, {}],
      ['it was performed', 'FlatFee new perform: #performed', { source: 'FlatFee >> performed [ ^ 4 ]' }, {}],
      ['doesNotUnderstand: took it', 'LowFee new perform: #novel', { source: 'Fee >> novel [ ^ 4 ]' }, {}],
    ])('where %s', async (_, code, mend, args) => {
      expect(await agent.text('evaluate', { code })).toContain('ZeroDivide');
      await edit(mend);

      expect(await debug('retry', args)).toBe('Finished: 4  "SmallInteger"');
    });

    test('but has nothing to run once the test is removed', async () => {
      await define('FeeTest >> testGone [ self assert: 1 / 0 equals: 1 ]');
      await debug('run', { test: 'FeeTest>>testGone' });
      await edit({ remove: ['FeeTest>>testGone'] });

      expect(await debug('retry')).toBe('That test has been removed. Drop its stack.');
    });

    test.each(['LowFee new broken', 'LowFee new perform: #broken withArguments: #() inSuperclass: Fee'])(
      'but stays in a frame that %s would reach again',
      async (code) => {
        await debug('run', { code });

        expect(positionIn(await debug('restart'))).toMatch(/Fee\)?>>broken: 1 \/ 0$/);
      },
    );
  });

  describe('a name that was undeclared', () => {
    const TILE = "Class { #name : 'Tile', #package : 'Shop-Core' } Tile class >> side: n [ ^ n * n ]";
    const withoutTile = async (body: string) => {
      await define(`${TILE} CartTest >> testTile [\n${body}\n]`);
      await agent.value('Tile removeFromSystem. (CartTest >> #testTile) recompile');
    };

    test.each([
      ['run', '| s |\ns := Tile side: 2.\nself assert: s equals: 4'],
      ['test', '| s |\n#(2) do: [ :n |\ns := Tile side: n.\ns := Tile side: s ].\nself assert: s equals: 16'],
    ])('is read again by resume, in a stack from %s', async (origin, body) => {
      await withoutTile(body);
      await (origin === 'run'
        ? debug('run', { test: 'CartTest>>testTile' })
        : agent.text('test', { targets: ['CartTest>>testTile'] }));
      await define(TILE);

      expect(positionIn(await debug())).toMatch(/testTile: Tile$/);
      expect(await debug('resume')).toContain('CartTest>>testTile ran to its end');
    });

    test('is read again by a step, and the old code keeps its lines', async () => {
      await withoutTile('| s |\ns := Tile side: 2.\ns := Tile side: s.\ns foo.\ns bar');
      await debug('run', { test: 'CartTest>>testTile' });
      await define(TILE);

      expect(await debug('over')).toContain('s = 4');
      expect(positionIn(await debug('resume'))).toBe('CartTest>>testTile: s foo');
    });

    test('is assigned by resume', async () => {
      await agent.value("Cart compile: 'tally Tally := 3. ^ Tally + 1' classified: 'accessing'");
      await debug('run', { code: 'Cart new tally' });
      await agent.value('Smalltalk globals at: #Tally put: 0');

      expect(await debug('resume')).toBe('Finished: 4  "SmallInteger"');
    });

    test('needs a retry where it has become an instance variable', async () => {
      await define("Class { #name : 'Meter', #package : 'Shop-Core' }");
      await agent.value("Meter compile: 'tick #(3) do: [ :n | ticks := n ]. ^ ticks + 1' classified: 'accessing'");
      await debug('run', { code: 'Meter new tick' });
      await define("Class { #name : 'Meter', #instVars : [ 'ticks' ], #package : 'Shop-Core' }");

      expect(await debug('resume')).toContain('compiled before ticks was declared. Use retry');
      expect(await debug('retry')).toBe('Finished: 4  "SmallInteger"');
    });
  });
});
