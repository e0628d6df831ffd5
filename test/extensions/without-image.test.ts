import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { newSandbox } from '../support/fixtures.ts';
import { pragmaMethod, says, toolCode } from './definitions.ts';

describe('with no image running', () => {
  test('code that names the protocol is accepted, and tool_search says what is missing', async () => {
    const sandbox = await newSandbox();
    expect(await sandbox.must('tool_search')).not.toContain('Note:');

    await sandbox.must('edit', pragmaMethod('tool', 'mcpTool', toolCode('stock', says('plenty'))));

    expect(await sandbox.must('check')).toMatch(/^0 errors/);
    expect(await sandbox.must('tool_search')).toContain('Note: Image default is stopped');
    expect(sandbox.mirror.requests).toEqual([]);
  });

  test('looking for tools in a folder that has nothing to do with Pharo writes nothing', async () => {
    const sandbox = await newSandbox({ project: null });
    const agent = await sandbox.agent();

    await agent.text('tool_search');
    expect(await agent.tool('stock')).toContain('There is no tool stock.');

    expect(existsSync(sandbox.home)).toBe(false);
  });

  test.each([
    '{"version": 2, "offers": "of another shape"}',
    '{"offers": [',
    'null',
    '{"version":1,"offers":[null],"faults":[]}',
  ])('the remembered offers %s hide no tool, and are left as they are', async (text) => {
    const sandbox = await newSandbox();
    await sandbox.must('edit', 'Cart >> isNew [ ^ true ]');
    const folder = join(sandbox.stateDirectory, 'images/default');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'offers.json'), text);

    expect(await sandbox.must('tool_search', 'undo')).toMatch(/^undo: /);
    expect(readFileSync(join(folder, 'offers.json'), 'utf8')).toBe(text);
  });
});
