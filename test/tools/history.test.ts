import { expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { entryOf, inBothModes } from './shop.ts';

inBothModes('history and undo', (shop) => {
  test('undo takes back one edit after another, and an undo of an undo is a redo', async () => {
    await shop.edit('Cart >> price [ ^ 1 ]');
    await shop.edit("Class { #name : 'Coupon', #package : 'Shop-Core' } Cart class >> label [ ^ 2 ]");

    await shop.hidden('undo');
    expect(shop.status).toBe(` M ${CART}\n`);
    await shop.expectValue('{ Cart new price. Smalltalk hasClassNamed: #Coupon }', '#(1 false)');
    const undone = await shop.hidden('undo');
    expect(shop.status).toBe('');
    await shop.expectValue('Cart new price', '0');

    expect(await shop.hidden('undo', { entry: entryOf(undone) })).toContain('changed Cart>>price');
    expect(shop.sandbox.read(CART)).toContain('Cart >> price [\n\t^ 1\n]');
    await shop.expectValue('Cart new price', '1');
  });

  test('undo brings back a removed class, a trait method and an extension, byte for byte', async () => {
    await shop.remove('Customer', 'TPriced>>priceTag', 'Integer>>asPriceTag');

    await shop.sandbox.must('undo');

    expect(shop.status).toBe('');
    await shop.expectValue("(Customer named: 'Ada') name , Cart new priceTag", "'Ada0.00'");
  });

  test('undo refuses to lose later work, and to undo twice', async () => {
    const first = entryOf(await shop.edit("Class { #name : 'Coupon', #package : 'Shop-Core' }"));
    const second = entryOf(await shop.edit('Coupon >> code [ ^ 1 ]'));

    expect(await shop.hidden('undo', { entry: first })).toContain('because Coupon>>code changed since');
    await shop.hidden('undo', { entry: second });
    expect(await shop.hidden('undo', { entry: second })).toContain('already undone');
    expect(await shop.hidden('undo', { entry: 9999 })).toContain('The journal has no entry 9999');
  });

  test('history lists newest first, pages, narrows to a target and shows a diff', async () => {
    const first = entryOf(await shop.replace('Cart>>customer', '^ customer', '^ customer yourself'));
    await shop.edit('TPriced >> isFree [ ^ self price isZero ]');

    expect(await shop.hidden('history', { limit: 1 })).toMatch(/edit: added TPriced>>isFree\nGo on with before \d+\.$/);
    expect(await shop.hidden('history', { limit: 1, before: first + 1 })).toContain('edit: changed Cart>>customer');
    expect(await shop.hidden('history', { target: 'Cart>>customer' })).not.toContain('isFree');
    expect(await shop.hidden('history', { entry: first })).toContain('-\t^ customer\n+\t^ customer yourself');
  });

  test('history shows all of a long diff, by its offsets', async () => {
    const rows = Array.from({ length: 900 }, (_, index) => `\t"row ${index} of many"`).join('\n');
    const entry = entryOf(await shop.edit(`Cart >> notes [\n${rows}\n\t^ 1\n]`));

    const first = await shop.hidden('history', { entry });
    const rest = await shop.hidden('history', { entry, offset: /Go on with offset (\d+)/.exec(first)?.[1] });

    expect((first + rest).match(/row \d+ of many/g)).toHaveLength(900);
  });

  if (shop.isLive)
    test('undo takes back what evaluated code changed', async () => {
      expect(await shop.evaluate("Cart compile: 'label ^ 3' classified: 'accessing'")).toContain(`written to ${CART}`);

      await shop.hidden('undo');

      expect(shop.status).toBe('');
      await shop.expectValue('Cart includesSelector: #label', 'false');
    });

  if (shop.isLive)
    test('an image takes in an undo that was made while it was stopped', async () => {
      await shop.edit('Cart >> price [ ^ 9 ]');
      await shop.agent.text('image_stop');

      expect(await shop.hidden('undo')).toMatch(/^Undid entry/);

      expect(shop.status).toBe('');
      await shop.expectValue('Cart new price', '0');
    });
});
