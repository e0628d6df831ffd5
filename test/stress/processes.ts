import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { isWindows } from '../support/platform.ts';
import { isAlive } from '../support/processes.ts';
import type { Sandbox } from '../support/sandbox.ts';

/** The VMs and keepers of a sandbox. Their ids come from the keepers themselves, so a kill can reach no other process. */
export class Processes {
  readonly #sandbox: Sandbox;
  readonly #seen = new Set<number>();

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
  }

  /** Either is undefined where it does not run just now. */
  async of(image: string): Promise<{ vm?: number; keeper?: number }> {
    const { pid: vm, keeperPid: keeper } = await this.#sandbox.image(image);
    for (const pid of [vm, keeper]) if (pid) this.#seen.add(pid);
    return { vm, keeper };
  }

  /** Those that outlive the sandbox. */
  async leftOver(): Promise<number[]> {
    const alive = () => [...new Set([...this.#seen, ...this.#namingSandbox()])].filter(isAlive);
    for (let wait = 0; wait < 50 && alive().length > 0; wait++) await sleep(100);
    return alive();
  }

  /** Finds a second VM or keeper, which no keeper would name. */
  #namingSandbox(): number[] {
    if (isWindows) return [];
    return execFileSync('ps', ['-Aww', '-o', 'pid=,args='], { encoding: 'utf8', maxBuffer: Infinity })
      .split('\n')
      .filter((line) => line.includes(this.#sandbox.directory))
      .map((line) => Number.parseInt(line, 10));
  }
}
