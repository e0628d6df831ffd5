import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isLinux } from './platform.ts';

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // A process that has ended keeps its id until its parent, or init, collects it. Its files close with its last thread.
    return !isLinux || !/^State:\tZ.*^Threads:\t1$/ms.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}

/** Kills a process that the sandbox started, and waits until it is gone. */
export async function kill(pid: number) {
  process.kill(pid, 'SIGKILL');
  while (isAlive(pid)) await sleep(5);
}
