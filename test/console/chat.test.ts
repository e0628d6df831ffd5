import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { ModelServer } from '../chat/model-server.ts';
import { Sandbox } from '../support/sandbox.ts';
import { eventually } from '../support/waiting.ts';
import { browserPath, launchBrowser } from './browser.ts';
import { Served } from './served.ts';
import { openTab, textIn } from './tab.ts';

const FIX = {
  name: 'edit',
  arguments: { replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }] },
};

describe.skipIf(!browserPath)('a chat in the page', () => {
  let sandbox: Sandbox;
  let model: ModelServer;
  let served: Served;
  let browser: Browser;
  beforeAll(async () => {
    [model, browser] = await Promise.all([ModelServer.start(), launchBrowser()]);
    sandbox = await Sandbox.create({ env: model.env() });
    served = await Served.start(sandbox);
  });
  beforeEach(() => model.reset());
  afterAll(async () => {
    await Promise.all([browser.close(), served.stop(), model.close()]);
    await sandbox.dispose();
  });

  async function say(page: Page, text: string) {
    await page.getByRole('button', { name: 'Send' }).waitFor();
    await page.getByLabel('Message').fill(text);
    await page.keyboard.press('Enter');
  }
  const transcript = (page: Page) => textIn(page.getByRole('log'));
  const chatFiles = () => {
    const folder = join(sandbox.root, '.pharo-agent/chats');
    return existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  };

  test('goes through an approval, an undo, a switch of context and a restart of the server', async () => {
    const page = await openTab(browser, served, 'chat');
    model.script(
      { text: 'Let me look.', calls: [{ name: 'read', arguments: { targets: ['Cart>>total'] } }] },
      { calls: [FIX] },
      { text: 'It now counts **quantities**:\n\n```smalltalk\n^ line price\n```' },
    );
    await say(page, 'Fix the total');

    const approval = page.getByRole('region', { name: 'Approval' });
    await approval.waitFor();
    await page.reload();
    await textIn(approval.locator('.added')).toContain('sum + line price');
    expect(sandbox.changedLines()).toEqual([]);
    expect(await page.title()).toMatch(/^Approve\?/);
    for (const key of ['Escape', 'a', 'Enter']) await page.keyboard.press(key);
    await textIn(page.locator('.message .markdown strong')).toBe('quantities');
    await textIn(page.locator('.message .source .st-selector')).toBe('price');
    expect(sandbox.changedLines()).toHaveLength(2);
    await transcript(page).not.toContain('inject:');
    await page.locator('.tool-call summary').first().click();
    await transcript(page).toContain('inject:');

    await page.getByRole('link', { name: 'Activity' }).click();
    await textIn(page.locator('.call .badge')).toContain('claude-sonnet-4-5');
    await page.getByRole('button', { name: 'Undo' }).click();
    await page.getByRole('button', { name: 'Redo' }).waitFor();
    expect(sandbox.changedLines()).toEqual([]);

    await page.getByRole('link', { name: 'Context' }).click();
    const preview = page.getByRole('region', { name: 'Preview' }).locator('pre');
    expect(model.last.system).toContain('Environment');
    await page.getByLabel('Next message').fill('And now?');
    await page.getByLabel('Whole system prompt').check();
    await textIn(preview).toContain('Environment');
    await page.getByRole('checkbox', { name: 'Environment' }).click();
    await textIn(preview).not.toContain('Environment');
    const previewed = await preview.textContent();

    await page.getByRole('link', { name: 'Chat', exact: true }).click();
    await served.stop('SIGKILL');
    await page.getByText('The console has stopped').waitFor();
    await page.getByRole('button', { name: 'Send' }).click();
    await textIn(page.locator('.composer').getByRole('alert')).toContain('The console is not running');
    served = await Served.start(sandbox);
    await page.getByText('The console has stopped').waitFor({ state: 'hidden' });
    expect(await page.getByLabel('Message').inputValue()).toBe('And now?');

    model.script({ text: 'The edit was undone.' });
    await page.getByRole('button', { name: 'Send' }).click();
    await transcript(page).toMatch(/Fix the total.*quantities.*And now\?\s+The edit was undone\./s);
    const withoutAges = (text: string | null) => text?.replace(/\d+(\.\d)? (s|min) ago|just now/g, 'a while ago');
    expect(withoutAges(model.last.system)).toBe(withoutAges(previewed));
    expect(model.last.text).toContain('Let me look.');
    expect(await page.getByLabel('Message').inputValue()).toBe('');
  });

  test('streams an answer, stops it, and goes on', async () => {
    const page = await openTab(browser, served, 'chat');
    model.script({ text: 'The first half', end: 'hang' }, { text: 'The second half' });
    await say(page, 'Tell me');
    await textIn(page.locator('.message[aria-busy=true]')).toBe('The first half');
    await page.getByRole('button', { name: 'Stop' }).click();
    await transcript(page).toContain('Cancelled.');
    await page.getByRole('button', { name: 'Go on' }).click();
    await transcript(page).toContain('The second half');
  });

  test('says that an answer was cut off by a kill of the server, and goes on with it', async () => {
    const page = await openTab(browser, served, 'chat');
    model.script({ calls: [FIX] }, { text: 'Taken up again.' });
    await say(page, 'Fix it');
    await page.getByRole('button', { name: 'Allow once' }).waitFor();
    await served.stop('SIGKILL');
    served = await Served.start(sandbox);
    await page.getByText('The console has stopped').waitFor({ state: 'hidden' });

    await transcript(page).toContain('This answer has not ended');
    await page.getByRole('button', { name: 'Go on' }).click();
    await transcript(page).toMatch(/Taken up again\.$/);
    expect(model.last.text).toContain('interrupted before this call answered');
    expect(sandbox.changedLines()).toEqual([]);
  });

  test('a transient draft stays transient through a reload', async () => {
    const page = await openTab(browser, served, 'chat');
    const before = chatFiles();
    model.script({ text: 'Between us.' });
    await page.getByLabel('Transient').check();
    await page.reload();
    await say(page, 'A secret');

    await transcript(page).toContain('Between us.');
    expect(chatFiles()).toEqual(before);
  });

  test('gives the model the reason for a refusal, and takes no answer to a question that is closed', async () => {
    const page = await openTab(browser, served, 'chat');
    model.script({ calls: [FIX] }, { text: 'I will leave it.' });
    await say(page, 'Fix it');
    await page.getByLabel('Reason to refuse').fill('Write a test first');
    const id = page.url().split('/').at(-1);
    const stale = await served.ask('decide', { id, approval: 'an earlier one', decision: { verdict: 'once' } });
    await page.keyboard.press('Enter');

    await transcript(page).toMatch(/declined\s+I will leave it\./);
    expect(stale.error).toBe('That question is no longer open.');
    expect(model.last.text).toContain('Write a test first');
    expect(sandbox.changedLines()).toEqual([]);
  });

  test("keeps a model's markup as text, and loads none of its pictures", async () => {
    const page = await openTab(browser, served, 'chat');
    const picture = `${model.url}/picture.png`;
    model.script({
      text: `<script>alert(1)</script>\n\nSee <b>this</b> &amp; ![a plot](${picture}), [run](javascript:alert(1)) and \`a < b\`.\n\n- [x] one\n\n|a|\n|-|\n|<i>|`,
    });
    await say(page, '<u>Show</u> me');
    await transcript(page).toContain(
      '<script>alert(1)</script>\n\nSee <b>this</b> & [picture: a plot], run and a < b.',
    );
    await textIn(page.locator('.message :is(li, td)')).toBe('☑ one\n<i>');
    expect(await page.locator('main :is(script, b, u, i, img)').count()).toBe(0);
    expect(
      await page.locator('.message a').evaluateAll((links) => links.map((link) => link.getAttribute('href'))),
    ).toEqual([picture]);
  });

  test("shows what a terminal's chat writes, and names a damaged file beside the others", async () => {
    const page = await openTab(browser, served, 'chat');
    model.script({ text: 'First answer' }, { text: 'Second answer' });
    await sandbox.must('chat', 'Asked in a terminal');
    await page.getByRole('link', { name: 'Asked in a terminal' }).click();
    await transcript(page).toContain('First answer');
    await sandbox.must('chat', '--continue', 'Once more');
    await transcript(page).toMatch(/First answer\s+Once more\s+Second answer/);

    sandbox.write('.pharo-agent/chats/torn.json', '{"version":1,');
    await textIn(page.getByRole('alert')).toContain('torn.json');
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Export' }).click();
    expect(readFileSync(await (await download).path(), 'utf8')).toContain('Second answer');
    page.on('dialog', (dialog) => dialog.accept());
    await page.getByRole('button', { name: 'Delete' }).click();
    await page.getByRole('link', { name: 'Asked in a terminal' }).waitFor({ state: 'hidden' });
  });

  test('completes a slash command, and keeps the draft of one that does not exist', async () => {
    const page = await openTab(browser, served, 'chat');
    await say(page, '/reveiw-class Cart');
    await textIn(page.locator('.composer').getByRole('alert')).toContain('There is no command /reveiw-class');
    expect(await page.getByLabel('Message').inputValue()).toBe('/reveiw-class Cart');

    await page.getByLabel('Message').fill('/review-cl');
    await textIn(page.getByRole('option')).toContain('/review-class <className>');
    await page.keyboard.press('Tab');
    await page.keyboard.type('Rece');
    await textIn(page.getByRole('option')).toMatch(/^\/review-class Receipt\b/);
    await page.keyboard.press('Tab');
    model.script({ text: 'It is fine.' });
    await page.keyboard.press('Enter');
    await transcript(page).toMatch(/^\/review-class Receipt\s+It is fine\./);
    expect(model.last.text).toContain('Receipt >>');
  });

  test('refuses a change in plan mode until its step is approved', async () => {
    const page = await openTab(browser, served, 'chat');
    const tool = (name: string, args: object) => ({ name: 'tool_call', arguments: { name, arguments: args } });
    await page.getByLabel('Message').fill('Mend');
    await page.getByLabel('Plan first').click();
    await transcript(page).toMatch(/plan mode/i);
    expect(await page.getByLabel('Message').inputValue()).toBe('Mend');
    model.script(
      { calls: [tool('plan_propose', { goal: 'Mend it', steps: ['Fix the total', 'Rename it'] }), FIX] },
      { text: 'Waiting.' },
    );
    await say(page, 'Mend the cart');
    await transcript(page).toMatch(/declined\s+Waiting\./);
    await page.getByRole('button', { name: 'Send' }).waitFor();
    await transcript(page).not.toContain('waits for approval');

    page.on('dialog', (dialog) => dialog.accept('The name is good'));
    await page.getByRole('button', { name: 'Reject step 2' }).click();
    await page.getByRole('button', { name: 'Approve step 1' }).click();
    model.script({ calls: [tool('plan_progress', { step: 1, status: 'started' }), FIX] }, { text: 'Fixed.' });
    await page.getByRole('button', { name: 'Do the approved steps' }).click();
    await page.getByRole('button', { name: 'Allow once' }).click();
    await transcript(page).toContain('Fixed.');
    expect(model.last.system).toContain('The name is good');
    expect(sandbox.changedLines()).toHaveLength(2);
  });

  test('a quick action is a transient chat, which leaves no file and no line in the activity log', async () => {
    const page = await openTab(browser, served, 'code/CartLine>>price');
    const stored = async () => [chatFiles(), (await served.ask('calls', { limit: 1 })).total];
    const before = await stored();
    model.script(
      { calls: [{ name: 'read', arguments: { targets: ['CartLine>>price'] } }] },
      { text: 'It multiplies.' },
    );
    await page.getByRole('button', { name: 'Explain' }).click();
    await transcript(page).toMatch(/Read CartLine>>price.*It multiplies\./s);
    await textIn(page.locator('.conversation > header')).toContain('transient');

    for (const [action, carried] of [
      ['Review', 'CartLine>>price'],
      ['Write tests', 'SUnit'],
    ]) {
      await page.goBack();
      model.script({ text: `Answer to ${action}` });
      await page.getByRole('button', { name: action }).click();
      await transcript(page).toContain(`Answer to ${action}`);
      expect(model.last.text).toContain(carried);
    }
    expect(await stored()).toEqual(before);
  });

  test('with no model, says how to set one up', async () => {
    await served.stop();
    served = await Served.start(sandbox, { env: { PHARO_AGENT_MODEL: '' } });
    await transcript(await openTab(browser, served, 'chat')).toContain('No model is set up');
  });

  test('--model and --base-url serve new chats, and a stored chat keeps its own model', async () => {
    await served.stop();
    served = await Served.start(sandbox, { args: ['--model', 'compatible/mine', '--base-url', `${model.url}/v1`] });
    const old = (await served.ask('chats', { filter: 'Tell me', limit: 1 })).chats[0].id;
    model.fallback = { text: 'Yes.' };
    await served.ask('send', { text: 'New' });
    await model.received(1);
    await served.ask('send', { id: old, text: 'Old' });
    await eventually(() => model.requests.map(({ format }) => format)).toEqual(['compatible', 'anthropic']);
  });
});
