import { describe, expect, test } from 'vitest';
import { CART, INTEGER, PRICED, RECEIPT } from '../support/example.ts';
import { classFile, inBothModes, type Shop } from './shop.ts';

const TILL = 'src/Shop-Core/Drawer.class.st';
const WORDY = 'WithAVeryLongSelector'.repeat(12);
const methodsIn = (text: string) => text.match(/^\w+(?: class)?>>\S+/gm) ?? [];

/** Follows the offsets that the answers give. */
async function allPages(shop: Shop, kind: string, query: string, scope?: string) {
  const pages: string[] = [];
  for (let offset: string | undefined = '0'; offset; ) {
    pages.push(await shop.search(kind, query, { scope, offset }));
    offset = /Go on with offset (\d+)/.exec(pages.at(-1) as string)?.[1];
  }
  return pages;
}

inBothModes(
  'search',
  (shop) => {
    const inProject = (kind: string, query: string) => shop.search(kind, query, { scope: 'project' });

    test('finds real sends, in cascades and on the class side, and never comments or strings', async () => {
      const [senders = '', symbols = ''] = (await shop.search('senders', 'ringUp:with:')).split('Used as a symbol');

      expect(methodsIn(senders).sort()).toEqual(['Drawer class>>direct', 'Drawer>>cascade']);
      expect(senders).toContain(`${shop.at(TILL, 'ringUp: 3')}  self yourself; ringUp: 3 with: 4`);
      expect(methodsIn(symbols)).toEqual(['Drawer>>performed']);
    });

    test('finds senders in traits and extensions', async () => {
      expect(await inProject('senders', '#asPriceTag')).toContain(
        `TPriced>>priceTag  ${shop.at(PRICED, 'asPriceTag')}`,
      );
      expect(await inProject('senders', 'printShowingDecimalPlaces:')).toContain(
        `Integer>>asPriceTag  ${shop.at(INTEGER, 'printShowing')}`,
      );
    });

    test("lists a trait's method once, and not for each class that uses it", async () => {
      expect(methodsIn(await shop.search('implementors', 'priceTag'))).toEqual(['TPriced>>priceTag']);
    });

    test('finds implementors on the class side', async () => {
      expect(await shop.search('implementors', 'for:', { scope: 'Cart' })).toContain(
        `Cart class>>for:  ${shop.at(CART, 'Cart class >> for:')}`,
      );
    });

    test('finds references to a class, a slot and a trait', async () => {
      expect(methodsIn(await shop.search('references', 'CartLine'))).toEqual(['Cart>>lineFor:']);
      expect(methodsIn(await shop.search('references', 'customer', { scope: 'Cart' }))).toEqual([
        'Cart>>customer',
        'Cart>>customer:',
      ]);
      expect(await shop.search('references', 'TPriced')).toContain('In the definitions of: Cart, CartLine, Product');
    });

    test('finds text in any case, comments included', async () => {
      expect(await shop.search('source', 'WOULD stop at the first line')).toContain(
        `Receipt>>dearestLine  ${shop.at(RECEIPT, 'would stop')}`,
      );
    });

    test("finds names by any part, the project's first", async () => {
      expect((await shop.search('class', 'line')).split('\n')[1]).toMatch(
        /^CartLine {2}src\/Shop-Core\/CartLine.class.st:4$/,
      );
      expect((await shop.search('package', 'shop*ts')).match(/^Shop-\w+/gm)).toEqual(['Shop-Reports', 'Shop-Tests']);
      expect((await shop.search('selector', 'quantity')).split('\n')[1]).toBe('quantity  in CartLine');
    });

    test.each([
      ['Cart', /classes matching Cart/],
      ['discount', /selectors? matching discount/],
      ['Cart>>lineFor:', /implementors? of lineFor:/],
      ['stop at the first', /methods? containing "stop at the first"/],
    ])('guesses the kind for %s', async (query, heading) => {
      expect(await shop.search(undefined, query, { scope: 'project' })).toMatch(heading);
    });

    test.each([
      ['project', ['Cart>>lineFor:', 'Receipt>>firstBulkLine']],
      ['Shop-Reports', ['Receipt>>firstBulkLine']],
      ['Cart', ['Cart>>lineFor:']],
    ])('keeps to the scope %s', async (scope, methods) => {
      expect(methodsIn(await shop.search('senders', 'detect:ifNone:', { scope }))).toEqual(methods);
    });

    test('advises where it finds nothing', async () => {
      expect(await shop.search('senders', 'lineFro:')).toContain('Did you mean lineFor:');
      expect(await shop.search('class', 'Custmer')).toContain('Did you mean Customer');
      expect(await shop.search('senders', 'Cart')).toContain('ask for kind references');
      expect(await shop.search('sender', 'total')).toContain('Did you mean senders?');
      expect(await shop.search('senders', 'total', { scope: 'Shop-Cor' })).toContain('Did you mean Shop-Core');
    });

    test('pages through every hit once, in shorter pages where rows are long', async () => {
      const pages = await allPages(shop, 'senders', 'restock');

      expect(pages.join('')).not.toContain('[Cut');
      expect(new Set(pages.flatMap(methodsIn)).size).toBe(70);
      expect(pages.flatMap(methodsIn)).toHaveLength(70);
      expect(await shop.search('senders', 'restock', { offset: 500 })).toContain('past the last');
    });

    if (shop.isLive)
      describe('over the whole image', () => {
        const totalOf = (text: string) => Number(/^[\d,]+/.exec(text)?.[0].replaceAll(',', ''));
        const countInImage = async (condition: string) =>
          Number(
            await shop.agent.value(`(Smalltalk globals allBehaviors flatCollect: [ :each | each methodDict values ] as: Array)
            count: [ :m | (${condition}) and: [ m isFromTrait not and: [ m package name ~= 'PharoAgent-Bridge' ] ] ]`),
          );

        test("pages from the project's hits into Pharo's, and agrees with Pharo on how many", async () => {
          const pages = await allPages(shop, 'senders', 'detectMax:');
          const senders = pages.flatMap((page) => methodsIn(page.split('Used as a symbol')[0] as string));

          expect(senders[0]).toBe('Receipt>>dearestLine');
          expect(new Set(senders).size).toBe(await countInImage('m sendsSelector: #detectMax:'));
        });

        test('counts a send that the compiler inlines', async () => {
          const inlined = await countInImage(
            '(m hasSelector: #whileFalse:) and: [ m parseTree sendNodes anySatisfy: [ :node | node selector = #whileFalse: ] ]',
          );

          expect(inlined).toBeGreaterThan(50);
          expect(totalOf(await shop.search('senders', 'whileFalse:'))).toBe(inlined);
        });

        test('finds the same text as reading every source does', async () => {
          const holders = await countInImage("m sourceCode includesSubstring: 'THE receiver!' caseSensitive: false");

          expect(totalOf(await shop.search('source', 'THE receiver!'))).toBe(holders);
          expect(totalOf(await shop.search('source', 'THE receiver'))).toBeGreaterThan(holders + 100);
        });

        test("takes one of Pharo's classes or packages as the scope", async () => {
          expect(methodsIn(await shop.search('implementors', 'x', { scope: 'Point' }))).toEqual(['Point>>x']);
          expect(await shop.search('class', 'Semaphore', { scope: 'Kernel' })).toContain('Semaphore  (Kernel)');
          expect(await shop.search('references', 'y', { scope: 'Point' })).toMatch(/Point>>\S+ {2}\(\S+\) line \d/);
        });
      });
  },
  {
    prepare(sandbox) {
      const methods = [
        'class >> direct [\n\t^ self new\n\t\tringUp: 1\n\t\twith: 2\n]',
        '>> cascade [\n\tself yourself; ringUp: 3 with: 4\n]',
        '>> performed [\n\tself perform: #ringUp:with: with: 5 with: 6\n]',
        '>> mentioned [\n\t"self ringUp: 7 with: 8"\n\t^ \'ringUp:with:\'\n]',
        '>> other [\n\tself ringUp: (self with: 9)\n]',
        ...Array.from({ length: 40 }, (_, index) => `>> send${index}${WORDY} [\n\tself restock\n]`),
        ...Array.from({ length: 30 }, (_, index) => `>> name${index}${WORDY} [\n\t^ #restock\n]`),
      ];
      sandbox.write(TILL, classFile('Drawer', '', methods));
    },
  },
);
