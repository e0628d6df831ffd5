import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, vi } from 'vitest';
import { type Agent, Sandbox, type SandboxOptions } from '../support/sandbox.ts';

export const isWindows = process.platform === 'win32';

/** One sandbox with a running image, and an agent, for all the tests of a block. */
export function useImage(options: SandboxOptions = {}) {
  const live = {
    sandbox: undefined as Sandbox,
    agent: undefined as Agent,
    /** An image's row of the list, without the cost of starting the CLI where only its process is wanted. */
    vmPid: async () => Number(/process (\d+)/.exec(await live.agent.text('image_list', { image: 'dev' }))[1]),
    /** Code that leaves a file when it runs, and a way to wait for that. */
    marker(name: string) {
      const path = join(live.sandbox.directory, name);
      const code = `'${path.replaceAll("'", "''")}' asFileReference ensureCreateFile`;
      return { path, code, reached: () => until(() => existsSync(path)) };
    },
  };
  beforeAll(async () => {
    live.sandbox = await Sandbox.create({ image: 'running', ...options });
    live.agent = await live.sandbox.agent();
  });
  afterAll(() => live.sandbox.dispose());
  return live;
}

export const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 40_000, interval: 20 });

/** Defines a class outside the checkout, whose `answer` is the given number. */
export const defineOutside = (name: string, answer: number) =>
  `(Object << #${name} package: 'Outside') install compile: 'answer ^ ${answer}' classified: 'accessing'`;

export const HARD_LOOP = 'Processor activeProcess priority: Processor highestPriority. [ true ] whileTrue';
