import { describe, expect, test } from 'vitest';
import { CART, CUSTOMER } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { compile, method } from '../support/smalltalk.ts';
import { Shop } from './shop.ts';

describe.skipIf(!pharo)('starting again', () => {
  const shop = Shop.shared();

  test('what changed while the image was stopped is taken in, and its objects stay', async () => {
    await shop.value("Smalltalk at: #Kept put: (Customer named: 'Ada')");
    await shop.tool('image_stop');
    shop.append(CUSTOMER, method('Customer', 'title', "^ 'Dr ' , name"));
    shop.git('rm', '--quiet', 'src/Shop-Tests/ReceiptTest.class.st');

    expect(await shop.value('Kept title')).toBe("'Dr Ada'");
    await shop.expectPharoToWriteTheSame();
  });

  test('a start reads from the image only the packages whose files changed', async () => {
    const spy = 'run Smalltalk at: #Asked put: (self at: #names). ^ super run';
    await shop.value(`(PhAReadPackages << #Spy package: 'Kernel-Tests') install compile: '${spy}'.
      PhAReadPackages class compile: 'job: aJob arguments: all ^ (Smalltalk at: #Spy) new setJob: aJob arguments: all'.
      Smalltalk at: #Asked put: #()`);
    await shop.tool('image_restart');
    expect(await shop.value('Asked')).toBe('#()');

    await shop.tool('image_stop');
    shop.sandbox.replace(CART, '^ self total', '^ 42');
    expect(await shop.value('{ Asked. Cart new price }')).toBe("#(#('Shop-Core') 42)");
  });

  test('a slot that a trait gains in the image is still weak in a fresh one', async () => {
    await shop.value("(Trait << #TPriced slots: { #supplier => WeakSlot }; package: 'Shop-Core') install");
    expect(shop.sandbox.read('src/Shop-Core/TPriced.trait.st')).toContain("'#supplier => WeakSlot'");

    await shop.sandbox.must('image', 'reset', 'dev', '--force');
    await shop.sandbox.must('image', 'start');

    expect(await shop.value('(Cart slotNamed: #supplier) class')).toBe('WeakSlot');
  });

  test('an image that saved itself with other code is not taken for unchanged', async () => {
    await shop.tool('image_save');
    shop.sandbox.replace(CART, '^ self total', '^ 42');
    await shop.value('Smalltalk snapshot: true andQuit: false. 1');
    await shop.crash();
    shop.git('restore', CART);

    expect(await shop.value('Cart new price')).toBe('0');
  });

  test('an edit stays on its branch, when that is left while the image is dead', async () => {
    shop.git('switch', '--force-create', 'other');
    await shop.value(compile('Customer', 'title', '^ 1'));
    await shop.tool('image_save');
    await shop.value(compile('Customer', 'rank', '^ 2'));
    await shop.crash();
    shop.sandbox.commit('Add a title');
    shop.git('switch', 'main');

    expect(await shop.value('Customer selectors sorted')).toBe('#(#name #name:)');
    expect(shop.status()).toEqual([]);
  });

  test('code outside the checkout is replayed, even where it builds on code that the snapshot lacks', async () => {
    shop.addClass('Coupon');
    await shop.value("(Coupon << #Trial package: 'Kernel-Tests') install compile: 'worth ^ 3'");
    await shop.crash();

    expect(await shop.evaluate('Trial new worth')).toMatch(/^3 .*replayed 1 journal entry/s);
    await shop.value('Trial removeFromSystem');
  });

  test('an initialize that ends the VM is left out until it changes, and the rest loads', async () => {
    shop.addClass('Fuse', {}, method('Fuse class', 'initialize', 'Smalltalk quitPrimitive'));
    shop.sandbox.replace(CART, '^ self total', '^ 42');
    await shop.evaluate('1');

    expect(await shop.value('{ Cart new price. Fuse new }')).toBe('an Array(42 a Fuse)');
    await shop.crash();
    expect(await shop.evaluate('1')).toContain('Fuse class>>initialize was not run, because it ends or hangs the VM');

    shop.sandbox.replace('src/Shop-Core/Fuse.class.st', 'Smalltalk quitPrimitive', 'Smalltalk at: #Lit put: 1');
    expect(await shop.value('Lit')).toBe('1');
  });

  test('a journal entry that ends the VM is set aside, and later ones are replayed', async () => {
    await shop.value("(Object << #Trap package: 'Kernel-Tests') install");
    await shop.value(compile('Trap class', 'initialize', 'Smalltalk quitPrimitive'));
    await shop.value(compile('Trap', 'worth', '^ 4'));
    await shop.crash();

    expect(await shop.evaluate('Trap new worth')).toMatch(/^4 .*Trap class>>initialize.*ends or hangs the VM/s);
  });

  test('two linked images follow the files and each other, and each change is journalled once', async () => {
    await shop.sandbox.must('image', 'add', 'second', '--from', pharo?.image ?? '');
    await shop.sandbox.must('image', 'start', 'second');
    const entries = shop.entries();

    shop.sandbox.replace(CART, '^ self total', '^ 42');
    await shop.value(compile('Customer', 'title', '^ 1'), 'dev');
    await shop.value(compile('Customer', 'rank', '^ 2'), 'second');

    for (const image of ['dev', 'second'])
      expect(await shop.value('Cart new price + Customer new title + Customer new rank', image)).toBe('45');
    expect(shop.entries()).toBe(entries + 3);
    await shop.sandbox.must('image', 'stop', 'second', '--no-save');
  });
});
