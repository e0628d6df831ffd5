import { type ChildProcess, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../support/errors.ts';
import type { VmLog } from './vm-log.ts';
import { VmOutput } from './vm-output.ts';

const STACK_WAIT_MS = 500;
const STACK_ATTEMPTS = 10;
/** On a busy machine the signal often goes to the VM's heartbeat thread, whose whole report has no stack. */
const MISDELIVERED = /Not in VM thread.*\(SIGUSR1\)/s;

export interface VmCommand {
  executable: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** A person's VM is not ended when the keeper dies. */
  outlivesKeeper: boolean;
}

export interface VmExit {
  /** The exit status, or the `errno` name where it could not be spawned. */
  code: number | string | null;
  signal: string | null;
}

export function describeExit({ code, signal }: VmExit): string {
  if (signal) return `was killed by ${signal}`;
  return typeof code === 'string' ? `could not be started (${code})` : `exited with status ${code}`;
}

/** A child process whose output is always drained, and that does not outlive us. */
export class VmProcess {
  readonly startedAt = Date.now();
  readonly exited: Promise<VmExit>;
  readonly output = new VmOutput();
  readonly #child: ChildProcess;
  readonly #listeners = new Set([this.output]);

  constructor({ executable, args, cwd, env, outlivesKeeper }: VmCommand, log: VmLog) {
    const child = spawn(executable, args, {
      cwd,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: outlivesKeeper,
      windowsHide: !outlivesKeeper,
    });
    this.#child = child;
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        log.write(text);
        for (const output of this.#listeners) output.add(text);
      });
    }
    const sentinel = child.pid && !outlivesKeeper ? killWhenWeDie(child.pid) : undefined;
    this.exited = new Promise((resolve) => {
      child.once('error', (error) => resolve({ code: codeOf(error) ?? error.message, signal: null }));
      child.once('exit', (code, signal) => {
        sentinel?.kill('SIGKILL');
        // Its last words may still be in the pipes, which a process that it started can also hold open for good.
        child.once('close', () => resolve({ code, signal }));
        setTimeout(() => resolve({ code, signal }), 100);
      });
    });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  async kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.exited;
  }

  /** The top of the active Smalltalk stack, which the VM prints on SIGUSR1 even when the image cannot answer. */
  async activeStack(): Promise<string> {
    if (process.platform === 'win32') return '';
    let report = await this.#report();
    for (let attempt = 1; attempt < STACK_ATTEMPTS && MISDELIVERED.test(report.text); attempt++)
      report = await this.#report();
    return report.stack;
  }

  async #report(): Promise<VmOutput> {
    const report = new VmOutput();
    const deadline = performance.now() + STACK_WAIT_MS;
    this.#listeners.add(report);
    this.#child.kill('SIGUSR1');
    while (performance.now() < deadline && !MISDELIVERED.test(report.text)) await sleep(20);
    this.#listeners.delete(report);
    return report;
  }
}

/**
 * A VM that spins cannot notice that its keeper was killed. This shell can: its input closes when we die, however
 * that happens. Windows needs none, because Node puts its children in a job that ends with it.
 */
function killWhenWeDie(pid: number): ChildProcess | undefined {
  if (process.platform === 'win32') return undefined;
  const sentinel = spawn('/bin/sh', ['-c', 'read _; kill -9 "$1"', 'pharo-agent-sentinel', String(pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return sentinel.on('error', () => {});
}
