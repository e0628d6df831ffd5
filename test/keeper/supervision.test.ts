import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { KilledAtStart, SupervisedVm } from '../../src/keeper/supervised-vm.ts';
import { VmLog } from '../../src/keeper/vm-log.ts';
import { VmProcess } from '../../src/keeper/vm-process.ts';
import { removeFolder, temporaryFolder } from '../support/files.ts';
import { isWindows } from '../support/platform.ts';
import { isAlive, kill } from '../support/processes.ts';
import { until } from '../support/waiting.ts';

/** Lets a child's script connect and send frames. What it does then is each test's own. */
const PRELUDE = `
  require('fs').writeFileSync('pid', String(process.pid));
  process.on('SIGUSR1', () => {});
  let socket;
  const send = (message) => {
    const json = Buffer.from(JSON.stringify(message)), size = Buffer.alloc(4);
    size.writeUInt32BE(json.length);
    socket.write(Buffer.concat([size, json]));
  };
  const dial = (token = process.env.PHARO_AGENT_BRIDGE_TOKEN) => {
    socket = require('net').connect(process.env.PHARO_AGENT_BRIDGE_PORT, '127.0.0.1');
    send({ token });
    return socket;
  };
  const stay = () => setInterval(() => {}, 1000);
  const hang = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
`;

let cwd: string;
let log: VmLog;
let started: SupervisedVm[];

beforeEach(() => {
  cwd = temporaryFolder();
  log = new VmLog(join(cwd, 'vm.log'));
  started = [];
});
afterEach(async () => {
  for (const vm of started) await vm.process.kill();
  log.close();
  removeFolder(cwd);
});

function commandFor(script: string, outlivesKeeper = false) {
  return { executable: process.execPath, args: ['-e', PRELUDE + script], cwd, env: process.env, outlivesKeeper };
}

async function supervise(script: string, { window = false, ...rest }: Record<string, unknown> = {}) {
  const vm = await SupervisedVm.start({ command: commandFor(script, window as boolean), log, onEvent() {}, ...rest });
  started.push(vm);
  return vm;
}

const childPid = () => Number(readFileSync(join(cwd, 'pid'), 'utf8'));
const ask = (vm: SupervisedVm, timeoutMs = 60_000, signal?: AbortSignal) =>
  vm.bridge.request('describe', {}, { timeoutMs, signal });

describe('a child that never answers', () => {
  test('and exits is reported with its status and both ends of its output', async () => {
    const start = supervise(`for (let n = 1; n <= 100; n++) console.error('row ' + n); process.exitCode = 3`);

    await expect(start).rejects.toThrow(/exited with status 3.*row 1\n.*90 more lines.*row 100\n.*doctor/s);
  });

  test('and cannot be spawned is reported with the cause', async () => {
    const command = { ...commandFor(''), executable: join(cwd, 'absent') };

    await expect(SupervisedVm.start({ command, log, onEvent() {} })).rejects.toThrow(/ENOENT.*is missing/s);
  });

  test.each([
    ['never dials', 'stay()'],
    ['shows a wrong token', `dial('0'.repeat(48)); stay()`],
  ])('and %s is ended after the wait', async (_, script) => {
    await expect(supervise(script, { dialWaitMs: 1500 })).rejects.toThrow('gave no sign of life in 1.5 s');

    expect(isAlive(childPid())).toBe(false);
  });

  test('is ended when the start is given up', async () => {
    const controller = new AbortController();
    const start = supervise('stay()', { signal: controller.signal });
    await until(() => readdirSync(cwd).includes('pid') && childPid());

    controller.abort(new Error('Given up'));

    await expect(start).rejects.toThrow('Given up');
    expect(isAlive(childPid())).toBe(false);
  });

  test.skipIf(isWindows)('because it was killed is told apart from one that failed', async () => {
    await expect(supervise(`process.kill(process.pid, 'SIGKILL')`)).rejects.toBeInstanceOf(KilledAtStart);
  });
});

