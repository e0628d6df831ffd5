import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BASELINE, CART, CUSTOMER } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { compile, header, method, quoted } from '../support/smalltalk.ts';
import { Shop } from './shop.ts';

const CORE = "package: 'Shop-Core';";
const VOUCHERS = "package: 'Shop-Vouchers' with: [ spec requires: #( 'Shop-Core' ) ];";

/** A project beside the checkout, with one class whose class-side state only a load can make. */
function writeLibrary(sandbox: Sandbox) {
  const baseline = "<baseline>\n\tspec for: #common do: [ spec package: 'Tax'; postLoadDoIt: #loaded ]";
  const files = {
    'BaselineOfTax/package.st': "Package { #name : 'BaselineOfTax' }\n",
    'BaselineOfTax/BaselineOfTax.class.st':
      header('BaselineOfTax', { superclass: 'BaselineOf', package: 'BaselineOfTax' }) +
      method('BaselineOfTax', 'baseline: spec', baseline) +
      method('BaselineOfTax', 'loaded', 'Smalltalk at: #TaxRate put: 19'),
    'Tax/package.st': "Package { #name : 'Tax' }\n",
    'Tax/Tax.class.st': header('Tax', { package: 'Tax' }),
  };
  for (const [path, text] of Object.entries(files)) sandbox.write(`../tax/${path}`, text);
  return quoted(`tonel://${join(sandbox.root, '../tax')}`);
}

