import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import {
  group,
  imageBytes,
  imagePath,
  imageZip,
  LIST_PATH,
  release,
  sendFile,
  sendHalf,
  sendStatus,
  sourceList,
  vmPath,
  vmZip,
  zipOf,
} from '../support/file-server.ts';
import { filesUnder, put } from '../support/files.ts';
import { isLinux, isWindows } from '../support/platform.ts';
import { Sandbox } from '../support/sandbox.ts';
import { eventually } from '../support/waiting.ts';

const STABLE = 'Pharo 13.0 - 64bit (stable)';
const CONFIG = '.pharo-agent/config.json';

let sandbox: Sandbox;

/** The served VM runs nothing, so each start ends after the image has been created. */
beforeEach(async () => {
  sandbox = await Sandbox.create();
  const releases = [
    release('Pharo 14.0 - 64bit (development version, latest)', '140'),
    release(STABLE, '130'),
    release('Pharo 12.0 - 64bit (old stable)', '120'),
  ];
  sandbox.mirror.serve(LIST_PATH, sourceList(group('Official distributions', ...releases)));
  sandbox.mirror.serve(imagePath(), await imageZip());
  sandbox.mirror.serve(vmPath(), await vmZip('#!/bin/sh\nexit 1\n'));
});
afterEach(() => sandbox.dispose());

const declared = () => JSON.parse(sandbox.read(CONFIG)).images;
const imageFiles = () => filesUnder(sandbox.home).filter((path) => /\.(image|zip|sources)$|partial/.test(path));

test('templates are listed, and offline from a copy whose age is given', async () => {
  expect(await sandbox.must('image', 'templates', '--category', 'official')).toContain(STABLE);
  sandbox.mirror.handle(LIST_PATH, sendStatus(404));

  const offline = await sandbox.must('image', 'templates');

  expect(offline).toContain(STABLE);
  expect(offline).toMatch(/copy.*(ago|old)/);
});

test('images are declared, listed, chosen and removed with nothing downloaded', async () => {
  await sandbox.must('image', 'add', 'dev', '--template', '13');
  await sandbox.must('image', 'add', 'next', '--template', 'dev');
  await sandbox.must('image', 'add', 'play', '--template', 'old stable', '--scratch');
  await sandbox.must('image', 'use', 'next');

  expect(declared().dev).toMatchObject({ template: STABLE, url: `https://files.pharo.org${imagePath()}` });
  const listed = await sandbox.must('image', 'list');
  expect(listed).toContain(`dev: not created; from ${STABLE}`);
  expect(listed).toContain('next (default): not created');
  expect(listed).toContain('play: not created, not linked to the checkout');
  await sandbox.must('image', 'remove', 'next');
  expect(await sandbox.must('image', 'list')).toMatch(/^dev \(default\).*\nplay.*\n$/);
  expect(imageFiles()).toEqual([]);
});

test('an ambiguous template and a mistyped image are answered with the choices', async () => {
  await sandbox.must('image', 'add', 'dev');

  expect((await sandbox.cli('image', 'add', 'x', '--template', '64bit')).text).toContain(STABLE);
  expect((await sandbox.cli('image', 'start', 'dve')).text).toMatch(/no image dve.*dev/);
});

test('the declaration records the build, and a teammate who gets another is told', async () => {
  await sandbox.must('image', 'add', 'dev', '--template', 'stable');
  await sandbox.cli('image', 'start');
  const { build } = declared().dev;
  sandbox.mirror.serve(imagePath(), await imageZip('bbbbbbb'));

  const teammate = await sandbox.run(['image', 'start'], { env: { PHARO_AGENT_HOME: `${sandbox.home}-2` } });

  expect(build).toContain('aaaaaaa');
  expect(teammate.text).toMatch(/records build \S*aaaaaaa, but .* now gives build \S*bbbbbbb/);
  expect(declared().dev.build).toBe(build);
});

