import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const USUAL_PLACES = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];
const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

/** The Chromium or Chrome that the environment names, or one that is installed. */
export const browserPath = process.env.PHARO_AGENT_TEST_BROWSER || [...onPath, ...USUAL_PLACES].find(existsSync);

export const NO_BROWSER =
  "BROWSER TESTS SKIPPED: no Chromium at hand. Install it, or name one in PHARO_AGENT_TEST_BROWSER, to test the console's page.";

export async function launchBrowser() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: browserPath, args: ['--disable-gpu', '--disable-quic', '--disable-sync'] });
}
