import { expect, onTestFinished, test, vi } from 'vitest';
import { callTool } from '../../src/tools/catalog.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import { Sandbox } from '../support/sandbox.ts';

test.each(['check', 'dependencies'])('%s hears a cancellation in the middle of a large checkout', async (tool) => {
  const sandbox = await Sandbox.create();
  const workspace = new Workspace({ directory: sandbox.root });
  onTestFinished(async () => {
    workspace.close();
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    await sandbox.dispose();
  });
  vi.stubEnv('PHARO_AGENT_HOME', sandbox.home);
  await workspace.checkout();
  // Each step seems to take a second, as if there were very many.
  let now = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));

  const { text } = await callTool(workspace, tool, {}, { signal: AbortSignal.abort() });

  expect(text).toBe('The call was cancelled.');
});