test('two worktrees get separate images from one download, which prune removes', async () => {
  await sandbox.must('image', 'add', 'dev', '--template', '13');
  sandbox.commit('Declare an image');
  const other = join(sandbox.directory, 'other', 'shop');
  sandbox.git('worktree', 'add', '--quiet', other);
  const folders = [];

  for (const cwd of [sandbox.root, other]) {
    await sandbox.run(['image', 'start'], { cwd });
    folders.push(JSON.parse((await sandbox.run(['image', 'list', '--json'], { cwd })).stdout).images[0].folder);
  }

  expect(new Set(folders).size).toBe(2);
  expect(sandbox.mirror.answers(imagePath()).filter((status) => status === 200)).toHaveLength(1);
  expect(await sandbox.must('image', 'prune', '--preview')).toContain('Would remove 1 download');
  expect(await sandbox.must('image', 'prune')).toMatch(/Removed 1 download.*Kept, because in use/s);
  for (const folder of folders) expect(existsSync(join(folder, 'Pharo.image'))).toBe(true);
  for (const cwd of [sandbox.root, other]) await sandbox.run(['image', 'remove', 'dev'], { cwd });
  expect(await sandbox.must('image', 'prune')).toMatch(/Removed 1 download.*\n {2}vm /);
});

test("an installed Pharo Launcher's image is offered, copied and left as it was", async () => {
  const core = join(sandbox.env.HOME, isLinux ? '' : 'Documents', 'Pharo');
  const original = put(join(core, 'images', 'Billing', 'Billing.image'), imageBytes('billing'));
  put(join(core, 'images', 'Billing', 'Billing.changes'), 'changes');
  const before = filesUnder(core);

  expect(await sandbox.must('image', 'templates')).toContain('Billing');
  await sandbox.must('image', 'add', 'dev', '--template', 'Billing');
  await sandbox.cli('image', 'start');

  expect(readFileSync(join((await sandbox.image()).folder, 'Pharo.image'))).toEqual(readFileSync(original));
  expect(filesUnder(core)).toEqual(before);
});

describe('bad input names its cause and leaves nothing half-made', () => {
  const escaping = async () => {
    const zip = await zipOf({ 'Pharo.image': imageBytes(), 'xx/outside': 'text' });
    return Buffer.from(zip.toString('latin1').replaceAll('xx/outside', '../outside'), 'latin1');
  };
  const corrupt = async () => {
    const zip = await zipOf({ 'Pharo.image': imageBytes('objects') });
    return zip.fill('X', zip.indexOf('objects'), zip.indexOf('objects') + 1);
  };

  test.each([
    ['a cut-off zip', async () => (await imageZip()).subarray(0, 200), /cut off/],
    ['a corrupt zip', corrupt, /corrupt|damaged/],
    ['an entry that points outside its folder', escaping, /outside/],
    ['an error page', async () => '<html><title>Maintenance</title></html>', /page/],
    ['a 32-bit image', () => zipOf({ 'Pharo.image': imageBytes('objects', 6521) }), /32-bit/],
  ])('%s', async (_, content, cause) => {
    sandbox.mirror.serve(imagePath(), await content());

    const { status, text } = await sandbox.cli('image', 'start');

    expect([status, text]).toEqual([1, expect.stringMatching(cause)]);
    expect(imageFiles()).toEqual([]);
    expect((await sandbox.image('default')).state).toBe('not created');
  });

  test('a download that drops half way, and then works', async () => {
    const zip = await imageZip();
    sandbox.mirror.handle('/own.zip', sendHalf(zip));
    await sandbox.must('image', 'add', 'dev', '--from', `${sandbox.mirror.url}/own.zip`);

    expect((await sandbox.cli('image', 'start')).text).toContain('own.zip');
    expect(imageFiles()).toEqual([]);
    sandbox.mirror.handle('/own.zip', sendFile(zip));
    await sandbox.cli('image', 'start');
    expect((await sandbox.image()).build).toContain('aaaaaaa');
  });

  test('a local 32-bit image, or none', async () => {
    const old = put(join(sandbox.directory, 'Old.image'), imageBytes('objects', 6521));

    expect((await sandbox.cli('image', 'add', 'old', '--from', old)).text).toContain('32-bit');
    expect((await sandbox.cli('image', 'add', 'old', '--from', 'Absent.image')).text).toContain('does not exist');
    expect(sandbox.git('status', '--short')).toBe('');
  });

  test.skipIf(isWindows)('a VM that lacks a library, at start and in doctor', async () => {
    const loaderError = 'pharo: error while loading shared libraries: libffi.so.7: cannot open shared object file';
    const vm = put(join(sandbox.directory, 'vm'), `#!/bin/sh\necho '${loaderError}' >&2\nexit 127\n`);
    chmodSync(vm, 0o755);

    for (const command of [['image', 'start'], ['doctor']]) {
      const { status, text } = await sandbox.run(command, { env: { PHARO_AGENT_VM: vm } });
      expect([status, text]).toEqual([1, expect.stringContaining('needs the shared library libffi.so.7')]);
    }
    expect((await sandbox.image('default')).state).toBe('stopped');
  });

  test('an id that is a path, or differs from another only in case', async () => {
    await sandbox.must('image', 'add', 'dev');

    expect((await sandbox.cli('image', 'add', 'DEV')).text).toMatch(/case/);
    for (const command of ['add', 'start', 'remove', 'reset', 'logs', 'fork']) {
      const { status, text } = await sandbox.cli('image', command, '../x');
      expect([status > 0, text]).toEqual([true, expect.stringContaining('../x')]);
    }
    expect(Object.keys(declared())).toEqual(['dev']);
    expect(readdirSync(dirname(sandbox.root))).not.toContain('x');
  });

  test('a broken config.json', async () => {
    const broken = '{\n  "images": {\n    "dev": { "template": }\n}';
    sandbox.write(CONFIG, broken);

    for (const command of [['image', 'list'], ['image', 'add', 'x'], ['evaluate', '1'], ['doctor']]) {
      const { status, text } = await sandbox.cli(...command);
      expect([status, text]).toEqual([1, expect.stringMatching(/config\.json\D+3\b/)]);
    }
    expect(sandbox.read(CONFIG)).toBe(broken);
  });
});

