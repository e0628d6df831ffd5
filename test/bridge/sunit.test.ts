import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installedPath } from '../../src/installation.ts';
import { imagePath, vmPath } from '../support/file-server.ts';
import { pharo } from '../support/pharo.ts';
import { canPublish, publishPharo } from '../support/publish.ts';
import { Sandbox } from '../support/sandbox.ts';

const folder = installedPath('bridge/PharoAgent-Bridge-Tests');

describe.skipIf(!pharo)("the self-test, which runs the bridge's own tests on real Pharo", { timeout: 400_000 }, () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'declared' });
  });
  afterAll(() => sandbox.dispose());

  test('every one of them runs and passes in a file, and nothing is left', async () => {
    const texts = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
    const written = texts.flatMap((text) => text.match(/^\w+Test >> test\w+ \[/gm) ?? []).length;

    const { parts, outcome } = await sandbox.json('doctor', '--self-test', pharo?.image ?? '');

    expect(parts.filter(({ works }) => !works)).toEqual([]);
    expect(outcome).toBe('done');
    expect(parts.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['Iceberg', 'Metacello', 'Profiler', 'Method finder']),
    );
    expect(parts.reduce((sum, { detail }) => sum + (Number.parseInt(detail, 10) || 0), 0)).toBe(written);
    const left = readdirSync(sandbox.home, { recursive: true }).filter((path) => /verify|self-test/.test(`${path}`));
    expect(left).toEqual([]);
    expect(sandbox.git('status', '--short')).toBe('');
  });

  test('a declared image is tried as it was saved, and a part that is broken there stops no other', async () => {
    await sandbox.must(
      'evaluate',
      `CompiledMethod compile: 'critiques ^ #()'.
      MessageTally compile: 'tally: aContext by: aCount'.
      PhAFindSelector compile: 'isHarmless: aSend ^ false'.
      IceRepository compile: 'commitWithMessage: aString'.
      Metacello compile: 'load'`,
    );
    await sandbox.must('image', 'save');
    const { pid } = await sandbox.image();

    const { status, text } = await sandbox.cli('doctor', '--self-test');

    expect(text).toMatch(/^5 of \d+ parts failed on Pharo \d/);
    expect(text).toMatch(/^FAULT Critiques: .*\n +FAILED PhACritiqueTest>>/m);
    expect(text.match(/(?<=^FAULT )[\w ]+/gm)).toEqual([
      'Critiques',
      'Profiler',
      'Method finder',
      'Iceberg',
      'Metacello',
    ]);
    expect(text).toMatch(/^ok {4}Saving: /m);
    expect([status, (await sandbox.image()).pid]).toEqual([1, pid]);
    expect(sandbox.git('log', '--all', '--format=%s') + sandbox.git('status', '--short')).toBe('Start\n');
  });
});

test('the self-test names a file that is no image, and starts nothing', async () => {
  const sandbox = await Sandbox.create();
  sandbox.write('notes.image', 'Not an image');

  const { status, stderr } = await sandbox.cli('doctor', '--self-test=notes.image').finally(() => sandbox.dispose());

  expect([status, stderr]).toEqual([1, expect.stringContaining('notes.image is not a Pharo image')]);
});

describe.skipIf(!canPublish)('the self-test of a Pharo that has to be fetched', { timeout: 400_000 }, () => {
  test.for([
    ['a version', (version: string) => version.slice(0, -1)],
    ['a template', () => 'stable'],
    ['a URL', (_: string, url: string) => url],
    ['a zip', () => 'Pharo.zip'],
  ] as const)('%s works, with a VM from the server', async ([, nameFor], { onTestFinished }) => {
    const sandbox = await Sandbox.create();
    onTestFinished(() => sandbox.dispose());
    const version = await publishPharo(sandbox);
    const url = sandbox.mirror.url + imagePath(version);
    sandbox.write('Pharo.zip', Buffer.from(await (await fetch(url)).arrayBuffer()));

    expect(await sandbox.must('doctor', '--self-test', nameFor(version, url))).toMatch(/^Everything works on Pharo/);
    expect(sandbox.mirror.answers(vmPath(version))).toEqual([200]);
  });
});
