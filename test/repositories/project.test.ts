import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { GIT_IDENTITY } from './library.ts';

for (const image of [undefined, 'running'] as const) {
  describe.skipIf(image && !pharo)(`the project's repository, ${image ? 'on real Pharo' : 'with no image'}`, () => {
    let sandbox: Sandbox;
    let agent: Agent;
    beforeAll(async () => {
      sandbox = await Sandbox.create({
        image,
        env: GIT_IDENTITY,
        prepare: (project) => project.write('NOTES.md', 'Old\n'),
      });
      agent = await sandbox.agent();
    });
    afterAll(() => sandbox.dispose());

    test('status and diff give the uncommitted definitions', async () => {
      expect(await agent.text('repository')).toBe('shop, on main: no uncommitted code.');
      await agent.text('edit', {
        source: "Class { #name : 'Coupon', #package : 'Shop-Core' } Receipt >> isBlank [ ^ cart lines isEmpty ]",
        replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }],
        remove: ['Cart>>customer'],
      });

      expect(await agent.text('repository')).toBe(
        'shop, on main: 4 uncommitted definitions in 2 packages.\nShop-Core: removed Cart>>customer; changed Cart>>total; added Coupon\nShop-Reports: added Receipt>>isBlank',
      );
      expect(await agent.text('repository', { show: 'diff', packages: ['Shop-Reports'] })).toMatch(
        /=== Receipt>>isBlank\n(\+.*\n?)+$/,
      );
      expect(await agent.text('repository', { show: 'list' })).toContain(
        `shop: ${sandbox.root}, on main, 4 loaded packages, 4 uncommitted definitions`,
      );
    });

    test('a commit takes the chosen packages, and other edits survive, staged or not', async () => {
      sandbox.write('NOTES.md', 'New\n');
      sandbox.write('ci.yml', 'on: push\n');
      sandbox.git('add', 'ci.yml');

      const answer = await agent.text('commit', { message: "--Count it's $(quantities)", packages: ['Shop-Core'] });

      expect(answer).toMatch(/^Committed [0-9a-f]+ in shop: /);
      expect(sandbox.git('show', '--name-only', '--format=%s')).toBe(
        "--Count it's $(quantities)\n\nsrc/Shop-Core/Cart.class.st\nsrc/Shop-Core/Coupon.class.st\n",
      );
      expect(sandbox.git('status', '--short')).toBe(' M NOTES.md\nA  ci.yml\n M src/Shop-Reports/Receipt.class.st\n');
    });

    test('log and branches', async () => {
      sandbox.git('branch', 'idea');

      expect(await agent.text('repository', { show: 'log' })).toMatch(
        /Test: --Count it's .*\n[0-9a-f]+ [\d-]+ Test: Start$/,
      );
      expect(await agent.text('repository', { show: 'log', packages: ['Shop-Tests'] })).not.toContain('Count');
      expect(await agent.text('repository', { show: 'branches' })).toBe('  idea\n* main');
    });

    test('discard puts the code back and leaves other files, and undo brings the work back', async () => {
      await agent.text('discard');
      expect(sandbox.git('status', '--short')).toBe(' M NOTES.md\nA  ci.yml\n');
      if (image) expect(await agent.value('Receipt includesSelector: #isBlank')).toBe('false');

      await agent.text('undo');
      expect(sandbox.read('src/Shop-Reports/Receipt.class.st')).toContain('Receipt >> isBlank');
    });

    test('a removed class is committed as a deleted file', async () => {
      await agent.text('edit', { remove: ['Coupon'] });
      await agent.text('commit', { message: 'Drop coupons', packages: ['Shop-Core'] });

      expect(sandbox.git('show', '--name-status', '--format=')).toBe('D\tsrc/Shop-Core/Coupon.class.st\n');
    });

    test('a commit in the middle of a merge is refused, and the conflict stays as it is', async () => {
      const cart = 'src/Shop-Core/Cart.class.st';
      sandbox.commit('Everything');
      sandbox.git('switch', '--quiet', '--create', 'theirs');
      sandbox.replace(cart, '^ self total', '^ self total + 1');
      sandbox.commit('Theirs');
      sandbox.git('switch', '--quiet', 'main');
      sandbox.replace(cart, '^ self total', '^ self total + 2');
      sandbox.commit('Ours');
      expect(() => sandbox.git('merge', 'theirs')).toThrow();
      sandbox.git('checkout', '--theirs', cart);

      expect(await agent.text('commit', { message: 'x' })).toContain('in the middle of a merge');
      expect(sandbox.git('status', '--short')).toBe(`UU ${cart}\n`);
      sandbox.git('reset', '--hard', '--quiet');
    });

    test('nothing to commit, a misspelt package and a broken file are each refused', async () => {
      expect(await agent.call('commit', { message: 'x', packages: ['Shop-Core'] })).toEqual({
        isError: true,
        text: 'There is nothing to commit in Shop-Core.',
      });
      expect(await agent.text('commit', { message: 'x', packages: ['Shop-Cor'] })).toContain('Did you mean Shop-Core');
      sandbox.write('src/Shop-Core/Cart.class.st', 'Class {');
      expect(await agent.text('discard')).toMatch(
        /^Mend this first, or use git itself: src\/Shop-Core\/Cart.class.st:1:/,
      );
    });
  });
}
