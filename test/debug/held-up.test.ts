import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { quoted } from '../support/smalltalk.ts';
import { use } from './debugging.ts';

const CAUSE =
  /waited behind another call or process, which has suspended announcements of code changes.*Try again.*cancel/s;

describe.skipIf(!pharo)('a call that runs out of time behind another, on real Pharo', { timeout: 120_000 }, () => {
  const live = useImage();
  const suspending = (code: string): string => `Object codeChangeAnnouncer suspendAllWhile: [ ${code} ]`;
  let markers = 0;

  /** Makes a call while another is busy in the code that `wrap` puts around a loop. */
  async function behind(wrap: (loop: string) => string, call: () => Promise<string>): Promise<string> {
    const [begun, enough] = [live.marker(`begun${++markers}`), live.marker(`enough${markers}`)];
    const loop = `${begun.code}. [ ${quoted(enough.path)} asFileReference exists ] whileFalse`;
    const other = live.agent.text('evaluate', { code: `${wrap(loop)}. #done`, timeout: 40 });
    await begun.reached();
    const answer = await call().finally(() => writeFileSync(enough.path, ''));
    expect(await other).toMatch(/^#done/);
    return answer;
  }

  test('names the cause and the next step, and says that nothing was run', async () => {
    await live.agent.value('runs := 0');

    const answer = await behind(suspending, () => live.agent.text('evaluate', { code: 'runs := 1', timeout: 1 }));

    expect(answer).toMatch(CAUSE);
    expect(answer).toMatch(/^Nothing was run/);
    expect(await live.agent.value('runs')).toBe('0');
  });

  test.each([
    ['test', { timeout: 1 }],
    ['inspect', { code: '1', timeout: 1 }],
    ['debug', { action: 'run', code: '1', timeout: 1 }],
  ])('in %s too', async (tool, args) => {
    expect(await behind(suspending, () => use(live.agent, tool, args))).toMatch(CAUSE);
  });

  test('names a long change of another kind', async () => {
    const subscribed = (loop: string): string => `
      Object codeChangeAnnouncer when: ClassAdded do: [ ${loop} ] for: #slow.
      [ (Object << #Slow package: 'Outside') install ] ensure: [ Object codeChangeAnnouncer unsubscribe: #slow ]`;

    expect(await behind(subscribed, () => live.agent.text('evaluate', { code: '1', timeout: 1 }))).toMatch(
      /waited behind another call or process, which is halfway through a change to code.*Try again/s,
    );
  });

  test('a run of tests that is under way ends, and blames none of them', async () => {
    const testing = live.marker('testing');
    await live.agent.text('edit', {
      source: `Class { #name : 'PatientTest', #superclass : 'TestCase', #package : 'Shop-Tests' }
        PatientTest >> testA [ ${testing.code}. 300 timesRepeat: [ 5 milliSeconds wait ] ]
        PatientTest >> testB [ ]`,
    });
    const run = live.agent.text('test', { targets: ['PatientTest'], timeout: 3 });
    await testing.reached();

    const answer = await behind(suspending, () => run);

    expect(answer).toMatch(/^The test run did not finish\.\nIn PatientTest>>testA: Interrupted/);
    expect(answer).toMatch(CAUSE);
    expect(answer).not.toContain('ERROR');
  });

  test("so does a test that gets its turn back just after SUnit's own limit", async () => {
    const testing = live.marker('waiting');
    await live.agent.text('edit', {
      source: `Class { #name : 'LateTest', #superclass : 'TestCase', #package : 'Shop-Tests' }
        LateTest >> testA [
          Smalltalk at: #LateProcess put: Processor activeProcess.
          ${testing.code}.
          [ 5 milliSeconds wait ] repeat ]`,
    });
    const run = live.agent.text('test', { targets: ['LateTest'], timeout: 3 });
    await testing.reached();

    await live.agent.value(suspending('[ LateProcess suspendedContext selector = #pvtSignal:list: ] whileFalse'));

    expect(await run).toMatch(/^1 test: .*ERROR LateTest>>testA\n {2}Interrupted: .* waited behind another call/s);
  });

  test('an edit that gets no turn says so, changes nothing, and can be made again', async () => {
    const edit = (): Promise<string> => live.agent.text('edit', { source: 'Cart >> patience [ ^ 5 ]' });

    expect(await behind(suspending, edit)).toMatch(CAUSE);

    expect(await live.agent.value('Cart includesSelector: #patience')).toBe('false');
    await edit();
    expect(await live.agent.value('Cart new patience')).toBe('5');
  });

  test.each([
    ['that is only busy', (loop: string) => loop],
    ['that suspends them for a moment at a time', (loop: string) => `${loop}: [ ${suspending('3000 factorial')} ]`],
  ])('a slow call does not blame one %s', async (_, wrap) => {
    expect(await behind(wrap, () => live.agent.text('evaluate', { code: '[ ] repeat', timeout: 1 }))).toMatch(
      /^Interrupted after 1 s\. Pass a longer timeout/,
    );
  });
});
