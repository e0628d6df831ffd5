import { expect, test } from 'vitest';
import { newSandbox } from '../support/fixtures.ts';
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

test.skipIf(!pharo)(
  'calls that compile into one class at the same moment cost it no method',
  async () => {
    const sandbox = await newSandbox({ image: 'running' });
    const agent = await sandbox.agent();

    for (let round = 0; round < 20; round++) {
      const name = `Crowded${round}`;
      await agent.value(`(Object << #${name} traits: TPriced; package: 'Outside') install`);
      const compileFive = async (caller: string) => {
        for (const each of [1, 2, 3, 4, 5]) await agent.value(`${name} compile: '${caller}${each} ^ 1'`);
      };
      await Promise.all([...'abcdef'].map(compileFive));

      expect(await agent.value(`${name} selectors count: [ :each | each last isDigit ]`)).toBe('30');
    }
  },
  180_000,
);
