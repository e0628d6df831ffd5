import { type Agent, Sandbox, type SandboxOptions } from '../test/support/sandbox.ts';
import { BareVm } from './floors/bare-vm.ts';

export const { PHARO_AGENT_BENCH_CORPUS: CORPUS, PHARO_AGENT_BENCH_PROJECT: PUBLIC_PROJECT } = process.env;

export interface LiveProject {
  sandbox: Sandbox;
  agent: Agent;
}

/** Makes what an area needs, and takes it down again before the next, so that no area runs beside another's work. */
export class Fixtures {
  readonly #cleanUps: (() => unknown)[] = [];

  defer(cleanUp: () => unknown): void {
    this.#cleanUps.push(cleanUp);
  }

  async sandbox(options: SandboxOptions = {}): Promise<Sandbox> {
    const sandbox = await Sandbox.create(options);
    this.defer(() => sandbox.dispose());
    return sandbox;
  }

  /** A project whose image runs and is projected. It is the example, unless the options say otherwise. */
  async live(options: SandboxOptions = {}): Promise<LiveProject> {
    const sandbox = await this.sandbox({ image: 'running', mounts: true, ...options });
    await sandbox.must('sync', '--wait-for-mount');
    return { sandbox, agent: await sandbox.agent() };
  }

  /** A running stock image that holds these packages of the project. */
  async bareVm(sandbox: Sandbox, ...packages: string[]): Promise<BareVm> {
    const bare = await BareVm.create(sandbox);
    this.defer(() => bare.stop());
    await bare.start();
    await bare.load(...packages);
    return bare;
  }

  async dispose(): Promise<void> {
    while (this.#cleanUps.length > 0) await this.#cleanUps.pop()?.();
  }
}
