import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { onPharo } from '../tools/shop.ts';

const LOST_WORK = `
  | coupon |
  Customer compile: 'saved ^ 1' classified: 'accessing'.
  EpMonitor current sessionSnapshot.
  (Trait << #TStamped slots: { #stamp }; package: 'Shop-Extras') install.
  coupon := (Object << #Voucher traits: { Smalltalk at: #TStamped }; slots: { #code. #owner => WeakSlot };
    sharedVariables: { #Issued }; tag: 'Offers'; package: 'Shop-Extras') install.
  coupon comment: 'I give 5 € off.'.
  coupon class addInstVarNamed: 'last'.
  coupon compile: 'code ^ ''it''''s €''' classified: 'accessing'.
  coupon class compile: 'last ^ last' classified: 'accessing'.
  coupon rename: #Coupon.
  (Object << #Codes layout: ByteLayout; package: 'Shop-Extras') install.
  (Object << #Passing package: 'Shop-Extras') install compile: 'a ^ 1'; removeFromSystem.
  Integer compile: 'asCoupon ^ Coupon new' classified: '*Shop-Extras'.
  Cart compile: 'price ^ 1' classified: 'pricing'; compile: 'price ^ 2' classified: 'pricing'.
  Cart removeSelector: #customer.
  Product addInstVarNamed: 'weight'.
  EpMonitor current log store flush`;

const STATE = `(#(TStamped Coupon Codes Product) collect: [ :name | Smalltalk at: name ifPresent: [ :class |
  { class definitionString. class classSide definitionString. class comment. class selectors sorted. class classSide localSelectors sorted } ] ])
  , { (Cart >> #price) sourceCode. Cart includesSelector: #customer. Integer includesSelector: #asCoupon. Smalltalk hasClassNamed: #Passing }`;

onPharo('recover', (shop) => {
  let from: string;
  let session: string;
  let lostState: string;
  const recover = (args = {}) => shop.hidden('recover', { from, session, ...args });

  // A fork does the work, so none of it reaches the checkout. Its log is then cut off in the middle of an entry.
  beforeAll(async () => {
    await shop.sandbox.must('image', 'fork', 'other');
    await shop.agent.value(LOST_WORK, 'other');
    lostState = await shop.agent.value(STATE, 'other');
    from = join(shop.sandbox.directory, 'crashed');
    cpSync(join((await shop.sandbox.image('other')).folder, 'pharo-local'), join(from, 'pharo-local'), {
      recursive: true,
    });
    await shop.sandbox.must('image', 'stop', 'other', '--no-save');
    session = /^\S+/.exec(await shop.hidden('recover', { from }))?.[0] as string;
    appendFileSync(
      join(from, 'pharo-local/ombu-sessions', `${session}.ombu`),
      'OmEntry {\n\t#tags : {\n\t\t#self : OmRef',
    );
  });

  test('lists the sessions of an image, and previews one without changing anything', async () => {
    const preview = await recover();

    expect(await shop.hidden('recover', { from })).toMatch(
      / UTC {2}\d+ changes, \d+ unsaved, in Shop-Core, Shop-Extras/,
    );
    expect(preview).toContain('\n-\t^ self total\n+Cart >> price [ ^ 2\n');
    expect(preview).toContain("Left out: 1 change from before the image's last save");
    expect(preview).toContain('Skipped: 1 damaged entry');
    expect(preview).not.toMatch(/Passing|Voucher|Customer>>saved|Changed here since/);
    expect(await recover({ whole: true })).toContain('Customer>>saved');
    expect(shop.status).toBe('');
  });

  test('applies a session as one change set, which leaves the image as the lost one was, and can be undone', async () => {
    expect(await recover({ apply: true })).toMatch(/^Recovered from/);

    expect((await shop.agent.value(STATE)).replace(/\s+/g, ' ')).toBe(lostState.replace(/\s+/g, ' '));
    expect(await shop.agent.value('5 asCoupon code')).toBe("'it''s €'");
    expect(shop.sandbox.read('src/Shop-Extras/Coupon.class.st')).toContain("'#owner => WeakSlot'");
    expect(await recover()).toContain('holds nothing that is missing here');
    await shop.hidden('undo');
    expect(shop.status).toBe('');
  });

  test('overwrites nothing that has changed here since, unless forced', async () => {
    await shop.edit('Cart >> price [ ^ 7 ]');

    expect(await recover({ apply: true })).toContain('Nothing was changed, because Cart>>price changed here since');
    expect(shop.status).toBe(` M ${CART}\n`);
    await recover({ apply: true, only: ['Product'] });
    expect(await shop.agent.value('{ Cart new price. Product hasSlotNamed: #weight }')).toBe('#(7 true)');
    await recover({ apply: true, only: ['Cart'], force: true });
    expect(await shop.agent.value('Cart new price')).toBe('2');
  });

  test('reads a long log in little memory, and names one past the limit without hiding the others', async () => {
    const logs = join(shop.sandbox.directory, 'long');
    const log = readFileSync(join(from, 'pharo-local/ombu-sessions', `${session}.ombu`), 'utf8');
    const method = log.split(/(?<=[\r\n])(?=OmEntry \{)/).find((entry) => entry.includes('price ^ 2')) as string;
    const repeats = Math.ceil(30e6 / method.length);
    mkdirSync(logs);
    writeFileSync(join(logs, 'long.ombu'), method.repeat(repeats));
    writeFileSync(join(logs, 'huge.ombu'), '');
    truncateSync(join(logs, 'huge.ombu'), 3 * 2 ** 30);

    const { stdout } = await shop.sandbox.run(['recover', logs], { env: { NODE_OPTIONS: '--max-old-space-size=96' } });

    expect(stdout).toMatch(/^huge .* larger than the limit of 400 MB$/m);
    expect(stdout).toContain(`${repeats} unsaved, in Shop-Core`);
    expect(await recover({ from: logs, session: 'huge' })).toContain('larger than the limit of 400 MB');
  });

  test('versions names a log past the limit, and shows the rest', async () => {
    const huge = join((await shop.sandbox.image()).folder, 'pharo-local/ombu-sessions/huge.ombu');
    mkdirSync(dirname(huge), { recursive: true });
    writeFileSync(huge, '');
    truncateSync(huge, 3 * 2 ** 30);

    const answer = await shop.hidden('versions', { target: 'Cart>>price' });
    rmSync(huge);

    expect(answer).toMatch(/versions? of Cart>>price.*huge\.ombu is left out/s);
  });

  test('says what is wrong with a path, a session or a file', async () => {
    const junk = join(from, 'junk.ombu');
    writeFileSync(junk, 'no log');

    expect(await recover({ from: join(from, 'none') })).toContain('There is no file or folder');
    expect(await recover({ from: 'src' })).toContain('There is no Epicea log');
    expect(await recover({ session: 'nope' })).toContain('has no session nope');
    expect(await recover({ from: junk })).toContain('Is it an Epicea log?');
  });
});
