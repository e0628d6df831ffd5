import { styleText } from 'node:util';
import { pharo } from './pharo.ts';

/** Vitest runs this after its summary, where the line cannot be missed. */
export function teardown() {
  if (pharo) return;
  const line =
    'LIVE TESTS SKIPPED: no Pharo at hand. Run npm start once to download one. Their last result: docs/recorded/live-suite.md';
  console.log(styleText('bold', styleText('yellow', line)));
}
