import type { OfferKind } from '../bridge/extension-operations.ts';
import { explain, renderFailure } from '../bridge/failure.ts';
import type { Reply } from '../bridge/operations.ts';
import { Refusal } from '../support/errors.ts';
import { lines } from '../support/text.ts';
import type { Pushed } from '../sync/push.ts';
import { renderSideEffects, sideEffectsOf } from '../tools/run/side-effects.ts';
import type { Call } from '../workspace/call.ts';
import { CodeBase } from '../workspace/code-base.ts';
import { awaitOffers, type Listed, listOffers, ofKind, unheardImages } from './listing.ts';
import { SCRIPT_ORIGIN } from './offer.ts';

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
  // It may have been listed from the image's last life.
  const now = await awaitOffers(image);
  const { origin } = ofKind(now, kind).find((each) => each.key === key) ?? {};
  if (!origin) throw new Refusal(lines(`Image ${image.id} defines the ${kind} ${key} no longer.`, now.faults));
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

/** Looks among what is known first. Only then does it start the images that are sure to offer more. */
export async function findOffer<Kind extends OfferKind>(
  call: Call,
  kind: Kind,
  isMeant: (listed: Listed<Kind>) => boolean,
  reserved?: string[],
): Promise<Listed<Kind> | undefined> {
  const known = (await listOffers(call, kind, reserved)).listed.find(isMeant);
  if (known || call.workspace.options.readOnly) return known;
  for (const image of await unheardImages(call)) {
    await awaitOffers(image);
    const found = (await listOffers(call, kind, reserved)).listed.find(isMeant);
    if (found) return found;
  }
  return undefined;
}

export function describeListed({ name, image, offer: { kind } }: Listed): string {
  return `The ${kind === 'template' ? 'resource' : kind} ${name} of image ${image}`;
}

export function originOf({ image, offer }: Listed): string {
  return `image ${image}, ${offer.origin}`;
}
