import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { declareImage, ensureStateFolder, forgetImage, readConfig, setDefaultImage } from '../../src/project/config.ts';
import { checkImageId } from '../../src/project/image-id.ts';
import { removeFolder, temporaryFolder } from '../support/files.ts';

let root: string;
const path = (name) => join(root, '.pharo-agent', name);
const text = (name) => readFileSync(path(name), 'utf8');
const shared = () => JSON.parse(text('config.json'));
const local = () => JSON.parse(text('config.local.json'));
const write = (content, name = 'config.json') =>
  writeFileSync(path(name), typeof content === 'string' ? content : JSON.stringify(content));

beforeEach(() => {
  root = temporaryFolder("it's été ");
  mkdirSync(path(''));
});
afterEach(() => removeFolder(root));

describe('reading', () => {
  test('no files give the defaults', () => {
    expect(readConfig(root)).toEqual({
      images: {},
      dependencies: {},
      mounts: true,
      memoryLimitMb: 2048,
      idleMinutes: 30,
      libraries: [],
    });
    expect(readConfig(root).images.constructor).toBeUndefined();
  });

  test('the local file overlays the shared one, image by image', () => {
    write('\uFEFF{\r\n"version": 1, "idleMinutes": 5, "images": {"dev": {"template": "13"}}\r\n}');
    write({ idleMinutes: 0, images: { dev: { vm: 'vm/pharo' } } }, 'config.local.json');
    expect(readConfig(root)).toMatchObject({
      idleMinutes: 0,
      images: { dev: { template: '13', vm: join(root, 'vm', 'pharo') } },
    });
  });

  test('the answer is reused until a file changes', () => {
    write({ idleMinutes: 5 });
    expect(readConfig(root)).toBe(readConfig(root));
    write({ idleMinutes: 15 });
    expect(readConfig(root).idleMinutes).toBe(15);
  });

  test.each([
    ['{\n  "idleMinutes": 5,\n}', /config\.json:\d+:\d+: not valid JSON/],
    ['{\r\n  "idleMinutes": five\r\n}', /config\.json:2:18: not valid JSON/],
    ['{\n  "images": {', /config\.json:2:\d+: not valid JSON/],
    ['{\n<<<<<<< HEAD\n}', /config\.json:2:1: git conflict markers/],
    ['{\n  "idleMinuts": 5\n}', /config\.json:2:3: unknown key "idleMinuts"\. Did you mean idleMinutes\?/],
    ['{"images": {"dev":\n {"templat": "13"}}}', /:2:3: unknown key "templat"\. Did you mean template\?/],
    ['{"colour": 1}', /unknown key "colour"\. Use one of version, defaultImage/],
    ['{\n"memoryLimitMb": "2G"}', /:2:1: "memoryLimitMb" has a wrong value .*expected number/],
    ['{"images": {"../x": {}}}', /:1:13: "\.\.\/x" cannot be an image id/],
    ['{"images": {"dev": {}, "Dev": {}}}', /differs only in case/],
    ['[]', /:1:1: the file has a wrong value/],
    ['null', /:1:1: the file has a wrong value/],
  ])('%j is refused with its place and cause, and never rewritten', async (content, message) => {
    write(content);
    expect(() => readConfig(root)).toThrow(message);
    await expect(declareImage(root, 'other', {})).rejects.toThrow(message);
    expect(text('config.json')).toBe(content);
  });

  test('a newer format is refused before its keys are judged', async () => {
    write({ version: 2, novelty: true });
    await expect(forgetImage(root, 'dev')).rejects.toThrow(/format 2, from a newer pharo-agent/);
    expect(shared()).toEqual({ version: 2, novelty: true });
  });
});

