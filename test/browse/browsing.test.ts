import { expect, test } from 'vitest';
import { CART, INTEGER, PRICED, RECEIPT } from '../support/example.ts';
import { classFile, inBothModes, onPharo } from '../tools/shop.ts';

const GIFT = 'src/Shop-Core/GiftCart.class.st';
const options = {
  prepare(sandbox: { write(path: string, text: string): void }) {
    sandbox.write(
      GIFT,
      classFile('GiftCart', "#superclass : 'Cart',\n\t#instVars : [ 'note' ],\n\t#classVars : [ 'Paper' ]", [
        'class >> paper: aString [\n\tPaper := aString\n]',
        'class >> wrapped [\n\t<sampleInstance>\n\t^ self new\n]',
        '>> clear [\n\tlines := lines copyEmpty\n]',
        '>> paper [\n\t"GiftCart new paper >>> nil"\n\t^ Paper\n]',
        '>> total [\n\t^ super total + #sampleInstance size\n]',
      ]),
    );
    sandbox.write(
      'src/Shop-Core/Poem.class.st',
      classFile('Poem', "#instVars : [ 'lines' ]", ['>> lines [\n\t^ lines\n]']),
    );
  },
};

inBothModes(
  'browsing',
  (shop) => {
    test('hierarchy shows what is above and below a class, and what overrides a method', async () => {
      const tree = await shop.hidden('hierarchy', { target: 'Cart' });
      const overrides = await shop.hidden('hierarchy', { target: 'Cart>>total' });

      expect(tree).toMatch(/^Cart: 1 subclass\n(.*\n)? *Object.*\n +Cart \* {2}\| lines, customer \| {2}uses TPriced/);
      expect(tree).toContain(`  GiftCart  | note |  ${GIFT}:1`);
      expect(tree.includes('ProtoObject')).toBe(shop.isLive);
      expect(overrides).toContain(
        `Cart>>total *  ${shop.at(CART, '>> total')}\n  GiftCart>>total  ${shop.at(GIFT, '>> total')}`,
      );
    });

    test('understands lists own, inherited and trait methods, each where the class finds it', async () => {
      const text = await shop.hidden('understands', { class: 'GiftCart' });

      expect(text).toMatch(/^GiftCart {2}src.*\n {2}clear \(\d+\) paper \(\d+\) total \(\d+\)$/m);
      expect(text).toMatch(/^Cart {2}src.*\n {2}add: .* price \(\d+\)$/m);
      expect(text).toContain(`TPriced  ${PRICED}\n  discount:`);
      expect(await shop.hidden('understands', { class: 'GiftCart class', match: 'FOR:' })).toContain('Cart class  src');
      expect((await shop.hidden('understands', { class: 'Cart', match: 'yourself' })).includes('Object\n')).toBe(
        shop.isLive,
      );
    });

    test("users tells a variable's writers from its readers, and from another class's variable of that name", async () => {
      const writers = await shop.hidden('users', { class: 'GiftCart', variable: 'lines', access: 'writes' });
      const all = await shop.hidden('users', { class: 'Cart', variable: 'lines' });

      expect(writers.split('\n').slice(0, 3)).toEqual([
        'lines in GiftCart: 2 writers',
        `writes  Cart>>initialize  ${shop.at(CART, 'lines :=')}  lines := OrderedCollection new`,
        `writes  GiftCart>>clear  ${shop.at(GIFT, 'lines :=')}  lines := lines copyEmpty`,
      ]);
      expect(all).toMatch(/^lines in Cart: 2 writers, 4 readers/);
      expect(all).not.toContain('Poem');
      expect(await shop.hidden('users', { class: 'GiftCart', variable: 'Paper' })).toMatch(
        /writes {2}GiftCart class>>paper:.*\nreads {2}GiftCart>>paper /,
      );
    });

    test('users finds those of a trait, and those of a pragma but not of its symbol', async () => {
      const pragma = await shop.hidden('users', { pragma: '<sampleInstance>' });

      expect(await shop.hidden('users', { class: 'TPriced' })).toMatch(
        /^3 users of TPriced\nCart .*\nCartLine .*\nProduct /,
      );
      expect(pragma.split('\n')[1]).toBe(`GiftCart class>>wrapped  ${shop.at(GIFT, '<sample')}  <sampleInstance>`);
      expect(pragma).not.toContain('GiftCart>>total');
    });

    test('dependencies gives both directions with a reason, and finds a cycle', async () => {
      expect(await shop.hidden('dependencies')).toMatch(/^No cycle.*Shop-Tests → Shop-Core, Shop-Reports/s);
      await shop.edit(
        "{ #category : '*Shop-Reports' } Cart >> receipt [ ^ Receipt for: self ] Customer >> last [ ^ Receipt new ]",
      );

      const core = await shop.hidden('dependencies', { package: 'Shop-Core' });

      expect(core).toMatch(/needs:\n {2}Shop-Reports: Customer>>last refers to Receipt {2}src/);
      expect(core).toMatch(
        /Needed by:\n {2}Shop-Reports: Cart>>receipt extends Cart .*\n {2}Shop-Tests: .* and 4 more/,
      );
      expect(await shop.hidden('dependencies')).toContain('Cycles:\n  Shop-Core → Shop-Reports → Shop-Core');
      expect(await shop.hidden('dependencies', { package: 'Shop-Tests', on: 'Shop-Reports' })).toMatch(/^1 reason/);
    });

    test('examples shows example methods, executable comments and tests', async () => {
      const gift = await shop.hidden('examples', { target: 'GiftCart' });

      expect(gift).toMatch(/Example methods:\n {2}GiftCart class>>wrapped .*\n {4}wrapped/);
      expect(gift).toContain('GiftCart new paper >>> nil');
      expect(await shop.hidden('examples', { target: 'Cart>>add:quantity:' })).toMatch(
        /^Tests:\n {2}CartTest>>testTotalCountsQuantities .* cart add: tea quantity: 3/,
      );
    });

    test.each([
      ['hierarchy', { target: 'Crat' }, 'Did you mean Cart'],
      ['understands', { class: 'Cart>>total' }, 'Name a class, such as Cart'],
      ['users', { class: 'Cart', variable: 'line' }, 'Did you mean lines'],
      ['users', { class: 'Cart' }, 'Name one of its variables (lines, customer'],
      ['users', {}, 'takes a class and its variable'],
      ['dependencies', { package: 'Shop-Cor' }, 'Did you mean Shop-Core'],
    ])('%s refuses %j', async (name, args, advice) => {
      expect(await shop.agent.call('tool_call', { name, arguments: args })).toEqual({
        isError: true,
        text: expect.stringContaining(advice),
      });
    });
  },
  options,
);

