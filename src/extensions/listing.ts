import type { OfferKind } from '../bridge/extension-operations.ts';
import type { Checkout } from '../checkout/checkout.ts';
import { methodName } from '../code/definition.ts';
import { declarationOf, defaultImageId, imageIds, isLinked } from '../images/declarations.ts';
import { ImageFolder } from '../images/image-folder.ts';
import { KeeperClient } from '../keeper/client.ts';
import { statusOf } from '../lifecycle/lifecycle.ts';
import { withinOr } from '../support/deadline.ts';
import { Refusal } from '../support/errors.ts';
import type { Call } from '../workspace/call.ts';
import type { Image } from '../workspace/image.ts';
import { lastOffers, NO_OFFERS, type Offer, type Offers, SCRIPT_ORIGIN } from './offer.ts';

/** After this, a busy image is taken to offer what it last did. */
const LISTING_WAIT_MS = 3000;
const PRAGMAS = ['mcpPrompt', 'mcpResource', 'mcpServer', 'mcpTool'];
const PRAGMA = new RegExp(`<\\s*(?:${PRAGMAS.join('|')})\\s*>`);

export interface Listed<Kind extends OfferKind = OfferKind> {
  /** What clients call it: its key, or `<image>.<key>` where that is taken. */
  name: string;
  image: string;
  offer: Offer<Kind>;
  /** False where it is remembered from an earlier time. */
  isLive: boolean;
}

export interface Listing<Kind extends OfferKind> {
  listed: Listed<Kind>[];
  faults: string[];
  /** The images that do not run, or gave no answer in time. */
  silent: string[];
}

type Sighting = Offers & { isLive: boolean };

/** What the project's images offer, the default one first. No image is started, and none is kept awake. */
export async function listOffers<Kind extends OfferKind>(
  call: Call,
  kind: Kind,
  reserved: string[] = [],
): Promise<Listing<Kind>> {
  const ids = idsInOrder(call);
  const found = await Promise.all(ids.map((id) => lookAt(call, id)));
  const taken = new Set(reserved);
  const listed = ids.flatMap((image, index) => {
    // What is removed from the project must not live on, under the same name, in a copy of the image.
    const isCopy = index > 0 && declarationOf(call.workspace.project, image).forkOf !== undefined;
    const sighting = found[index] as Sighting;
    return ofKind(sighting, kind).flatMap((offer) => {
      const name = isCopy || taken.has(offer.key) ? `${image}.${offer.key}` : offer.key;
      const isUri = kind === 'resource' || kind === 'template';
      if (taken.has(name) || (isUri && name !== offer.key)) return [];
      taken.add(name);
      return { name, image, offer, isLive: sighting.isLive };
    });
  });
  return {
    listed,
    faults: found.flatMap(({ faults }) => faults),
    silent: ids.filter((_, index) => !found[index]?.isLive),
  };
}

/** Whether a silent image may offer more than is remembered: it is busy, or has pragmas or a script that nobody has heard. */
export async function mayOfferMore(call: Call, id: string): Promise<boolean> {
  const { project } = call.workspace;
  const { folder } = call.image(id);
  const declaration = declarationOf(project, id);
  if ((await statusOf(folder))?.phase === 'running') return true;
  if (declaration.script && !lastOffers(folder).offers.some(({ origin }) => origin === SCRIPT_ORIGIN)) return true;
  if (id !== defaultImageId(project) || !isLinked(declaration)) return false;
  const checkout = await call.workspace.checkout();
  return PRAGMAS.some((pragma) =>
    checkout.usesOf(pragma, 'symbol').some((method) => hasPragma(checkout, methodName(method))),
  );
}

/** Starts the image where it does not run, and waits for its script. */
export async function awaitOffers(image: Image): Promise<Offers> {
  const { capabilities } = await image.request('sync', {});
  return capabilities.includes('offers')
    ? ((await image.request('offers', {})) ?? lastOffers(image.folder))
    : NO_OFFERS;
}

export function ofKind<Kind extends OfferKind>({ offers }: Offers, kind: Kind): Offer<Kind>[] {
  return offers.filter((offer): offer is Offer & Offer<Kind> => offer.kind === kind);
}

/** A broken config is reported by the tools that need it, and hides no built-in tool or prompt. */
function idsInOrder({ workspace: { project } }: Call): string[] {
  try {
    return [...new Set([defaultImageId(project), ...imageIds(project)])];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

async function lookAt(call: Call, id: string): Promise<Sighting> {
  const folder = new ImageFolder(call.workspace.project, id);
  const keeper = await KeeperClient.connect(folder);
  if (keeper) {
    // The keeper of an earlier release refuses the request.
    const asked = keeper.request('offers', { isPassive: true }).catch(() => undefined);
    const live = await withinOr(LISTING_WAIT_MS, asked, undefined);
    keeper.close();
    if (live) return { ...live, isLive: true };
  }
  // What was broken then may have been mended since.
  return { offers: await stillDefined(call, folder, lastOffers(folder).offers), faults: [], isLive: false };
}

/** The checkout and the config move on while an image is stopped. */
async function stillDefined(call: Call, folder: ImageFolder, offers: Offer[]): Promise<Offer[]> {
  if (offers.length === 0) return offers;
  const { script } = declarationOf(call.workspace.project, folder.id);
  const linked = new Set(folder.state?.linked);
  const isInCheckout = (offer: Offer): boolean => linked.has(offer.package ?? '');
  const checkout = offers.some(isInCheckout) ? await call.workspace.checkout() : undefined;
  const isDefined = (offer: Offer): boolean =>
    checkout && isInCheckout(offer) ? hasPragma(checkout, offer.origin) : offer.origin !== SCRIPT_ORIGIN || !!script;
  return offers.filter(isDefined);
}

function hasPragma(checkout: Checkout, key: string): boolean {
  const method = checkout.definition(key);
  return method?.kind === 'method' && PRAGMA.test(method.source);
}
