import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CART, CUSTOMER, PRODUCT } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { compile, header, method } from '../support/smalltalk.ts';
import { eventually } from '../support/waiting.ts';
import { Shop } from './shop.ts';

describe.skipIf(!pharo)('from the files to the image', () => {
  const shop = Shop.shared();
  const at = (path: string) => join(shop.sandbox.root, path);
  const LINES = method('Cart', 'lines', '^ lines');

  test('the next call sees a changed and a deleted method, and nothing else is compiled', async () => {
    await shop.value('cart := Cart new. untouched := Cart >> #add:');
    shop.sandbox.replace(CART, '^ self total', '^ 42');
    shop.sandbox.replace(CART, LINES, '');

    expect(await shop.value('cart price')).toBe('42');
    expect(await shop.evaluate('cart lines')).toContain('does not understand #lines');
    expect(await shop.value('untouched == (Cart >> #add:)')).toBe('true');
  });

  test('a save arrives with no call, is journalled once, and is not written back', async () => {
    const entries = shop.entries();
    const text = shop.sandbox.read(CART).replace('^ self total', "^ 'été 🛒'").replaceAll("'pricing'", '#pricing');
    shop.sandbox.write(CART, text);

    await eventually(() => shop.entries()).toBe(entries + 1);

    expect(await shop.value('Cart compileAll. Cart new price')).toBe("'été 🛒'");
    expect([shop.entries(), shop.sandbox.read(CART)]).toEqual([entries + 1, text]);
  });

  test('a file is created, renamed, moved to another package and deleted', async () => {
    shop.addClass('Coupon', {}, method('Coupon', 'worth', '^ 5'));
    await shop.value('coupon := Coupon new');
    renameSync(at('src/Shop-Core/Coupon.class.st'), at('src/Shop-Core/Misnamed.class.st'));
    expect(await shop.value('{ coupon class == Coupon. coupon worth }')).toBe('#(true 5)');

    shop.together(() => {
      rmSync(at('src/Shop-Core/Misnamed.class.st'));
      shop.addClass('Coupon', { package: 'Shop-Reports' }, method('Coupon', 'worth', '^ 5'));
    });
    expect(await shop.value('{ coupon class == Coupon. (Coupon >> #worth) package name }')).toBe(
      "#(true #'Shop-Reports')",
    );

    rmSync(at('src/Shop-Reports/Coupon.class.st'));
    expect(await shop.has('Coupon')).toBe(false);
  });

  test('a method with nested blocks is replaced after a class that it names has gone', async () => {
    // Pharo then fails to map some shapes of the old method to its source, depending on where their blocks lie.
    const shapes = (className: string) =>
      [0, 1, 2, 3, 4, 5].map((padding) =>
        method(
          'Table',
          `cells${padding}`,
          `| n all | n := 2. ${'n := n. '.repeat(padding)}all := (1 to: n) collect: [ :row | (1 to: n) collect: [ :column | row * column ] ]. ^ ${className} -> all`,
        ),
      );
    shop.addClass('Peg');
    shop.addClass('Table', {}, ...shapes('Peg'));
    expect(await shop.value('Table new cells0 key')).toBe('Peg');
    rmSync(at('src/Shop-Core/Peg.class.st'));
    expect(await shop.has('Peg')).toBe(false);

    shop.addClass('Table', {}, ...shapes('Cart'));

    expect(await shop.evaluate('Table new cells0 key')).toMatch(/^Cart (?!.*Not in the image)/s);
  });

  test('superclasses, traits, pools and slot classes load before their users', async () => {
    const user = { superclass: 'BBase', traits: 'TCounted', classTraits: 'TCounted classTrait' };
    shop.together(() => {
      shop.addClass(
        'AUser',
        { ...user, instVars: ['#twice => ZDoublingSlot'], pools: ['YRates'] },
        method('AUser', 'sum', 'twice := 2. ^ twice + Rate + self base + self count'),
      );
      shop.addClass('BBase', {}, method('BBase', 'base', '^ 100'));
      shop.sandbox.write(
        'src/Shop-Core/TCounted.trait.st',
        header('TCounted', {}, 'Trait') + method('TCounted', 'count', '^ 1000'),
      );
      shop.addClass(
        'YRates',
        { superclass: 'SharedPool', classVars: ['Rate'] },
        method('YRates class', 'initialize', 'Rate := 20'),
      );
      shop.addClass(
        'ZDoublingSlot',
        { superclass: 'IndexedSlot' },
        method('ZDoublingSlot', 'read: anObject', '^ (super read: anObject) * 2'),
      );
    });

    expect(await shop.evaluate('AUser new sum')).toBe('1124  "SmallInteger"');
  });

  test('a variable moves up and down the hierarchy, and instances keep their values', async () => {
    const place = (upper: string[], lower: string[]) => {
      shop.together(() => {
        shop.addClass('Upper', { instVars: ['a', ...upper] });
        shop.addClass('Lower', { superclass: 'Upper', instVars: ['b', ...lower] }, method('Lower', 'moved', '^ moved'));
      });
    };
    place([], ['moved']);
    await shop.value('lower := Lower new instVarNamed: #moved put: 7; instVarNamed: #b put: 8; yourself');

    place(['moved'], []);
    expect(await shop.evaluate('{ lower moved. lower instVarNamed: #b. Upper instVarNames size }')).toMatch(
      /^#\(7 8 2\)[^\n]*$/,
    );
    place([], ['moved']);
    expect(await shop.evaluate('{ lower moved. lower instVarNamed: #b. Upper instVarNames size }')).toMatch(
      /^#\(7 8 1\)[^\n]*$/,
    );
  });

  test('a class-side initialize runs when it is new or changed, and a failing one is reported', async () => {
    const write = (body: string, answer: string) =>
      shop.addClass(
        'Counter',
        { classVars: ['Runs'] },
        method('Counter class', 'initialize', body),
        method('Counter class', 'runs', answer),
      );
    write('Runs := (Runs ifNil: [ 0 ]) + 1', '^ Runs');
    expect(await shop.value('Counter runs')).toBe('1');
    write('Runs := (Runs ifNil: [ 0 ]) + 1', '^ Runs yourself');
    expect(await shop.value('Counter runs')).toBe('1');
    write('Runs := Runs + 10', '^ Runs');
    expect(await shop.value('Counter runs')).toBe('11');
    write('1 / 0', '^ Runs');
    expect(await shop.evaluate('Counter runs')).toMatch(/Counter class>>initialize failed: ZeroDivide/);
  });

  test('an undeclared name loads with a warning, and works once it is defined', async () => {
    shop.append(CUSTOMER, method('Customer', 'voucher', '^ Voucher new'));
    expect(await shop.evaluate('Customer includesSelector: #voucher')).toMatch(
      /Loaded with warnings:\n {2}src\/Shop-Core\/Customer.class.st:35:4: .*Voucher is not declared/,
    );

    shop.addClass('Voucher');
    expect(await shop.value('Customer new voucher')).toBe('a Voucher');
  });

  test("a trait's special slot and an exclusion survive from file to image to file", async () => {
    shop.sandbox.replace(
      'src/Shop-Core/TPriced.trait.st',
      '\t#category',
      "\t#instVars : [\n\t\t'#supplier => WeakSlot'\n\t],\n\t#category",
    );
    shop.sandbox.write('src/Shop-Core/TNamed.trait.st', header('TNamed', {}, 'Trait'));
    shop.sandbox.replace(CART, "#traits : 'TPriced'", "#traits : 'TPriced - {#discount:} + TNamed'");
    shop.sandbox.replace(CART, "'TPriced classTrait'", "'TPriced classTrait + TNamed classTrait'");
    shop.sandbox.commit('Compose');

    expect(await shop.value('{ (Product slotNamed: #supplier) class. Cart canUnderstand: #discount: }')).toBe(
      '{WeakSlot. false}',
    );
    await shop.value(`${compile('Cart', 'lines', '^ 1')}. TPriced comment: 'I am priced.'`);
    expect(shop.changedLines().filter((line) => !/^[+-]I /.test(line))).toEqual(['-\t^ lines', '+\t^ 1']);
  });

  test('when an override goes, the method that it replaced is back', async () => {
    const override = 'src/Shop-Reports/Cart.extension.st';
    shop.sandbox.write(override, `Extension { #name : 'Cart' }\n${method('Cart', 'price', '^ 42', '*Shop-Reports')}`);
    expect(await shop.value('Cart new price')).toBe('42');

    rmSync(at(override));
    expect(await shop.value('Cart new price')).toBe('0');
  });

  describe('bad input', () => {
    test('a stray bracket is reported in every answer, and the file changes nothing', async () => {
      shop.sandbox.replace(CART, 'aCustomer; yourself\n]', 'aCustomer; yourself ]\n]');
      shop.sandbox.replace(CART, '^ self total', '^ 42');
      shop.append(CUSTOMER, method('Customer', 'title', '^ 1'));

      for (const _ of [1, 2])
        expect(await shop.evaluate('Cart new price + Customer new title')).toMatch(
          /(?=.*^1 {2}")(?=.*Cart.class.st:2\d:\d+)/ms,
        );
      expect(await shop.sandbox.cli('sync')).toMatchObject({ status: 1, text: expect.stringContaining(`${CART}:2`) });

      shop.sandbox.replace(CART, 'yourself ]\n]', 'yourself\n]');
      expect(await shop.evaluate('Cart new price')).toBe('42  "SmallInteger"');
      expect((await shop.sandbox.cli('sync')).status).toBe(0);
    });

    test('a file that Pharo refuses is left out whole, until what it needs is there', async () => {
      shop.sandbox.replace(CUSTOMER, "'Object'", "'Party'");
      shop.append(CUSTOMER, method('Customer', 'title', '^ 1'));
      const answer = await shop.evaluate('Customer canUnderstand: #title');
      expect(answer).toMatch(/^false /m);
      expect(answer).toMatch(/Customer.class.st:4:1: .*The superclass Party is not in the image/);

      await shop.value("(Object << #Party package: 'Kernel-Tests') install");
      expect(await shop.evaluate('Customer new title')).toBe('1  "SmallInteger"');
    });

    test.each([
      ['an emptied file', CART, ''],
      ['a file cut off in a method', CART, `${header('Cart')}\n{ #category : 'a' }\nCart >> total [\n\t^ 1 +`],
      ['a missing package.st', 'src/Shop-Core/package.st', undefined],
      ['a .project that names a missing folder', '.project', "{ 'srcDirectory' : 'gone' }"],
    ])('%s removes no class and no instance', async (_, path, text) => {
      const sound = shop.sandbox.read(path);
      await shop.value('cart := Cart new. total := Cart >> #total');
      if (text === undefined) rmSync(at(path));
      else shop.sandbox.write(path, text);

      expect(await shop.evaluate('cart total')).toMatch(new RegExp(`^0 .*${path}`, 's'));

      shop.sandbox.write(path, sound);
      expect(await shop.evaluate('cart class == Cart and: [ total == (Cart >> #total) ]')).toBe('true  "True"');
    });

    test('a broken file that is then deleted takes its class along', async () => {
      shop.addClass('Coupon');
      expect(await shop.has('Coupon')).toBe(true);
      shop.append('src/Shop-Core/Coupon.class.st', ']');
      expect(await shop.has('Coupon')).toBe(true);
      rmSync(at('src/Shop-Core/Coupon.class.st'));
      expect(await shop.has('Coupon')).toBe(false);
    });

    test('a save by renaming compiles one method, and side files are ignored', async () => {
      await shop.value('cart := Cart new. untouched := Cart >> #add:');
      const text = shop.sandbox.read(CART);
      for (const side of ['._Cart.class.st', '.Cart.class.st.swp', '#Cart.class.st#', 'Cart.class.st.orig'])
        shop.sandbox.write(`src/Shop-Core/${side}`, '\0\u0005 not Tonel');
      shop.sandbox.write(`${CART}.tmp`, text.replace('^ self total', '^ 42'));
      renameSync(at(CART), at(`${CART}~`));
      renameSync(at(`${CART}.tmp`), at(CART));

      expect(await shop.evaluate('{ cart price. untouched == (Cart >> #add:) }')).toBe('#(42 true)  "Array"');
    });

    test('a class that another still needs stays, and the answer says which', async () => {
      shop.addClass('Gift', { superclass: 'Product' });
      await shop.value('Gift');
      rmSync(at(PRODUCT));

      expect(await shop.evaluate("(Gift named: 'Tea' price: 1) price")).toMatch(
        /(?=.*^1 )(?=.*Product is still needed by Gift)/ms,
      );
    });

    test('an extension whose class has gone is reported', async () => {
      shop.addClass('Coupon');
      shop.sandbox.write(
        'src/Shop-Reports/Coupon.extension.st',
        `Extension { #name : 'Coupon' }\n${method('Coupon', 'line', '^ 1', '*Shop-Reports')}`,
      );
      await shop.value('Coupon new line');
      rmSync(at('src/Shop-Core/Coupon.class.st'));

      expect(await shop.tool('sync')).toMatch(/Coupon.extension.st:.*The class Coupon is not in the image/);
    });

    test('two classes that differ only in case both load', async () => {
      shop.sandbox.write('src/Shop-Core/Loud.class.st', header('CART') + method('CART', 'total', '^ 9'));

      expect(await shop.value('{ CART new total. Cart new total }')).toBe('#(9 0)');
    });
  });
});
