import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMPLETE_MARK } from '../../src/mount/complete-mark.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { classFile, onCheckout } from './shop.ts';

const PROJECTION = '.pharo-agent/mounts/dev/tonel';
const BANK = 'vendor/bank/src/Bank/Account.class.st';
const methodsIn = (text: string) => text.match(/^\w+(?: class)?>>\S+/gm) ?? [];

function writeClass(
  sandbox: Sandbox,
  folder: string,
  packageName: string,
  name: string,
  keys: string,
  methods: string[],
) {
  sandbox.write(`${folder}/${packageName}/package.st`, `Package { #name : '${packageName}' }\n`);
  sandbox.write(`${folder}/${packageName}/${name}.class.st`, classFile(name, keys, methods, packageName));
}

/** Made-up code, in the places where a library and a projection would be. */
function prepare(sandbox: Sandbox) {
  const config = { version: 1, defaultImage: 'dev', images: { dev: { template: '13' } }, libraries: ['vendor/bank'] };
  sandbox.write('.pharo-agent/config.json', JSON.stringify(config));
  writeClass(sandbox, 'vendor/bank/src', 'Bank', 'Account', "#instVars : [ 'balance' ]", [
    '>> pay: aCart [\n\tbalance := balance - aCart total\n]',
  ]);
  writeClass(sandbox, PROJECTION, 'Base', 'Object', "#superclass : 'nil'", [
    '>> describe [\n\tConsole show: self total\n]',
  ]);
  writeClass(sandbox, PROJECTION, 'Base', 'Shelf', '', ['>> itemCount [\n\t^ 0\n]']);
  writeClass(sandbox, PROJECTION, 'Shop-Core', 'Cart', '', ['>> stale [\n\t^ self total\n]']);
  sandbox.write(`${PROJECTION}/${COMPLETE_MARK}`, '');
}

onCheckout(
  'libraries',
  (shop) => {
    test('read finds their classes and inherited methods, with a path to open', async () => {
      expect(await shop.read('Account')).toContain(`"Account: ${BANK}:1"`);
      expect(await shop.read('Bank')).toContain('Account < Object');
      expect(await shop.read('Cart>>describe')).toContain(
        `is inherited from Object; ${PROJECTION}/Base/Object.class.st:`,
      );
      expect(await shop.read('Acount')).toContain('Did you mean Account');
    });

    test('they are left unopened where the project has the answer', async () => {
      expect(await shop.read('Cart>>total')).toContain('from the checkout alone');
      expect(await shop.read('Account')).toContain(`from the checkout and vendor/bank/, ${PROJECTION}/`);
    });

    test("search lists their hits after the project's, and never an old copy of the project", async () => {
      const text = await shop.search('senders', 'total');

      expect(methodsIn(text).slice(-2)).toEqual(['Account>>pay:', 'Object>>describe']);
      expect(text).toMatch(/^5 senders of total \(3 in the project\)/);
      expect(text).toContain(shop.at(BANK, 'aCart total'));
      expect(await shop.read('Cart>>stale')).toContain('has no method #stale');
      expect(await shop.search('class', 'Shel')).toContain(`Shelf  ${PROJECTION}/Base/Shelf.class.st:1`);
    });

    test('edit names invented selectors and globals, and still makes the change', async () => {
      const text = await shop.edit('Cart >> price [ Console describe. Shelff pay: self. ^ lines itemCont ]');

      expect(text).toMatch(/^Changed Cart>>price/);
      expect(text).toContain('implemented nowhere:\n  #itemCont in Cart>>price. Did you mean itemCount?\n');
      expect(text).toContain('The image had no Shelff when it last ran. Did you mean Shelf');
      expect(text).not.toMatch(/Console|Not checked/);
    });

    test('a projection that is not complete proves no name wrong', async () => {
      rmSync(join(shop.sandbox.root, PROJECTION, COMPLETE_MARK));

      const text = await shop.edit('Cart >> price [ self describe. ^ self itemCont ]');

      expect(text).toContain('Not checked: #itemCont.');
      expect(await shop.agent.text('check', { targets: ['Cart>>price'] })).toMatch(/^0 errors, 0 warnings/);
    });

    test('check proves more with them', async () => {
      const methods = ['>> owed [ ^ balanse + self descrbe ]'];
      shop.sandbox.write('src/Shop-Core/Credit.class.st', classFile('Credit', "#superclass : 'Account'", methods));

      const text = await shop.agent.text('check', { targets: ['Credit'] });

      expect(text).toContain('Undeclared variable balanse. Did you mean balance?');
      expect(text).toContain('does not understand descrbe. Did you mean describe?');
    });

    test('their code is never written or checked', async () => {
      for (const answer of [
        await shop.edit('Account >> pay: aCart [ ^ 1 ]'),
        await shop.replace('Account>>pay:', '-', '+'),
        await shop.remove('Account'),
        await shop.agent.text('check', { targets: ['Account'] }),
      ])
        expect(answer).toMatch(/start an image|image_start/);
      expect(shop.status).toBe('');
    });

    test('a folder that is missing gets a note', async () => {
      shop.sandbox.replace('.pharo-agent/config.json', 'vendor/bank', 'vendor/gone');

      expect(await shop.read('Shelf')).toContain('Note: The library vendor/gone holds no Tonel package.');
    });
  },
  { prepare },
);
