import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ActivityLog, type CallRecord } from '../../src/activity/log.ts';
import { totalsByTool } from '../../src/activity/totals.ts';
import { newSandbox } from '../support/fixtures.ts';
import { Sandbox } from '../support/sandbox.ts';

describe('the activity log', () => {
  let sandbox: Sandbox;
  let log: ActivityLog;
  let folder: string;
  let file: string;
  beforeAll(async () => {
    sandbox = await Sandbox.create();
    await sandbox.must('read', 'Cart');
    folder = sandbox.stateDirectory;
    file = join(folder, 'activity-1.jsonl');
    log = new ActivityLog({ root: sandbox.root, stateDirectory: folder });
  });
  afterAll(() => sandbox.dispose());

  const record = (fields: Partial<CallRecord>): CallRecord => ({
    ...{ id: '', pid: process.pid, door: 'cli', tool: 'read', startedAt: 1, milliseconds: 1, outcome: 'done' },
    ...fields,
  });

  test('has each call once, from the very first, with its door and client', async () => {
    const agent = await sandbox.agent();
    await agent.tool('history', { limit: 3 });
    await agent.call('read', { targets: ['Nothing'] });
    await agent.call('edit', { source: 'Cart >> one [ ^ 1 ]' });

    expect(log.calls().reverse()).toMatchObject([
      { door: 'cli', tool: 'read', arguments: { targets: 'Cart' }, outcome: 'done' },
      { door: 'mcp', client: 'test', tool: 'history', arguments: { limit: '3' }, outcome: 'done' },
      { door: 'mcp', tool: 'read', outcome: 'refused', answer: expect.stringContaining('There is no class') },
      { door: 'mcp', tool: 'edit', entry: 1 },
    ]);
  });

  test("has a read-only server's calls, which leave the project as it was", async () => {
    sandbox.commit('Edit');
    const before = sandbox.git('status', '--short', '--ignored');
    await (await sandbox.agent({ args: ['--read-only'] })).call('search', { query: 'total' });
    expect(log.calls()[0]).toMatchObject({ tool: 'search' });
    expect(sandbox.git('status', '--short', '--ignored')).toBe(before);
  });

  test('keeps only the start of a long argument, and neither a key nor the password of a URL', async () => {
    const query = `secret-key-0123456789 https://name:secret@files.example/${'x'.repeat(20_000)}`;
    await sandbox.run(['search', query, '--kind', 'source'], { env: { OPENAI_API_KEY: 'secret-key-0123456789' } });
    const line = readFileSync(file, 'utf8').split('\n').at(-1) as string;
    expect(line).toContain('https://files.example/xxx');
    expect(line).not.toContain('secret');
    expect(line.length).toBeLessThan(3000);
  });

  test('passes over a torn line, and tells a running call from one whose process has gone', () => {
    writeFileSync(file, '\nnull\n{"tool":"half","start');
    log.append(record({ id: 'ended', outcome: 'running', startedAt: 1 }));
    log.append(record({ id: 'running', outcome: 'running', startedAt: 2 }));
    log.append(record({ id: 'gone', outcome: 'running', startedAt: 3, pid: 2 ** 30 }));
    log.append(record({ id: 'ended', outcome: 'failed', startedAt: 1, milliseconds: 9 }));

    expect(log.calls().map(({ id, outcome }) => `${id} ${outcome}`)).toEqual([
      'gone lost',
      'running running',
      'ended failed',
    ]);
    expect(totalsByTool(log.calls())).toEqual([
      { tool: 'read', calls: 2, failures: 2, medianMs: 1, longestMs: 9, totalMs: 10 },
    ]);
  });

  test('stays within about 2 MB, and keeps the newest calls', () => {
    const answer = 'x'.repeat(1500);
    for (let index = 0; index < 3000; index++) log.append(record({ id: String(index), startedAt: index, answer }));
    const ids = log.calls().map(({ id }) => Number(id));
    expect(statSync(file).size + statSync(`${file}.old`).size).toBeLessThan(2.01 * 2 ** 20);
    expect(ids.length).toBeGreaterThan(600);
    expect(ids).toEqual(ids.map((_, index) => 2999 - index));
  });

  test('fails no call when it cannot be written', async () => {
    rmSync(file);
    mkdirSync(file);
    expect(await sandbox.cli('read', 'Cart>>total')).toMatchObject({ status: 0, stderr: '' });
  });

  test('is not written for a folder that has nothing to do with Pharo', async () => {
    const elsewhere = await newSandbox({ project: null });
    const agent = await elsewhere.agent();
    await agent.call('image_list');
    await agent.call('tool_search', { query: 'undo' });
    expect(existsSync(elsewhere.home)).toBe(false);
  });
});
