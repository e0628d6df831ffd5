import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CART, CUSTOMER, PRODUCT } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { compile, method } from '../support/smalltalk.ts';
import { eventually } from '../support/waiting.ts';
import { Shop } from './shop.ts';

describe.skipIf(!pharo)('git, while the image runs', () => {
  const shop = Shop.shared();

  async function branch(name: string, change: () => void) {
    shop.git('switch', '--force-create', name);
    change();
    shop.sandbox.commit(`Work on ${name}`);
    shop.git('switch', 'main');
    await shop.tool('sync');
  }

  test('a switch arrives as one change set, and instances survive', async () => {
    await branch('other', () => {
      shop.addClass('Party', {}, method('Party', 'title', '^ 1'));
      shop.sandbox.replace(CUSTOMER, "'Object'", "'Party'");
      shop.git('rm', '--quiet', 'src/Shop-Tests/ReceiptTest.class.st');
    });
    await shop.value("customer := Customer named: 'Ada'");
    const entries = shop.entries();

    shop.git('switch', 'other');

    expect(await shop.value('{ customer name. customer title }')).toBe("#('Ada' 1)");
    expect([await shop.has('ReceiptTest'), shop.entries(), shop.status()]).toEqual([false, entries + 1, []]);
    await shop.expectPharoToWriteTheSame();
  });

  test("a stash takes the image's edit away, and brings it back", async () => {
    await shop.value(compile('Customer', 'title', '^ 1'));
    shop.git('stash');
    expect(await shop.value('Customer canUnderstand: #title')).toBe('false');
    shop.git('stash', 'pop');
    expect(await shop.value('Customer new title')).toBe('1');
  });

  test('a pull arrives', async () => {
    await branch('other', () => shop.append(PRODUCT, method('Product', 'weight', '^ 2')));
    shop.git('pull', '--quiet', '.', 'other');
    expect(await shop.value('Product new weight')).toBe('2');
  });

  test('a rebase does not take the image through the commits in between', async () => {
    await branch('other', () => shop.append(PRODUCT, method('Product', 'weight', '^ 2')));
    for (let step = 0; step < 30; step++) {
      shop.append(CUSTOMER, method('Customer', `step${step}`, '^ 1'));
      shop.sandbox.commit(`Step ${step}`);
    }
    shop.addClass('Coupon');
    shop.sandbox.commit('Add coupons');
    await shop.value('coupon := Coupon new');
    const entries = shop.entries();

    shop.git('rebase', 'other');

    expect(await shop.value('{ Product new weight. coupon class == Coupon }')).toBe('#(2 true)');
    expect(shop.entries()).toBe(entries + 1);
  });

  test('conflict markers are named, and an unmerged file is written only after git add', async () => {
    await branch('other', () => shop.sandbox.replace(CART, '^ self total', '^ #theirs'));
    shop.sandbox.replace(CART, '^ self total', '^ #ours');
    shop.sandbox.commit('Ours');
    await shop.tool('sync');
    expect(() => shop.git('merge', 'other')).toThrow();

    expect(await shop.evaluate('Cart new price')).toMatch(
      /(?=.*^#ours)(?=.*Cart.class.st:\d+:1: .*conflict marker)/ims,
    );

    shop.git('checkout', '--theirs', CART);
    expect(await shop.evaluate(compile('Cart', 'lines', '^ #image'))).toMatch(/Cart>>lines: .*unmerged/);
    expect(shop.sandbox.read(CART)).not.toContain('#image');

    shop.git('add', CART);
    await eventually(() => shop.sandbox.read(CART)).toContain('#image');
    expect(await shop.value('{ Cart new price. Cart new lines }')).toBe('#(#theirs #image)');
  });

  test('an edit waits while index.lock exists, and is written when that goes', async () => {
    shop.sandbox.write('.git/index.lock', '');

    expect(await shop.evaluate(compile('Customer', 'title', '^ 1'))).toMatch(/Customer>>title: Git is working/);
    expect(await shop.value('Customer new title')).toBe('1');
    expect(shop.sandbox.read(CUSTOMER)).not.toContain('title');

    rmSync(join(shop.sandbox.root, '.git/index.lock'));
    await eventually(() => shop.sandbox.read(CUSTOMER)).toContain('title');
  });
});
