import { beforeAll, describe, expect, test } from 'vitest';
import { BASELINE, CART } from '../support/example.ts';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { header } from '../support/smalltalk.ts';

const NOT_LOADED = /^Note: BaselineOfShop did not load/;

describe.skipIf(!pharo)("an image that lacks some of the project's code, on real Pharo", () => {
  describe('because the baseline did not load', () => {
    const live = useImage();
    beforeAll(() => {
      live.sandbox.replace(BASELINE, '<baseline>', '<baseline>\n\tself oops.');
    });

    test('says so once, before the tests that fail', async () => {
      const answer = await live.agent.text('test');

      expect(answer).toMatch(/^Note: BaselineOfShop did not load.*#oops.*\n\d+ tests: .*FAILED CartTest/s);
      expect(answer.split('did not load')).toHaveLength(2);
    });

    test.each([
      ['tests that pass', 'test', { targets: ['CartTest>>testDiscount'] }],
      ['coverage', 'coverage', {}],
      ['an error', 'evaluate', { code: '1 / 0' }],
      ['a refusal', 'evaluate', { code: 'TaxRate new' }],
    ])('and before %s', async (_, tool, args) => {
      expect(await live.agent.tool(tool, args)).toMatch(NOT_LOADED);
    });

    test('but after a value, which a script may read', async () => {
      expect(await live.agent.text('evaluate', { code: '3 + 4' })).toMatch(/^7 .*\nNote: BaselineOfShop did not/s);
    });

    test('before the errors that may follow from it, and within the limit of a long answer', async () => {
      const superclass = `Missing${'g'.repeat(700)}`;
      for (const name of ['A', 'B', 'C'])
        live.sandbox.write(`src/Shop-Core/Orphan${name}.class.st`, header(`Orphan${name}`, { superclass }));
      const tests = [...'abcdefgh'].map(
        (each) => `CartTest >> testLong${each} [ self error: (String new: 1000 withAll: $${each}) ]`,
      );
      await live.agent.text('edit', { source: tests.join('\n') });

      const answer = await live.agent.text('test');

      expect(answer).toMatch(NOT_LOADED);
      expect(answer).toContain('Run one class or test for its details.]');
      expect(answer.length).toBeLessThanOrEqual(10_000);
    });
  });

  describe('because a file does not parse', () => {
    const live = useImage();

    test('says so after the tests, whose first line a script may read', async () => {
      live.sandbox.write(CART, `${live.sandbox.read(CART)}]`);

      expect(await live.agent.text('test')).toMatch(/^\d+ tests: .*\nNote: Not in the image.*Cart\.class\.st/s);
    });
  });
});
