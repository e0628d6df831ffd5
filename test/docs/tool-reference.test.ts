import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toolReference } from '../../scripts/tool-reference-text.ts';
import { installedPath } from '../../src/installation.ts';

test('docs/tools.md is what `npm run docs` writes', () => {
  expect(readFileSync(installedPath('docs/tools.md'), 'utf8')).toBe(toolReference());
});
