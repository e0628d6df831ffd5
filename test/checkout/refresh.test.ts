import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { readTonel } from '../../src/smalltalk/tonel/reader.ts';
import { CART } from '../smalltalk/tonel/samples.ts';
import { isWindows } from '../support/platform.ts';
import { eventually } from '../support/waiting.ts';
import { CART_FILE, makeProject, REPORT_FILE, SHOP } from './project.ts';

vi.mock('../../src/smalltalk/tonel/reader.ts', { spy: true });

const cartSending = (selector) => CART.replace('zero', selector);
const sends = (checkout, selector) => checkout.usesOf(selector, 'send').length === 1;

describe.each([false, true])('a refresh with watch %s', (watch) => {
  it('sees each of many same-size saves that share a modification time', async () => {
    const project = makeProject();
    const checkout = await project.open({ watch });
    for (let round = 100; round < 200; round++) {
      project.save(CART_FILE, cartSending(`n${round}`));
      utimesSync(project.at(CART_FILE), 1e9, 1e9);
      await checkout.refresh();
      expect(sends(checkout, `n${round}`)).toBe(true);
    }
  });

  it('changes the generation and the stamp only with the content', async () => {
    const project = makeProject();
    const checkout = await project.open({ watch });
    const state = () => [checkout.generation, checkout.files()[0].stamp];
    const [generation, stamp] = state();
    project.save(CART_FILE, CART);
    project.save('src/Shop-Core/._Cart.class.st', 'junk');
    await checkout.refresh();
    expect(state()).toEqual([generation, stamp]);
    project.save('src/Shop-Core/.saving', cartSending('one'));
    renameSync(project.at('src/Shop-Core/.saving'), project.at(CART_FILE));
    await checkout.refresh();
    expect(state()[0]).toBeGreaterThan(generation);
    expect(state()[1]).not.toBe(stamp);
  });

  it.for(['src/Shop-Core', 'src', ''])('goes on after %j is deleted and made again', async (folder, { skip }) => {
    skip(
      isWindows && watch && folder !== 'src/Shop-Core',
      'Windows keeps a deleted folder for as long as it is watched',
    );
    const project = makeProject();
    const checkout = await project.open({ watch });
    for (const refreshesBetween of [false, true]) {
      project.remove(folder);
      if (refreshesBetween) {
        await checkout.refresh();
        expect(checkout.classNames()).toEqual([]);
      }
      for (const [path, text] of Object.entries(SHOP)) project.save(path, text);
      await checkout.refresh();
      project.save(CART_FILE, cartSending('again'));
      await checkout.refresh();
      expect(sends(checkout, 'again')).toBe(true);
    }
  });

  it('follows new and renamed folders, and a new source directory', async () => {
    const project = makeProject();
    const checkout = await project.open({ watch });
    renameSync(project.at('src/Shop-Reports'), project.at('src/shop-reports'));
    project.save('src/New/notes.md', '');
    await checkout.refresh();
    project.save('src/New/package.st', "Package { #name : 'New' }");
    project.remove('src/shop-reports/Cart.extension.st');
    await checkout.refresh();
    expect(checkout.packageNames()).toEqual(['New', 'Shop-Core', 'shop-reports']);
    expect(checkout.implementorsOf('report')).toEqual([]);
    renameSync(project.at('src'), project.at('code'));
    project.save('.project', "{ 'srcDirectory' : 'code' }");
    await checkout.refresh();
    expect(checkout.placeOf('Cart').file).toBe('code/Shop-Core/Cart.class.st');
  });

  it.skipIf(isWindows)('sees the target of a link change', async () => {
    const project = makeProject({ ...SHOP, 'elsewhere/Cart.st': CART });
    const checkout = await project.open({ watch });
    project.remove(CART_FILE);
    symlinkSync(project.at('elsewhere/Cart.st'), project.at(CART_FILE));
    await checkout.refresh();
    project.save('elsewhere/Cart.st', cartSending('linked'));
    await checkout.refresh();
    expect(sends(checkout, 'linked')).toBe(true);
  });

  it('sees a save made while another refresh is under way', async () => {
    const project = makeProject();
    const checkout = await project.open({ watch });
    const earlier = checkout.refresh();
    await Promise.resolve();
    project.save(CART_FILE, cartSending('meanwhile'));
    await checkout.refresh();
    expect(sends(checkout, 'meanwhile')).toBe(true);
    await earlier;
  });

  it('needs no cache directory', async () => {
    const project = makeProject();
    const checkout = await project.open({ watch });
    rmSync(project.cacheDirectory, { recursive: true, force: true });
    writeFileSync(project.cacheDirectory, 'a file in the way');
    for (const selector of ['first', 'second']) {
      project.save(CART_FILE, cartSending(selector));
      await checkout.refresh();
      expect(sends(checkout, selector)).toBe(true);
    }
  });
});

