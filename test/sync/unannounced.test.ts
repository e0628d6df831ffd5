import { describe, expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { compile, method } from '../support/smalltalk.ts';
import { eventually } from '../support/waiting.ts';
import { Shop } from './shop.ts';

describe.skipIf(!pharo)('changes that Pharo does not announce', () => {
  const shop = Shop.shared();
  const silently = (source: string) => shop.evaluate(`Cart compileSilently: '${source}' classified: 'accessing'`);
  const resolve = (target: string, keep: string) => shop.tool('resolve', { target, keep });

  test('sync shows one and changes nothing, and resolve drops it into the history', async () => {
    await silently('lines ^ #silent');

    const { status, text } = await shop.sandbox.cli('sync');

    expect(status).toBe(1);
    expect(text).toContain('unseen, and so in no file: Cart>>lines.');
    expect(text).toMatch(/^\+.*#silent/m);
    expect(await shop.tool('sync', { quick: true })).toContain('is in step');
    expect(await shop.value('Cart new lines')).toBe('#silent');

    expect(await resolve('Cart>>lines', 'file')).toContain("Kept the file's version");
    expect(await shop.value('Cart new lines isEmpty')).toBe('true');
    expect(shop.status()).toEqual([]);

    await shop.tool('undo', { entry: shop.entries() });
    expect(shop.sandbox.read(CART)).toContain('#silent');
  });

  test("resolve writes a class's added, changed and removed methods to its file", async () => {
    await silently('lines ^ #changed');
    await silently('extra ^ #added');
    await shop.evaluate('Cart removeSelectorSilently: #price');
    expect(await shop.tool('sync')).toContain('Cart>>extra, Cart>>lines, Cart>>price');

    await resolve('Cart', 'image');

    expect(await shop.tool('sync')).toContain('is in step');
    expect(shop.status()).toEqual([` M ${CART}`]);
    await shop.expectPharoToWriteTheSame();
  });

  test('resolve takes back only what it names', async () => {
    await silently('extra ^ #added');
    await shop.evaluate('Cart removeSelectorSilently: #price');

    await resolve('Cart>>price', 'file');
    expect(await shop.value('#(price extra) collect: [ :each | Cart includesSelector: each ]')).toBe('#(true true)');

    await resolve('Cart>>extra', 'file');
    expect(await shop.value('Cart includesSelector: #extra')).toBe('false');
    expect(shop.status()).toEqual([]);
  });

  test("resolve writes a class's new variable with the method that uses it, and a method's new protocol", async () => {
    await shop.evaluate(`Object codeChangeAnnouncer suspendAllWhile: [
      Cart addInstVarNamed: 'note'. Cart classify: #lines under: 'listing' ]`);
    await silently('note ^ note');
    expect(await shop.tool('sync')).toMatch(/is not in step.*in no file: Cart, Cart>>lines, Cart>>note\./s);

    await resolve('Cart', 'image');

    expect(await shop.tool('sync')).not.toContain('unseen');
    await shop.expectPharoToWriteTheSame();
  });

  test("resolve puts back the file's variables and protocol", async () => {
    await shop.evaluate(`Object codeChangeAnnouncer suspendAllWhile: [
      Cart class addInstVarNamed: 'made'. Cart classify: #lines under: 'listing' ]`);

    await resolve('Cart', 'file');

    expect(await shop.value('{ Cart class instVarNames size. (Cart >> #lines) protocolName }')).toBe('#(0 #accessing)');
    expect(shop.status()).toEqual([]);
  });

  test('what a running job has changed so far is not taken for one', async () => {
    await shop.value('gate := Semaphore new');
    const impatient = await shop.sandbox.agent({ args: ['--patience', '0.3'] });
    const code = `${compile('Cart', 'extra', '^ 1')}. gate wait. 7`;
    const [, id] = /^Job (\w+)/.exec(await impatient.text('evaluate', { code }));
    await eventually(() => shop.value('Cart includesSelector: #extra')).toBe('true');

    expect(await shop.tool('sync')).not.toContain('unseen');

    await shop.value('gate signal');
    expect(await impatient.tool('job', { id })).toContain('Cart>>extra');
  });

  test('the initialize that Pharo generates for a special slot is none', async () => {
    shop.addClass('Weak', { instVars: ['#owner => WeakSlot'] });

    expect(await shop.value('Weak includesSelector: #initialize')).toBe('true');
    expect(await shop.tool('sync')).not.toContain('unseen');
  });

  test("a protocol that Pharo drops, since it extends the method's own package, is none", async () => {
    shop.append(CART, "\n{ #category : '*Shop-Core' }\nCart >> odd [\n\t^ 1\n]\n");

    expect(await shop.value('Cart new odd')).toBe('1');
    expect(await shop.tool('sync')).not.toContain('unseen');
  });

  test('a removed class that Pharo still lists in its package is none', async () => {
    await shop.value(`| gone tag |
      gone := (Object << #Gone package: 'Shop-Core') install.
      tag := gone packageTag.
      gone removeFromSystem.
      (tag instVarNamed: #classes) add: gone`);

    expect(await shop.tool('sync')).not.toContain('Gone');
  });

  test('what a class-side initialize generates as its file is loaded is named', async () => {
    shop.addClass('Maker', {}, method('Maker class', 'initialize', "self compile: 'made ^ 1'"));

    expect(await shop.tool('sync')).toContain('in no file: Maker>>made.');
  });

  test('an added class is named, and the image still counts as in step', async () => {
    await shop.evaluate(
      "Object codeChangeAnnouncer suspendAllWhile: [ (Object << #Quiet package: 'Shop-Core') install ]",
    );
    expect(await shop.sandbox.must('sync')).toMatch(/is in step.*in no file: Quiet\./s);

    await resolve('Quiet', 'image');

    expect(shop.status()).toEqual(['?? src/Shop-Core/Quiet.class.st']);
  });
});
