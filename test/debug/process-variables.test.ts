import { beforeAll, describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { use } from './debugging.ts';

const FIXTURES = `
Class { #name : 'Currency', #superclass : 'DynamicVariable', #package : 'Shop-Core' }
Class { #name : 'Region', #superclass : 'DynamicVariable', #package : 'Shop-Core' }
Class { #name : 'Clerk', #superclass : 'ProcessLocalVariable', #package : 'Shop-Core' }
Class { #name : 'Tag', #package : 'Shop-Core' }
Class { #name : 'TillTest', #superclass : 'TestCase', #instVars : [ 'owner', 'lock', 'tag' ], #package : 'Shop-Tests' }
Region class >> isInheritable [ ^ true ]
Tag >> printOn: aStream [ aStream << 'in ' << Currency value asString ]
TillTest >> setUp [
  super setUp.
  owner := CurrentExecutionEnvironment value identityHash.
  lock := Mutex new.
  tag := Tag new.
  Clerk value: #ann ]
TillTest >> pay [ ^ Currency value: #yen during: [ self halt. Currency value ] ]
TillTest >> testPay [
  Region value: #north during: [
    Currency value: #euro during: [
      self assert: self pay equals: #yen.
      self assert: Currency value equals: #euro ] ].
  self assert: Currency value isNil.
  self assert: CurrentExecutionEnvironment value identityHash equals: owner.
  lock critical: [ self assert: Clerk value equals: #ann ] ]
TillTest >> testAside [
  DefaultExecutionEnvironment beActiveDuring: [ self halt ].
  self assert: CurrentExecutionEnvironment value isTest ]`;
const PASSED = 'TillTest>>testPay passed.';

describe.skipIf(!pharo)("the variables of a paused stack's process, on real Pharo", () => {
  const live = useImage();
  const debug = (action: string, args: object = {}): Promise<string> => use(live.agent, 'debug', { action, ...args });
  const evaluate = (code: string, args: object = {}): Promise<string> => debug('evaluate', { code, ...args });
  const frameOf = async (name: string): Promise<number> =>
    Number(new RegExp(`^. (\\d+) ${name} `, 'm').exec(await debug('show'))?.[1]);
  beforeAll(async () => {
    const edited = await live.agent.call('edit', { source: FIXTURES });
    expect(edited.isError, edited.text).toBe(false);
    await live.agent.value('Process updateInheritableKeys');
  });

  describe.each([
    ['debug run', (target: string) => debug('run', { test: target })],
    ['test', (target: string) => live.agent.text('test', { targets: [target] })],
  ])('in a test that %s has stopped', (_, stop) => {
    const pause = async (selector = 'testPay'): Promise<void> =>
      expect(await stop(`TillTest>>${selector}`)).toContain('at a halt');

    test("evaluate sees them, and SUnit's environment", async () => {
      await pause();
      await live.agent.value('Smalltalk garbageCollect');

      expect(await evaluate('{ Currency value. Region value. Clerk value }')).toMatch(/^#\(#yen #north #ann\)/);
      expect(await evaluate('self executionEnvironment identityHash = owner')).toMatch(/^true/);
      expect(await live.agent.value('{ Currency value. Clerk value }')).toBe('#(nil nil)');
      expect(await debug('resume')).toBe(PASSED);
    });

    test('each frame has the bindings that it would get', async () => {
      await pause();
      const [pay, outermost] = [await frameOf('TillTest>>pay'), await frameOf('TillTest>>testPay')];

      expect(await evaluate('{ Currency value. Region value }', { frame: pay })).toMatch(/^#\(#euro #north\)/);
      expect(await evaluate('{ Currency value. Clerk value }', { frame: outermost })).toMatch(/^#\(nil #ann\)/);
      expect(await debug('resume')).toBe(PASSED);
    });

    test('and the environment that it would get', async () => {
      await pause('testAside');
      const code = 'CurrentExecutionEnvironment value isTest';

      expect(await evaluate(code)).toMatch(/^false/);
      expect(await evaluate(code, { frame: await frameOf('TillTest>>testAside') })).toMatch(/^true/);
      expect(await debug('resume')).toBe('TillTest>>testAside passed.');
    });

    test('objects are printed with them', async () => {
      await pause();

      expect(await evaluate('tag')).toMatch(/^in yen/);
      expect(await debug('show')).toContain('tag = in yen');
      expect(await debug('show', { frame: await frameOf('TillTest>>pay') })).toContain('tag = in euro');
    });

    test('the code of return sees them', async () => {
      await pause();
      await debug('return', { code: 'Currency value' });

      expect(await debug('resume')).toBe(PASSED);
    });

    test('a binding ends with its block under a step, and under a restart', async () => {
      await pause();
      await debug('out', { times: 2 });
      expect(await evaluate('Currency value')).toMatch(/^#euro/);

      await pause();
      await debug('restart', { frame: await frameOf('TillTest>>pay') });
      expect(await evaluate('Currency value')).toMatch(/^#euro/);
    });

    test('a process-local value that evaluate sets is there for the test', async () => {
      await pause();
      await evaluate('Clerk value: #bob');

      expect(await debug('resume')).toContain('Got #bob instead of #ann');
    });

    test('an error, a timeout or an end of the evaluation leaves the test as it was', async () => {
      await pause();
      const rebound = (code: string): string => `Currency value: #pound during: [ ${code} ]`;

      expect(await evaluate(rebound('1 / 0'))).toMatch(/^ZeroDivide/);
      expect(await evaluate(rebound('[ ] repeat'), { timeout: 0.5 })).toMatch(/^Interrupted/);
      expect(await evaluate(rebound('Processor activeProcess terminate'))).toContain('was terminated');
      await evaluate('CurrentExecutionEnvironment value: nil');

      expect(await evaluate('Currency value')).toMatch(/^#yen/);
      expect(await debug('resume')).toBe(PASSED);
    });

    test("a fork inherits what any fork would, but is not the test's", async () => {
      await pause();
      const forked = '[ seen := { Region value. Currency value }. lock critical: [ 1 / 0 ] ] forkAt: 45';

      expect(await evaluate(`${forked}. seen`)).toMatch(/^#\(#north nil\).*A background process failed/s);
      expect(await evaluate('self executionProcessMonitor forkedProcesses size')).toMatch(/^0 /);
      expect(await debug('resume', { timeout: 5 })).toBe(PASSED);
    });
  });

  test('a script that has halted has them too, until it leaves their block', async () => {
    await live.agent.text('evaluate', {
      code: '{ Currency value: #euro during: [ self halt. Currency value ]. Currency value }',
    });

    expect(await evaluate('Currency value')).toMatch(/^#euro/);
    expect(await debug('resume')).toMatch(/^Finished: #\(#euro nil\)/);
  });
});
