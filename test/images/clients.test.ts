import { spawn } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Channel } from '../../src/bridge/framing.ts';
import { installedPath } from '../../src/installation.ts';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { isWindows } from '../support/platform.ts';
import { isAlive } from '../support/processes.ts';
import { defineOutside } from '../support/smalltalk.ts';
import { until } from '../support/waiting.ts';

describe.skipIf(!pharo)('many clients, on real Pharo', () => {
  const live = useImage({ image: 'declared' });
  let folder: string;
  const recordFile = () => join(folder, 'keeper.json');
  const record = () => JSON.parse(readFileSync(recordFile(), 'utf8'));
  const stop = () => live.agent.text('image_stop', { save: false });

  test('two starts and a doctor at once give one keeper and one VM', async () => {
    const { sandbox } = live;

    const [first, second, doctor] = await Promise.all([
      sandbox.json('image', 'start', 'dev'),
      sandbox.json('image', 'start', 'dev'),
      sandbox.cli('doctor'),
    ]);

    const image = await sandbox.image();
    folder = image.folder;
    for (const start of [first, second]) expect(start).toMatchObject({ vmPid: image.pid, keeperPid: image.keeperPid });
    expect([doctor.status, doctor.text]).toEqual([0, expect.not.stringContaining('FAULT')]);
    expect(await sandbox.must('image', 'list')).toMatch(/running, Pharo \d+\.\d, process \d+, \d+ MB, up /);
  });

  test("a wrong token gets nothing from the keeper, whose files are the user's alone", async () => {
    const { socket, token } = record();
    const stranger = createConnection(socket);
    const channel = new Channel(stranger);

    channel.send({ token: '0'.repeat(token.length) });
    channel.send({ id: 1, request: 'stop', params: { save: false } });

    await new Promise((closed) => stranger.once('close', closed));
    expect(stranger.bytesRead).toBe(0);
    expect(await live.agent.text('image_list')).toContain('running');
    if (!isWindows) for (const path of [dirname(socket), recordFile()]) expect(statSync(path).mode & 0o077).toBe(0);
  });

  test('the keeper answers any request, however it is formed, and goes on', async () => {
    const { socket, token, pid } = record();
    const channel = new Channel<{ id: number; progress?: object }, object>(createConnection(socket));
    onTestFinished(() => void channel.socket.destroy());
    const call = fc.record(
      {
        op: fc.constantFrom('evaluate', 'apply', 'search', 7),
        params: fc.jsonValue(),
        timeoutMs: fc.jsonValue(),
      },
      { requiredKeys: [] },
    );
    const request = fc.record({
      request: fc.oneof(
        fc.constantFrom('sync', 'call', 'call', 'commit', 'adopt', 'resolve', 'toString'),
        fc.jsonValue(),
      ),
      params: fc.oneof(call, fc.jsonValue()),
    });
    const waiting = new Set<number>();
    channel.onMessage = ({ id, progress }) => progress || waiting.delete(id);

    channel.send({ token });
    for (const [id, each] of fc.sample(request, { seed: 1, numRuns: 150 }).entries()) {
      waiting.add(id);
      channel.send({ id, ...each });
    }

    await until(() => waiting.size === 0);
    expect(await live.agent.value('6 * 7')).toBe('42');
    expect(record().pid).toBe(pid);
  });

  test('the image listens on no port, and a saved image holds no token', async () => {
    const reversed = await live.agent.value(`(OSEnvironment current at: 'PHARO_AGENT_BRIDGE_TOKEN') reversed`);
    const bridgeToken = [...reversed.slice(1, -1)].reverse().join('');

    await live.agent.tool('image_save');

    expect(bridgeToken).toMatch(/^\w{48}$/);
    for (const name of ['Pharo.image', 'Pharo.changes']) {
      const saved = readFileSync(join(folder, name));
      expect([bridgeToken, record().token].filter((token) => saved.includes(token))).toEqual([]);
    }
    const sockets = '(Socket allInstances select: #isValid) collect: #isConnected';
    expect(await live.agent.value(sockets)).toBe('#(true)');
  });

  test.skipIf(isWindows)('a keeper whose socket is cleared away listens again', async () => {
    const { socket, pid } = record();

    rmSync(socket);

    await until(() => record().socket !== socket);
    expect((await live.sandbox.image()).keeperPid).toBe(pid);
  });

  test('a stale lock, and a record whose process id now belongs to another, block no start and kill nothing', async () => {
    const bystander = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
    onTestFinished(() => void bystander.kill());
    const stale = {
      ...record(),
      pid: bystander.pid,
      window: { pid: bystander.pid, startedAt: Date.now() - 86_400_000 },
    };
    await stop();
    writeFileSync(recordFile(), JSON.stringify(stale));
    mkdirSync(join(folder, '..', '..', 'locks', 'dev.lock'));

    expect(await live.agent.value('6 * 7')).toBe('42');
    await stop();

    expect(isAlive(bystander.pid)).toBe(true);
  });

  test('a record that a power cut left empty blocks no start', async () => {
    writeFileSync(recordFile(), '');

    expect(await live.agent.value('6 * 7')).toBe('42');
    await stop();
  });

  test('an image that a tool started saves and stops when idle, but not during a call or after image start', async () => {
    live.sandbox.configure({ idleMinutes: 0.01 });

    expect(await live.agent.value('(Delay forSeconds: 1.5) wait. idled := 5')).toBe('5');
    await until(() => !existsSync(recordFile()));

    await live.agent.text('image_start');
    expect(await live.agent.value('idled')).toBe('5');
    // Nothing tells that a stop has not come, so this waits out the idle time twice over.
    await sleep(1500);
    expect(await live.agent.text('image_list')).toContain('running');
    live.sandbox.configure({ idleMinutes: 30 });
  });

  test.each([
    ['release', { release: '0.0.1+older' }, /^3 .*Upgrade pending.*0\.0\.1\+older/s],
    ['protocol', { release: '0.0.1+older', protocol: 0 }, /can only stop.*image restart dev/s],
  ])('a keeper of another %s is noticed, and restarted with no code lost', async (kind, fields, answer) => {
    const { sandbox } = live;
    await live.agent.value(defineOutside(`Older_${kind}`, 3));
    writeFileSync(recordFile(), JSON.stringify({ ...record(), ...fields }));

    expect((await sandbox.cli('evaluate', `Older_${kind} new answer`)).text).toMatch(answer);
    expect(await sandbox.must('image', 'list')).toContain('upgrade pending');
    await sandbox.must('image', 'restart');

    expect(await sandbox.must('evaluate', `Older_${kind} new answer`)).toMatch(/^3 (?!.*Upgrade)/s);
  });

  test("a newer release's bridge comes with a restart, and never while the keeper runs", async () => {
    const { root: cwd, env, directory } = live.sandbox;
    const newer = join(directory, 'newer');
    for (const path of ['dist', 'bridge', 'package.json'])
      cpSync(installedPath(path), join(newer, path), { recursive: true });
    const added = `\n{ #category : 'accessing' }\nPhABridge class >> isNewer [\n\n\t^ true\n]\n`;
    writeFileSync(join(newer, 'bridge/PharoAgent-Bridge/PhABridge.class.st'), added, { flag: 'a' });
    const run = (...args: string[]) =>
      text(spawn(process.execPath, [join(newer, 'dist/pharo-agent.js'), ...args], { cwd, env }).stdout);
    const isNewer = 'PhABridge respondsTo: #isNewer';
    await live.agent.value('PhABridge package mcWorkingCopy modified: true. kept := 8');

    expect(await run('evaluate', isNewer)).toMatch(/^false /);
    await run('image', 'restart');

    expect(await run('evaluate', `{ ${isNewer}. kept. Older_release new answer }`)).toMatch(/^#\(true 8 3\) /);
    expect(await run('history')).not.toContain('PhABridge');
  });
});
