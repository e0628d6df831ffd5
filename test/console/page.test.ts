import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { installedPath } from '../../src/installation.ts';
import { CART } from '../support/example.ts';
import { group, LIST_PATH, release, sourceList } from '../support/file-server.ts';
import { Sandbox } from '../support/sandbox.ts';
import { eventually } from '../support/waiting.ts';
import { browserPath, launchBrowser } from './browser.ts';
import { Served } from './served.ts';
import { openTab, textIn } from './tab.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

describe.skipIf(!browserPath)('the page, with no image', () => {
  let sandbox: Sandbox;
  let served: Served;
  let browser: Browser;
  beforeAll(async () => {
    [sandbox, browser] = await Promise.all([Sandbox.create(), launchBrowser()]);
    served = await Served.start(sandbox);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), served.stop()]);
    await sandbox.dispose();
  });

  test("shows another process's calls as they happen, and undoes and redoes a change set", async () => {
    const page = await openTab(browser, served);
    await page.getByText('No tool calls yet').waitFor();
    expect(page.url()).not.toContain(served.token);

    const agent = await sandbox.agent();
    await agent.call('read', { targets: ['Nothing'] });
    await agent.call('edit', { replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }] });
    const change = page.getByRole('article', { name: 'Change set 1' });
    await textIn(page.locator('.call summary')).toMatch(/^edit\nChanged Cart>>total.*\ntest\n(.*\n)+read\nNothing/);
    await textIn(change.locator('.removed mark')).toContain('product');
    await textIn(change.locator('.added .st-selector')).toBe('inject:\ninto:\nprice');

    await change.getByRole('button', { name: 'Undo' }).click();
    await page.getByText('Undid entry 1').first().waitFor();
    expect(sandbox.changedLines()).toEqual([]);
    await change.getByRole('button', { name: 'Redo' }).click();
    await change.getByRole('button', { name: 'Undo' }).waitFor();
    expect(sandbox.read(CART)).toContain('sum + line price');

    // The page has read the history, the images and the sync state meanwhile, and none of that is here.
    await page.getByRole('link', { name: 'Tools' }).click();
    const counts = async () =>
      (await page.locator('tbody tr').allInnerTexts()).map((row) => row.split(/\s+/, 3).join(' '));
    await eventually(counts).toEqual(['undo 2 0', 'edit 1 0', 'read 1 1']);
  });

  test('names a broken file for as long as it is broken', async () => {
    const page = await openTab(browser, served);
    sandbox.replace(CART, 'sum + line', 'sum + + (line');
    await textIn(page.getByRole('alert')).toMatch(/^src\/Shop-Core\/Cart\.class\.st:\d+:\d+: /);
    sandbox.replace(CART, 'sum + + (line', 'sum + line');
    await textIn(page.getByRole('alert')).toBe('');
  });

  test('browses from a package to a sender by keyboard, at an address that can be opened again', async () => {
    const page = await openTab(browser, served);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('3');
    await page.getByRole('link', { name: 'BaselineOfShop' }).focus();
    await press('ArrowDown', 'Enter');
    await textIn(page.getByRole('navigation', { name: 'Classes' })).toContain('CartLine');
    await press('ArrowRight', 'Enter');
    await textIn(page.getByRole('navigation', { name: 'Methods' })).toContain('total');
    await press('/');
    await page.keyboard.type('Cart>>total');
    await press('Enter');
    await page.locator('.hit').getByText('Cart>>total').click();
    await page.getByRole('link', { name: 'Senders' }).click();
    await textIn(page.locator('.hit')).toContain('CartTest>>testTotalCountsQuantities');

    await page.reload();
    await textIn(page.locator('.hit')).toContain('CartTest>>testTotalCountsQuantities');
    await page.locator('.source').getByRole('link', { name: 'price' }).click();
    await textIn(page.locator('.hit .target')).toMatch(/CartLine>>price\nProduct>>price/);
    expect(await sandbox.image('default')).toMatchObject({ state: 'not created' });
  });

  test('keeps source and comments as text, and follows a saved file', async () => {
    const page = await openTab(browser, served, 'code/Cart>>nope');
    await textIn(page.getByRole('alert')).toContain('Cart has no method #nope');
    sandbox.write(
      CART,
      `${sandbox.read(CART).replace(/^"\n/, `"\n${MARKUP}\n`)}\nCart >> nope [\n\t^ '${MARKUP}'\n]\n`,
    );
    await textIn(page.locator('.source')).toContain(`^ '${MARKUP}'`);
    await page.getByRole('link', { name: 'Cart', exact: true }).click();
    await textIn(page.locator('.markdown')).toContain(MARKUP);
    expect(await page.locator('main img').count()).toBe(0);
  });

  test('adds an image from a template, and says why it cannot be started', async () => {
    sandbox.mirror.serve(
      LIST_PATH,
      sourceList(group('Official distributions', release('Pharo 13.0 - 64bit (stable)', '130'))),
    );
    const page = await openTab(browser, served, 'images');
    await page.getByLabel('Id', { exact: true }).fill('spare');
    await page.getByText('Templates', { exact: true }).click();
    await page.getByRole('button', { name: /Pharo 13/ }).click();
    await page.getByLabel('Scratch').check();
    await page.getByRole('button', { name: 'Add', exact: true }).click();
    const card = page.getByRole('article', { name: 'Image spare' });
    await textIn(card).toMatch(/not linked.*from Pharo 13/s);
    await card.getByRole('button', { name: 'Start' }).click();
    await textIn(page.locator('.toast.bad')).toContain(sandbox.mirror.url);
  });

  test('adds, edits and forgets a memory, which the next message then carries', async () => {
    const page = await openTab(browser, served, 'context');
    const preview = page.getByRole('region', { name: 'Preview' }).locator('pre');
    page.on('dialog', (dialog) => dialog.accept());
    await page.getByLabel('Next message').fill('How are discounts rounded?');
    await page.getByLabel('New memory').fill('Discounts are rounded down');
    await page.getByRole('button', { name: 'Remember' }).click();
    await textIn(preview).toContain('Discounts are rounded down');

    await page.getByRole('button', { name: 'Edit' }).click();
    await page.getByLabel('Text of the memory').fill('Discounts are rounded up');
    await page.getByRole('button', { name: 'Save' }).click();
    await textIn(preview).toContain('Discounts are rounded up');
    expect((await sandbox.json('memory_list')).memories).toMatchObject([{ text: 'Discounts are rounded up' }]);

    await page.getByRole('button', { name: 'Forget' }).click();
    await textIn(preview).not.toContain('Discounts are');
  });

  test('fits every view in 680 pixels, and follows the dark theme', async () => {
    const page = await openTab(browser, served, '', { viewport: { width: 680, height: 800 }, colorScheme: 'dark' });
    const places = {
      activity: '.change',
      images: '.card',
      'code/Cart>>total?find=total&kind=senders': '.hit',
      chat: '.composer label',
      context: '.layer',
    };
    for (const [place, content] of Object.entries(places)) {
      await page.goto(`${served.origin}/#/${place}`);
      await page.locator(content).first().waitFor();
      const overflowing = await page
        .locator('html, main, .top-bar, .pane, .scroll')
        .evaluateAll((all) => all.flatMap((each) => (each.scrollWidth > each.clientWidth ? each.className : [])));
      expect([place, overflowing]).toEqual([place, []]);
    }
    const background = () => page.locator('html').evaluate((root) => getComputedStyle(root).backgroundColor);
    expect(await background()).toBe('rgb(22, 24, 29)');
    await page.getByRole('button', { name: 'Light or dark' }).click();
    await eventually(background).toBe('rgb(255, 255, 255)');
  });

  test('says how to get in, where the browser has no token, and takes a ticket once', async () => {
    const page = await openTab(browser, served);
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await page.getByText('This page needs its token').waitFor();
    const { ticket } = await served.ask('ticket');
    await page.goto(`${served.origin}/#ticket=${ticket}`);
    await page.getByRole('heading', { name: 'Change sets' }).waitFor();
    const again = await fetch(`${served.origin}/enter`, { method: 'POST', headers: { ticket } });
    expect(again.status).toBe(401);
  });

  test('reloads itself after an upgrade, and keeps the draft', async () => {
    const page = await openTab(browser, served, 'chat');
    await page.getByLabel('Message').fill('Half a thought');
    const upgraded = join(sandbox.directory, 'upgraded');
    for (const folder of ['dist', 'guide']) cpSync(installedPath(folder), join(upgraded, folder), { recursive: true });
    appendFileSync(join(upgraded, 'dist/console/page.js'), ';globalThis.isUpgraded = true;');

    const reloaded = page.waitForEvent('load');
    await served.stop();
    const newer = await Served.start(sandbox, { cli: join(upgraded, 'dist/pharo-agent.js') });
    onTestFinished(() => newer.stop());

    await reloaded;
    expect(await page.evaluate('globalThis.isUpgraded')).toBe(true);
    expect(await page.getByLabel('Message').inputValue()).toBe('Half a thought');
  });
});
