import { resultOf } from '../bridge/failure.ts';
import type { OperationName, ParamsOf, Reply, ResultOf } from '../bridge/operations.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import { RELEASE } from '../installation.ts';
import { KeeperClient, KeeperLost } from '../keeper/client.ts';
import { KeeperStopping, PROTOCOL, type RequestName, type Requests } from '../keeper/protocol.ts';
import { readRecord } from '../keeper/record.ts';
import { type StartOptions, startKeeper } from '../lifecycle/starter.ts';
import { Refusal } from '../support/errors.ts';
import type { Pushed } from '../sync/push.ts';
import type { Call } from './call.ts';

const ATTEMPTS = 4;

/** How the image is started, where it does not run. */
type Start = Pick<StartOptions, 'onDemand' | 'window'>;

/** An image as one tool call uses it. The first request starts it where it does not run. */
export class Image {
  readonly folder: ImageFolder;
  readonly #call: Call;

  constructor(call: Call, folder: ImageFolder) {
    this.#call = call;
    this.folder = folder;
  }

  get id(): string {
    return this.folder.id;
  }

  /** True also where it crashed, since it is then meant to be running. */
  get isUp(): boolean {
    const { keepers, options } = this.#call.workspace;
    return keepers.get(this.id)?.isOpen || (!options.onlooker && readRecord(this.folder) !== undefined);
  }

  /** Runs an operation whose failure is part of the answer, such as evaluated code. */
  async run<Name extends OperationName>(
    op: Name,
    params: ParamsOf<Name>,
    timeoutMs?: number,
  ): Promise<Reply<ResultOf<Name>> & { pushed: Pushed[] }> {
    return (await this.request('call', { op, params, timeoutMs })) as Reply<ResultOf<Name>> & { pushed: Pushed[] };
  }

  /** Runs an operation that is not expected to fail. */
  async ask<Name extends OperationName>(op: Name, params: ParamsOf<Name>, timeoutMs?: number): Promise<ResultOf<Name>> {
    return resultOf<ResultOf<Name>>(await this.run(op, params, timeoutMs));
  }

  /** A request is made again only where that cannot do its work twice. */
  async request<Name extends RequestName>(
    name: Name,
    params: Requests[Name][0],
    start: Start = { onDemand: true },
  ): Promise<Requests[Name][1]> {
    const sent = this.#call.workspace.options.onlooker ? { ...params, isPassive: true } : params;
    for (let attempt = 1; ; attempt++) {
      const keeper = await this.#connect(start);
      try {
        return await keeper.request(name, sent, this.#call.listener);
      } catch (error) {
        const isHarmless =
          error instanceof KeeperStopping || (error instanceof KeeperLost && (name === 'sync' || !error.wasRead));
        if (!isHarmless || attempt === ATTEMPTS) throw error;
        await keeper.gone();
      }
    }
  }

  async #connect(options: Start): Promise<KeeperClient> {
    const { workspace, signal, onProgress } = this.#call;
    const known = workspace.keepers.get(this.id);
    if (known?.isOpen) return known;
    if (workspace.options.onlooker) throw new Refusal(`Image ${this.id} is not running.`);
    const notify = (text: string): void => this.#call.notify(text);
    if (workspace.options.readOnly && !this.isUp) {
      throw new Refusal(
        `Image ${this.id} is not running, and a read-only server starts none. Run: pharo-agent image start ${this.id}`,
      );
    }
    const keeper =
      (await KeeperClient.connect(this.folder)) ??
      (await startKeeper(workspace.project, this.folder, { ...options, signal, onProgress, notify }));
    const upgrade = `Run \`pharo-agent image restart ${this.id}\`, which saves it first.`;
    if (keeper.record.protocol !== PROTOCOL) {
      keeper.close();
      throw new Refusal(
        `Image ${this.id} is kept by pharo-agent ${keeper.record.release}, which this one (${RELEASE}) can only stop. ${upgrade}`,
      );
    }
    if (keeper.record.release !== RELEASE)
      notify(`Upgrade pending: image ${this.id} still runs under pharo-agent ${keeper.record.release}. ${upgrade}`);
    workspace.keepers.set(this.id, keeper);
    return keeper;
  }

  /** Drops the connection to a keeper that has just been stopped, and may take a moment to go. */
  forget(): void {
    this.#call.workspace.keepers.delete(this.id);
  }
}
