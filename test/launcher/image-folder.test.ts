import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkImageFile, createImageFolder, inspectSource } from '../../src/launcher/image-folder.ts';
import {
  group,
  imageBytes,
  imagePath,
  imageZip,
  LIST_PATH,
  linkTo,
  release,
  sourceList,
  zipOf,
} from '../support/file-server.ts';
import { filesUnder, put } from '../support/files.ts';
import { useEmptyHome } from './empty-home.ts';

const box = useEmptyHome();
const folder = () => box.path('images', 'dev');
const read = (name) => readFileSync(join(folder(), name), 'utf8');
const replaced = (zip, from, to) => Buffer.from(zip.toString('latin1').replaceAll(from, to), 'latin1');

test('an empty declaration gives the stable Pharo under fixed names', async () => {
  box.server.serve(LIST_PATH, sourceList(group('Official', release('Pharo 13.0 - 64bit (stable)', '130'))));
  box.server.serve(imagePath(), await imageZip('1a2b3c4'));
  expect(await createImageFolder({}, folder())).toEqual({
    pharoVersion: '130',
    build: 'Pharo13.0-SNAPSHOT-64bit-1a2b3c4',
    url: 'https://files.pharo.org/image/130/latest-64.zip',
    source: 'Pharo 13.0 - 64bit (stable), from https://files.pharo.org/image/130/latest-64.zip',
    notes: [],
  });
  const files = ['Pharo.changes', 'Pharo.image', 'Pharo13.0-64bit-1a2b3c4.sources', 'pharo.version'];
  expect(readdirSync(folder()).sort()).toEqual(files);
  expect(readdirSync(box.path('images'))).toEqual(['dev']);
});

describe('a local source', () => {
  test('an image is copied with its own sources file, and its version is inferred', async () => {
    const from = put(box.path('mine', 'Shop.image'), imageBytes('uses Pharo12.0-64bit-bbbbbbb'));
    put(box.path('mine', 'Shop.changes'), 'my changes');
    put(box.path('mine', 'Pharo11.0-64bit-aaaaaaa.sources'), '11');
    put(box.path('mine', 'Pharo12.0-64bit-bbbbbbb.sources'), '12');
    chmodSync(from, 0o444);
    const before = filesUnder(box.path('mine'));
    const origin = await createImageFolder({ from }, folder());
    expect(origin).toMatchObject({ pharoVersion: '120', build: expect.stringMatching(/^[0-9a-f]{12}$/), notes: [] });
    expect([read('Pharo.changes'), read('pharo.version')]).toEqual(['my changes', '120\n']);
    expect(filesUnder(folder()).filter((name) => name.endsWith('.sources'))).toEqual([
      'Pharo12.0-64bit-bbbbbbb.sources',
    ]);
    expect(statSync(join(folder(), 'Pharo.image')).mode & 0o200).toBeTruthy();
    expect(filesUnder(box.path('mine'))).toEqual(before);
  });

  test('a lone image says what it lacks', async () => {
    const { notes } = await createImageFolder({ from: put(box.path('A.image'), imageBytes()) }, folder());
    expect(notes.join('\n')).toMatch(/A\.changes is missing.*\nNo \.sources file.*\nThe Pharo version is unknown/);
  });

  test('a zip may nest its files and hold others', async () => {
    const zip = await zipOf({
      '__MACOSX/._Shop.image': 'side file',
      'build/Shop.image': imageBytes(),
      'build/Shop.changes': 'nested',
      'build/Pharo13.1-64bit-ccccccc.sources': '',
      'build/README.md': '',
    });
    const from = put(box.path('Shop.zip'), zip);
    expect(await inspectSource({ from })).toEqual({ notes: [] });
    expect((await createImageFolder({ from }, folder())).pharoVersion).toBe('131');
    expect([read('Pharo.changes'), filesUnder(folder()).length]).toEqual(['nested', 4]);
  });

  test('a cut-off image may be declared, but makes no folder', async () => {
    const from = put(box.path('Cut.image'), imageBytes().subarray(0, 130));
    expect((await inspectSource({ from })).notes).toEqual([expect.stringMatching(/cut off/)]);
    await expect(createImageFolder({ from }, folder())).rejects.toThrow(/has 130 bytes, and its header says 135/);
    expect(readdirSync(box.path('images'))).toEqual([]);
  });

  test('a wrong path is refused at once, with what is near it', async () => {
    put(box.path('Shop.image'), imageBytes());
    await expect(inspectSource({ from: box.path('Shpo.image') })).rejects.toThrow(/Did you mean Shop\.image\?/);
    await expect(inspectSource({ from: box.root })).rejects.toThrow(/is a folder\. It holds Shop\.image/);
    await expect(inspectSource({ url: 'ftp://127.0.0.1/a.zip' })).rejects.toThrow(/not a valid http or https URL/);
    const from = put(box.path('old.zip'), await zipOf({ 'a.image': imageBytes('x', 6521) }, { compress: true }));
    await expect(inspectSource({ from })).rejects.toThrow(/a\.image in .* is a 32-bit image/);
  });

  test("a teammate's source, a fork and a folder in use are refused", async () => {
    await expect(createImageFolder({ unavailable: 'Ask for it.' }, folder())).rejects.toThrow('Ask for it.');
    await expect(createImageFolder({ forkOf: 'main' }, folder())).rejects.toThrow(/is a fork of main/);
    put(join(folder(), 'Pharo.image'), 'precious');
    await expect(createImageFolder({}, folder())).rejects.toThrow(/is not empty/);
    expect(read('Pharo.image')).toBe('precious');
  });
});

