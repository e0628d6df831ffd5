// Eight clients and file edits on two images, first among random kills and then watched for leaks.
// Usage: tsx scripts/stress.ts [--seconds 600] [--calls 50000] [--seed 1]
import { parseArgs } from 'node:util';
import { stress } from '../test/stress/crowd.ts';
import { requirePharo } from '../test/support/pharo.ts';

const numberOption = (value: number) => ({ type: 'string', default: String(value) }) as const;
const { values } = parseArgs({
  options: { seconds: numberOption(600), calls: numberOption(50_000), seed: numberOption(1) },
});
const [seconds, calls, seed] = [values.seconds, values.calls, values.seed].map(Number);
if (![seconds, calls, seed].every((each) => Number.isInteger(each) && each >= 0)) {
  console.error('--seconds, --calls and --seed each take a whole number.');
  process.exit(2);
}
requirePharo();

const startedAt = Date.now();
const result = await stress({ seconds, calls, seed, onProgress: console.error });
const { lost, halfApplied, unanswered, wrong, leftOver, kills, memory } = result;
const faults = [...lost, ...halfApplied, ...unanswered, ...wrong];
for (const fault of faults.slice(0, 50)) console.error(fault);
console.log(
  [
    `Seed ${seed}, ${Math.round((Date.now() - startedAt) / 1000)} s: ${kills.vm} kills of a VM and ${kills.keeper} of a keeper among ${result.callsAmongKills} calls, then ${result.calls - result.callsAmongKills} calls with none.`,
    `Changes: ${result.acknowledged} acknowledged, ${lost.length} lost, ${halfApplied.length} half applied.`,
    `Calls: ${result.cutShort} cut short by a kill, ${unanswered.length} unanswered, ${wrong.length} answered wrongly; the slowest took ${(result.slowestMs / 1000).toFixed(1)} s.`,
    `Processes left: ${leftOver.join(', ') || 'none'}.`,
    'Peak memory in each quarter of the calls with no kill, in MB:',
    ...memory.map(
      ({ name, measure, peaksMb, isFlat }) =>
        `  ${name}, ${measure}: ${peaksMb.map((each) => each.toFixed(1)).join(', ')}${isFlat ? '' : ' (grows)'}`,
    ),
  ].join('\n'),
);
process.exitCode = faults.length + leftOver.length === 0 && memory.every(({ isFlat }) => isFlat) ? 0 : 1;
