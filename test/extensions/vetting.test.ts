import { describe, expect, test } from 'vitest';
import { vet } from '../../src/extensions/vetting.ts';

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
