import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { explain, renderFailure, resultOf } from '../bridge/failure.ts';
import type { Description, ImageChange } from '../bridge/operations.ts';
import type { Checkout } from '../checkout/checkout.ts';
import { keyOfChange } from '../code/change.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import { Refusal } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { count, lines, listSome } from '../support/text.ts';
import { ImageLost, Quarantine } from '../sync/quarantine.ts';
import { type Memo, Synchronizer } from '../sync/synchronizer.ts';
import type { ProjectWriter } from '../sync/writer.ts';
import { limitsOf } from './limits.ts';
import type { Launch } from './protocol.ts';
import type { Snapshots } from './snapshots.ts';
import { KilledAtStart, MAY_BE_DAMAGED, StartFailure, SupervisedVm, type Supervision } from './supervised-vm.ts';
import { vmCommand } from './vm-command.ts';
import type { VmLog } from './vm-log.ts';

const SAVE_TIMEOUT_MS = 120_000;
const SIGN_OF_LIFE_MS = 2000;
const MAXIMUM_STARTS = 10;

export interface SessionParts {
  launch: Launch;
  folder: ImageFolder;
  checkout: Checkout;
  writer: ProjectWriter;
  snapshots: Snapshots;
  log: VmLog;
  bridgeDigest: string;
  notify(text: string): void;
  onProgress: Watch['onProgress'];
  /** The image has changed its own code. */
  onNews(): void;
  onSignal(topic: string, data: unknown): void;
}

/** A memo speaks of one journal. An image file that was copied from elsewhere brings one that means nothing here. */
type OwnedMemo = Memo & { lineage?: string };

/** One life of the VM, from its start until it ends. */
export class Session {
  readonly vm: SupervisedVm;
  readonly sync: Synchronizer;
  readonly description: Description;
  /** What the start brought back, for people. */
  recovered = '';
  readonly #parts: SessionParts;

  /** Starts the VM and brings it up to date. Where a change takes it down on the way, it starts again without that. */
  static async start(parts: SessionParts, signal: AbortSignal, onConnected: (each: Session) => void): Promise<Session> {
    const quarantine = new Quarantine(parts.folder);
    for (let attempt = 1; ; attempt++) {
      const { lessons } = quarantine;
      const session = await Session.#connect(parts, quarantine, signal);
      try {
        signal.throwIfAborted();
        onConnected(session);
        await session.#recover();
        quarantine.careful = false;
        return session;
      } catch (error) {
        const wasKilled = !session.vm.bridge.isOpen && (await session.vm.ended).isKilled;
        await session.vm.process.kill();
        const isWorthIt = wasKilled || (error instanceof ImageLost && quarantine.lessons > lessons);
        if (!isWorthIt || signal.aborted || attempt === MAXIMUM_STARTS) throw error;
      }
    }
  }

  static async #connect(parts: SessionParts, quarantine: Quarantine, signal: AbortSignal): Promise<Session> {
    const { launch, folder, checkout, log, snapshots, bridgeDigest, notify, onProgress } = parts;
    onProgress?.({ message: `Starting image ${folder.id}` });
    rmSync(folder.file('crash.dmp'), { force: true });
    let session: Session | undefined;
    const early: ImageChange[][] = [];
    const onEvent: Supervision['onEvent'] = (event) => {
      if (event.event === 'backgroundError') notify(backgroundError(event.failure));
      else if (event.event === 'signal') parts.onSignal(event.topic, event.data);
      else if (session) session.#receive(event.changes);
      else early.push(event.changes);
    };
    const start = async (): Promise<[SupervisedVm, Description]> => {
      const vm = await SupervisedVm.start({ command: vmCommand(launch, folder, bridgeDigest), log, onEvent, signal });
      return [vm, await describe(vm)];
    };
    // The files are read while the VM starts. A fault in that comes up again when they are needed.
    const read = sleep(0).then(() => (launch.isLinked ? checkout.refresh().catch(() => {}) : undefined));
    const [[vm, description]] = await Promise.all([snapshots.open(start, notify), read]);
    session = new Session(parts, vm, description, quarantine);
    for (const changes of early) session.sync.receive(changes);
    return session;
  }

  private constructor(parts: SessionParts, vm: SupervisedVm, description: Description, quarantine: Quarantine) {
    this.#parts = parts;
    this.vm = vm;
    this.description = description;
    const isLinked = parts.launch.isLinked && this.canReadCode;
    this.sync = new Synchronizer({ ...parts, bridge: vm.bridge, quarantine }, { ...parts.launch, isLinked });
  }

  /** False before Pharo 12, where the bridge only evaluates and saves. */
  get canReadCode(): boolean {
    return this.description.capabilities.includes('apply');
  }

  async save(): Promise<{ journalPosition: number; bytes: number }> {
    const { snapshots, folder, onProgress } = this.#parts;
    const { bridge } = this.vm;
    onProgress?.({ message: 'Saving the image' });
    const memo: OwnedMemo = { ...this.sync.memo, lineage: folder.state?.lineage };
    this.sync.needsSnapshot = false;
    // A save is given minutes. An image that is stuck already is found out sooner, and its file is left alone.
    const { failure } = await bridge.request('describe', {}, { timeoutMs: SIGN_OF_LIFE_MS });
    if (failure && failure.kind !== 'timeout')
      throw new Refusal(`The image could not be saved. ${renderFailure(explain(failure))}`);
    const bytes = await snapshots.save(async () =>
      resultOf(await bridge.request('save', { memo: JSON.stringify(memo) }, { timeoutMs: SAVE_TIMEOUT_MS })),
    );
    return { journalPosition: memo.journalPosition, bytes };
  }

  #receive(changes: ImageChange[]): void {
    this.sync.receive(changes);
    this.#parts.onNews();
  }

  async #recover(): Promise<void> {
    const { snapshots, folder, notify } = this.#parts;
    const { description } = this;
    const memo: OwnedMemo | undefined = description.memo ? JSON.parse(description.memo) : undefined;
    for (const failure of description.startupErrors)
      notify(`Code that runs at the image's start failed, and the start went on. ${renderFailure(explain(failure))}`);
    limitsOf(description).forEach(notify);
    const { replayed, applied } = await this.sync.start(memo?.lineage === folder.state?.lineage ? memo : undefined);
    snapshots.keepAsFallback();
    this.recovered = [
      replayed > 0 && `replayed ${count(replayed, 'journal entry', 'journal entries')}`,
      applied.length > 0 &&
        `applied ${count(applied.length, 'definition')} from the checkout (${listSome(applied.map(keyOfChange), 3)})`,
    ]
      .filter(Boolean)
      .join(' and ');
  }
}

function backgroundError(failure: Parameters<typeof explain>[0]): string {
  return `A background process failed and was ended. ${renderFailure(explain(failure))}`;
}

/** An image that dials out and then fails its first request has not started either. */
async function describe(vm: SupervisedVm): Promise<Description> {
  const { result, failure } = await vm.bridge.request('describe', {});
  if (!failure) return result;
  await vm.process.kill();
  throw new (failure.isKilled ? KilledAtStart : StartFailure)(lines(renderFailure(explain(failure)), MAY_BE_DAMAGED));
}
