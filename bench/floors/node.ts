import { spawnSync } from 'node:child_process';
import type { Sandbox } from '../../test/support/sandbox.ts';

/** Runs a new Node process to its end. */
export function runNode({ env }: Sandbox, args: string[], input = ''): { milliseconds: number; output: string } {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, { env, input, encoding: 'utf8' });
  return { milliseconds: performance.now() - start, output: stdout + stderr };
}

export const timeEmptyNode = async (sandbox: Sandbox): Promise<number> => runNode(sandbox, ['-e', '0']).milliseconds;
