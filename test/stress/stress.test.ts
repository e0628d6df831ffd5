import { expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { stress } from './crowd.ts';
import { killDuringEdits } from './kills.ts';

test.skipIf(!pharo)('kills during edits lose no acknowledged change, and leave none half applied', async () => {
  const tally = await killDuringEdits({ kills: 4, seed: 7 });

  expect(tally).toMatchObject({ kills: 4, lost: [], halfApplied: [], leftOver: [] });
  expect(tally.acknowledged).toBeGreaterThan(0);
});

test.skipIf(!pharo)(
  'several clients on two images, among kills, lose nothing and are all answered',
  async () => {
    const result = await stress({ seconds: 10, calls: 100, seed: 1, clientCount: 3 });

    expect(result).toMatchObject({ lost: [], halfApplied: [], unanswered: [], wrong: [], leftOver: [] });
    expect(result.kills.vm + result.kills.keeper).toBeGreaterThan(0);
  },
  180_000,
);
