import { expect, test } from 'vitest';
import { onPharo } from '../../tools/shop.ts';
import { compareParsers, sourcesInImage } from './compare.ts';
import { mutantsOf } from './mutants.ts';

onPharo("our parser beside Pharo's", (shop) => {
  test("gives the same verdict and the same sends for a sample of the image's methods", async () => {
    const methods = await sourcesInImage(shop.sandbox, 100);

    expect(methods.length).toBeGreaterThan(100);
    expect(await compareParsers(shop.sandbox, methods)).toEqual({ refused: 0, disagreements: [] });
  });

  test('and for mutants of a method with every kind of syntax', async () => {
    const source = `at: key put: value <menu: 'Shop' on: #(a 1)> | sum |
      sum := items inject: -1.5 into: [ :a :b | | c | a + b abs ].
      stream nextPut: $a; << #b:c: ; flush.
      ^ { (sum max: 16r2A) -> #[ 1 ]. nil } "done"`;
    // Images differ about 1_000, and about accents in a selector.
    const mutants = mutantsOf([source], 2000, 1).filter((each) => !/\d_\w|é/.test(each));

    const { refused, disagreements } = await compareParsers(shop.sandbox, mutants);

    expect(disagreements).toEqual([]);
    expect(refused).toBeGreaterThan(500);
    expect(mutants.length - refused).toBeGreaterThan(200);
  });
});
