import { expect, test } from 'vitest';
import { callTool } from '../../src/tools/catalog.ts';
import { slowWorkspace } from '../support/slow-workspace.ts';

test.each(['check', 'dependencies'])('%s hears a cancellation in the middle of a large checkout', async (tool) => {
  const workspace = await slowWorkspace(1000);

  const { text } = await callTool(workspace, tool, {}, { signal: AbortSignal.abort() });

  expect(text).toBe('The call was cancelled.');
});
