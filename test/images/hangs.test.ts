import { spawn } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { isWindows } from '../support/platform.ts';
import { CLI } from '../support/sandbox.ts';
import { HARD_LOOP } from '../support/smalltalk.ts';
import { until } from '../support/waiting.ts';

/** A foreign call that no signal ends. Its program outlives the VM, and on Windows holds the image's folder meanwhile. */
const BLOCKING_CALL = isWindows ? `LibC runCommand: 'ping -n 9 127.0.0.1'` : `LibC runCommand: 'exec sleep 8'`;

describe.skipIf(!pharo)('hangs, on real Pharo', () => {
  const live = useImage({ prepare: (sandbox) => sandbox.configure({ memoryLimitMb: 256 }) });
  const evaluate = (code: string, timeout?: number) => live.agent.text('evaluate', { code, timeout });

  test.each([
    ['a loop', '[ true ] whileTrue', /Interrupted after 0.5 s.*your code/s],
    ['a deadlock', 'Semaphore new wait', /Interrupted after 0.5 s.*your code/s],
    ['valueUninterruptably', '[ [ true ] whileTrue ] valueUninterruptably', /Interrupted after 0.5 s.*your code/s],
    ['an ensure: block that only returns', '[ [ true ] whileTrue ] ensure: [ ^ nil ]', /Interrupted after 0.5 s/],
    ['an ensure: block that loops', '[ Semaphore new wait ] ensure: [ [ true ] whileTrue ]', /Interrupted after/],
    ['a forked loop that outranks the call', '[ [ true ] whileTrue ] forkAt: 60', /priority 60 kept everything/],
    [
      "such a loop under the symbol table's lock",
      '| text | text := String new: 3000 withAll: $a. [ [ text asSymbol ] repeat ] forkAt: 60',
      /priority 60 kept everything/,
    ],
  ])('%s is interrupted, and the VM lives on', async (_, code, answer) => {
    await live.agent.text('image_start');
    const pid = await live.vmPid();

    expect(await evaluate(code, 0.5)).toMatch(answer);

    expect(await live.agent.value('#answer size * 7')).toBe('42');
    expect(await live.vmPid()).toBe(pid);
  });

  test.each([
    ['a loop at the highest priority', HARD_LOOP, 'DoIt'],
    ['a blocking foreign call', BLOCKING_CALL, 'runCommand:'],
  ])('%s ends in an answer with its stack, and a restart', async (_, code, frame) => {
    const answer = await evaluate(code, 0.5);

    expect(answer).toContain('could not be interrupted');
    if (!isWindows) expect(answer).toContain(frame);
    expect(await evaluate('6 * 7')).toMatch(/^42 .*The image hung/s);
  });

  test('stop does not wait for an image that is stuck', async () => {
    const marker = live.marker('stuck');
    await evaluate(`[ (Delay forMilliseconds: 100) wait. ${marker.code}. ${HARD_LOOP} ] fork`);
    await marker.reached();

    expect(await live.agent.text('image_stop')).toMatch(/stopped unsaved.*could not be interrupted/s);
  });

  test.each([
    ['runaway allocation', 'all := OrderedCollection new. [ all add: (Array new: 1000000) ] repeat'],
    ['a forked endless recursion', 'dive := [ dive value + 1 ]. dive fork. (Delay forSeconds: 60) wait'],
  ])('%s meets the memory cap', async (_, code) => {
    expect(await evaluate(code, 60)).toContain('memoryLimitMb');

    const { folder } = await live.sandbox.image();
    const reports = readdirSync(folder).filter((name) => /\.(dmp|log)/.test(name));
    for (const name of reports) expect(statSync(join(folder, name)).size).toBeLessThan(1.2 * 2 ** 20);
    expect(await live.agent.value('6 * 7')).toBe('42');
  });

  test('a flood on standard error does not stop the image', async () => {
    await evaluate(`50000 timesRepeat: [ Stdio stderr nextPutAll: 'stock level checked'; lf ]. Stdio stderr flush`);

    expect(await live.agent.value('6 * 7')).toBe('42');
    expect(await live.agent.tool('image_logs')).toContain('stock level checked');
  });

  test('MCP cancellation interrupts the work', async () => {
    const [begun, unwound] = [live.marker('begun'), live.marker('unwound')];
    const controller = new AbortController();
    const code = `[ ${begun.code}. [ true ] whileTrue ] ensure: [ ${unwound.code} ]`;
    const request = { name: 'evaluate', arguments: { code, timeout: 600 } };
    const running = live.agent.client.callTool(request, { signal: controller.signal });
    await begun.reached();

    controller.abort();

    await expect(running).rejects.toThrow();
    await unwound.reached();
  });

  test.skipIf(isWindows)('Ctrl-C interrupts the work, and shows where it was', async () => {
    const { root: cwd, env } = live.sandbox;
    const begun = live.marker('begun in a shell');
    const child = spawn(process.execPath, [CLI, 'evaluate', `${begun.code}. [ true ] whileTrue`], { cwd, env });
    await begun.reached();

    child.kill('SIGINT');

    expect(await text(child.stdout)).toMatch(/the call was cancelled.*your code/s);
  });

  test('a long call reports progress and becomes a job, while reading and searching go on', async () => {
    const agent = await live.sandbox.agent({ args: ['--patience', '2'] });
    const progress = [];
    const request = { name: 'evaluate', arguments: { code: 'gate := Semaphore new. gate wait. 6 * 7' } };

    const { content } = await agent.client.callTool(request, { onprogress: (each) => progress.push(each) });
    const [, id] = /^Job (\w+) \(evaluate\) is still running/.exec((content[0] as { text: string }).text);

    expect(progress).not.toEqual([]);
    expect(await live.agent.text('read', { targets: ['Object>>yourself'] })).toContain('self');
    expect(await live.agent.text('search', { query: 'lineFor:', kind: 'senders' })).toContain('Cart>>add:quantity:');
    expect(await agent.tool('job', { id, wait: 0 })).toContain('still running');
    await evaluate('gate signal');
    expect(await agent.tool('job', { id })).toMatch(/^42 /);
    expect(await live.sandbox.must('job')).toContain(`Job ${id} (evaluate) has finished`);
  });

  test('a job is cancelled from another process', async () => {
    const agent = await live.sandbox.agent({ args: ['--patience', '0.5'] });
    const begun = live.marker('job begun');
    const [, id] = /^Job (\w+)/.exec(await agent.text('evaluate', { code: `${begun.code}. [ true ] whileTrue` }));
    await begun.reached();

    expect((await live.sandbox.cli('job', id, '--cancel')).text).toContain('the call was cancelled');
  });

  test('a load that never ends can be read past, cancelled and stopped', async () => {
    const { sandbox } = live;
    const agent = await sandbox.agent({ args: ['--patience', '0.5'] });
    const loading = live.marker('loading');
    const baseline = 'src/BaselineOfShop/BaselineOfShop.class.st';
    await sandbox.must('image', 'reset', 'dev');
    sandbox.replace(baseline, '<baseline>', `<baseline>\n\t${loading.code}. Semaphore new wait.`);
    const [, id] = /^Job (\w+)/.exec(await agent.text('image_start'));
    await loading.reached();

    expect(await live.agent.text('read', { targets: ['Cart>>total'] })).toMatch(/inject:.*still loading/s);
    expect(await agent.tool('job', { id, cancel: true })).toContain('cancelled');
    expect(await evaluate('Cart new total')).toMatch(/^0 .*BaselineOfShop did not load/s);

    await sandbox.must('image', 'stop', '--no-save');
    const start = sandbox.cli('image', 'start');
    await until(async () => (await live.agent.text('image_list')).includes('starting, Pharo'));
    await sandbox.must('image', 'stop');
    expect((await start).text).toContain('It was stopped first');
    expect((await sandbox.image()).state).toBe('stopped');
  });
});
