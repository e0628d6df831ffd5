import * as z from 'zod';
import type { RawOffer } from '../bridge/extension-operations.ts';
import { messageOf } from '../support/errors.ts';
import type { Offer, Offers } from './offer.ts';
import { conform, prose } from './shapes.ts';

const OFFER_LIMIT = 2000;
const DESCRIPTION_LIMIT = 2000;

const description = prose.nullish().transform((text) => text?.slice(0, DESCRIPTION_LIMIT) ?? '');
const name = z.string().regex(/^[^\p{C}\p{Zl}\p{Zp}]{1,128}$/u, 'expected one line of 1 to 128 characters');
const uri = z
  .string()
  .regex(/^[a-z][a-z\d+.-]*:[^\p{C}\s]{1,2000}$/iu, 'expected a URI with no spaces, such as shop://prices');
const readable = { name, description, mimeType: z.string().optional() };

const SHAPES = {
  prompt: z
    .object({
      name,
      description,
      arguments: z.array(z.object({ name, description, required: z.boolean().default(false) })).default([]),
    })
    .transform(({ name: key, ...rest }) => ({ key, ...rest })),
  tool: z
    .object({
      name,
      description,
      inputSchema: z.looseObject({
        type: z.literal('object'),
        properties: z.record(z.string(), z.union([z.looseObject({}), z.boolean()])).optional(),
        required: z.array(z.string()).optional(),
      }),
      annotations: z.object({ readOnlyHint: z.boolean().optional() }).optional(),
    })
    .transform(({ name: key, annotations, ...rest }) => ({ key, ...rest, isReadOnly: !!annotations?.readOnlyHint })),
  resource: z.object({ uri, ...readable }).transform(({ uri: key, ...rest }) => ({ key, ...rest })),
  template: z
    .object({ uriTemplate: uri.regex(/^[^{}]*(?:\{[^{}]+\}[^{}]*)*$/, 'its braces do not pair'), ...readable })
    .transform(({ uriTemplate: key, ...rest }) => ({ key, ...rest })),
};

/** Keeps each definition that a client can use, and names each other one. Of two with one name, the first stays. */
export function vet(raw: RawOffer[]): Offers {
  const kept = new Map<string, Offer>();
  const faults =
    raw.length > OFFER_LIMIT ? [`Only the first ${OFFER_LIMIT} of its ${raw.length} definitions are offered.`] : [];
  for (const { kind, origin, definition, package: packageName } of raw.slice(0, OFFER_LIMIT)) {
    try {
      const offer = { ...conform<{ key: string }>(SHAPES[kind], definition), kind, origin } as Offer;
      const earlier = kept.get(`${kind} ${offer.key}`);
      if (earlier) throw new Error(`${earlier.origin} already defines it.`);
      kept.set(`${kind} ${offer.key}`, packageName ? { ...offer, package: packageName } : offer);
    } catch (error) {
      faults.push(`The ${kind} ${labelOf(definition)} from ${origin} is left out: ${messageOf(error)}`);
    }
  }
  return { offers: [...kept.values()], faults };
}

function labelOf(definition: unknown): string {
  const fields = Object(definition);
  return JSON.stringify(String(fields.uri ?? fields.uriTemplate ?? fields.name ?? '').slice(0, 60));
}
