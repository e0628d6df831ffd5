import * as z from 'zod';
import { Refusal } from '../support/errors.ts';

/** Pharo ends its lines with CR alone. */
export const prose = z.string().transform((text) => text.replace(/\r(?!\n)/g, '\n'));

/** Pharo's encoder can break its lines. */
const base64 = z
  .string()
  .transform((text) => text.replace(/\s/g, ''))
  .pipe(z.base64('expected base 64'));

const mimeType = z.string().optional();
const text = z.object({ type: z.literal('text'), text: prose });
const media = z.object({ type: z.enum(['image', 'audio']), data: base64, mimeType: z.string() });
const contents = z.union(
  [z.object({ uri: z.string(), mimeType, text: prose }), z.object({ uri: z.string(), mimeType, blob: base64 })],
  'expected a uri, and text or a blob',
);
const embedded = z.object({ type: z.literal('resource'), resource: contents });
const link = z.object({ type: z.literal('resource_link'), uri: z.string(), name: z.string() });
const content = z.discriminatedUnion('type', [text, media, embedded, link]);

export type Content = z.output<typeof content>;
export type ResourceContents = z.output<typeof contents>;

export const promptResult = z.object({
  description: prose.nullish().transform((given) => given ?? undefined),
  messages: z.array(z.object({ role: z.enum(['user', 'assistant']), content })),
});

export type PromptOutput = z.output<typeof promptResult>;

export const toolResult = z.object({
  content: z.array(content),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().optional(),
});

/** What a handler in Smalltalk answers for a resource. */
export const resourceItems = z.array(z.discriminatedUnion('type', [text, media, embedded]));

/** What a server answers for one. */
export const resourceResult = z.object({ contents: z.array(contents) });

/** Refuses a value of another shape, and says where it differs. */
export function conform<Output>(shape: z.ZodType<Output>, value: unknown, preface = '', advice = ''): Output {
  const { data, error } = shape.safeParse(value);
  if (!error) return data;
  const faults = error.issues.slice(0, 3).map(({ path, message }) => {
    const place = path.map((step) => (typeof step === 'number' ? `item ${step + 1}` : `'${String(step)}'`)).join(', ');
    const fault = message.replace(/^Invalid (input|option): /, '').replace(/received undefined$/, 'but it is missing');
    return `${place && `at ${place}: `}${fault}`;
  });
  throw new Refusal(`${preface}${faults.join('; ')}.${advice && ` ${advice}`}`);
}
