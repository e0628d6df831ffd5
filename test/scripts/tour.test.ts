import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { installedPath } from '../../src/installation.ts';
import { imagePath } from '../support/file-server.ts';
import { removeFolder } from '../support/files.ts';
import { isWindows } from '../support/platform.ts';
import { isAlive } from '../support/processes.ts';
import { canPublish, publishPharo } from '../support/publish.ts';
import { CLI, Sandbox } from '../support/sandbox.ts';
import { eventually } from '../support/waiting.ts';

function startTour(sandbox: Sandbox) {
  const temporary = join(sandbox.directory, 'tmp');
  mkdirSync(temporary, { recursive: true });
  const env = { ...sandbox.env, TMPDIR: temporary, TEMP: temporary, NO_COLOR: '1', FORCE_COLOR: undefined };
  const options = { cwd: installedPath(''), env, detached: !isWindows };
  const child = spawn(process.execPath, ['--import', 'tsx', 'scripts/tour/main.ts'], options);
  const tour = { pid: child.pid as number, output: '', status: once(child, 'close').then(([status]) => status) };
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (tour.output += text));
  return tour;
}

function leftovers(sandbox: Sandbox) {
  const projects = join(sandbox.home, 'projects');
  const copies = readdirSync(join(sandbox.directory, 'tmp')).filter((name) => name.startsWith('pharo-agent-tour'));
  return [...copies, ...(existsSync(projects) ? readdirSync(projects) : [])];
}

describe('the tour, where Pharo cannot be downloaded', () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ project: null });
  });
  afterAll(() => sandbox.dispose());

  test('it plays the checkout half, says why it stops, names the rest, and ends with the way to its console', async () => {
    const tour = startTour(sandbox);

    expect(await tour.status, tour.output).toBe(0);
    expect(tour.output).toMatch(/git grep.*\n.*"Not detect:ifNone:.*\n.*agent> search.*\n.*2 senders/);
    expect(tour.output).toContain('Refused; nothing was changed.');
    expect(tour.output.match(/│ @@/g)).toHaveLength(1);
    expect(tour.output).toMatch(/removed Cart>>isEmpty[\s\S]*git diff\n.*\(nothing\)/);
    expect(tour.output).toContain(`Pharo could not be started. Cannot download ${sandbox.mirror.url}`);
    expect(tour.output).toMatch(/left out.*\n {2}5\. The main job[\s\S]* {2}12\. A change made in the image/);

    const [, cwd, cli] = /\n {2}cd "(.+)"\n {2}node "(.+)" console\n$/.exec(tour.output);
    expect(cli).toBe(CLI);
    expect((await sandbox.run(['history'], { cwd })).stdout).toMatch(/undo.*\n.*edit.*Cart>>isEmpty/);
  });
});

describe.skipIf(!canPublish)('the tour, on a Pharo that it downloads', () => {
  let sandbox: Sandbox;
  let version: string;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ project: null });
    version = await publishPharo(sandbox);
  });
  afterAll(() => sandbox.dispose());

  test('it plays every step, and keeps the downloads and its project, but no image', async () => {
    const tour = startTour(sandbox);

    expect(await tour.status, tour.output).toBe(0);
    for (const moment of [
      'Downloading the stable Pharo',
      'Expected 750, got 250',
      '4 tests: 4 passed',
      '+  ^ lines inject: 0 into: [ :sum :line | sum + line price ]',
      '#collectEach: in Cart>>products. Did you mean collect:',
      'Interrupted after 1 s',
      '42  "SmallInteger"',
      "'To pay: 0.00'",
      '+Customer >> initial [',
      'sum = 0',
      '?? src/Shop-Core/LineItem.class.st',
      'Never called:',
      'Cart>>total is in whole cents"',
    ]) {
      expect(tour.output).toContain(moment);
    }
    expect(tour.output).toMatch(/"empty-cart"}\n.*│ 0\.00/);
    expect(readdirSync(join(sandbox.home, 'downloads'))).toHaveLength(1);
    const cwd = /^ {2}cd "(.+)"$/m.exec(tour.output)[1];
    expect((await sandbox.run(['image', 'list'], { cwd })).stdout).toContain('not created');
    for (const folder of [dirname(cwd), join(sandbox.home, 'projects')]) removeFolder(folder);
  });

  test.skipIf(isWindows)('Ctrl-C leaves no process and no folder', async () => {
    const tour = startTour(sandbox);
    await vi.waitFor(() => expect(tour.output).toContain('whileTrue:'), { timeout: 60_000 });
    const [copy = ''] = leftovers(sandbox);
    const cwd = join(sandbox.directory, 'tmp', copy, 'shop');
    process.kill(tour.pid, 'SIGSTOP');
    const [{ pid, keeperPid }] = JSON.parse((await sandbox.run(['image', 'list', '--json'], { cwd })).stdout).images;
    expect([pid, keeperPid].map(isAlive)).toEqual([true, true]);

    process.kill(-tour.pid, 'SIGINT');
    process.kill(tour.pid, 'SIGCONT');

    expect(await tour.status, tour.output).toBe(130);
    await eventually(() => [pid, keeperPid].filter(isAlive)).toEqual([]);
    expect(leftovers(sandbox)).toEqual([]);
    expect(sandbox.mirror.answers(imagePath(version))).toEqual([200]);
  });
});