describe('a child that has dialled', () => {
  test('and dies fails the waiting request and every later one', async () => {
    const vm = await supervise(`dial().on('data', () => { console.error('last words'); process.exit(9) })`);

    const { failure } = await ask(vm);

    expect(failure).toMatchObject({ kind: 'died', message: 'The VM exited with status 9.', output: 'last words' });
    expect((await ask(vm)).failure.kind).toBe('died');
  });

  test('and hangs is ended', async () => {
    const vm = await supervise(`dial().on('data', hang)`);

    expect((await ask(vm, 10)).failure.kind).toBe('hung');
    expect(isAlive(childPid())).toBe(false);
  });

  test('and hangs with a window is reported as busy, and left running', async () => {
    const vm = await supervise(`dial().on('data', hang)`, { window: true });

    expect((await ask(vm, 10)).failure.kind).toBe('busy');
    expect(isAlive(childPid())).toBe(true);
  });

  test('and hangs under an earlier request is left until that one is overdue or cancelled', async () => {
    const vm = await supervise(`dial().on('data', hang)`);
    const controller = new AbortController();
    const earlier = ask(vm, 60_000, controller.signal);

    expect((await ask(vm, 10)).failure.kind).toBe('busy');
    controller.abort();
    expect((await earlier).failure.kind).toBe('hung');
  });

  test('gains no time by reporting progress past its deadline', async () => {
    const vm = await supervise(`dial(); setInterval(() => send({ event: 'progress', id: 1, remaining: -1 }), 100)`);

    expect((await ask(vm, 10)).failure.kind).toBe('hung');
  });

  test('and drops the connection is ended', async () => {
    const vm = await supervise(`dial().on('data', () => socket.destroy()); stay()`);

    expect((await ask(vm)).failure.message).toBe('The image closed its connection to the keeper.');
    expect(isAlive(childPid())).toBe(false);
  });

  test('and floods both streams is drained into a bounded log', async () => {
    const flood = `for (let n = 0; n < 100; n++) for (const to of [process.stdout, process.stderr]) to.write('x'.repeat(50000))`;
    const answer = `process.stderr.write('', () => process.stdout.write('', () => send({ id: 1, result: 42 })))`;
    const vm = await supervise(`dial().once('data', () => { ${flood}; ${answer} })`);

    expect((await ask(vm)).result).toBe(42);
    const logs = readdirSync(cwd).filter((name) => name.startsWith('vm.log'));
    expect(logs).toEqual(['vm.log', 'vm.log.1']);
    for (const name of logs) expect(statSync(join(cwd, name)).size).toBeLessThan(1.2 * 2 ** 20);
    expect(vm.process.output.text.length).toBeLessThanOrEqual(200_000);
  });
});

test('output is drained where the log cannot be written', async () => {
  const child = new VmProcess(commandFor(`console.log('x'.repeat(1e6))`), new VmLog(join(cwd, 'absent', 'vm.log')));

  expect(await child.exited).toEqual({ code: 0, signal: null });
});

test.skipIf(isWindows)('the stack is asked for again where the signal went to the wrong thread', async () => {
  const script = `const reports = ['Not in VM thread.\\n(SIGUSR1)', 'Not in VM thread.\\n(SIGUSR1)', '0x7ffe M Cart>total'];
    process.on('SIGUSR1', () => console.log(reports.shift()));
    console.log('ready');
    setInterval(() => {}, 1000)`;
  const child = new VmProcess(commandFor(script), new VmLog(join(cwd, 'vm.log')));
  await until(() => child.output.text.includes('ready'));

  expect(await child.activeStack().finally(() => child.kill())).toBe('Cart>>total');
});

test('a hanging child does not outlive a parent that is killed', async () => {
  const command = JSON.stringify({ ...commandFor('hang()'), env: undefined });
  const module = JSON.stringify(new URL('../../src/keeper/vm-process.ts', import.meta.url).href);
  const script = `import(${module}).then((m) => console.log(new m.VmProcess(${command}, { write() {} }).pid))`;
  const parent = spawn(process.execPath, ['--import=tsx', '-e', script]);
  const pid = Number.parseInt(String((await once(parent.stdout, 'data'))[0]), 10);
  expect(isAlive(pid)).toBe(true);

  await kill(parent.pid);

  await until(() => !isAlive(pid));
});
