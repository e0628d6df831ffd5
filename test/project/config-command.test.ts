import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { newSandbox } from '../support/fixtures.ts';
import { Sandbox } from '../support/sandbox.ts';

const SHARED = '.pharo-agent/config.json';
const LOCAL = '.pharo-agent/config.local.json';

describe('pharo-agent config', () => {
  test("lays this machine's value over the shared one, and that over the default", async () => {
    const sandbox = await newSandbox();
    const key = 'context.memory.budget';
    const get = () => sandbox.json('config', 'get', key);
    await sandbox.must('config', 'set', key, '900', '--local');
    await sandbox.must('config', 'set', 'context.memory', 'off');

    expect(await sandbox.must('config', 'set', key, '800')).toContain('config.local.json overrides it with 900');
    expect((await sandbox.json('context')).layers.at(-1)).toMatchObject({ enabled: false, budget: 900 });
    expect(await sandbox.must('config')).toMatch(/^context\.memory\.budget +900 {2}\(local\)$/m);
    await sandbox.must('config', 'unset', key, '--local');
    expect(await get()).toMatchObject({ value: 800, source: 'shared' });
    await sandbox.must('config', 'unset', 'context.memory');
    expect(await get()).toMatchObject({ value: 2000, source: 'default' });
    expect(JSON.parse(sandbox.read(SHARED))).toEqual({ version: 1 });
  });

  test('leaves the rest of the file byte for byte', async () => {
    const sandbox = await newSandbox();
    const written = [
      '{',
      '\t"libraries": ["a",   "b"],',
      '',
      '\t"images": { "p13.1": { "template": "13" } },',
      '\t"idleMinutes": 5,',
      '\t"version": 1',
      '}',
    ].join('\r\n');
    sandbox.write(SHARED, written);

    await sandbox.must('config', 'set', 'idleMinutes', '0');
    await sandbox.must('config', 'set', 'images.p13.1.template', '14');
    await sandbox.must('config', 'set', 'chat.model', 'mock/one');

    const edited = written.replace(': 5', ': 0').replace('"13"', '"14"');
    expect(sandbox.read(SHARED)).toBe(
      edited.replace(/1\r\n\}$/, '1,\r\n\t"chat": {\r\n\t\t"model": "mock/one"\r\n\t}\r\n}'),
    );
    await sandbox.must('config', 'unset', 'chat.model');
    expect(sandbox.read(SHARED)).toBe(edited);
  });

  test('changes no neighbour on the same line, and sets a key that a merge left twice', async () => {
    const sandbox = await newSandbox();
    sandbox.write(SHARED, '{ "version": 1, "libraries": ["a", "b"] }\n');
    await sandbox.must('config', 'set', 'mounts', 'off');
    expect(sandbox.read(SHARED)).toBe('{ "version": 1, "libraries": ["a", "b"], "mounts": false }\n');

    sandbox.write(SHARED, '{ "idleMinutes": 1, "idleMinutes": 2 }');
    await sandbox.must('config', 'set', 'idleMinutes', '3');
    expect(await sandbox.must('config', 'get', 'idleMinutes')).toBe('3\n');
  });

  test('keeps the user, and what belongs to one machine, out of the shared file', async () => {
    const sandbox = await newSandbox();
    await sandbox.must('config', 'set', 'user.organization', 'Test & Co');
    expect(existsSync(join(sandbox.root, '.pharo-agent'))).toBe(false);
    expect((await sandbox.run(['config', 'get', 'user.organisation'], { cwd: sandbox.directory })).text).toBe(
      'Test & Co\n',
    );

    await sandbox.must('config', 'set', 'libraries', sandbox.directory, 'vendor');
    const answer = await sandbox.must('config', 'set', 'chat.baseUrl', 'http://me:hunter2@127.0.0.1:1/v1');

    expect(existsSync(join(sandbox.root, SHARED))).toBe(false);
    expect(JSON.parse(sandbox.read(LOCAL))).toMatchObject({ libraries: [sandbox.directory, 'vendor'], chat: {} });
    expect(answer + (await sandbox.must('config'))).not.toContain('hunter2');
  });

  test.each([
    ['{ "version": 2 }', 'from a newer pharo-agent'],
    ['{ "context": { "memroy": {} } }', '1:16: unknown key "memroy": a layer is environment,'],
    ['{ "context": { "memory": { "budgit": 1 } } }', 'unknown key "budgit". Did you mean budget?'],
  ])('leaves the file %s alone', async (text, cause) => {
    const sandbox = await newSandbox();
    sandbox.write(SHARED, text);

    expect(await sandbox.cli('config', 'set', 'mounts', 'off')).toMatchObject({
      status: 1,
      text: expect.stringContaining(cause),
    });
    expect(sandbox.read(SHARED)).toBe(text);
  });

  describe('writes nothing for', () => {
    let sandbox: Sandbox;
    beforeAll(async () => {
      sandbox = await Sandbox.create();
    });
    afterAll(() => sandbox.dispose());

    test.each([
      ['set context.memroy.budget 500', 2, 'Did you mean context.memory.budget'],
      ['set context.Memory.budget 500', 2, 'Did you mean context.memory.budget'],
      ['set context.memory.budget lots', 2, 'a whole number, 50 or more'],
      ['set memoryLimitMb 0', 2, 'a whole number, 1 or more'],
      ['set mounts maybe', 2, 'on or off'],
      ['set user.name Two Words', 2, 'in quotes'],
      ['set chat mock/one', 2, 'is a group of settings'],
      ['set dependencies.__proto__ x', 2, 'cannot be part of a key'],
      ['set defaultImage nope', 1, 'No image nope is declared'],
      ['get baseline', 1, 'baseline is not set'],
      ['unset baseline', 0, 'baseline was not set'],
    ])('%s', async (command, status, words) => {
      expect(await sandbox.cli('config', ...command.split(' '))).toMatchObject({
        status,
        text: expect.stringContaining(words),
      });
      expect(existsSync(join(sandbox.root, '.pharo-agent'))).toBe(false);
    });
  });
});
