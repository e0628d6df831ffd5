import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { isWindows } from '../support/platform.ts';
import { kill } from '../support/processes.ts';
import { Sandbox } from '../support/sandbox.ts';
import { eventually } from '../support/waiting.ts';
import { browserPath, launchBrowser } from './browser.ts';
import { Served } from './served.ts';
import { openTab, textIn } from './tab.ts';

describe.skipIf(!pharo || !browserPath)('the page, on real Pharo', () => {
  let sandbox: Sandbox;
  let served: Served;
  let browser: Browser;
  beforeAll(async () => {
    [sandbox, browser] = await Promise.all([Sandbox.create({ image: 'declared' }), launchBrowser()]);
    served = await Served.start(sandbox);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), served.stop()]);
    await sandbox.dispose();
  });

  test('starts an image as a job, and takes and restores a checkpoint', async () => {
    const page = await openTab(browser, served, 'images');
    const card = page.getByRole('article', { name: 'Image dev' });
    page.on('dialog', (dialog) => dialog.accept());
    await card.getByRole('button', { name: 'Start' }).click();
    await textIn(page.getByRole('region', { name: 'Jobs' })).toMatch(/image_start\nImage dev is running/);
    await textIn(card).toMatch(/running.*Pharo 1\d.*process \d+/s);

    await card.getByText('Checkpoints').click();
    await card.getByLabel('Name of the checkpoint').fill('clean');
    await page.keyboard.press('Enter');
    await card.getByRole('button', { name: 'Restore clean' }).waitFor();
    await sandbox.must('evaluate', "Stdio stdout nextPutAll: '<b>printed</b>'; lf; flush. Smalltalk at: #Kept put: 1");
    await card.getByText('Log', { exact: true }).click();
    await textIn(card.getByRole('log')).toContain('<b>printed</b>');
    await card.getByRole('button', { name: 'Restore clean' }).click();
    await textIn(page.locator('.toast')).toContain('is back at checkpoint clean');
    expect(await sandbox.must('evaluate', 'Smalltalk includesKey: #Kept')).toMatch(/^false/);
  });

  test("shows an agent's call while it runs, and cancels its job", async () => {
    const page = await openTab(browser, served);
    const agent = await sandbox.agent({ args: ['--patience', '0.2'] });
    await agent.call('evaluate', { code: '100 seconds wait', timeout: 200 });
    await page.getByRole('img', { name: 'running' }).waitFor();
    await page.getByRole('link', { name: 'Images' }).click();
    await page.getByRole('button', { name: 'Cancel' }).click();
    await textIn(page.locator('.call').first()).toMatch(/^evaluate\n.*(cancel|interrupt)/i);
  });

  test("shows test results, and browses Pharo's own code", async () => {
    const page = await openTab(browser, served, 'activity/tests');
    await page.getByRole('button', { name: "Run the project's tests" }).click();
    await textIn(page.locator('.test-run')).toMatch(/1 of 5 tests failed.*Expected 750, got 250/s);
    await page.getByRole('link', { name: 'CartTest>>testTotalCountsQuantities' }).click();
    await page.locator('.source').getByRole('link', { name: 'assert:' }).click();
    await page.locator('.hit').getByText('TestAsserter>>assert:equals:').click();
    await textIn(page.getByRole('region', { name: 'Source' })).toContain('in the image, package SUnit-Core');
  });

  test('shows what the image refuses of a file, and resolves a conflict', async () => {
    const page = await openTab(browser, served);
    const broken = 'src/Shop-Core/Orphan.class.st';
    sandbox.write(broken, "Class { #name : 'Orphan', #superclass : 'Missing', #package : 'Shop-Core' }\n");
    await textIn(page.getByRole('alert')).toMatch(/Not in the image.*Orphan\.class\.st.*Missing/s);
    sandbox.replace(broken, 'Missing', 'Object');
    await textIn(page.getByRole('alert')).toBe('');

    // While git holds its lock, the image's edit has to wait, and the file can change under it.
    sandbox.write('.git/index.lock', '');
    await sandbox.cli('evaluate', "Cart compile: 'total ^ 1' classified: 'accessing'");
    sandbox.replace(CART, 'line product price', 'line price');
    rmSync(join(sandbox.root, '.git/index.lock'));
    await sandbox.cli('sync');

    const conflict = page.getByRole('article', { name: 'Conflict in Cart>>total' });
    await textIn(conflict.getByRole('figure').first()).toContain('line price');
    await textIn(conflict.getByRole('figure').last()).toContain('^ 1');
    await conflict.getByRole('button', { name: "Keep the image's" }).click();
    await conflict.waitFor({ state: 'hidden' });
    expect(sandbox.read(CART)).toMatch(/total \[\s+\^ 1\s+\]/);
  });

  test('looking revives no crashed image', async () => {
    const { pid, keeperPid } = await sandbox.image();
    await kill(keeperPid);
    await kill(pid).catch(() => {});
    const page = await openTab(browser, served, 'code/Cart>>total?find=total&kind=senders');
    await page.locator('.hit').first().waitFor();
    await page.getByRole('link', { name: 'Context' }).click();
    await page.locator('.layer').first().waitFor();
    await page.getByRole('link', { name: 'Images' }).click();
    await textIn(page.locator('.card .state')).toBe('crashed');
    expect(await sandbox.image()).toMatchObject({ state: 'crashed' });
  });

  test('looking keeps no idle image alive', async () => {
    await sandbox.must('image', 'stop');
    sandbox.configure({ idleMinutes: 0.04 });
    await sandbox.must('evaluate', '1');
    const looks = new Set<boolean>();
    await eventually(async () => {
      const { state } = (await served.ask('look', { tool: 'image_list' })).data.images[0];
      looks.add((await served.ask('look', { tool: 'read', args: { targets: ['Cart'] } })).data.isLive);
      await served.ask('briefing', { question: '' });
      await served.ask('complete', { line: '/review-class Ordered' });
      await served.ask('sync');
      return state;
    }).toBe('stopped');
    expect([...looks]).toEqual([true, false]);
  });
});

