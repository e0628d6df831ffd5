// Kills the VM or the keeper at seeded random moments during edits, and checks that no change is lost or half applied.
// Usage: tsx scripts/stress-kills.ts [kills] [seed]
import { killDuringEdits } from '../test/stress/kills.ts';
import { requirePharo } from '../test/support/pharo.ts';

const TIME_LIMIT_MS = 15 * 60_000;
const [kills = 200, seed = 1] = process.argv.slice(2).map(Number);

if (!(kills > 0) || !Number.isInteger(seed)) {
  console.error('Give a number of kills, and a whole number as the seed.');
  process.exit(2);
}
requirePharo();

const startedAt = Date.now();
const tally = await killDuringEdits({ kills, seed, deadline: startedAt + TIME_LIMIT_MS });
for (const fault of [...tally.lost, ...tally.halfApplied]) console.error(fault);
console.log(
  `${tally.kills} of ${kills} kills (${tally.keeperKills} of the keeper), seed ${seed}: ` +
    `${tally.acknowledged} changes acknowledged, ${tally.cutShort} cut short, ${tally.lost.length} lost, ` +
    `${tally.halfApplied.length} half applied, ${tally.leftOver.length} processes left, ${Math.round((Date.now() - startedAt) / 1000)} s`,
);
const faults = tally.lost.length + tally.halfApplied.length + tally.leftOver.length;
process.exitCode = faults === 0 && tally.kills === kills ? 0 : 1;
