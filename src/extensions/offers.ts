import { UsageError } from '../support/errors.ts';
import type { Call } from '../workspace/call.ts';
import { renderSideEffects } from '../workspace/side-effects.ts';
import { type Listed, listOffers } from './listing.ts';
import { SCRIPT_ORIGIN } from './offer.ts';
import {
  conform,
  type PromptOutput,
  promptResult,
  type ResourceContents,
  resourceItems,
  resourceResult,
} from './shapes.ts';
import { describeListed, findOffer, type Use, useOffer } from './use.ts';

export { watchOffers } from './watch.ts';

/** A person waits for these, and hosts give them no way to go on as a job. */
const TIMEOUT_MS = 15_000;
const PROMPT_ADVICE = "A handler answers a Dictionary whose 'messages' are an Array of McpPromptMessages.";
const RESOURCE_ADVICE = 'A handler answers an Array of McpContentItems.';

interface Readable {
  name: string;
  description?: string;
  mimeType?: string;
}

export interface ImageResource extends Readable {
  uri: string;
  read(call: Call): Promise<ResourceContents[]>;
}

export async function imageResources(call: Call): Promise<ImageResource[]> {
  return (await listOffers(call, 'resource')).listed.map((listed) => ({
    uri: listed.name,
    ...readableOf(listed),
    read: (reader) => read(reader, listed, { arguments: {} }),
  }));
}

export async function imageResourceTemplates(call: Call): Promise<(Readable & { uriTemplate: string })[]> {
  const { listed } = await listOffers(call, 'template');
  return listed.map((each) => ({ uriTemplate: each.name, ...readableOf(each) }));
}

/** Reads a resource, or else through the first template that fits. Undefined where no image is known to have the URI. */
export async function readImageResource(call: Call, uri: string): Promise<ResourceContents[] | undefined> {
  const resource = (await listOffers(call, 'resource')).listed.find(({ name }) => name === uri);
  if (resource) return read(call, resource, { arguments: {} });
  const { UriTemplate } = await import('@modelcontextprotocol/server');
  for (const template of (await listOffers(call, 'template')).listed) {
    const parts = new UriTemplate(template.name).match(uri);
    if (!parts) continue;
    const entries = Object.entries(parts).map(([name, part]) => [name, decode(String(part))]);
    return read(call, template, { uri, arguments: Object.fromEntries(entries) });
  }
  return undefined;
}

/** The same, after waiting for or starting the images that may offer more. */
export async function seekImageResource(call: Call, uri: string): Promise<ResourceContents[] | undefined> {
  await findOffer(call, 'resource', ({ name }) => name === uri);
  return readImageResource(call, uri);
}

function readableOf({ offer: { name, description, mimeType } }: Listed<'resource' | 'template'>): Readable {
  return { name, description: description || undefined, mimeType };
}

async function read(
  call: Call,
  listed: Listed<'resource' | 'template'>,
  use: Omit<Use, 'timeoutMs'>,
): Promise<ResourceContents[]> {
  const result = await ask(call, listed, use);
  if (listed.offer.origin === SCRIPT_ORIGIN) {
    // Some servers give the items of a handler as they are, with no URI.
    const { data } = resourceResult.safeParse(result);
    if (data) return data.contents;
  }
  const items = listed.offer.origin === SCRIPT_ORIGIN ? Object(result).contents : result;
  const uri = use.uri ?? listed.name;
  return conform(resourceItems, items, malformed(listed), RESOURCE_ADVICE).map((item) => {
    if (item.type === 'resource') return item.resource;
    if (item.type === 'text') return { uri, mimeType: listed.offer.mimeType, text: item.text };
    return { uri, mimeType: item.mimeType, blob: item.data };
  });
}

async function ask(call: Call, listed: Listed, use: Omit<Use, 'timeoutMs'>): Promise<unknown> {
  const { result, pushed } = await useOffer(call, listed, { ...use, timeoutMs: TIMEOUT_MS });
  if (pushed.length > 0) call.notify(renderSideEffects({ changes: pushed }));
  return result;
}

/** The messages of an image's prompt. */
export async function askPrompt(call: Call, listed: Listed<'prompt'>, args: object): Promise<PromptOutput> {
  return conform(promptResult, await ask(call, listed, { arguments: args }), malformed(listed), PROMPT_ADVICE);
}

function malformed(listed: Listed): string {
  return `${describeListed(listed)} gave a malformed result: `;
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new UsageError(`${JSON.stringify(part)} in the URI has a % that escapes nothing. Write it as %25.`);
  }
}