describe.skipIf(!pharo || isWindows)('the world menu, on real Pharo', () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'declared' });
  });
  afterAll(() => sandbox.dispose());

  test('has an item that opens the console, which ends with the image', async () => {
    const programs = join(sandbox.directory, 'programs');
    const opened = join(programs, 'opened');
    mkdirSync(programs);
    for (const name of ['xdg-open', 'open'])
      writeFileSync(join(programs, name), '#!/bin/sh\necho "$1" >> "$(dirname "$0")/opened"\n', { mode: 0o755 });
    await sandbox.run(['image', 'start'], { env: { PATH: programs + delimiter + sandbox.env.PATH } });
    const choose = () =>
      sandbox.must(
        'evaluate',
        `| library item |
        library := World worldState worldMenu items detect: [ :each | each contents = 'Library' ].
        item := library subMenu items detect: [ :each | each contents = 'Agent Console' ].
        item target perform: item selector withArguments: item arguments`,
      );
    const addresses = () => (existsSync(opened) ? readFileSync(opened, 'utf8').trim().split('\n') : []);

    await choose();
    await eventually(addresses).toHaveLength(1);
    await choose();
    await eventually(addresses).toHaveLength(2);
    const [url = '', again] = addresses();
    const isUp = () =>
      fetch(url).then(
        ({ ok }) => ok,
        () => false,
      );
    expect(again?.split('=')[0]).toBe(url.split('=')[0]);
    expect(await isUp()).toBe(true);
    expect(await sandbox.must('image', 'logs')).not.toContain('token=');

    await sandbox.must('image', 'stop', '--no-save');
    await eventually(isUp).toBe(false);
  });
});
