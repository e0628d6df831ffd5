// Compares our parser with Pharo's, on every method of the image and on seeded mutants of them.
// Usage: tsx scripts/compare-parsers.ts [mutants] [seed]
import { compareParsers, sourcesInImage } from '../test/smalltalk/comparison/compare.ts';
import { mutantsOf } from '../test/smalltalk/comparison/mutants.ts';
import { requirePharo } from '../test/support/pharo.ts';
import { Sandbox } from '../test/support/sandbox.ts';

const [count = 60_000, seed = 1] = process.argv.slice(2).map(Number);
if (!(count > 0) || !Number.isInteger(seed)) {
  console.error('Give a number of mutants, and a whole number as the seed.');
  process.exit(2);
}
requirePharo();

const sandbox = await Sandbox.create({ image: 'running' });
try {
  const methods = await sourcesInImage(sandbox);
  for (const [name, sources] of Object.entries({ methods, mutants: mutantsOf(methods, count, seed) })) {
    const { refused, disagreements } = await compareParsers(sandbox, sources);
    for (const each of disagreements) console.error(JSON.stringify(each));
    console.log(`${sources.length} ${name}: Pharo refuses ${refused}, and we disagree about ${disagreements.length}.`);
    if (disagreements.length > 0) process.exitCode = 1;
  }
} finally {
  await sandbox.dispose();
}
