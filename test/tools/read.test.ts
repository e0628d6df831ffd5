import { expect, test } from 'vitest';
import { CART, INTEGER, PRICED } from '../support/example.ts';
import { classFile, inBothModes } from './shop.ts';

const LONG = 'src/Shop-Core/Ledger.class.st';

inBothModes(
  'read',
  (shop) => {
    test('gives a method as Tonel, with its file and line, and says where it had no image', async () => {
      expect((await shop.read('Cart>>price')).split('\n')).toEqual([
        `"${shop.at(CART, 'Cart >> price')}"`,
        "{ #category : 'pricing' }",
        'Cart >> price [',
        '',
        '\t^ self total',
        ']',
        ...(shop.isLive ? [] : ['(No image is running, so this is from the checkout alone.)']),
      ]);
    });

    test('gives several targets in order: class side, extension and trait', async () => {
      const text = await shop.read('Cart class>>for:', 'Integer>>asPriceTag', 'TPriced>>priceTag');

      expect(text.match(/^"src.*/gm)).toEqual([
        `"${shop.at(CART, 'Cart class >> for:')}"`,
        `"${shop.at(INTEGER, 'Integer >> asPriceTag')}"`,
        `"${shop.at(PRICED, 'TPriced >> priceTag')}"`,
      ]);
    });

    test.each(['Cart>>#add:', 'Cart >> add:', ' Cart >> #add: ', 'Cart>>add: aProduct'])('takes %j', async (target) => {
      expect(await shop.read(target)).toContain('Cart >> add: aProduct [');
    });

    test('gives a class with its comment, its methods, and what its traits add', async () => {
      const text = await shop.read('Cart');

      expect(text).toContain('I hold what a customer is about to buy');
      expect(text).toContain(
        `"line ${shop.at(CART, 'Cart >> total').split(':')[1]}"\n{ #category : 'pricing' }\nCart >> total [`,
      );
      expect(text).toContain('"From TPriced: discount: priceTag"');
    });

    test('gives a class side alone', async () => {
      expect((await shop.read('Cart class')).match(/^Cart.*>>.*/gm)).toEqual(['Cart class >> for: aCustomer [']);
    });

    test('outlines selectors by protocol', async () => {
      const text = await shop.agent.text('read', { targets: ['Cart'], outline: true });

      expect(text).toContain('Cart class:\n  instance creation: for:\nCart:\n  accessing: customer customer: lines\n');
      expect(text).not.toContain('inject:');
    });

    test('lists a package with its traits and extensions', async () => {
      const text = await shop.read('Shop-Core');

      expect(text).toContain('  Customer < Object  "I am someone who buys."');
      expect(text).toContain('  TPriced (trait)');
      expect(text).toContain('Extensions:\n  Integer: asPriceTag');
    });

    test('says where a trait method or an inherited one is defined', async () => {
      expect(await shop.read('Cart>>discount:')).toContain(
        `"Cart>>discount: comes from the trait TPriced; ${shop.at(PRICED, 'TPriced >> discount:')}"`,
      );
      expect(await shop.read('GiftCart class>>for:')).toContain('"GiftCart class>>for: is inherited from Cart class;');
      expect(await shop.read('Cart>>yourself')).toContain(
        shop.isLive ? 'is inherited from Object; in the image, package Kernel' : 'Start one with image_start',
      );
    });

    test('shows a special slot in full', async () => {
      expect(await shop.read('GiftCart')).toContain("'#giver => WeakSlot'");
    });

    test.each([
      ['Crat', 'Did you mean Cart'],
      ['Shop-core', 'Did you mean Shop-Core?'],
      ['Cart>>totl', 'Did you mean Cart>>total?'],
      ['Custmer>>name', 'Did you mean Customer'],
      ['Cart>>for:', 'Did you mean Cart class>>for:?'],
      ['Cart#total', 'A method is written Cart>>total.'],
      ['Cart>>', 'is not a target'],
    ])('answers the misspelt %s with the nearest target', async (target, advice) => {
      const { text, isError } = await shop.agent.call('read', { targets: [target] });

      expect(text).toContain(advice);
      expect(isError).toBe(true);
    });

    test('still gives the other targets where one is misspelt', async () => {
      expect(await shop.read('Cart>>totl', 'Cart>>price')).toMatch(/Did you mean Cart>>total\?\n\n.*self total/s);
    });

    test('cuts a long answer, and its offsets lead through all of it, even inside a line', async () => {
      const pages: string[] = [];
      for (let offset: string | undefined = '0'; offset; ) {
        const page: string = await shop.agent.text('read', { targets: ['Ledger'], offset });
        expect(page.length).toBeLessThanOrEqual(10_000);
        offset = /\n\[Cut: .* Go on with offset (\d+)/.exec(page)?.[1];
        pages.push(page.replace(/\n\[Cut: .*/, ''));
      }

      expect(pages.length).toBeGreaterThan(3);
      expect(pages.join('').match(/Ledger >> entry\d+/g)).toHaveLength(200);
      expect(pages.join('').match(/😀/gu)).toHaveLength(12_000);
      expect(await shop.agent.text('read', { targets: ['Cart'], offset: 99_999 })).toContain('past the end');
    });
  },
  {
    prepare(sandbox) {
      const keys = "#superclass : 'Cart', #instVars : [ '#giver => WeakSlot' ]";
      sandbox.write('src/Shop-Core/GiftCart.class.st', classFile('GiftCart', keys));
      const entries = Array.from({ length: 200 }, (_, index) => `>> entry${index} [\n\t^ ${index}\n]`);
      sandbox.write(LONG, classFile('Ledger', '', [...entries, `>> smiles [\n\t^ '${'😀'.repeat(12_000)}'\n]`]));
    },
  },
);
