import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { Sandbox } from '../support/sandbox.ts';

describe.skipIf(!pharo)('the main job, on real Pharo', () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'declared' });
  });
  afterAll(() => sandbox.dispose());

  test('an agent sees a failing test, reads the method and fixes it in one call', async () => {
    const agent = await sandbox.agent({ cwd: `${sandbox.root}/src/Shop-Core` });

    const failure = await agent.text('test');
    const method = await agent.text('read', { targets: ['Cart>>total'] });
    const fix = await agent.text('edit', {
      replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }],
      test: ['CartTest'],
    });

    expect(failure).toContain('FAILED CartTest>>testTotalCountsQuantities\n  Expected 750, got 250');
    expect(method).toContain('sum + line product price');
    expect(fix).toMatch(/^Changed Cart>>total\..*\nNo new critiques\.\n4 tests: 4 passed/);
    expect((failure + method + fix).length).toBeLessThan(1500);
    expect(sandbox.git('status', '--short')).toBe(' M src/Shop-Core/Cart.class.st\n');
    expect(sandbox.changedLines()).toEqual([
      '-\t^ lines inject: 0 into: [ :sum :line | sum + line product price ]',
      '+\t^ lines inject: 0 into: [ :sum :line | sum + line price ]',
    ]);
  });
});
