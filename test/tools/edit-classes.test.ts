import { describe, expect, test } from 'vitest';
import { CART, PRICED } from '../support/example.ts';
import { inBothModes } from './shop.ts';

const cartWith = (variables: string, traits = 'TPriced') =>
  `Class { #name : 'Cart', #traits : '${traits}', #instVars : [ ${variables} ] }`;

inBothModes('edit of classes', (shop) => {
  test('adds classes, a trait and their methods, given in any order', async () => {
    await shop.edit(`Voucher >> price [ ^ self code size ]
      Class { #name : 'Voucher', #superclass : 'Coupon', #package : 'Shop-Core' }
      "I take money off."
      Class { #name : 'Coupon', #traits : 'TCoded', #classInstVars : [ 'count' ], #package : 'Shop-Core' }
      Coupon class >> count [ ^ count ]
      Trait { #name : 'TCoded', #instVars : [ 'code' ], #package : 'Shop-Core' }
      TCoded >> code [ ^ code ifNil: [ 'none' ] ]`);

    expect(shop.status.match(/\w+\.\w+\.st/g)).toEqual(['Coupon.class.st', 'TCoded.trait.st', 'Voucher.class.st']);
    expect(shop.sandbox.read('src/Shop-Core/Coupon.class.st')).toContain("#classTraits : 'TCoded classTrait'");
    await shop.expectValue('{ Voucher new price. Voucher count. Coupon comment }', "#(4 nil 'I take money off.')");
  });

  test('keeps the methods, the comment and the live instances of a class that changes', async () => {
    await shop.expectValue("kept := Cart for: (Customer named: 'Ada'). kept lines size", '0');

    const text = await shop.edit(cartWith("'coupon', 'lines', 'customer'"));

    expect(text).toMatch(/^Changed Cart\./);
    expect(text).not.toContain('no longer');
    expect(shop.sandbox.changedLines()).toEqual(["+\t\t'coupon',"]);
    await shop.expectValue(
      '{ kept customer name. kept class == Cart. kept instVarNamed: #coupon }',
      "#('Ada' true nil)",
    );
  });

  test('leaves classes and the values of their instances alone where a later part is refused', async () => {
    await shop.expectValue("kept := Cart for: (Customer named: 'Bo'). kept lines size", '0');

    const text = await shop.edit(
      `${cartWith("'lines'")} Class { #name : 'Coupon', #package : 'Shop-Core' } Cart >> price [ ^ missing ]`,
      { remove: ['Receipt'] },
    );

    expect(text).toMatch(/^Refused/);
    expect(shop.status).toBe('');
    await shop.expectValue(
      '{ kept customer name. Smalltalk hasClassNamed: #Coupon. Smalltalk hasClassNamed: #Receipt }',
      "#('Bo' false true)",
    );
  });

  test('says what a partial definition dropped, and what still uses it', async () => {
    const text = await shop.edit("Class { #name : 'Cart', #instVars : [ 'lines' ] }");

    expect(text).toContain('Cart no longer has TPriced, customer');
    expect(text).toContain(
      `2 methods still use the variable customer of Cart:\n  Cart>>customer  ${shop.at(CART, '^ customer')}`,
    );
  });

  test("writes a trait's special slot in full", async () => {
    await shop.edit("Trait { #name : 'TPriced', #instVars : [ '#supplier => WeakSlot' ] }");

    expect(shop.sandbox.read(PRICED)).toContain("\t\t'#supplier => WeakSlot'\n");
    await shop.expectValue('(Product slotNamed: #supplier) class', 'WeakSlot');
    if (!shop.isLive) return;
    await shop.sandbox.must('image', 'reset', 'dev');
    await shop.expectValue('(Product slotNamed: #supplier) class', 'WeakSlot');
  });

  test('keeps a composition with an exclusion, byte for byte', async () => {
    await shop.edit(`Trait { #name : 'TGift', #package : 'Shop-Core' } TGift >> wrap [ ^ 1 ]
      ${cartWith("'lines', 'customer'", '(TPriced - {#discount:}) + TGift')}`);
    const before = shop.sandbox.read(CART);

    await shop.replace('Cart>>price', 'total', 'wrap');
    await shop.expectValue("Cart compile: 'lines\n\n\t^ lines copy' classified: 'accessing'. Cart new price", '1');

    const after = before.replace('^ self total', '^ self wrap');
    expect(before).toContain("#traits : '(TPriced - {#discount:}) + TGift'");
    expect(shop.sandbox.read(CART)).toBe(shop.isLive ? after.replace('^ lines\n]', '^ lines copy\n]') : after);
    expect(await shop.read('Cart')).toMatch(/"From TPriced: priceTag"/);
    await shop.expectValue('Cart canUnderstand: #discount:', 'false');
  });

  test('moves a class to another package with its methods', async () => {
    await shop.edit("Class { #name : 'Customer', #instVars : [ 'name' ], #package : 'Shop-Reports' }");

    expect(shop.has('src/Shop-Core/Customer.class.st')).toBe(false);
    expect(shop.sandbox.read('src/Shop-Reports/Customer.class.st')).toContain('Customer class >> named: aString');
    await shop.expectValue('(Customer >> #name) package name asString', "'Shop-Reports'");
  });

  test('removes a class, and says what still refers to it', async () => {
    const text = await shop.remove('Customer');

    expect(text).toMatch(/^Removed Customer\..*\n1 method still uses Customer:\n {2}CartTest>>setUp/);
    expect(shop.status).toBe(' D src/Shop-Core/Customer.class.st\n');
    await shop.expectValue('Smalltalk hasClassNamed: #Customer', 'false');
  });

  test('refuses to remove a trait that is in use', async () => {
    expect(await shop.remove('TPriced')).toContain('It is still needed by Cart, CartLine, Product.');
    expect(shop.status).toBe('');
  });

  test.each([
    ["Class { #name : 'Coupon' }", "A new class needs #package : '…'. The project has Shop-Core"],
    ["Class { #name : 'Coupon', #slots : [ 'a' ] }", 'Did you mean instVars?'],
    ["Class { #name : 'coupon', #package : 'Shop-Core' }", 'Start it with a capital letter'],
    ["Class { #name : 'Cart', #superclass : 'Cart' }", 'Cart inherits from itself'],
    ["Trait { #name : 'Cart' }", 'Cart is a class'],
  ])('refuses %s', async (source, reason) => {
    expect(await shop.edit(source)).toContain(reason);
    expect(shop.status).toBe('');
  });

  test.each([
    ["#superclass : 'Objct'", 'Objct', 'Object'],
    ["#traits : 'TPrice'", 'TPrice', 'TPriced'],
  ])('does not take %s on trust', async (key, name, meant) => {
    expect(await shop.edit(`Class { #name : 'Coupon', ${key}, #package : 'Shop-Core' }`)).toContain(
      shop.isLive ? `There is no class or trait ${name}. Did you mean ${meant}` : `Not checked: ${name}.`,
    );
  });

  describe('in a new package', () => {
    test('points out a likely slip and the baseline, and removes it again', async () => {
      const text = await shop.edit("Class { #name : 'Coupon', #package : 'Shop-Cor' }");

      expect(text).toContain('Shop-Cor is a new package. If you meant Shop-Core, undo this edit.');
      expect(text).toContain('Add Shop-Cor to BaselineOfShop');
      expect(shop.has('src/Shop-Cor/package.st')).toBe(true);
      expect(await shop.remove('Shop-Cor')).toMatch(/^Removed/);
      expect(shop.status).toBe('');
    });
  });
});
