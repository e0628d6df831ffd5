import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BASELINE } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { header, method, quoted } from '../support/smalltalk.ts';
import { Shop } from './shop.ts';

const CORE = "package: 'Shop-Core';";
const HELP = " package: 'Shop-Help' with: [ spec requires: #( 'Shop-Core' ) ];";
const PAGE = 'src/Shop-Core/Page.class.st';
const MANUAL = 'src/Shop-Help/Manual.class.st';
const IN_STEP = 'Image dev is in step with the checkout (4 linked packages).';

function writeHelp(sandbox: Sandbox) {
  sandbox.write(PAGE, header('Page'));
  sandbox.write('src/Shop-Help/package.st', "Package { #name : 'Shop-Help' }\n");
  sandbox.write(MANUAL, header('Manual', { package: 'Shop-Help', superclass: 'Page' }));
}

function addHelp(sandbox: Sandbox) {
  writeHelp(sandbox);
  sandbox.replace(BASELINE, CORE, CORE + HELP);
}

const withHelp = (work: (shop: Shop) => Promise<unknown>) => Shop.using({ prepare: addHelp, image: 'running' }, work);
const drop = (shop: Shop) => shop.sandbox.replace(BASELINE, HELP, '');
const LEFT_OUT = 'Note: BaselineOfShop leaves out Shop-Help, which the image still holds.';
const linked = async (shop: Shop) => /linked to (.*)\./.exec(await shop.sandbox.must('image', 'start'))[1].split(', ');
const newestEntry = async (shop: Shop) => (await shop.tool('history')).split('\n')[0];

