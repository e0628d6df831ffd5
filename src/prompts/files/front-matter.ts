import { parse } from 'yaml';
import * as z from 'zod';
import { messageOf, Refusal } from '../../support/errors.ts';
import { count } from '../../support/text.ts';

const FORMAT = 1;
/** The parser's time grows with the square of the number of keys. */
const LONGEST_YAML = 10_000;

const argument = z.strictObject({
  name: z.string().regex(/^[A-Za-z][\w-]*$/, 'a name is letters, digits, - and _'),
  description: z.string().optional(),
  required: z.boolean().default(false),
  choices: z.array(z.coerce.string()).min(1).optional(),
});

/** Other tools keep fields of their own in such files, so unknown ones are let be. */
const frontMatter = z.object({
  version: z.coerce.number().max(FORMAT, 'it is from a newer pharo-agent. Upgrade pharo-agent').min(FORMAT).optional(),
  description: z.string().trim().optional(),
  arguments: z
    .array(argument)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, 'two have the same name')
    .optional(),
});

export function splitFrontMatter(text: string): { header: z.output<typeof frontMatter>; body: string } {
  if (!/^\s*---[ \t]*\n/.test(text)) return { header: {}, body: text };
  const [whole, yaml = ''] = /^(\s*---[ \t]*\n(?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/.exec(text) ?? [];
  if (!whole) throw new Refusal('its front matter has no end. Close it with a line of ---.');
  if (whole.length > LONGEST_YAML)
    throw new Refusal(`its front matter has more than ${count(LONGEST_YAML, 'character')}. Shorten it.`);
  const { data, error } = frontMatter.safeParse(parseYaml(yaml) ?? {});
  if (data) return { header: data, body: text.slice(whole.length) };
  const { path, message } = error.issues[0] as z.core.$ZodIssue;
  const where = path.map((key) => (typeof key === 'number' ? `item ${key + 1}` : String(key))).join(', ');
  throw new Refusal(`its front matter is wrong${where && ` at ${where}`}: ${message}.`);
}

function parseYaml(text: string): unknown {
  try {
    return parse(text, { logLevel: 'error' });
  } catch (error) {
    throw new Refusal(`its front matter is not YAML: ${messageOf(error).replace(/:?\n.*/s, '')}.`);
  }
}
