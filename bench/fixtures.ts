import assert from 'node:assert/strict';
import { messageOf } from '../src/support/errors.ts';
import { type Agent, Sandbox, type SandboxOptions } from '../test/support/sandbox.ts';
import { BareVm } from './floors/bare-vm.ts';
import { bundleEmptyServer, connectTo } from './floors/empty-server.ts';
import { time } from './timing.ts';

export const { PHARO_AGENT_BENCH_CORPUS: CORPUS, PHARO_AGENT_BENCH_PROJECT: PUBLIC_PROJECT } = process.env;

export interface LiveProject {
  sandbox: Sandbox;
  agent: Agent;
}

/** Makes what an area needs, and takes it down again before the next, so that no area runs beside another's work. */
export class Fixtures {
  /** A projection takes a while, so the areas that use the example share one, which is idle between them. */
  #shop: Sandbox | undefined;
  readonly #cleanUps: (() => unknown)[] = [];

  defer(cleanUp: () => unknown): void {
    this.#cleanUps.push(cleanUp);
  }

  async sandbox(options: SandboxOptions = {}): Promise<Sandbox> {
    const sandbox = await Sandbox.create(options);
    this.defer(() => sandbox.dispose());
    return sandbox;
  }

  /** The example, before its image has ever started. Only the first area that uses it can have it so. */
  async newShop(): Promise<Sandbox> {
    assert(!this.#shop, 'An earlier area has used the example');
    this.#shop = await Sandbox.create({ image: 'declared', mounts: true });
    return this.#shop;
  }

  /** The example, whose image runs and is projected. */
  async shop(): Promise<LiveProject> {
    const sandbox = this.#shop ?? (await this.newShop());
    await sandbox.must('image', 'start');
    await sandbox.must('sync', '--wait-for-mount');
    const agent = await sandbox.agent();
    this.defer(() => agent.client.close());
    return { sandbox, agent };
  }

  /** A running stock image that holds these packages of the project. */
  async bareVm(sandbox: Sandbox, ...packages: string[]): Promise<BareVm> {
    const bare = await BareVm.create(sandbox);
    this.defer(() => bare.stop());
    await bare.start();
    await bare.load(...packages);
    return bare;
  }

  /** Starts an MCP server with no tool, and answers how to time a call to it. */
  async emptyServer(sandbox: Sandbox): Promise<() => Promise<number>> {
    const client = await connectTo(sandbox, bundleEmptyServer(sandbox));
    this.defer(() => client.close());
    return () => time(() => client.callTool({ name: 'nothing' }));
  }

  async endArea(): Promise<void> {
    while (this.#cleanUps.length > 0) {
      try {
        await this.#cleanUps.pop()?.();
      } catch (error) {
        // The figures so far, and the other clean-ups, are worth more than this one.
        console.error(`A clean-up failed: ${messageOf(error)}`);
      }
    }
  }

  async dispose(): Promise<void> {
    await this.endArea();
    await this.#shop?.dispose();
  }
}