describe.skipIf(!pharo)('a package that the baseline no longer loads', () => {
  test('is unlinked on a branch that it no longer fits, keeps its files, and comes back', () =>
    withHelp(async (shop) => {
      shop.git('switch', '-c', 'lean');
      shop.together(() => {
        drop(shop);
        rmSync(join(shop.sandbox.root, PAGE));
      });

      expect(await shop.tool('sync')).toContain(`${IN_STEP}\n${LEFT_OUT}`);
      expect(await newestEntry(shop)).toMatch(/changed BaselineOfShop>>baseline:; removed Page$/);
      expect(shop.status()).toEqual([` M ${BASELINE}`, ` D ${PAGE}`]);
      await shop.crash();
      expect(await shop.tool('sync')).toContain(IN_STEP);
      for (const edit of [`${CORE} oops;`, `${CORE} "again"`]) {
        shop.sandbox.write(BASELINE, shop.git('show', `HEAD:${BASELINE}`).replace(CORE + HELP, edit));
        await shop.tool('sync');
        expect(await linked(shop)).not.toContain('Shop-Help');
      }

      shop.sandbox.commit('Drop the help');
      shop.git('switch', 'main');

      expect(await shop.value('Manual superclass == Page')).toBe('true');
      expect(await newestEntry(shop)).toMatch(/changed BaselineOfShop>>baseline:; added Page$/);
    }));

  test("takes nothing with it: not a method of Pharo's that it overrides, nor what the image has added to it", () =>
    withHelp(async (shop) => {
      const override =
        "Extension { #name : 'Integer' }\n\n{ #category : '*Shop-Help' }\nInteger >> isPrime [\n\t^ #maybe\n]\n";
      shop.sandbox.write('src/Shop-Help/Integer.extension.st', override);
      await shop.value(
        "PackageOrganizer default ensurePackage: #Scratch. Manual compile: 'mine ^ 99' classified: '*Scratch'",
      );

      drop(shop);

      expect(await shop.value('{ 7 isPrime. Manual new mine }')).toBe('#(#maybe 99)');
    }));

  test.each([
    ['out of it', MANUAL, 'Manual', { superclass: 'Page', package: 'Shop-Core' }],
    ['into it', PAGE, 'Page', { package: 'Shop-Help' }],
  ])('a class that moves %s as it is dropped is journalled as moved, and undo moves it back', (_, from, name, fields) =>
    withHelp(async (shop) => {
      shop.together(() => {
        rmSync(join(shop.sandbox.root, from));
        shop.addClass(name, fields);
        drop(shop);
      });
      await shop.tool('sync');
      expect(await newestEntry(shop)).toMatch(new RegExp(`changed BaselineOfShop>>baseline:, ${name}$`));

      await shop.tool('undo', { entry: shop.entries() });

      expect([shop.status(), await shop.value('Manual superclass == Page')]).toEqual([[], 'true']);
    }),
  );

  test('is never the baseline, which stood in while the config named another', () =>
    Shop.using({}, async (shop) => {
      await shop.sandbox.must('config', 'set', 'baseline', 'Shoop');
      expect(await shop.evaluate('1')).toContain('The config names BaselineOfShoop');
      await shop.sandbox.must('config', 'set', 'baseline', 'Shop');

      expect(await shop.sandbox.must('image', 'restart')).not.toContain('leaves out');
      expect(await linked(shop)).toContain('BaselineOfShop');
    }));

  test('is not taken for deleted by a commit from Iceberg', ({ skip }) =>
    withHelp(async (shop) => {
      skip((await shop.value('LGitLibrary uniqueInstance isInitialized')) !== 'true', 'This VM cannot load libgit2');
      shop.git('config', 'user.name', 'Test');
      shop.git('config', 'user.email', 'test@example.invalid');
      drop(shop);

      await shop.value(`(IceRepository registry detect: [ :each | each location = ${quoted(shop.sandbox.root)} asFileReference ])
        commitWithMessage: 'Drop the help'`);

      expect(shop.git('show', '--name-only', '--format=%s')).toBe(`Drop the help\n\n${BASELINE}\n`);
      expect(shop.status()).toEqual([]);
    }));

  test("is unlinked when the image's groups leave it out, and gives back a method that it overrode", () =>
    withHelp(async (shop) => {
      const { sandbox } = shop;
      const override = "Extension { #name : 'Cart' }\n\n{ #category : '*Shop-Help' }\nCart >> price [\n\t^ 42\n]\n";
      sandbox.write('src/Shop-Help/Cart.extension.st', override);
      expect(await shop.value('Cart new price')).toBe('42');
      sandbox.commit('Override the price');
      const entries = shop.entries();
      const images = { dev: { localSource: true, groups: ['Shop-Tests'] } };
      sandbox.write('.pharo-agent/config.json', JSON.stringify({ version: 1, images }));

      await sandbox.must('image', 'restart');

      expect(await linked(shop)).not.toContain('Shop-Help');
      expect([await shop.value('Cart new price'), shop.entries()]).toEqual(['0', entries]);
      expect(shop.status().filter((line) => line.includes('src/'))).toEqual([]);
    }));

  test('follows its files again from a checkpoint that holds it', () =>
    withHelp(async (shop) => {
      await shop.sandbox.must('image', 'checkpoint', 'helpful');
      drop(shop);
      expect(await shop.tool('sync')).toContain(LEFT_OUT);
      await shop.sandbox.must('image', 'stop');
      shop.git('checkout', BASELINE);
      shop.append(MANUAL, method('Manual', 'pages', '^ 7'));

      await shop.sandbox.must('image', 'restore', 'helpful');

      expect(await shop.value('Manual new pages')).toBe('7');
    }));

  test.each([
    ['', ''],
    [
      ', though that can be built only during a load',
      ' yourself. (thisContext findContextSuchThat: [ :each | each receiver class = Metacello ]) receiver. spec yourself;',
    ],
  ])('is unlinked where it only stood in while the baseline failed%s', (_, mended) => {
    const prepare = (sandbox: Sandbox) => {
      writeHelp(sandbox);
      sandbox.write('src/Shop-Help/Stone.class.st', header('Stone', { package: 'Shop-Help', superclass: 'GsObject' }));
      sandbox.replace(BASELINE, CORE, `${CORE} oops;`);
    };
    return Shop.using({ prepare }, async (shop) => {
      expect(await shop.evaluate('Manual')).toMatch(/^Manual .*GsObject is not in the image/s);

      shop.sandbox.replace(BASELINE, ' oops;', mended);

      expect(await shop.tool('sync')).toContain(`${IN_STEP}\n${LEFT_OUT}`);
    });
  });

  test('is not code that only the image has, though it was made there and adopted', () =>
    Shop.using({}, async (shop) => {
      await shop.value("(Object << #Manual package: 'Shop-Help') install");
      await shop.tool('adopt', { package: 'Shop-Help' });
      shop.sandbox.replace(BASELINE, CORE, CORE + HELP);
      await shop.tool('sync');

      drop(shop);

      expect(await shop.tool('sync')).toMatch(/leaves out Shop-Help(?!.*Only in the image)/s);
      expect((await shop.sandbox.cli('image', 'reset', 'dev')).status).toBe(0);
    }));

  test('stays linked while the baseline names nothing', () =>
    withHelp(async (shop) => {
      const empty = header('BaselineOfShop', { superclass: 'BaselineOf', package: 'BaselineOfShop' });

      shop.sandbox.write(
        BASELINE,
        empty + method('BaselineOfShop', 'baseline: spec', '<baseline>\n\tspec for: #common do: [ ]'),
      );

      expect(await shop.tool('sync')).toBe('Image dev is in step with the checkout (5 linked packages).');
    }));

  test('stays linked while it has a conflict, which can still be resolved', () =>
    withHelp(async (shop) => {
      const sound = shop.sandbox.read(MANUAL) + method('Manual', 'pages', '^ 1');
      shop.append(MANUAL, ']');
      await shop.value("Manual compile: 'pages ^ 2' classified: 'accessing'");
      shop.sandbox.write(MANUAL, sound);
      expect(await shop.evaluate('1')).toContain('Conflict: Manual>>pages');
      drop(shop);

      await shop.tool('sync');
      await shop.tool('resolve', { target: 'Manual>>pages', keep: 'image' });
      expect(shop.sandbox.read(MANUAL)).toContain('^ 2');
    }));

  test('stays in the image where a dependency now loads it', () =>
    withHelp(async (shop) => {
      const { sandbox } = shop;
      const baseline = method(
        'BaselineOfHelp',
        'baseline: spec',
        "<baseline>\n\tspec for: #common do: [ spec package: 'Shop-Help' ]",
      );
      sandbox.write('../help/BaselineOfHelp/package.st', "Package { #name : 'BaselineOfHelp' }\n");
      sandbox.write(
        '../help/BaselineOfHelp/BaselineOfHelp.class.st',
        header('BaselineOfHelp', { superclass: 'BaselineOf', package: 'BaselineOfHelp' }) + baseline,
      );
      const url = quoted(`tonel://${join(sandbox.root, '../help')}`);
      await shop.value('manual := Manual new');
      shop.git('switch', '-c', 'extracted');
      shop.together(() => {
        renameSync(join(sandbox.root, 'src/Shop-Help'), join(sandbox.root, '../help/Shop-Help'));
        sandbox.replace(BASELINE, HELP, ` baseline: 'Help' with: [ spec repository: ${url} ];`);
      });
      sandbox.commit('Extract the help');

      for (const branch of ['extracted', 'main', 'extracted']) {
        shop.git('switch', branch);
        expect(await shop.value('manual class == Manual')).toBe('true');
      }
      expect([await shop.tool('sync'), shop.status()]).toEqual([IN_STEP, []]);
    }));
});

describe.skipIf(!pharo)('a package that the baseline comes to load', () => {
  test.each(['running', 'stopped'])('is journalled as added where its files are new to a %s image', (state) =>
    Shop.using({ image: 'running' }, async (shop) => {
      if (state === 'stopped') await shop.sandbox.must('image', 'stop');
      shop.together(() => addHelp(shop.sandbox));

      expect(await shop.has('Manual')).toBe(true);
      expect(await newestEntry(shop)).toMatch(/baseline:; added Page, package Shop-Help, Manual$/);
    }),
  );

  test('is not where they were there all along', () =>
    Shop.using({ prepare: writeHelp, image: 'running' }, async (shop) => {
      await shop.sandbox.must('image', 'stop');
      shop.sandbox.replace(BASELINE, CORE, CORE + HELP);

      expect(await shop.has('Manual')).toBe(true);
      expect(await newestEntry(shop)).toMatch(/changed BaselineOfShop>>baseline:$/);
    }));
});
