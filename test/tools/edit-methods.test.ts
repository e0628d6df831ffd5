import { describe, expect, test } from 'vitest';
import { CART, INTEGER, PRICED } from '../support/example.ts';
import { classFile, inBothModes } from './shop.ts';

/** In Pharo 14, `compile:` refuses a name that is not declared. */
const installUndeclared = (className: string, source: string) =>
  `${className} compiler source: '${source}'; protocol: #accessing; permitUndeclared: true; install`;

inBothModes('edit of methods', (shop) => {
  test('takes a method without its metadata line, keeps its protocol, and changes one line', async () => {
    const text = await shop.edit('Cart >> price [\n\n\t^ self total + 5\n]');

    expect(text).toMatch(/^Changed Cart>>price\. Wrote src\/Shop-Core\/Cart.class.st \(journal entry \d+\)\.\n/);
    expect(text).toContain(shop.isLive ? 'No new critiques.' : 'only the checkout changed');
    expect(shop.sandbox.changedLines()).toEqual(['-\t^ self total', '+\t^ self total + 5']);
    await shop.expectValue('Cart new price', '5');
  });

  test('changes a class side, a trait and an extension in one call', async () => {
    await shop.edit(`Cart class >> empty [ ^ self new ]
      TPriced >> isFree [ ^ self price isZero ]
      { #category : '*Shop-Core' } Integer >> dozens [ ^ self * 12 ]
      { #category : '*Shop-Reports' } Cart >> receipt [ ^ Receipt for: self ]`);

    expect(shop.status).toBe(` M ${CART}\n M ${INTEGER}\n M ${PRICED}\n?? src/Shop-Reports/Cart.extension.st\n`);
    await shop.expectValue(
      '{ Cart empty isFree. 2 dozens. (Cart >> #receipt) package name }',
      "#(true 24 #'Shop-Reports')",
    );
  });

  test.each([
    [
      'a syntax error',
      "Cart >> label [\n\t^ 'é😀' , )\n]",
      'line 3, column 11: Expected an expression',
      "      ^ 'é😀' , )\n               ^",
    ],
    [
      'an undeclared variable',
      'Cart >> label [ ^ subtotl + 1 ]',
      'line 2, column 19: Undeclared variable subtotl.',
      '\n                    ^',
    ],
    [
      'a misspelt variable',
      "Cart >> label [ ^ '😀' , lins ]",
      'column 25: Undeclared variable lins. Did you mean lines?',
      `\n  ${' '.repeat(24)}^`,
    ],
    [
      'a slot of the other side',
      'Cart class >> label [ ^ lines ]',
      'Undeclared variable lines.',
      'instance variable of Cart class',
    ],
    ['an assigned argument', 'Cart >> label: x [ x := 1 ]', 'line 2, column 20', '^'],
    ['a misspelt class', 'Crat >> label [ ^ 1 ]', 'class Crat', 'Did you mean Cart'],
    ['a method given twice', 'Cart >> price [ ^ 2 ]', 'Cart>>price', 'defined twice'],
  ])('refuses all of an edit for %s', async (_, fault, message, detail) => {
    await shop.read('Cart');
    const history = async () => (await shop.hidden('history', { limit: 1 })).split(' ')[0];
    const before = await history();

    const { text, isError } = await shop.agent.call('edit', {
      source: `Cart >> price [ ^ 1 ]\n${fault}`,
      remove: ['Cart>>lines'],
    });

    expect(text).toMatch(/^Refused; nothing was changed\.\n/);
    expect(text).toContain(message);
    expect(text).toContain(detail);
    expect(isError).toBe(true);
    expect(shop.status).toBe('');
    expect(await history()).toEqual(before);
    await shop.expectValue('{ Cart new price. Cart new lines size }', '#(0 0)');
  });

  test.each([
    ["Object subclass: #Coupon instanceVariableNames: ''", "Class { #name : 'Coupon', #superclass : 'Object'"],
    ['label\n\t^ 1', 'A method needs its class before it'],
  ])('shows the Tonel form for %j', async (source, advice) => {
    expect(await shop.edit(source)).toContain(advice);
  });

  test('holds the same method whatever line ends it came with', async () => {
    const source = 'Cart >> label [\n\t| text |\n\ttext := self printString.\n\t^ text\n]';
    await shop.edit(source);

    expect(await shop.edit(source.replaceAll('\n', '\r\n'))).toBe('Nothing changed: the code already reads so.');
    expect(await shop.replace('Cart>>label', 'printString.\r\n\t^ text', 'class name.\r\n\t^ text size')).toMatch(
      /^Changed/,
    );
    expect(shop.sandbox.read(CART)).toContain('\ttext := self class name.\n\t^ text size\n]');
    await shop.expectValue('{ (Cart >> #label) sourceCode includes: Character lf. Cart new label }', '#(false 4)');
  });

  test('shows and touches only the class side, by MCP and by CLI', async () => {
    await shop.edit("Cart >> label [ ^ 'one' ] Cart class >> label [ ^ 'one' ]");

    await shop.replace('Cart class>>label', 'one', 'two');
    await shop.sandbox.must('edit', '--replace', '{"target": "Cart class>>label", "old": "two", "new": "three"}');
    expect(await shop.sandbox.must('read', 'Cart class>>label')).toContain("Cart class >> label [\n\t^ 'three'");
    await shop.expectValue('Cart label , Cart new label', "'threeone'");
    await shop.sandbox.must('edit', '--remove', 'Cart class>>label');

    expect(shop.sandbox.read(CART).match(/^Cart.* label \[\n.*/gm)).toEqual(["Cart >> label [\n\t^ 'one'"]);
    await shop.expectValue('{ Cart class includesSelector: #label. Cart includesSelector: #label }', '#(false true)');
  });

  test('replaces in order, and takes spaces for tabs', async () => {
    await shop.agent.text('edit', {
      replace: [
        { target: 'Cart>>lineFor:', old: '^ lines\n    detect:', new: '^ lines reversed detect:' },
        { target: 'Cart>>lineFor:', old: 'reversed', new: 'copy "$&"' },
      ],
    });

    expect(shop.sandbox.read(CART)).toContain('\t^ lines copy "$&" detect: [ :line');
  });

  test.each([
    ['Cart>>price', 'absent', 'x', 'does not occur in it. It now reads:\n  price'],
    ['Cart>>total', 'sum', 'x', 'occurs 2 times'],
    ['Cart>>price', 'total', 'total +', 'Expected an expression'],
    ['Cart>>price', 'price', 'cost', 'cannot change the selector'],
    ['Cart>>discount:', '100 -', '1 -', 'Cart>>discount: It is defined in TPriced.'],
    ['Cart', 'lines', 'items', 'works inside one method'],
  ])('refuses to replace in %s %j by %j', async (target, old, text, reason) => {
    expect(await shop.replace(target, old, text)).toContain(reason);
    expect(shop.status).toBe('');
  });

  test('says what still uses a removed method, as a send or as a symbol', async () => {
    await shop.edit('Cart >> lookUp [ ^ self perform: #lineFor: with: nil ]');

    const text = await shop.remove('Cart>>lineFor:', 'Integer>>asPriceTag');

    expect(text).toContain(
      `2 methods still use Cart>>lineFor:\n  Cart>>add:quantity:  ${shop.at(CART, 'self lineFor:')}\n  Cart>>lookUp`,
    );
    expect(text).toContain('1 method still uses Integer>>asPriceTag:\n  TPriced>>priceTag');
    expect(shop.has(INTEGER)).toBe(false);
  });

  test('names invented selectors, or says that it could not check them', async () => {
    const text = await shop.edit('Cart >> price [ ^ self totl + (lines collectt: #price) size ]');

    if (shop.isLive) {
      expect(text).toContain('implemented nowhere:\n  #totl in Cart>>price. Did you mean total?');
      expect(text).toMatch(/#collectt: in Cart>>price\. Did you mean collect:/);
      expect(text).not.toContain('critiques');
    } else expect(text).toMatch(/Not checked: .*#totl.*#collectt:/);
  });

  test('knows the selectors of a class that was named before it was defined', async () => {
    if (shop.isLive) await shop.agent.value(`${installUndeclared('Cart', 'later ^ Later')}. Object allSubclasses size`);
    await shop.edit(classFile('Later', '', ['>> frob [\n\t^ 1\n]']));

    expect(await shop.edit('Cart >> price [ ^ Later new frob ]')).not.toMatch(/implemented nowhere|#frob/);
  });

  if (shop.isLive)
    test('finds a class outside the project that was named before it was defined', async () => {
      await shop.agent.value(
        `${installUndeclared('Integer', 'nextOne ^ Latecomer')}. Smalltalk globals allBehaviors size`,
      );
      await shop.agent.value("(Object << #Latecomer package: #Kernel) install compile: 'greet ^ ''better late'''");

      expect(await shop.search('class', 'Latecomer')).toMatch(/^1 class/);
      expect(await shop.search('source', 'better late')).toContain('Latecomer>>greet');
    });

  test('gives only the critiques that the edit brought', async () => {
    const first = await shop.edit('Cart >> price [ | spare | ^ self total ]');
    const second = await shop.edit('Cart >> price [ | spare | ^ self total + 1 ]');
    const third = await shop.edit('Cart >> price [ | spare | ^ self total. self lines ]');

    expect(first).toMatch(/Cart.class.st:\d+:4: warning: Cart>>price: .*temporary/i);
    expect(second).not.toContain('warning');
    expect(third.match(/warning:.*/g)).toEqual(['warning: Cart>>price: This never runs, because it follows a return.']);
  });

  test('keeps the edit where its tests fail or cannot run', async () => {
    const { status, stdout } = await shop.sandbox.cli('edit', 'Cart >> total [ ^ 1 ]', '--test', 'CartTest');

    expect(stdout).toContain(shop.isLive ? 'FAILED CartTest>>testEmptyCartCostsNothing' : 'The tests were not run.');
    expect(status).toBe(1);
    expect(shop.sandbox.read(CART)).toContain('Cart >> total [\n\t^ 1\n]');
  });

  if (shop.isLive)
    describe('with what only an image knows', () => {
      test('refuses an unknown global, with the nearest', async () => {
        expect(await shop.edit('Cart >> price [ ^ OrderedColection new ]')).toContain(
          'column 19: There is no class or global OrderedColection. Did you mean OrderedCollection',
        );
      });

      test('asks once for the protocols that are missing', async () => {
        expect(await shop.edit('Cart >> one [ ^ 1 ] Cart >> two [ ^ 2 ]')).toMatch(
          /\n {2}No protocol for Cart>>one, Cart>>two\./,
        );
      });

      test("keeps a method of Pharo's own in the image, and says how to make it the project's", async () => {
        const text = await shop.edit('Point >> shopLabel [ ^ 7 ]');

        expect(text).toContain("lives in this image only. A protocol such as '*Shop-Core'");
        expect(shop.status).toBe('');
        await shop.expectValue('(1 @ 2) shopLabel', '7');
      });
    });
});
