import type { Browser, BrowserContextOptions, Locator } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { eventually, PATIENCE_MS } from '../support/waiting.ts';
import type { Served } from './served.ts';

/** A new profile with the console open. The test fails on a script error, a breach of the policy, or a foreign request. */
export async function openTab(browser: Browser, served: Served, place = '', options: BrowserContextOptions = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults: string[] = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => new URL(request.url()).origin === served.origin || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(served.url);
  if (place) await page.goto(`${served.origin}/#/${place}`);
  return page;
}

export function textIn(locator: Locator) {
  return eventually(async () => (await locator.allInnerTexts()).join('\n'));
}