onPharo("browsing Pharo's own code", (shop) => {
  const find = (inputs: string[], result: string, timeout?: number) =>
    shop.hidden('find_selector', { inputs, result, timeout });

  test("the answers are those of the image, with the project's part first", async () => {
    const subclasses = await shop.agent.value('Collection allSubclasses size');
    const writers = await shop.agent.value(
      '| slot | slot := OrderedCollection slotNamed: #firstIndex. slot usingMethods count: [ :each | slot isWrittenIn: each ]',
    );

    expect(await shop.hidden('hierarchy', { target: 'Collection' })).toContain(`Collection: ${subclasses} subclasses`);
    expect(await shop.hidden('users', { class: 'OrderedCollection', variable: 'firstIndex' })).toContain(
      `: ${writers} writers`,
    );
    expect((await shop.hidden('understands', { class: 'SmallInteger' })).split('\n')[1]).toBe(`Integer  ${INTEGER}`);
    expect(await shop.hidden('dependencies', { package: 'Collections-Strings' })).toContain(
      `Needed by:\n  Shop-Reports: Receipt>>text refers to String  ${shop.at(RECEIPT, '>> text')}`,
    );
    expect(await shop.hidden('examples', { target: 'Bag' })).toMatch(/In comments:\n.*>>>/);
  });

  test('find_selector names the message, in whichever order the inputs come', async () => {
    expect(await find(["'hello'"], "'HELLO'")).toContain("\n'hello' asUppercase");
    expect(await find(['[ :x | x > 1 ]', '#(1 2 3)'], '#(2 3)')).toMatch(/\n#\(1 2 3\) select: /);
  });

  test('find_selector changes no object of the image, and gives up on slow methods', async () => {
    await shop.evaluate('kept := OrderedCollection withAll: #(3 1 2)');
    await shop.evaluate('Smalltalk at: #Kept put: kept');

    expect(await find(['Kept'], '3')).toContain('removeFirst');
    await find(['#(#kept)', '#(#other)'], '1');

    expect(await shop.agent.value('{ Kept asArray. #kept asString. #other asString }')).toBe(
      "#(#(3 1 2) 'kept' 'other')",
    );
    expect(await find(['Smalltalk globals'], '1')).toContain('is not plain data');
    expect(await find(['100000000'], '10000')).toMatch(/ sqrt\n.*Too slow to try: .*factorial/s);
    expect(await find(['hello'], '1')).toContain('a string needs its quotes');
  });
});
