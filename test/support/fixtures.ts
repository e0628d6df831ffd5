// Sandboxes that Vitest disposes of.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { type Agent, Sandbox, type SandboxOptions } from './sandbox.ts';
import { quoted } from './smalltalk.ts';
import { until } from './waiting.ts';

/** A sandbox for one test. */
export async function newSandbox(options?: SandboxOptions) {
  const sandbox = await Sandbox.create(options);
  onTestFinished(() => sandbox.dispose());
  return sandbox;
}

/** One sandbox and an agent, for all the tests of a block. */
export function useCheckout(options: SandboxOptions = {}) {
  const shared = { sandbox: undefined as Sandbox, agent: undefined as Agent };
  beforeAll(async () => {
    shared.sandbox = await Sandbox.create(options);
    shared.agent = await shared.sandbox.agent();
  });
  afterAll(() => shared.sandbox.dispose());
  return shared;
}

/** The same, with a running image. */
export function useImage(options: SandboxOptions = {}) {
  const live = useCheckout({ image: 'running', ...options });
  return Object.assign(live, {
    /** Without the cost of starting the CLI, which `sandbox.image()` has. */
    vmPid: async () => Number(/process (\d+)/.exec(await live.agent.text('image_list', { image: 'dev' }))[1]),
    /** Code that leaves a file when it runs, and a way to wait for that. */
    marker(name: string) {
      const path = join(live.sandbox.directory, name);
      const code = `${quoted(path)} asFileReference ensureCreateFile`;
      return { path, code, reached: () => until(() => existsSync(path)) };
    },
  });
}
