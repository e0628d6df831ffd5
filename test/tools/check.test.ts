import { expect, test } from 'vitest';
import { CART, RECEIPT } from '../support/example.ts';
import { classFile, onCheckout, onPharo } from './shop.ts';

const FILE = 'src/Shop-Core/Coupon.class.st';

onCheckout('check', (shop) => {
  test('passes the example, and says what it could not check', async () => {
    const { status, stdout } = await shop.sandbox.cli('check');

    expect(stdout).toMatch(/^0 errors, 0 warnings in \d+ methods\.\n.*Not checked without an image/);
    expect(status).toBe(0);
  });

  test.each([
    ['a syntax error', '', ['>> a [\n\t^ 1 + )\n]'], ')', 'error: .*Expected an expression'],
    ['a Tonel error', "#instVars : [ 'a' ; ]", [], ';', 'error'],
    ['a duplicate method', '', ['>> a [ ^ 1 ]', '>> a [ ^ 2 ]'], 'Coupon >> a [ ^ 2', 'error: .*Coupon>>a'],
    [
      'an unused temporary',
      '',
      ["class >> a [\n\t'😀' size. [ | spare | 1 ] value\n]"],
      'spare',
      'warning: Coupon class>>a: .*never used',
    ],
    ['an assigned argument', '', ['>> a: x [\n\tx := 1\n]'], 'x := 1', 'error: Coupon>>a: x is an argument'],
    ['unreachable code', '', ['>> a [\n\t^ 1.\n\tself size\n]'], 'self size', 'warning: .*never runs'],
    ['an inheritance cycle', "#superclass : 'Coupon'", [], 'Class {', 'error: .*Coupon < Coupon'],
    [
      'an undeclared variable',
      "#instVars : [ 'code' ]",
      ['>> a [\n\t^ cod + 1\n]'],
      'cod +',
      'error: .*Did you mean code',
    ],
    ['a self send that nothing implements', "#superclass : 'nil'", ['>> label [ ^ self labl ]'], 'labl', '.*labl'],
    ['a trait conflict', "#traits : 'TPriced + TRival'", [], 'Class {', '.*discount:'],
  ])('reports %s as file:line:column', async (_, keys, methods, place, remark) => {
    shop.sandbox.write('src/Shop-Core/TRival.trait.st', classFile('TRival', '', ['>> discount: x [ ^ x ]']));
    shop.sandbox.write(FILE, classFile('Coupon', keys, methods));

    const { status, stdout } = await shop.sandbox.cli('check');

    expect(stdout).toMatch(new RegExp(`^${shop.columnAt(FILE, place)}: ${remark}`, 'm'));
    expect(status).toBe(stdout.startsWith('0 errors') ? 0 : 1);
  });

  test('reports every syntax error of a file', async () => {
    shop.sandbox.write(FILE, classFile('Coupon', '', ['>> a [\n\t^ 1 + )\n]', '>> b [\n\t^ (2\n]']));

    expect(await shop.agent.text('check')).toMatch(/^2 errors/);
  });

  test('does not blame a send or a variable that an unseen superclass may have', async () => {
    shop.sandbox.write(FILE, classFile('Coupon', "#superclass : 'Model'", ['>> a [ ^ self changed: dependents ]']));

    expect(await shop.agent.text('check')).toMatch(/^0 errors, 0 warnings/);
  });

  test('keeps to its targets', async () => {
    shop.sandbox.replace(CART, '^ self total', '| spare | ^ self total');

    for (const target of ['Shop-Core', 'Cart', 'Cart>>price'])
      expect(await shop.agent.text('check', { targets: [target] })).toContain('1 warning');
    for (const target of ['Shop-Reports', 'Product', 'Cart>>total'])
      expect(await shop.agent.text('check', { targets: [target] })).toContain('0 warnings');
  });

  test('gives more remarks than fit in one answer, by its offset', async () => {
    const methods = Array.from({ length: 150 }, (_, index) => `>> a${index} [ | spare | ^ 1 ]`);
    shop.sandbox.write(FILE, classFile('Coupon', '', methods));

    const first = await shop.agent.text('check');
    const rest = await shop.agent.text('check', { offset: /Go on with offset (\d+)/.exec(first)?.[1] });

    expect((first + rest).match(/never used/g)).toHaveLength(150);
  });
});

onPharo('check', (shop) => {
  test("gives Pharo's critiques with their place", async () => {
    expect(await shop.agent.text('check')).toMatch(
      new RegExp(`^${RECEIPT}:\\d+:\\d+: warning: Receipt>>text: .*nextPutAll:`, 'm'),
    );
  });

  test('fails on a send that nothing implements, in a trait, an extension or a class side, and says each once', async () => {
    await shop.edit(`TPriced >> priceTag [ ^ self price asTagg ]
      Integer >> asPriceTag [ ^ self centss ]
      Cart class >> for: aCustomer [ "😀" ^ self neww: aCustomer ]`);

    const { status, stdout } = await shop.sandbox.cli('check', 'Shop-Core');

    expect(stdout.match(/error: .*\]/g)).toEqual([
      'error: Cart class>>for: [neww:]',
      'error: Integer>>asPriceTag: [centss]',
      'error: TPriced>>priceTag: [asTagg]',
    ]);
    expect(stdout).toContain(`${shop.columnAt(CART, 'self neww:')}: error`);
    expect(status).toBe(1);
  });

  test('adds unreachable code and broken files, of which the critiques say nothing', async () => {
    await shop.edit('Cart >> price [ ^ 1. self total ]');
    shop.sandbox.write(FILE, classFile('Coupon', '', ['>> a [\n\t^ 1 + )\n]']));

    const text = await shop.agent.text('check');

    expect(text).toContain('Cart>>price: This never runs');
    expect(text).toContain(`${shop.columnAt(FILE, ')')}: error`);
  });

  test("checks Pharo's own code too", async () => {
    await shop.edit('Point >> shopLabel [ | spare | ^ 7 ]');

    expect(await shop.agent.text('check', { targets: ['Point>>shopLabel'] })).toMatch(
      /^warning: Point>>shopLabel: Temporary/m,
    );
  });
});
