import { onTestFinished, vi } from 'vitest';
import { Workspace } from '../../src/workspace/workspace.ts';
import { newSandbox } from './fixtures.ts';

/** The example project in this process, where each step of a walk seems to take so long, as if it were very large. */
export async function slowWorkspace(stepMs: number) {
  const sandbox = await newSandbox();
  const workspace = new Workspace({ directory: sandbox.root });
  onTestFinished(() => {
    workspace.close();
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
  });
  vi.stubEnv('PHARO_AGENT_HOME', sandbox.home);
  await workspace.checkout();
  let now = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => (now += stepMs));
  return workspace;
}
