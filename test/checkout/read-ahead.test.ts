import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, it, onTestFinished } from 'vitest';
import { installedPath } from '../../src/installation.ts';
import { Sandbox } from '../support/sandbox.ts';
import { makeProject } from './project.ts';

it('has a second thread deliver each folder, from the last', async () => {
  const { root } = makeProject();
  const workerData = { root, sourceDirectory: 'src', folders: ['Shop-Core', 'Gone', 'Shop-Reports'] };
  const delivered = [];
  const worker = new Worker(installedPath('dist/indexer.js'), { workerData, execArgv: [] });
  worker.on('message', ([folder, bytes]) => delivered.push([folder, Buffer.from(bytes).includes('printString')]));
  await once(worker, 'exit');
  expect(delivered).toEqual([
    ['Shop-Reports', true],
    ['Gone', false],
    ['Shop-Core', false],
  ]);
});

it('finds every method of a checkout that is large enough for two threads, and again from the cache', async () => {
  const sandbox = await Sandbox.create({ project: null });
  onTestFinished(() => sandbox.dispose());
  for (let part = 0; part < 100; part++) {
    const methods = Array.from({ length: 400 }, (_, each) => `Part${part} >> at${each} [ ^ self from${each % 4} ]`);
    const header = `Class { #name : 'Part${part}', #superclass : 'Object', #package : 'Part${part}' }`;
    sandbox.write(`src/Part${part}/package.st`, `Package { #name : 'Part${part}' }`);
    sandbox.write(`src/Part${part}/Part${part}.class.st`, [header, ...methods].join('\n'));
  }
  const search = () => sandbox.cli('search', 'from3', '--kind', 'senders', '--offset', '9999');
  const first = await search();
  expect(first.text).toMatch(/^10,000 senders of from3\nPart99>>at399 {2}src\/Part99\/Part99.class.st:401 /);
  expect((await search()).text).toBe(first.text);
});
