import { spawnSync } from 'node:child_process';
import type { Sandbox } from '../../test/support/sandbox.ts';

/** Runs a new Node process to its end. */
export function runNode(
  { env, root: cwd }: Sandbox,
  args: string[],
  input = '',
): { milliseconds: number; output: string } {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, { env, cwd, input, encoding: 'utf8' });
  return { milliseconds: performance.now() - start, output: stdout + stderr };
}

export const timeEmptyNode = async (sandbox: Sandbox): Promise<number> => runNode(sandbox, ['-e', '0']).milliseconds;

/** For `--import`: has a process print the most memory that it held, in bytes, as its last line. */
export const PRINT_PEAK =
  "data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS * 1024))";

export const peakIn = (output: string): number => Number(output.trim().split('\n').at(-1));
