import { expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { killDuringEdits } from '../support/stress.ts';

test.skipIf(!pharo)('kills during edits lose no acknowledged change, and leave none half applied', async () => {
  const tally = await killDuringEdits({ kills: 4, seed: 7 });

  expect(tally).toMatchObject({ kills: 4, lost: [], halfApplied: [], leftOver: [] });
  expect(tally.acknowledged).toBeGreaterThan(0);
});