describe('a bad zip names its cause, and leaves and caches nothing', () => {
  const withImage = (more) => zipOf({ 'a.image': imageBytes('objects'), ...more });
  test.each([
    ['cut off', async () => (await imageZip()).subarray(0, 200), /is a zip that is cut off/],
    ['a changed byte', async () => replaced(await withImage(), 'objects', 'obJects'), /checksum of a\.image is wrong/],
    ['broken compression', async () => (await imageZip()).fill(0xff, 68, 90), /is a corrupt zip/],
    ['an error page', () => '\n<!DOCTYPE html><title>Oops</title>', /not a zip: it is a web page/],
    ['a script', () => '#!/usr/bin/env bash', /not a zip: it is a shell script/],
    ['empty', () => '', /not a zip: it is empty/],
    ['no image', () => zipOf({ 'README.md': '' }), /holds no \.image file \(it holds README\.md\)/],
    ['32-bit', () => zipOf({ 'a.image': imageBytes('x', 6521) }), /32-bit image/],
    [
      '../',
      async () => replaced(await withImage({ 'up/up/x': '' }), 'up/', '../'),
      /outside its folder: \.\.\/\.\.\/x/,
    ],
    ['..\\', async () => replaced(await withImage({ 'up/x': '' }), 'up/', '..\\'), /outside its folder/],
    ['absolute', async () => replaced(await withImage({ 'Xnowhere/x': '' }), 'Xno', '/no'), /outside its folder/],
    ['a link upwards', () => withImage({ 'a/b': linkTo('../../x') }), /outside its folder: a\/b -> \.\.\/\.\.\/x/],
    ['an absolute link', () => withImage({ b: linkTo(box.root) }), /outside its folder/],
    ['a chain of links', () => withImage({ here: linkTo('.'), out: linkTo('here/..') }), /outside its folder/],
    ['a file under a link', () => withImage({ a: linkTo('.'), 'a/b': '' }), /two of its entries claim one path/],
  ])('%s', async (_, content, message) => {
    box.server.serve('/bad.zip', await content());
    const creation = createImageFolder({ url: `${box.server.url}/bad.zip` }, folder());
    await expect(creation).rejects.toMatchObject({ name: 'Refusal', message: expect.stringMatching(message) });
    expect([existsSync(folder()), filesUnder(box.root)]).toEqual([false, []]);
  });
});

describe('checkImageFile', () => {
  const check = (bytes) => () => checkImageFile(put(box.path('a.image'), bytes));

  test.each([
    [imageBytes('x', 6521), /32-bit/],
    [imageBytes('x', 6505), /pre-Spur/],
    [imageBytes().subarray(0, -1), /cut off/],
    [imageBytes().subarray(0, 10), /cut off/],
    [Buffer.alloc(500), /not a Pharo image/],
    [Buffer.from('Some text that is long enough for a header'), /not a Pharo image/],
    [Buffer.alloc(0), /it is empty/],
  ])('refuses %#', (bytes, message) => expect(check(bytes)).toThrow(message));

  test.each([68021, 68533, 70069])('accepts format %i', (format) =>
    expect(check(imageBytes('x', format))).not.toThrow(),
  );
});
