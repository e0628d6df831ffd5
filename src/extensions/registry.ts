import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Keeper } from '../keeper/keeper.ts';
import type { Requests } from '../keeper/protocol.ts';
import type { Session } from '../keeper/session.ts';
import { messageOf, Refusal } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { NO_OFFERS, type Offers, rememberOffers, SCRIPT_ORIGIN } from './offer.ts';
import { ScriptServer } from './script-server.ts';
import { Survey } from './survey.ts';

/** Changes come in bursts. */
const QUIET_MS = 30;
/** Slow definitions get no more than a share of an image whose code keeps changing. */
const PATIENCE = 3;
const SETTLED_MS = 200;

/** A keeper's knowledge of what its image offers. It follows each change, and leaves the result in a file for all. */
export class Registry {
  readonly #keeper: Keeper;
  readonly #survey = new Survey();
  readonly #script: ScriptServer | undefined;
  readonly #oneAtATime = pLimit(1);
  /** The faults that clients have been told of. */
  #told: string[] = [];
  #changes = 0;

  constructor(keeper: Keeper) {
    this.#keeper = keeper;
    const { project, script } = keeper.parts.launch;
    this.#script = script ? new ScriptServer(project.root, script, () => this.#refreshSoon()) : undefined;
    keeper.signals.on('ready', () => this.#refreshSoon());
    keeper.signals.on('image:offers', () => {
      this.#survey.noteChange();
      this.#refreshSoon();
    });
  }

  /** Undefined where the image does not run or answer. Nothing is started. */
  async refresh(): Promise<Offers | undefined> {
    this.#survey.forgive();
    const found = await this.#look();
    if (found) this.#tell(found.faults);
    return found;
  }

  async use({ params, timeoutMs }: Requests['useOffer'][0], watch: Watch): Promise<Requests['useOffer'][1]> {
    const keeper = this.#keeper;
    if (params.origin !== SCRIPT_ORIGIN) return keeper.call({ op: 'useOffer', params, timeoutMs }, watch);
    if (!this.#script) throw new Refusal(`Image ${keeper.parts.folder.id} was started without a script.`);
    const session = await keeper.withSession((ready) => ready, watch.signal);
    if (!this.#script.hasRunIn(session)) await this.refresh();
    const { position } = keeper.parts.writer.journal;
    const result = await this.#script.use(params, timeoutMs, watch.signal);
    // Any answer of the bridge comes after its report of the code that the server's process has changed.
    await session.vm.bridge.request('describe', {});
    await keeper.whileRunning(() => {});
    return { result, pushed: session.sync.pushedAfter(position) };
  }

  #refreshSoon(): void {
    const change = ++this.#changes;
    const follow = async (): Promise<void> => {
      await sleep(Math.max(QUIET_MS, this.#survey.lastDurationMs * PATIENCE));
      const found = change === this.#changes ? await this.#look() : undefined;
      // Half-way through a load, much is broken that is about to be whole.
      await sleep(SETTLED_MS);
      if (found && change === this.#changes) this.#tell(found.faults);
    };
    follow().catch((error: unknown) =>
      this.#keeper.log.note(`Listing the image's own tools failed: ${messageOf(error)}`),
    );
  }

  #look(): Promise<Offers | undefined> {
    return this.#oneAtATime(async () => {
      const session = await this.#keeper.whileRunning((ready) => ready);
      const found = session?.description.capabilities.includes('offers') ? await this.#gather(session) : undefined;
      if (found) this.#store(found);
      return found;
    });
  }

  async #gather(session: Session): Promise<Offers | undefined> {
    // First, since a script can define things as any other code does.
    const forwarded = (await this.#script?.list(session)) ?? { offers: [], faults: [] };
    const own = await this.#survey.take(session.vm.bridge, [...session.sync.link.packages]);
    if (!own) return undefined;
    const raw = [...own.offers, ...forwarded.offers];
    const { offers, faults } = raw.length > 0 ? (await import('./vetting.ts')).vet(raw) : NO_OFFERS;
    const all = new Set([...forwarded.faults, ...own.faults, ...faults]);
    return { offers, faults: [...all].map((fault) => `Image ${this.#keeper.parts.folder.id}: ${fault}`) };
  }

  #tell(faults: string[]): void {
    for (const fault of faults) if (!this.#told.includes(fault)) this.#keeper.parts.notify(fault);
    for (const fault of this.#told) if (!faults.includes(fault)) this.#keeper.notices.withdraw(fault);
    this.#told = faults;
  }

  #store(found: Offers): void {
    try {
      rememberOffers(this.#keeper.parts.folder, found);
    } catch (error) {
      // Clients still get the offers by asking.
      this.#keeper.log.note(messageOf(error));
    }
  }
}
