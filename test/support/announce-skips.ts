import { styleText } from 'node:util';
import { browserPath, NO_BROWSER } from '../console/browser.ts';
import { pharo } from './pharo.ts';

const NO_PHARO =
  'LIVE TESTS SKIPPED: no Pharo at hand. Run npm start once to download one. Their last result: docs/recorded/live-suite.md';

/** Vitest runs this after its summary, where the line cannot be missed. */
export function teardown() {
  const lines = [!pharo && NO_PHARO, !browserPath && NO_BROWSER];
  for (const line of lines) if (line) console.log(styleText('bold', styleText('yellow', line)));
}
