import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { CART, CUSTOMER, PRODUCT } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { compile, method, quoted } from '../support/smalltalk.ts';
import { Shop } from './shop.ts';

describe.skipIf(!pharo)('Iceberg', () => {
  const shop = Shop.shared({ prepare: (sandbox) => sandbox.write('NOTES.md', 'First\n') });
  /** Whether it is detached, whether it shows changes, and whether a comparison of everything finds any. */
  const STATE = `{ repository workingCopy isDetached. repository isModified.
    (IceDiff new sourceVersion: repository workingCopy; targetVersion: repository headCommit; buildFull) isEmpty not }`;
  const CLEAN = '#(false false false)';
  const MODIFIED = '#(false true true)';
  let hasLibgit2 = false;

  function branch(name: string, change: () => void) {
    shop.git('switch', '--force-create', name);
    change();
    shop.sandbox.commit(`Work on ${name}`);
    shop.git('switch', 'main');
  }

  beforeAll(async () => {
    hasLibgit2 = (await shop.value('LGitLibrary uniqueInstance isInitialized')) === 'true';
    shop.git('config', 'user.name', 'Test');
    shop.git('config', 'user.email', 'test@example.invalid');
    const location = `${quoted(shop.sandbox.root)} asFileReference`;
    await shop.evaluate(`repository := IceRepository registry detect: [ :each | each location = ${location} ]`);
  });
  beforeEach(({ skip }) => skip(!hasLibgit2, 'This VM cannot load libgit2'));

  test('knows the checkout from the start', async () => {
    expect(await shop.value('repository workingCopy loadedPackages size')).toBe('4');
    expect(await shop.value(STATE)).toBe(CLEAN);
  });

  test('follows a commit, a soft reset, a stash and a switch made with git', async () => {
    shop.append(CUSTOMER, method('Customer', 'title', '^ 1'));
    expect(await shop.value(STATE)).toBe(MODIFIED);
    shop.sandbox.commit('Add a title');
    expect(await shop.value(STATE)).toBe(CLEAN);
    shop.git('reset', '--soft', 'HEAD~');
    expect(await shop.value(STATE)).toBe(MODIFIED);
    shop.git('stash');
    expect(await shop.value(STATE)).toBe(CLEAN);
    branch('other', () => shop.addClass('Coupon'));
    shop.git('switch', 'other');
    expect(await shop.value(STATE)).toBe(CLEAN);
    expect(await shop.value('repository branchName')).toBe("'other'");
  });

  test('commits, and leaves other files and the line ends as they are', async () => {
    shop.sandbox.write(CART, shop.sandbox.read(CART).replaceAll('\n', '\r\n'));
    shop.sandbox.commit('Use CRLF');
    shop.sandbox.write('NOTES.md', 'Second\n');
    await shop.value(compile('Customer', 'title', '^ 1'));

    await shop.value("repository commitWithMessage: 'Add a title'");

    expect(shop.git('show', '--name-only', '--format=%s')).toBe(`Add a title\n\n${CUSTOMER}\n`);
    expect(shop.status()).toEqual([' M NOTES.md']);
    expect(await shop.value(STATE)).toBe(CLEAN);
  });

  test('commits only some changes, and both sides keep the others', async () => {
    shop.addClass('Coupon');
    await shop.value(`coupon := Coupon new. ${compile('Customer', 'title', '^ 1')}`);

    await shop.value(`diff := repository workingCopyDiff.
      repository commitChanges: (diff copyWithOnly: (Array streamContents: [ :nodes |
        diff tree allChildrenDo: [ :each | each key = #title ifTrue: [ nodes nextPut: each ] ] ])) withMessage: 'Add a title'`);

    expect(shop.git('show', '--name-only', '--format=%s')).toBe(`Add a title\n\n${CUSTOMER}\n`);
    expect(shop.status()).toEqual(['?? src/Shop-Core/Coupon.class.st']);
    expect(await shop.value('coupon class == Coupon')).toBe('true');
    expect(await shop.value(STATE)).toBe(MODIFIED);
  });

  test('discards from the files too, and the journal can bring the code back', async () => {
    await shop.value(compile('Customer', 'title', '^ 1'));

    await shop.value('repository discardChanges');

    expect(shop.status()).toEqual([]);
    expect(await shop.value(STATE)).toBe(CLEAN);
    await shop.tool('undo');
    expect(await shop.value('Customer new title')).toBe('1');
  });

  test('switches branch, and uncommitted work survives as it does with git', async () => {
    branch('other', () => shop.append(PRODUCT, method('Product', 'weight', '^ 2')));
    shop.sandbox.write('NOTES.md', 'Second\n');
    shop.sandbox.write('ci.yml', 'steps: []\n');
    shop.git('add', 'ci.yml');
    await shop.value(compile('Customer', 'title', '^ 1'));

    await shop.value("(repository branchNamed: 'other') checkout");

    expect(shop.git('branch', '--show-current')).toBe('other\n');
    expect(shop.status()).toEqual([' M NOTES.md', 'A  ci.yml', ` M ${CUSTOMER}`]);
    expect(await shop.value('Product new weight + Customer new title')).toBe('3');
    expect(await shop.value(STATE)).toBe(MODIFIED);
  });

  test('refuses a switch that would overwrite an uncommitted change', async () => {
    branch('other', () => shop.append(CUSTOMER, method('Customer', 'title', '^ 2')));
    await shop.value(compile('Customer', 'title', '^ 1'));

    expect(await shop.evaluate("(repository branchNamed: 'other') checkout")).toMatch(/conflict/i);

    expect(shop.git('branch', '--show-current')).toBe('main\n');
    expect(await shop.value('Customer new title')).toBe('1');
    expect(await shop.value(STATE)).toBe(MODIFIED);
  });

  test.each([
    ['fast-forwards', () => {}],
    ['merges', () => shop.sandbox.commit('Move on')],
  ])('%s a branch, and keeps uncommitted work', async (_, moveMain) => {
    branch('other', () => shop.append(PRODUCT, method('Product', 'weight', '^ 2')));
    moveMain();
    shop.sandbox.write('NOTES.md', 'Second\n');
    await shop.value(compile('Customer', 'title', '^ 1'));

    await shop.value("(repository branchNamed: 'other') merge");

    expect(shop.status()).toEqual([' M NOTES.md', ` M ${CUSTOMER}`]);
    expect(await shop.value('Product new weight + Customer new title')).toBe('3');
    expect(await shop.value(STATE)).toBe(MODIFIED);
  });

  test('its repositories are listed with their changes', async () => {
    await shop.value(`${compile('Customer class', 'title', '^ 1')}. Cart removeSelector: #lines`);

    const listed = await shop.value(
      `STONJSON toString: ((PhAListRepositories new describe: repository) removeKey: #changes)`,
    );

    expect(JSON.parse(listed.slice(1, -1))).toEqual([
      { key: 'Cart>>lines', verb: 'removed' },
      { key: 'Customer class>>title', verb: 'added' },
    ]);
  });

  test('a libgit2 that ends the VM costs nothing but Iceberg', () =>
    Shop.using({}, async (other) => {
      await other.value(`PhAIcebergRepository compile: 'adoptHead Smalltalk quitPrimitive'. kept := 7`);
      await other.tool('image_stop');

      expect(await other.value('Cart new total')).toBe('0');
      expect(await other.tool('sync')).toMatch(/is in step.*\nIceberg does not know the checkout: Its libgit2 ends/s);
    }));
});
