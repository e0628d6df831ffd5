import type { OfferKind } from '../bridge/extension-operations.ts';
import { explain, renderFailure } from '../bridge/failure.ts';
import type { Reply } from '../bridge/operations.ts';
import { Refusal } from '../support/errors.ts';
import { lines } from '../support/text.ts';
import type { Pushed } from '../sync/push.ts';
import type { Call } from '../workspace/call.ts';
import { CodeBase } from '../workspace/code-base.ts';
import type { Image } from '../workspace/image.ts';
import { renderSideEffects, sideEffectsOf } from '../workspace/side-effects.ts';
import { awaitOffers, type Listed, listOffers, mayOfferMore, ofKind } from './listing.ts';
import { type Offer, SCRIPT_ORIGIN } from './offer.ts';

export interface Use {
  arguments: object;
  /** For a template. */
  uri?: string;
  timeoutMs: number;
  /** How to get more time. */
  whenLate?: string;
}

/** Runs an offer in its image, which is started where it does not run. Any failure is refused with its cause. */
export async function useOffer(
  call: Call,
  listed: Listed,
  { timeoutMs, whenLate, ...given }: Use,
): Promise<Reply & { pushed: Pushed[] }> {
  const image = call.image(listed.image);
  const { kind, key } = listed.offer;
  const origin = listed.isLive ? listed.offer.origin : await presentOrigin(image, listed.offer);
  const subject = `${describeListed(listed)} failed.`;
  const reply = await image
    .request('useOffer', { params: { kind, key, origin, ...given }, timeoutMs })
    .catch((error: unknown) => {
      throw error instanceof Refusal && origin === SCRIPT_ORIGIN ? new Refusal(`${subject} ${error.message}`) : error;
    });
  if (!reply.failure) return reply;
  const codeBase = new CodeBase(await call.workspace.checkout(), undefined);
  const failure = explain(reply.failure, (frame) => codeBase.placeOfFrame(frame));
  if (failure.kind === 'timeout')
    failure.message = `Interrupted after ${timeoutMs / 1000} s.${whenLate ? ` ${whenLate}` : ''} It was at:`;
  const cause = failure.errorClass === 'PhARefusal' ? reply.failure.message : renderFailure(failure);
  throw new Refusal(lines(`${subject} ${cause}`, renderSideEffects(sideEffectsOf([reply]))));
}

async function presentOrigin(image: Image, { kind, key }: Offer): Promise<string> {
  const now = await awaitOffers(image);
  const offer = ofKind(now, kind).find((each) => each.key === key);
  if (!offer) throw new Refusal(lines(`Image ${image.id} defines the ${kind} ${key} no longer.`, now.faults));
  return offer.origin;
}

/** Looks among what is known first. Only then does it wait for, or start, the images that may offer more. */
export async function findOffer<Kind extends OfferKind>(
  call: Call,
  kind: Kind,
  isMeant: (listed: Listed<Kind>) => boolean,
  reserved?: string[],
): Promise<Listed<Kind> | undefined> {
  const { listed, silent } = await listOffers(call, kind, reserved);
  let found = listed.find(isMeant);
  for (const id of call.workspace.options.readOnly ? [] : silent) {
    if (found || !(await mayOfferMore(call, id))) continue;
    await awaitOffers(call.image(id));
    found = (await listOffers(call, kind, reserved)).listed.find(isMeant);
  }
  return found;
}

export function describeListed({ name, image, offer: { kind } }: Listed): string {
  return `The ${kind === 'template' ? 'resource' : kind} ${name} of image ${image}`;
}

export function originOf({ image, offer }: Listed): string {
  return `image ${image}, ${offer.origin}`;
}