describe('writing', () => {
  test('a declaration merges into the shared file', async () => {
    await declareImage(root, 'dev', { template: 'Pharo 13', scratch: undefined });
    await declareImage(root, 'dev', { url: 'https://example.org/a.zip', build: 'b1' });
    const dev = { template: 'Pharo 13', url: 'https://example.org/a.zip', build: 'b1' };
    expect(shared()).toEqual({ version: 1, images: { dev } });
    expect(existsSync(path('config.local.json'))).toBe(false);
  });

  test.each([
    { from: join(tmpdir(), 'My.image') },
    { url: 'https://ann:secret@example.org/a.zip' },
    { url: 'https://example.org/a.zip?token=secret' },
  ])('%j stays on this machine, and a teammate is told what to do', async (source) => {
    await declareImage(root, 'dev', { ...source, groups: ['Tests'] });
    expect(shared().images.dev).toEqual({ groups: ['Tests'], localSource: true });
    expect(readConfig(root).images.dev).toEqual({ ...source, groups: ['Tests'] });
    rmSync(path('config.local.json'));
    expect(readConfig(root).images.dev.unavailable).toMatch(/image add dev --from/);
    await declareImage(root, 'dev', source);
    expect(readConfig(root).images.dev.unavailable).toBeUndefined();
  });

  test('a VM path is local, and a teammate does without it', async () => {
    await declareImage(root, 'dev', { vm: '/vms/pharo' });
    expect([shared().images, local().images]).toEqual([{ dev: {} }, { dev: { vm: '/vms/pharo' } }]);
  });

  test('another source replaces the old one and its build', async () => {
    await declareImage(root, 'dev', { from: '/a.image', build: 'b1', scratch: true });
    await declareImage(root, 'dev', { template: '12' });
    expect(readConfig(root).images.dev).toEqual({ template: '12', scratch: true });
    await declareImage(root, 'dev', { url: 'https://example.org/12.zip', build: 'b2' });
    await declareImage(root, 'dev', { from: 'https://example.org/mine.zip' });
    expect(shared().images.dev).toEqual({ url: 'https://example.org/mine.zip', scratch: true });
  });

  test('a fork never shows in the shared file, even as the default', async () => {
    await declareImage(root, 'dev', {});
    await setDefaultImage(root, 'dev');
    const before = text('config.json');
    await declareImage(root, 'trial', { forkOf: 'dev' });
    await declareImage(root, 'trial', { build: 'b1' });
    await setDefaultImage(root, 'trial');
    expect(readConfig(root).defaultImage).toBe('trial');
    await forgetImage(root, 'trial');
    expect(text('config.json')).toBe(before);
    expect(readConfig(root)).toMatchObject({ defaultImage: 'dev', images: { dev: {} } });
  });

  test('bad values and unknown ids are refused', async () => {
    await declareImage(root, 'dev', {});
    await expect(declareImage(root, 'dev', { memoryLimitMb: -1 })).rejects.toThrow(/"memoryLimitMb" has a wrong/);
    await expect(declareImage(root, 'DEV', {})).rejects.toThrow(/differs only in case from "dev"/);
    await expect(setDefaultImage(root, 'deb')).rejects.toThrow(/Did you mean dev\?/);
    expect(shared()).toEqual({ version: 1, images: { dev: {} } });
  });

  test('line ends, indent and the order of keys are kept', async () => {
    write('{\r\n\t"version": 1,\r\n\t"idleMinutes": 5,\r\n\t"defaultImage": "a"\r\n}\r\n');
    await declareImage(root, 'a', {});
    expect(text('config.json')).toBe(
      '{\r\n\t"version": 1,\r\n\t"idleMinutes": 5,\r\n\t"defaultImage": "a",\r\n\t"images": {\r\n\t\t"a": {}\r\n\t}\r\n}\r\n',
    );
  });

  test('writes at the same moment all arrive', async () => {
    const ids = Array.from({ length: 12 }, (_, n) => `image${n}`);
    await Promise.all(ids.map((id) => declareImage(root, id, {})));
    expect(Object.keys(readConfig(root).images).sort()).toEqual(ids.sort());
  });

  test("the .gitignore gains what it lacks and keeps the user's lines", () => {
    write('notes.md\nmounts/', '.gitignore');
    ensureStateFolder(root);
    ensureStateFolder(root);
    expect(text('.gitignore')).toBe('notes.md\nmounts/\nconfig.local.json\nchats/\n*.lock\n');
  });
});

describe('image ids', () => {
  test.each(['../x', 'a/b', 'a\\b', '', '.', '-x', 'x.', 'a b', 'dev\n', 'NUL', 'com1.x', 'x'.repeat(65), 'Dev'])(
    '%j is refused',
    (id) => expect(() => checkImageId(id, ['dev'])).toThrow(/image id/),
  );

  test.each(['dev', 'pharo-13.1', '13', 'console', 'my_fork'])('%j is accepted', (id) =>
    expect(() => checkImageId(id, ['dev'])).not.toThrow(),
  );
});
