import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { ImageFolder } from '../../src/images/image-folder.ts';
import { Snapshots } from '../../src/keeper/snapshots.ts';
import { KilledAtStart, StartFailure } from '../../src/keeper/supervised-vm.ts';
import { imageBytes } from '../support/file-server.ts';
import { removeFolder, temporaryFolder } from '../support/files.ts';

let stateDirectory: string;
let folder: ImageFolder;
let snapshots: Snapshots;
let said: string[];

const heap = () => readFileSync(folder.image).subarray(128).toString();
const write = (content: string) => async () => writeFileSync(folder.image, imageBytes(content));
const writeHalf = () => writeFileSync(folder.image, imageBytes('a newer heap').subarray(0, 132));
const open = (start: () => unknown = heap) =>
  snapshots.open(
    async () => start(),
    (why) => said.push(why),
  );

beforeEach(async () => {
  stateDirectory = temporaryFolder();
  folder = new ImageFolder({ root: '', stateDirectory }, 'dev');
  mkdirSync(folder.path, { recursive: true });
  await write('first')();
  snapshots = new Snapshots(folder);
  snapshots.keepAsFallback();
  await open();
  said = [];
});
afterEach(() => removeFolder(stateDirectory));

test.each([
  ['fails', () => Promise.reject(new Error('No space left'))],
  ['leaves half a file', async () => writeHalf()],
  ['writes nothing', async () => {}],
])('a save that %s leaves the last good file', async (_, save) => {
  await snapshots.save(write('second heap'));

  await expect(snapshots.save(save)).rejects.toThrow('The earlier file is intact');

  expect(heap()).toBe('second heap');
});

test.each([
  ['half way is undone', writeHalf, 'second heap'],
  ['at its very end is kept', write('third'), 'third'],
])('a save that is killed %s', async (_, save, expected) => {
  await snapshots.save(write('second heap'));
  await new Promise<void>((killed) => void snapshots.save(() => new Promise(() => [save(), killed()])));

  snapshots = new Snapshots(folder);

  expect(await open()).toBe(expected);
  expect(said).toEqual([]);
});

test('an image that ruined its own file opens as it last started', async () => {
  writeHalf();

  expect(await open()).toBe('first');
  expect(said).toEqual([expect.stringContaining('the one before it was opened')]);
});

test('a whole file that does not start is kept beside the one that does', async () => {
  await snapshots.save(write('sick heap'));

  const opened = await open(() => (heap() === 'first' ? heap() : Promise.reject(new StartFailure('Exited'))));

  expect(opened).toBe('first');
  expect(existsSync(folder.file('damaged.image'))).toBe(true);
});

test('where neither file starts, the newest stays in its place', async () => {
  await snapshots.save(write('second heap'));

  await expect(open(() => Promise.reject(new StartFailure('No libc')))).rejects.toThrow('No libc');

  expect(heap()).toBe('second heap');
});

test('a VM that is killed as it starts costs no save', async () => {
  await snapshots.save(write('second heap'));
  let starts = 0;

  expect(await open(() => (++starts === 1 ? Promise.reject(new KilledAtStart('Killed')) : heap()))).toBe('second heap');
});