describe('a watched checkout', () => {
  it('sees a save whose event a full queue dropped', async () => {
    const project = makeProject();
    const checkout = await project.open({ watch: true });
    for (let round = 0; round < 9000; round++)
      for (const file of [REPORT_FILE, '.project']) utimesSync(project.at(file), round, round);
    project.save(CART_FILE, cartSending('dropped'));
    await sleep(20);
    await checkout.refresh();
    expect(sends(checkout, 'dropped')).toBe(true);
  });

  it.each([SHOP, {}])('tells listeners of a change that it has already taken in', async (files) => {
    const project = makeProject(files);
    const checkout = await project.open({ watch: true });
    const heard = [];
    checkout.onChange(() => heard.push(sends(checkout, 'saved')));
    await sleep(30);
    for (const [path, text] of Object.entries({ ...SHOP, [CART_FILE]: cartSending('saved') })) project.save(path, text);
    await eventually(() => heard).toEqual([true]);
  });

  it('lets its process end', () => {
    const { root, cacheDirectory } = makeProject();
    const script = `
      const [module, root, cacheDirectory] = process.argv.slice(1);
      const checkout = new (await import(module)).Checkout({ root, cacheDirectory, watch: true });
      checkout.onChange(() => {});
      await checkout.refresh();
      await checkout.refresh();
      console.log(checkout.classNames().join());`;
    const module = new URL('../../src/checkout/checkout.ts', import.meta.url).href;
    const options = ['--import', 'tsx', '--input-type=module', '-e', script, module, root, cacheDirectory];
    expect(execFileSync(process.execPath, options, { encoding: 'utf8', timeout: 60_000 })).toBe('Cart\n');
  });
});

describe('the cache', () => {
  async function cachedProject() {
    const project = makeProject({ ...SHOP, 'src/Shop-Core/Empty.class.st': '' });
    const first = await project.open();
    first.close();
    vi.mocked(readTonel).mockClear();
    return { project, first, cache: join(project.cacheDirectory, readdirSync(project.cacheDirectory)[0]) };
  }
  const answersOf = (checkout) => [checkout.files(), checkout.classNamed('Cart'), checkout.usesOf('items', 'variable')];

  it('spares a later process all parsing', async () => {
    const { project, first } = await cachedProject();
    expect(answersOf(await project.open())).toEqual(answersOf(first));
    expect(readTonel).not.toHaveBeenCalled();
  });

  it('is corrected file by file', async () => {
    const { project } = await cachedProject();
    project.save(CART_FILE, cartSending('once'));
    project.remove('src/Shop-Reports');
    const checkout = await project.open();
    expect(sends(checkout, 'once')).toBe(true);
    expect(checkout.packageNames()).toEqual(['Shop-Core']);
    expect(readTonel).toHaveBeenCalledTimes(1);
  });

  it.each([
    ['cut short', (bytes) => bytes.subarray(0, 200)],
    ['empty', () => ''],
    ['of another version', (bytes) => bytes.fill(99, 0, 1)],
    ['damaged within', (bytes) => Buffer.from(bytes.toString('latin1').replaceAll('items', 'itemz'), 'latin1')],
  ])('is rebuilt when it is %s', async (_name, damage) => {
    const { project, first, cache } = await cachedProject();
    writeFileSync(cache, damage(readFileSync(cache)));
    expect(answersOf(await project.open())).toEqual(answersOf(first));
    expect(readTonel).toHaveBeenCalledTimes(5);
  });
});
