import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { vet } from '../../src/extensions/vetting.ts';
import { Sandbox } from '../support/sandbox.ts';
import { pragmaMethod, says, toolCode } from './definitions.ts';

describe('with no image running', () => {
  let sandbox: Sandbox;
  afterEach(() => sandbox.dispose());

  test('code that names the protocol is accepted, and tool_search says what is missing', async () => {
    sandbox = await Sandbox.create();
    expect(await sandbox.must('tool_search')).not.toContain('Note:');

    await sandbox.must('edit', pragmaMethod('tool', 'mcpTool', toolCode('stock', says('plenty'))));

    expect(await sandbox.must('check')).toMatch(/^0 errors/);
    expect(await sandbox.must('tool_search')).toContain('Note: Image default is stopped');
    expect(sandbox.mirror.requests).toEqual([]);
  });

  test('looking for tools in a folder that has nothing to do with Pharo writes nothing', async () => {
    sandbox = await Sandbox.create({ project: null });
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
    sandbox = await Sandbox.create();
    await sandbox.must('edit', 'Cart >> isNew [ ^ true ]');
    const [project] = readdirSync(join(sandbox.home, 'projects'));
    const folder = join(sandbox.home, 'projects', project, 'images/default');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'offers.json'), text);

    expect(await sandbox.must('tool_search', 'undo')).toMatch(/^undo: /);
    expect(readFileSync(join(folder, 'offers.json'), 'utf8')).toBe(text);
  });
});

describe('vetting', () => {
  const good = { kind: 'tool', origin: 'B', definition: { name: 'good', inputSchema: { type: 'object' } } } as const;

  test.each([
    ['tool', { name: 'two\nlines', inputSchema: { type: 'object' } }, "at 'name': expected one line"],
    ['tool', { name: 't', inputSchema: { type: 'string' } }, `at 'inputSchema', 'type': expected "object"`],
    ['tool', null, 'expected object, received null'],
    ['prompt', { name: 'p', arguments: ['who'] }, "at 'arguments', item 1: expected object"],
    ['resource', { uri: 'prices', name: 'r' }, 'expected a URI'],
    ['resource', { uri: 'shop://my prices', name: 'r' }, 'expected a URI with no spaces'],
    ['template', { uriTemplate: 'shop://{id', name: 'r' }, 'its braces do not pair'],
  ] as const)('the %s %j is named, and hides no other', (kind, definition, why) => {
    const { offers, faults } = vet([{ kind, origin: 'A', definition }, good]);

    expect(offers.map(({ key }) => key)).toEqual(['good']);
    expect(faults).toEqual([expect.stringContaining(why)]);
  });
});