test('doctor passes a new project, and downloads nothing', async () => {
  expect(await sandbox.must('doctor')).toMatch(/Image default: not created yet.*VM for default: not downloaded yet/s);
  expect(sandbox.mirror.requests).toEqual([]);
});

test.runIf(isLinux)('a window is refused at once where there is no display', async () => {
  const { text } = await sandbox.run(['image', 'start', '--window'], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });

  expect(text).toContain('no display');
  expect(sandbox.mirror.requests).toEqual([]);
});

test('an agent declares and removes an image over MCP', async () => {
  const agent = await sandbox.agent();

  await agent.call('tool_call', { name: 'image_add', arguments: { image: 'dev', template: '13' } });
  expect(await agent.text('image_list')).toContain(`dev (default): not created; from ${STABLE}`);
  await agent.call('tool_call', { name: 'image_remove', arguments: { image: 'dev' } });
  expect(await agent.text('image_list')).not.toContain('dev');
});

test('a read-only server offers only what changes nothing, and starts no image', async () => {
  const agent = await sandbox.agent({ args: ['--read-only'] });

  const { tools } = await agent.client.listTools();

  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  expect(await agent.text('read', { targets: ['Cart>>total'] })).toContain('inject:');
  for (const name of ['evaluate', 'edit', 'test', 'undo', 'image_add', 'image_start', 'image_prune']) {
    expect(await agent.text(name)).toContain('read-only');
    expect(await agent.text('tool_call', { name, arguments: {} })).toContain('read-only');
  }
  expect(await agent.text('read', { targets: ['Object'], image: 'default' })).toContain('starts none');
  expect(sandbox.mirror.requests).toEqual([]);
  expect(sandbox.git('status', '--short')).toBe('');
});

test('a download becomes a job that shows progress, and cancelling it leaves nothing', async () => {
  sandbox.mirror.handle(imagePath(), sendHalf(await imageZip(), 'stall'));
  const agent = await sandbox.agent({ args: ['--patience', '1'] });
  const [, id] = /^Job (\w+) \(image_start\) is still running/.exec(await agent.text('image_start'));
  await eventually(() => sandbox.must('job', id, '--wait', '0')).toContain('Downloading');

  const [, second] = /^Job (\w+) .*Waiting for another/.exec(await agent.text('evaluate', { code: '1' }));

  for (const each of [second, id]) expect((await sandbox.cli('job', each, '--cancel')).text).toContain('cancelled');
  expect(imageFiles()).toEqual([]);
});
