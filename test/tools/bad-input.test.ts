import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { newSandbox } from '../support/fixtures.ts';
import { classFile, inBothModes } from './shop.ts';

const FILE = 'src/Shop-Core/Coupon.class.st';
const CLEAN = classFile('Coupon', '', [
  '>> label [\n\t"Café 😀"\n\t^ \'été😀\' size + self restock\n]',
  '>> restock [\n\t^ 1\n]',
]);

inBothModes(
  'bad input, in a folder with spaces and accents',
  (shop) => {
    test.each([
      ['a clean file', (text: string) => text],
      ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
      ['a byte-order mark', (text: string) => `\uFEFF${text}`],
      ['no final newline', (text: string) => text.trimEnd()],
    ])('reads, searches and edits %s alike, and keeps its form', async (_, spoil) => {
      shop.sandbox.write(FILE, spoil(CLEAN));

      expect(await shop.read('Coupon>>label')).toContain(
        `"${FILE}:9"\n{ #category : 'accessing' }\nCoupon >> label [\n\t"Café 😀"\n\t^ 'été😀' size + self restock\n]`,
      );
      expect(await shop.search('senders', 'restock')).toContain(
        `Coupon>>label  ${FILE}:11  ^ 'été😀' size + self restock\n`.trimEnd(),
      );
      await shop.edit('Coupon >> restock [\n\t"ñ"\n\t^ 2\n]');

      expect(shop.sandbox.read(FILE)).toBe(spoil(CLEAN.replace('^ 1', '"ñ"\n\t^ 2')));
      await shop.expectValue('Coupon new label', '6');
    });

    test.each([
      ['broken Tonel', CLEAN.replace('^ 1\n]', '^ 1\n]\n]'), `${FILE}:18:1`],
      ['bytes that are not UTF-8', Buffer.from(CLEAN.replaceAll('😀', ''), 'latin1'), 'not UTF-8'],
      ['more than 16 MB', CLEAN + ' '.repeat(16 * 2 ** 20), 'larger than 16 MB'],
      ['nesting deeper than 1,000', CLEAN.replace('^ 1', `^ ${'('.repeat(1001)}1${')'.repeat(1001)}`), '1,000'],
    ])('names a file with %s, and works on the rest', async (_, content, reason) => {
      shop.sandbox.write(FILE, content);

      const text = await shop.read('Cart>>price');

      expect(text).toMatch(/\^ self total.*Coupon\.class\.st:\d+:\d+/s);
      expect(text).toContain(reason);
      expect(await shop.edit('Cart >> price [ ^ 1 ]')).toMatch(/^Changed Cart>>price/);
      expect(await shop.sandbox.cli('check')).toMatchObject({ status: 1, stdout: expect.stringContaining(reason) });
    });

    test('does not write into a broken file', async () => {
      shop.sandbox.replace(CART, '^ customer\n]', '^ customer\n]\n]');
      const broken = shop.sandbox.read(CART);

      const { text, isError } = await shop.agent.call('edit', { source: 'Cart >> price [ ^ 1 ]' });

      expect(text).toContain(`${CART}:`);
      expect(isError).toBe(true);
      expect(shop.sandbox.read(CART)).toBe(broken);
      await shop.expectValue('Cart new price', '0');
    });

    test.each([
      [`Cart >> price [ ^ ${'['.repeat(1001)}${']'.repeat(1001)} ]`, '1,000'],
      [`Cart >> price [ ^ '${'a'.repeat(16 * 2 ** 20)}' ]`, '16 MB'],
    ])('refuses an edit past a limit (%#)', async (input, limit) => {
      const { status, stderr } = await shop.sandbox.run(['edit', '-'], { input });

      expect(stderr).toContain(limit);
      expect(status).not.toBe(0);
      expect(shop.status).toBe('');
    });

    test('keeps text as text', async () => {
      await shop.edit("Cart >> label [ ^ 'it''s ! ] \" $(x) \\n' ]");

      expect(await shop.search('source', "it''s ! ]", { scope: 'Cart' })).toContain('Cart>>label');
      await shop.expectValue('Cart new label size', '18');
    });
  },
  { folderName: "it's a shop (été)" },
);

test('FileTree is recognised and named', async () => {
  const sandbox = await newSandbox({
    prepare(project) {
      rmSync(join(project.root, 'src'), { recursive: true });
      project.write('src/.filetree', '{ "packageExtension" : ".package" }');
      project.write('src/Shop-Core.package/Cart.class/instance/total.st', 'pricing\ntotal\n\t^ 0');
    },
  });
  for (const args of [['check'], ['read', 'Cart'], ['edit', "Class { #name : 'A', #package : 'B' }"]])
    expect(await sandbox.cli(...args)).toMatchObject({ status: 1, text: expect.stringContaining('FileTree format') });
  expect(sandbox.git('status', '--porcelain')).toBe('');
});
