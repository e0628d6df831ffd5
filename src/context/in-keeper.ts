import pLimit from 'p-limit';
import type { Bridge } from '../bridge/connection.ts';
import type { ImageView } from '../bridge/context-operations.ts';
import type { Failure } from '../bridge/operations.ts';
import type { Keeper } from '../keeper/keeper.ts';
import type { Session } from '../keeper/session.ts';
import { LATE, within } from '../support/deadline.ts';
import { assemble, failed, type Gathered, type LayerSource, tooSlow } from './assemble.ts';
import type { Context, ContextRequest, LiveImage } from './layer.ts';
import { gistOf } from './text.ts';

/** How long the context waits for pending edits, for the image's view, for one of its layers and for them all. */
const CATCH_UP_MS = 700;
const VIEW_MS = 700;
const LAYER_MS = 300;
const ALL_LAYERS_MS = 1500;
/** A request that times out in the bridge can cost a background process its life, so ours are cancelled instead. */
const NO_TIMEOUT = { timeoutMs: 3_600_000, isOptional: true };

/** Images that have not yet answered the last look, and keepers whose turn is taken by long work such as a load. */
const silent = new WeakSet<Bridge>();
const occupied = new WeakSet<Keeper>();

/** Epicea's newest entry when an image had started. It logs the catching up with the checkout as if that were work. */
const startMarks = new WeakMap<Bridge, string | null | undefined>();

export function noteStart(keeper: Keeper): Promise<unknown> {
  return keeper.whileRunning(async (session) => startMarks.set(session.vm.bridge, (await viewOf(session))?.head));
}

export async function buildInKeeper(keeper: Keeper, request: ContextRequest): Promise<Context> {
  const { launch, folder } = keeper.parts;
  const live = await look(keeper);
  const bridge = keeper.ready?.vm.bridge;
  const layers = bridge ? layersIn(bridge, live.view?.layers ?? [], gistOf(request.question)) : [];
  return assemble({ project: launch.project, question: request.question, folder, live }, request, layers);
}

/** Answers `AgentContext>>promptFor:`. It takes no turn that it cannot give up, as the asker may be holding one. */
export async function askedInImage(keeper: Keeper, asked: { ticket: number; question: string }): Promise<void> {
  const { text } = await buildInKeeper(keeper, { question: String(asked.question) });
  await keeper.ready?.vm.bridge.request('deliverContext', { ticket: asked.ticket, text }, NO_TIMEOUT);
}

async function look(keeper: Keeper): Promise<LiveImage> {
  const { checkout, launch } = keeper.parts;
  const session = keeper.ready;
  if (!session) return { status: keeper.status };
  const { bridge } = session.vm;
  const isInStep = !silent.has(bridge) && (await catchUp(keeper));
  const view = await viewOf(session);
  // The image reports what a person has just changed along with its answer.
  const isBehind = !isInStep || (session.sync.hasNews && !(await catchUp(keeper)));
  const generation = !isBehind && launch.isLinked ? checkout.generation : undefined;
  return { status: keeper.status, view, sync: session.sync.state, isBehind, generation };
}

/** Answers whether the pending edits were taken in soon enough. A failure is for the next call to report. */
async function catchUp(keeper: Keeper): Promise<boolean> {
  if (occupied.has(keeper)) return false;
  const settled = keeper.whileRunning(() => {}).catch(() => {});
  return (await waitOnce(occupied, keeper, CATCH_UP_MS, settled)) !== LATE;
}

/** One that is late stays in `late` until it has answered, so that only one context waits for it. */
async function waitOnce<T>(late: WeakSet<object>, who: object, ms: number, work: Promise<T>): Promise<T | typeof LATE> {
  const result = await within(ms, work);
  if (result === LATE) {
    late.add(who);
    void work.then(() => late.delete(who));
  }
  return result;
}

async function viewOf({ vm: { bridge }, canReadCode }: Session): Promise<ImageView | undefined> {
  if (silent.has(bridge) || !canReadCode) return undefined;
  const asked = bridge.request('view', { since: startMarks.get(bridge) }, NO_TIMEOUT);
  const reply = await waitOnce(silent, bridge, VIEW_MS, asked);
  return reply === LATE ? undefined : reply.result;
}

/** They run one at a time, since Pharo would let one that loops starve the others. */
function layersIn(bridge: Bridge, names: string[], question: string): LayerSource[] {
  const inTurn = pLimit(1);
  const deadline = Date.now() + ALL_LAYERS_MS;
  const gather = async (name: string): Promise<Gathered> => {
    if (Date.now() > deadline) return { title: name, state: 'slow', reason: 'The layers before it took all the time' };
    const controller = new AbortController();
    const options = { ...NO_TIMEOUT, signal: controller.signal };
    const reply = await within(LAYER_MS, bridge.request('contextLayer', { name, question }, options));
    if (reply === LATE) {
      controller.abort();
      return tooSlow(name, LAYER_MS);
    }
    if (reply.failure) return failed(name, describe(reply.failure));
    const { title, isEnabled, lines } = reply.result;
    return isEnabled ? { title, lines } : { title, state: 'off', reason: 'Its isEnabled answers false' };
  };
  return names.map((name) => ({ name, title: name, gather: () => inTurn(gather, name) }));
}

function describe({ kind, errorClass = kind, message }: Failure): string {
  return message ? `${errorClass}: ${message}` : errorClass;
}
