import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withValue } from '../../src/documents/with-value.ts';

const key = fc.constantFrom('a', 'b', 'é"', 'constructor');
const leaf = fc.oneof(fc.nat(3), fc.boolean(), fc.constantFrom('😀', '}', '\n'), fc.array(fc.nat(1), { maxLength: 2 }));
const objectOf = (value: fc.Arbitrary<unknown>) => fc.dictionary(key, value, { noNullPrototype: true });
const settings = objectOf(fc.oneof(leaf, objectOf(fc.oneof(leaf, objectOf(leaf)))));

test('a spliced text holds the new value, in the indent and the line ends that it had', () => {
  fc.assert(
    fc.property(settings, settings, fc.constantFrom('', '\t', '    '), fc.boolean(), (was, now, step, isCrLf) => {
      const format = (value: object) =>
        `${JSON.stringify(value, null, step)}\n`.replaceAll('\n', isCrLf ? '\r\n' : '\n');

      const spliced = withValue('a.json', format({ version: 1, ...was }), { version: 1, ...now });

      expect(JSON.parse(spliced)).toEqual({ version: 1, ...now });
      if (step) expect(spliced).toBe(format(JSON.parse(spliced)));
    }),
    { seed: 7, numRuns: 200 },
  );
});
