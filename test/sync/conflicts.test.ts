import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CART, CUSTOMER } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { compile, method, quoted } from '../support/smalltalk.ts';
import { Shop } from './shop.ts';

describe.skipIf(!pharo)('changes on both sides', () => {
  const shop = Shop.shared();

  /** One call changes the image and saves a file, so that neither side has heard of the other. */
  function race(code: string, path: string, text: string | null, afterwards = '1') {
    shop.sandbox.write('next.txt', text ?? '');
    const [file, next] = [path, 'next.txt'].map((each) => `${quoted(join(shop.sandbox.root, each))} asFileReference`);
    return shop.evaluate(`${code}. ${file} delete. ${text === null ? '' : `${next} moveTo: ${file}.`} ${afterwards}`);
  }

  const conflictOverLines = (afterwards?: string) =>
    race(
      compile('Cart', 'lines', '^ #image'),
      CART,
      shop.sandbox.read(CART).replace('^ lines\n]', '^ #file\n]'),
      afterwards,
    );

  test('different methods of one class merge silently', async () => {
    const text = shop.sandbox.read(CART).replace('^ self total', '^ #file');

    expect(await race(compile('Cart', 'lines', '^ #image'), CART, text)).not.toContain('Conflict');

    expect(await shop.evaluate('{ Cart new lines. Cart new price }')).toBe('#(#image #file)  "Array"');
    await shop.expectPharoToWriteTheSame();
  });

  test('the same change on both sides is no conflict', async () => {
    await race(
      compile('Customer', 'title', '^ 1'),
      CUSTOMER,
      shop.sandbox.read(CUSTOMER) + method('Customer', 'title', '^ 1'),
    );

    expect(await shop.evaluate('Customer new title')).toBe('1  "SmallInteger"');
  });

  test('the same method keeps both versions, through a crash, and every answer says so until it is resolved', async () => {
    expect(await conflictOverLines()).toContain('Conflict: Cart>>lines');
    await shop.tool('image_stop');
    await shop.tool('image_start');
    await shop.crash();

    expect(await shop.evaluate('Cart new lines')).toMatch(/(?=.*^#file)(?=.*Conflict: Cart>>lines)/ms);
    expect(await shop.agent.text('read', { targets: ['Customer>>name'] })).toContain('Conflict: Cart>>lines');
    expect(await shop.sandbox.cli('sync')).toMatchObject({
      status: 1,
      text: expect.stringMatching(/-\t\^ #file\n\+\t\^ #image/),
    });
    expect(await shop.tool('resolve', { target: 'Cart>>total', keep: 'file' })).toContain(
      'in conflict are Cart>>lines',
    );

    await shop.tool('resolve', { target: 'Cart>>lines', keep: 'image' });
    expect(await shop.evaluate('Cart new lines')).toBe('#image  "ByteSymbol"');
    expect(shop.changedLines()).toEqual(['-\t^ lines', '+\t^ #image']);
  });

  test('a save does not overwrite the edit of a call that still runs, and undo brings back the one that lost', async () => {
    expect(await conflictOverLines('(Delay forMilliseconds: 700) wait')).toContain('Conflict: Cart>>lines');

    await shop.tool('resolve', { target: 'Cart>>lines', keep: 'file' });
    expect(await shop.evaluate('Cart new lines')).toBe('#file  "ByteSymbol"');

    await shop.tool('undo', { entry: shop.entries() });
    expect(await shop.value('Cart new lines')).toBe('#image');
  });

  test('a class removed in the image keeps its file where that has changed', async () => {
    const text = shop.sandbox.read(CUSTOMER) + method('Customer', 'title', '^ 1');

    expect(await race('Customer removeFromSystem', CUSTOMER, text)).toContain('Conflict: Customer');
    expect(await shop.value('Customer new title')).toBe('1');

    await shop.tool('resolve', { target: 'Customer', keep: 'image' });
    expect(await shop.has('Customer')).toBe(false);
    expect(shop.status()).toEqual([` D ${CUSTOMER}`]);
  });

  test('a method added in the image is kept where the file of its class was deleted', async () => {
    expect(await race(compile('Customer', 'title', '^ 1'), CUSTOMER, null)).toContain('Conflict: Customer>>title');
    rmSync(join(shop.sandbox.root, 'next.txt'));
    expect(shop.status()).toEqual([` D ${CUSTOMER}`]);

    shop.git('restore', CUSTOMER);
    await shop.tool('resolve', { target: 'Customer>>title', keep: 'image' });
    expect(await shop.value('Customer new title')).toBe('1');
  });
});
