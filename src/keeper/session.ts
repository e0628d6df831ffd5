import { rmSync } from 'node:fs';
import { explain, renderFailure, resultOf } from '../bridge/failure.ts';
import type { Description, ImageChange } from '../bridge/operations.ts';
import type { Checkout } from '../checkout/checkout.ts';
import { keyOfChange } from '../code/change.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import type { Watch } from '../support/progress.ts';
import { count, listSome } from '../support/text.ts';
import { requireAlive } from '../sync/applier.ts';
import { ImageLost, Quarantine } from '../sync/quarantine.ts';
import { type Memo, Synchronizer } from '../sync/synchronizer.ts';
import type { ProjectWriter } from '../sync/writer.ts';
import type { Launch } from './protocol.ts';
import type { Snapshots } from './snapshots.ts';
import { SupervisedVm } from './supervised-vm.ts';
import { vmCommand } from './vm-command.ts';
import type { VmLog } from './vm-log.ts';

const SAVE_TIMEOUT_MS = 120_000;
const MAXIMUM_STARTS = 10;
const SUPPORTED = { oldest: 12, newest: 15 };

/** What each optional capability of the bridge gives a user. */
const FEATURES = { critiques: 'critiques', test: 'the test tool', loadBaseline: 'loading through a baseline' };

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
  /** The VM has dialled out. The session is not in step yet. */
  onConnected(session: Session): void;
  /** The image has changed its own code. */
  onNews(): void;
}

/** One life of the VM, from its start until it ends. */
export class Session {
  readonly vm: SupervisedVm;
  readonly sync: Synchronizer;
  description: Description | undefined;
  /** What the start brought back, for people. */
  recovered = '';
  readonly #parts: SessionParts;

  /** Starts the VM and brings it up to date. Where a change takes it down on the way, it starts again without that. */
  static async start(parts: SessionParts): Promise<Session> {
    const quarantine = new Quarantine(parts.folder);
    for (let attempt = 1; ; attempt++) {
      const { lessons } = quarantine;
      const session = await Session.#connect(parts, quarantine);
      try {
        await session.#recover();
        quarantine.careful = false;
        return session;
      } catch (error) {
        await session.vm.process.kill();
        if (!(error instanceof ImageLost) || quarantine.lessons === lessons || attempt === MAXIMUM_STARTS) throw error;
      }
    }
  }

  static async #connect(parts: SessionParts, quarantine: Quarantine): Promise<Session> {
    const { launch, folder, log, snapshots, bridgeDigest, notify, onProgress } = parts;
    onProgress?.({ message: `Starting image ${folder.id}` });
    rmSync(folder.file('crash.dmp'), { force: true });
    let session: Session | undefined;
    const early: ImageChange[][] = [];
    const start = (): Promise<SupervisedVm> =>
      SupervisedVm.start({
        command: vmCommand(launch, folder, bridgeDigest),
        log,
        onEvent: (event) => {
          if (event.event === 'backgroundError') notify(backgroundError(event.failure));
          else if (!session) early.push(event.changes);
          else {
            session.sync.receive(event.changes);
            parts.onNews();
          }
        },
      });
    session = new Session(parts, await snapshots.open(start, notify), quarantine);
    for (const changes of early) session.sync.receive(changes);
    parts.onConnected(session);
    return session;
  }

  private constructor(parts: SessionParts, vm: SupervisedVm, quarantine: Quarantine) {
    this.#parts = parts;
    this.vm = vm;
    this.sync = new Synchronizer({ ...parts, bridge: vm.bridge, quarantine }, parts.launch);
  }

  async save(): Promise<{ journalPosition: number; bytes: number }> {
    const { snapshots, onProgress } = this.#parts;
    onProgress?.({ message: 'Saving the image' });
    const { memo } = this.sync;
    this.sync.needsSnapshot = false;
    const bytes = await snapshots.save(async () =>
      resultOf(await this.vm.bridge.request('save', { memo: JSON.stringify(memo) }, { timeoutMs: SAVE_TIMEOUT_MS })),
    );
    return { journalPosition: memo.journalPosition, bytes };
  }

  async #recover(): Promise<void> {
    const { snapshots, notify } = this.#parts;
    const description = resultOf(requireAlive(await this.vm.bridge.request('describe', {})));
    this.description = description;
    const memo: Memo | undefined = description.memo ? JSON.parse(description.memo) : undefined;
    for (const failure of description.startupErrors) notify(backgroundError(failure));
    limitsOf(description).forEach(notify);
    const { replayed, applied } = await this.sync.start(memo);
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

function limitsOf({ pharo, capabilities }: Description): string[] {
  const major = Number.parseInt(pharo, 10);
  const missing = Object.entries(FEATURES).flatMap(([name, feature]) => (capabilities.includes(name) ? [] : feature));
  const isSupported = major >= SUPPORTED.oldest && major <= SUPPORTED.newest;
  return [
    isSupported
      ? []
      : `This is Pharo ${pharo}. The tools are written for ${SUPPORTED.oldest} to ${SUPPORTED.newest}, and some may fail.`,
    missing.length === 0 ? [] : `This image will not have ${missing.join(', ')}.`,
  ].flat();
}