describe.skipIf(!pharo)('loading a project', () => {
  test.each([
    ['alone', () => {}],
    ['with the baseline', (sandbox: Sandbox) => sandbox.replace(BASELINE, VOUCHERS, '')],
  ])('a class with a trait that changes shape and package %s outlives the old one, and is journalled', (_, also) =>
    Shop.using({ image: 'running' }, async (shop) => {
      const { sandbox } = shop;
      const traits = { traits: 'TPriced', classTraits: 'TPriced classTrait' };
      const price = method('Voucher', 'price', '^ 1');
      shop.together(() => {
        shop.addPackage('Shop-Vouchers');
        shop.addClass('Voucher', { ...traits, package: 'Shop-Vouchers', instVars: ['code'] }, price);
        sandbox.replace(BASELINE, CORE, `${CORE} ${VOUCHERS}`);
      });
      await shop.value('voucher := Voucher new');
      sandbox.commit('Add vouchers');

      shop.together(() => {
        rmSync(join(sandbox.root, 'src/Shop-Vouchers'), { recursive: true });
        shop.addClass('Voucher', traits, price);
        sandbox.replace(CART, '^ self total', '^ 42');
        also(sandbox);
      });

      expect(await shop.tool('sync')).toContain('is in step');
      expect(await shop.value('{ voucher class == Voucher. Voucher package name }')).toBe("#(true #'Shop-Core')");
      const [, entry] = /^(\d+) /.exec(await shop.tool('history'));
      const changes = await shop.tool('history', { entry: Number(entry) });
      expect(changes).toContain('+\t^ 42');
      expect(changes).toContain('=== Voucher>>price\n (moved from Shop-Vouchers to Shop-Core)');
      expect(await shop.tool('versions', { target: 'Voucher>>price' })).toMatch(/Shop-Core\n.*Shop-Vouchers\n/s);
    }),
  );

  test('a trait that is missing is named', () =>
    Shop.using({ image: 'running' }, async (shop) => {
      shop.addClass('Voucher', { traits: 'TExpiring' });

      expect(await shop.tool('sync')).toContain('Voucher.class.st:1:1: TExpiring is not in the image');
    }));

  test('a baseline decides what is linked, in a path with spaces and accents, as it changes and fails', () => {
    const prepare = (sandbox: Sandbox) => {
      sandbox.write('src/Shop-Extra/package.st', "Package { #name : 'Shop-Extra' }\n");
      sandbox.write('src/Shop-Extra/Extra.class.st', header('Extra', { package: 'Shop-Extra' }));
    };
    return Shop.using({ prepare, folderName: "it's a shop (été 100%)" }, async (shop) => {
      const { sandbox } = shop;
      await shop.value('cart := Cart new');
      expect([await shop.has('Extra'), shop.status()]).toEqual([false, []]);

      sandbox.replace(BASELINE, CORE, `${CORE} package: 'Shop-Missing';`);
      expect(await shop.evaluate('1')).toMatch(/BaselineOfShop did not load.*src has no package Shop-Missing\n/);
      sandbox.replace(CART, '^ self total', '^ 42');
      expect([await shop.value('cart price'), await shop.has('Extra')]).toEqual(['42', false]);
      expect((await sandbox.cli('sync')).status).toBe(1);

      const sound = sandbox.read(CART);
      sandbox.write(CART, '');
      const dependency = `baseline: 'Tax' with: [ spec repository: ${writeLibrary(sandbox)} ];`;
      sandbox.replace(BASELINE, "package: 'Shop-Missing';", `${dependency} package: 'Shop-Extra';`);
      expect(await shop.evaluate('1')).toContain(`BaselineOfShop is loaded once ${CART} is mended`);
      sandbox.write(CART, sound);
      expect(await shop.evaluate('{ cart price. Extra new. TaxRate }')).toBe('an Array(42 an Extra 19)  "Array"');

      await shop.value(`${compile('Extra', 'a', '^ 1')}. ${compile('Tax', 'b', '^ 2')}`);
      expect(shop.status()).toEqual([BASELINE, CART, 'src/Shop-Extra/Extra.class.st'].map((path) => ` M ${path}`));
      await shop.crash();
      expect(await shop.value('Extra new a + Tax new b + TaxRate')).toBe('22');
    });
  });

  test('a switch that changes the baseline loads, though one package takes an extension of the next with it', () =>
    Shop.using({}, async (shop) => {
      const { sandbox, agent } = shop;
      await agent.text('edit', { source: "{ #category : '*Shop-Tests' } Customer >> sample [ ^ 1 ]" });
      sandbox.commit('Extend Customer');
      sandbox.git('switch', '-c', 'renamed');
      await agent.text('refactor', { kind: 'rename', target: 'Customer', to: 'Buyer' });
      await agent.text('refactor', { kind: 'rename', target: 'Shop-Reports', to: 'Shop-Paper' });
      sandbox.commit('Rename');
      const renamed = await shop.tool('sync');

      sandbox.git('switch', '-');

      expect(await shop.evaluate('Customer new sample')).toBe('1  "SmallInteger"');
      for (const answer of [renamed, await shop.tool('sync')])
        expect(answer).toBe('Image dev is in step with the checkout (4 linked packages).');
    }));

  test("an image's groups load, despite a broken file and a byte-order mark at the first start", () =>
    Shop.using({}, async (shop) => {
      const { sandbox } = shop;
      sandbox.replace(BASELINE, CORE, `${CORE} group: 'Lean' with: #( 'Shop-Core' );`);
      sandbox.write(CART, `\uFEFF${sandbox.read(CART)}`);
      const sound = sandbox.read(CUSTOMER);
      shop.append(CUSTOMER, ']');
      sandbox.write(
        '.pharo-agent/config.json',
        JSON.stringify({ version: 1, images: { dev: { localSource: true, groups: ['Lean'] } } }),
      );

      expect(await shop.evaluate('Cart new total')).toMatch(/^0 .*Customer.class.st:\d+:1/s);
      expect([await shop.has('Customer'), await shop.has('Receipt')]).toEqual([false, false]);

      sandbox.write(CUSTOMER, sound);
      expect(await shop.value('Customer new')).toBe('a Customer');
      sandbox.replace(BASELINE, "#( 'Shop-Core' );", "#( 'Shop-Reports' );");
      expect(await shop.tool('sync')).toContain('is in step with the checkout (3 linked packages)');
    }));

  test('a baseline that fails at the first start is reported, and the packages load without it', () =>
    Shop.using({ prepare: (sandbox) => sandbox.replace(BASELINE, CORE, `${CORE} oops;`) }, async (shop) => {
      expect(await shop.evaluate('Receipt new class')).toMatch(/^Receipt .*BaselineOfShop did not load.*#oops/s);

      shop.sandbox.replace(BASELINE, ' oops;', '');
      expect(await shop.tool('sync')).toContain('is in step');
    }));

  test('once a dependency can be had, a restart loads the baseline over what stood in, and follows only its packages', () => {
    const prepare = (sandbox: Sandbox) => {
      sandbox.write('src/Shop-GemStone/package.st', "Package { #name : 'Shop-GemStone' }\n");
      sandbox.write('src/Shop-GemStone/Stone.class.st', header('Stone', { package: 'Shop-GemStone' }));
      sandbox.replace(
        BASELINE,
        CORE,
        `${CORE} baseline: 'Tax' with: [ spec repository: '${sandbox.mirror.url}/tax' ];`,
      );
    };
    return Shop.using({ prepare }, async (shop) => {
      const { sandbox } = shop;
      expect(await shop.evaluate('Stone')).toMatch(/^Stone .*BaselineOfShop did not load/s);
      expect(await sandbox.must('image', 'restart')).toContain('did not load');
      writeLibrary(sandbox);
      await sandbox.must('config', 'set', 'dependencies.Tax', '../tax');

      const restarted = await sandbox.must('image', 'restart');

      expect(restarted).toContain('linked to BaselineOfShop, Shop-Core, Shop-Reports, Shop-Tests.');
      const answer = await shop.evaluate('TaxRate');
      expect(answer).toMatch(/^19 {2}"SmallInteger"/);
      expect(restarted + answer).toMatch(/leaves out Shop-GemStone, which the image still holds.*image reset/);
    });
  });

  test('with no baseline every package is linked, and a load by evaluate writes nothing and outlives a crash', () => {
    const prepare = (sandbox: Sandbox) => {
      rmSync(join(sandbox.root, 'src/BaselineOfShop'), { recursive: true });
      sandbox.write('src/A-First/package.st', "Package { #name : 'A-First' }\n");
      sandbox.write('src/A-First/Invoice.class.st', header('Invoice', { superclass: 'Receipt', package: 'A-First' }));
    };
    return Shop.using({ prepare }, async (shop) => {
      expect(await shop.evaluate('Invoice superclass')).toMatch(/^Receipt {2}"/);
      await shop.expectPharoToWriteTheSame();
      shop.addPackage('Shop-Later');
      shop.addClass('Later', { package: 'Shop-Later' });
      expect(await shop.has('Later')).toBe(true);
      rmSync(join(shop.sandbox.root, 'src/Shop-Later'), { recursive: true });
      expect(await shop.value("PackageOrganizer default hasPackage: 'Shop-Later'")).toBe('false');
      const entries = shop.entries();

      await shop.value(`Metacello new baseline: 'Tax'; repository: ${writeLibrary(shop.sandbox)}; load. 1`);
      await shop.crash();

      expect(await shop.evaluate('{ Tax new. TaxRate }')).toMatch(/^an Array\(a Tax 19\)(?!.*Only in the image)/s);
      expect([shop.status(), shop.entries()]).toEqual([[], entries]);
    });
  });
});
