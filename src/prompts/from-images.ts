import { type Listed, listOffers } from '../extensions/listing.ts';
import { askPrompt } from '../extensions/offers.ts';
import { findOffer, originOf } from '../extensions/use.ts';
import type { Call } from '../workspace/call.ts';
import type { Prompt } from './prompt.ts';

/** The prompts of the project's images. Those that are broken become notices of the call. No image is started. */
export async function imagePrompts(call: Call): Promise<Prompt[]> {
  const { listed, faults } = await listOffers(call, 'prompt');
  for (const fault of faults) call.notify(fault);
  return listed.map(promptOf);
}

/** For a name that no list holds. It starts an image whose code or script has not been heard yet. */
export async function findImagePrompt(call: Call, name: string): Promise<Prompt | undefined> {
  const listed = await findOffer(call, 'prompt', (each) => each.name === name);
  return listed && promptOf(listed);
}

function promptOf(listed: Listed<'prompt'>): Prompt {
  return {
    name: listed.name,
    description: listed.offer.description,
    arguments: listed.offer.arguments,
    origin: originOf(listed),
    get: (args, call) => askPrompt(call, listed, args),
  };
}
