import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { isLinux, isWindows } from '../support/platform.ts';
import { isAlive, kill } from '../support/processes.ts';
import { CLI } from '../support/sandbox.ts';
import { defineOutside, HARD_LOOP } from '../support/smalltalk.ts';
import { until } from '../support/waiting.ts';

describe.skipIf(!pharo)('recovery, on real Pharo', () => {
  const live = useImage();
  const evaluate = (code: string, timeout?: number) => live.agent.text('evaluate', { code, timeout });

  test.each([
    ['VM', 'pid', 'The VM '],
    ['keeper', 'keeperPid', 'The keeper was killed.'],
  ])('after kill -9 of the %s the next call has all code, and says what is gone', async (_, field, cause) => {
    const name = `After_${field}`;
    await evaluate(`${defineOutside(name, 42)}. cart := Cart new`);
    await live.agent.call('edit', { source: `Cart >> ${field} [ ^ 7 ]` });
    await kill((await live.sandbox.image())[field]);

    const answer = await live.agent.text('read', { targets: [`${name}>>answer`] });

    expect(answer).toContain('^ 42');
    expect(answer).toContain(cause);
    expect(answer).toMatch(/was restarted, and replayed \d journal entr.*Objects and evaluate variables are as/);
    expect(await evaluate(`Cart new ${field}`)).toMatch(/^7 (?!.*restarted)/s);
    expect(await evaluate('cart')).toContain('cart has not been assigned');
  });

  test.each([
    ['quits', 'Smalltalk snapshot: false andQuit: true', 'exited with status 0'],
    ['quits without shutting down', 'Smalltalk quitPrimitive', 'exited with status 0'],
    ['saves and quits', 'Smalltalk snapshot: true andQuit: true', 'exited with status 0'],
    ['crashes the VM', '(ExternalAddress fromAddress: 8) uint8AtOffset: 0 put: 1', 'The VM '],
  ])('a call that %s is reported, and never run twice', async (name, code, cause) => {
    const marker = live.marker(name);

    const answer = await evaluate(`${marker.code}. ${code}. ${marker.code}`);
    rmSync(marker.path);

    expect(answer).toContain(cause);
    expect(answer).toContain('was not run again');
    expect(await evaluate('(Delay forMilliseconds: 100) wait. 6 * 7')).toMatch(/^42 .*was restarted/s);
    expect(existsSync(marker.path)).toBe(false);
  });

  test('code that a call defines before it quits is kept', async () => {
    await evaluate(`${defineOutside('LastWords', 5)}. Smalltalk snapshot: false andQuit: true`);

    expect(await live.agent.value('LastWords new answer')).toBe('5');
  });

  test('an image that saved itself in a call starts without that call', async () => {
    const marker = live.marker('after the save');
    await evaluate(`kept := 3. Smalltalk snapshot: true andQuit: false. ${marker.code}`);
    rmSync(marker.path);

    await kill(await live.vmPid());

    expect(await live.agent.value('(Delay forMilliseconds: 100) wait. kept')).toBe('3');
    expect(existsSync(marker.path)).toBe(false);
  });

  test('a spinning VM ends with its keeper, and the running call is reported', async () => {
    const { pid, keeperPid } = await live.sandbox.image();
    const marker = live.marker('spinning');
    const running = evaluate(`${marker.code}. ${HARD_LOOP}`);
    await marker.reached();

    await kill(keeperPid);

    expect(await running).toMatch(/keeper of the image ended.*not run again/);
    await until(() => !isAlive(pid));
    expect(await live.agent.value('6 * 7')).toBe('42');
  });

  // Only Linux resets a local socket that is closed with bytes unread. macOS does so for TCP, by which the VM is reached.
  test.skipIf(isWindows).each(isLinux ? ['pid', 'keeperPid'] : ['pid'])(
    'a call that the killed process (%s) never read goes to the restarted image',
    async (field) => {
      const pid = (await live.sandbox.image())[field];
      process.kill(pid, 'SIGSTOP');
      const waiting = evaluate('6 * 7');
      await sleep(500);

      await kill(pid);

      expect(await waiting).toMatch(/^42 .*was restarted/s);
    },
  );

  test('stop keeps objects; --no-save drops them and keeps code', async () => {
    await evaluate('basket := 1');
    expect(await live.sandbox.must('image', 'stop')).toContain('was saved and stopped');
    await evaluate(`basket := basket + 1. ${defineOutside('Unsaved', 9)}`);

    expect(await live.sandbox.must('image', 'stop', '--no-save')).toContain('stopped unsaved');

    expect(await evaluate('{ basket. Unsaved new answer }')).toMatch(/^#\(1 9\) (?!.*restarted)/s);
  });

  test.skipIf(isWindows)('a save that fails leaves the earlier file and all code', async () => {
    const { sandbox } = live;
    await sandbox.must('image', 'stop');
    const file = join((await sandbox.image()).folder, 'Pharo.image');
    const before = readFileSync(file);
    const limited = ['-c', 'ulimit -f 20000; exec "$@"', 'sh', process.execPath, CLI, 'image', 'start'];
    execFileSync('sh', limited, { cwd: sandbox.root, env: sandbox.env });
    await evaluate(defineOutside('BeforeFullDisk', 8));

    const { status, text } = await sandbox.cli('image', 'stop');

    expect([status, text]).toEqual([1, expect.stringContaining('could not be saved')]);
    expect(readFileSync(file).equals(before)).toBe(true);
    expect(await live.agent.value('BeforeFullDisk new answer')).toBe('8');
  });

  test('an endless recursion is not saved with the image', async () => {
    const file = join((await live.sandbox.image()).folder, 'Pharo.image');
    const usual = statSync(file).size;
    expect(await evaluate('dive := [ :n | dive value: n + 1 ]. dive value: 1')).toContain('recursion');

    await live.agent.tool('image_restart');

    expect(statSync(file).size).toBeLessThan(usual * 1.1);
    expect(await live.agent.value('6 * 7')).toBe('42');
  });

  test('a change that ends the VM on replay is set aside and named, and the others come back', async () => {
    await evaluate(defineOutside('Poisoned', 1));
    await evaluate(`Poisoned class compile: 'initialize Smalltalk quitPrimitive'`);
    await evaluate(defineOutside('Innocent', 2));
    await kill(await live.vmPid());

    const answer = await evaluate('Poisoned new answer + Innocent new answer');

    expect(answer).toMatch(/^3 /);
    expect(answer).toMatch(/Poisoned class>>initialize.*(set aside|was not run)/);
  });

  test.each([
    ['raises an error', 'Error signal: #NoPrinter'],
    ['defers one', 'SessionManager default currentSession addDeferredStartupAction: [ Error signal: #NoPrinter ]'],
  ])('an image whose start-up list %s saves and starts, and says so', async (_, body) => {
    await evaluate(defineOutside('Faulty', 1));
    await evaluate(`Faulty class compile: 'startUp: isStarting ${body}'`);
    await evaluate('SessionManager default registerUserClassNamed: #Faulty. survivor := 11');
    expect(await live.agent.text('image_stop')).toContain('was saved and stopped');

    expect(await evaluate('survivor')).toMatch(/^11 .*NoPrinter/s);
  });

  test("an image made from a copy of another's file replays its own changes", async () => {
    const { sandbox } = live;
    await live.agent.tool('image_save');
    const file = join((await sandbox.image()).folder, 'Pharo.image');
    const elsewhere = async (...args: string[]) =>
      (await sandbox.run(args, { env: { PHARO_AGENT_HOME: `${sandbox.home}-2` } })).stdout;
    await elsewhere('image', 'add', 'copy', '--scratch', '--from', file);
    await elsewhere('evaluate', defineOutside('OnlyInCopy', 4), '--image', 'copy');
    await elsewhere('image', 'stop', 'copy', '--no-save');

    const answer = await elsewhere('evaluate', 'OnlyInCopy new answer', '--image', 'copy');
    await elsewhere('image', 'stop', 'copy', '--no-save');

    expect(answer).toMatch(/^4 /);
  });
});
