import { cpSync, truncateSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createImageFolder } from '../../src/launcher/image-folder.ts';
import { withServer } from '../hosts/project.ts';
import { imagePath, vmPath } from '../support/file-server.ts';
import { newSandbox } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { canPublish, publishPharo } from '../support/publish.ts';

describe.skipIf(!pharo)('a first start, on real Pharo', () => {
  test('downloads the image and the VM, under paths and settings that are not plain ASCII', async ({ skip }) => {
    skip(!canPublish, 'PHARO_AGENT_VM is not the executable of an unpacked VM');
    const sandbox = await newSandbox({ folderName: join("it's a shop (v2)", 'магазин-été') });
    sandbox.configure({ mounts: false });
    Object.assign(sandbox.env, {
      SHOP_CITY: 'Łódź',
      PATH: `${join(sandbox.root, 'outils-é')}${delimiter}${process.env.PATH}`,
    });
    const version = await publishPharo(sandbox);
    await sandbox.must('image', 'add', 'dev', '--template', 'stable');

    await sandbox.must('init', '--host', 'claude');
    const { command, args } = JSON.parse(sandbox.read('.mcp.json')).mcpServers.pharo;

    const answer = await sandbox.must(
      'evaluate',
      `{ FileLocator imageDirectory exists. OSEnvironment current at: 'SHOP_CITY' }`,
    );
    await sandbox.must('evaluate', `Cart compile: 'city ^ ''Łódź''' classified: 'accessing'`);

    expect(sandbox.env.PHARO_AGENT_VM).toBeUndefined();
    expect(answer).toContain("#(true 'Łódź')");
    expect(sandbox.read('src/Shop-Core/Cart.class.st')).toContain("^ 'Łódź'");
    expect([imagePath(version), vmPath(version)].map((path) => sandbox.mirror.answers(path))).toEqual([[200], [200]]);
    const asHost = await withServer([command, ...args], { cwd: sandbox.root, env: sandbox.env }, (client) =>
      client.callTool({ name: 'evaluate', arguments: { code: 'Cart new city' } }),
    );
    expect(JSON.stringify(asHost)).toContain('Łódź');
    expect(await sandbox.must('doctor')).toContain(`VM for dev: ${sandbox.home}`);
  });

  test('of an image that is cut off says so, and what to try', async () => {
    const sandbox = await newSandbox({ image: 'declared' });
    const cut = join(sandbox.directory, 'cut', 'Pharo.image');
    await createImageFolder({ from: pharo.image }, dirname(cut));
    truncateSync(cut, 2 ** 20);
    await sandbox.must('image', 'add', 'bad', '--from', cut);

    const { status, text } = await sandbox.cli('image', 'start', 'bad');

    expect([status, text]).toEqual([1, expect.stringMatching(/is cut off.*Copy or download it again/)]);
  });

  test('of an image that cannot load the bridge names what it lacks', async () => {
    const sandbox = await newSandbox({ image: 'declared', project: null });
    await sandbox.must('evaluate', 'Smalltalk globals removeKey: #TonelReader; removeKey: #PhABridgeDigest');
    await sandbox.must('image', 'stop');
    cpSync((await sandbox.image()).folder, join(sandbox.directory, 'bare'), { recursive: true });
    await sandbox.must('image', 'add', 'bare', '--from', join(sandbox.directory, 'bare', 'Pharo.image'));

    const { status, text } = await sandbox.cli('image', 'start', 'bare');

    expect([status, text]).toEqual([1, expect.stringMatching(/bridge does not work in it \(.*TonelReader/)]);
  });
});
