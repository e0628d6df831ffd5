// The dotted keys that `pharo-agent config` takes, and the values that a shell gives for them.
import * as z from 'zod';
import { BUILT_IN_LAYERS, keysOf, layerSchema, schemaAt, settingsSchema } from '../project/config-schema.ts';
import { profileSchema } from '../project/profile.ts';
import { UsageError } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';

const everything = settingsSchema.omit({ version: true }).extend({ user: profileSchema });

const SWITCHES = new Map([
  ...['true', 'on', 'yes'].map((word) => [word, true] as const),
  ...['false', 'off', 'no'].map((word) => [word, false] as const),
]);

/** Every key that needs no name of the user's choosing. */
export function fixedKeys(): string[][] {
  return keysOf(everything).flatMap((key) => {
    if (key === 'context')
      return BUILT_IN_LAYERS.flatMap((name) => keysOf(layerSchema).map((each) => [key, name, each]));
    const schema = schemaAt([key], everything);
    return isGroup(schema) ? keysOf(schema).map((each) => [key, each]) : [[key]];
  });
}

/** The path of a setting, or of a group of them. */
export function parseKey(key: string): string[] {
  const [first = '', ...rest] = key.replace(/^user\.organization$/, 'user.organisation').split('.');
  // An image's id may have dots in it, as in pharo-13.1.
  const field = rest.length > 1 && /^[a-z]/.test(rest.at(-1) as string) ? rest.slice(-1) : [];
  const isImage = first === 'images' && rest.length > 0;
  const path = isImage ? [first, rest.slice(0, rest.length - field.length).join('.'), ...field] : [first, ...rest];
  const isLayer =
    first !== 'context' ||
    rest.length === 0 ||
    settingsSchema.safeParse({ context: { [rest[0] as string]: {} } }).success;
  if (isLayer && !path.includes('') && schemaAt(path, everything)) return path;
  const known = fixedKeys().map((each) => each.join('.'));
  const siblings = keysOf(schemaAt(path.slice(0, -1), everything)).map((each) =>
    [...path.slice(0, -1), each].join('.'),
  );
  const near = didYouMean(key.slice(0, 100), isLayer && siblings.length > 0 ? siblings : known);
  throw new UsageError(`There is no setting ${key}.${near || ' `pharo-agent config` lists them all.'}`);
}

/** The words after `config set <key>`, as the setting's type. A layer's name alone stands for its switch. */
export function parseValue(given: string[], words: string[]): { path: string[]; value: unknown } {
  const path = given[0] === 'context' && given.length === 2 ? [...given, 'enabled'] : given;
  const schema = schemaAt(path, everything) as z.ZodType;
  const key = path.join('.');
  if (isGroup(schema)) {
    const members = keysOf(schema).join(', ') || '<name>';
    throw new UsageError(`${key} is a group of settings. Set one of them, after a dot: ${members}.`);
  }
  const [word = '', extra] = words;
  if (extra !== undefined && !(schema instanceof z.ZodArray))
    throw new UsageError(`${key} takes one value. Put a value with spaces in quotes.`);
  const { data, error } = schema.safeParse(typed(schema, word, words));
  if (!error) return { path, value: data };
  const wanted = wantedBy(schema, error.issues[0] as z.core.$ZodIssue);
  throw new UsageError(
    `${key} cannot be ${JSON.stringify(words.join(' ').slice(0, 60))} (${wanted}). Nothing was set.`,
  );
}

function wantedBy(schema: z.ZodType, { message }: z.core.$ZodIssue): string {
  if (schema instanceof z.ZodBoolean) return 'it is on or off';
  if (!(schema instanceof z.ZodNumber)) return message;
  const least = schema.minValue ?? 0;
  return `it is a ${schema.isInt ? 'whole ' : ''}number, ${schema.safeParse(least).success ? least : least + 1} or more`;
}

function typed(schema: z.ZodType, word: string, words: string[]): unknown {
  if (schema instanceof z.ZodBoolean) return SWITCHES.get(word.toLowerCase()) ?? word;
  if (schema instanceof z.ZodNumber) return /^-?\d+(\.\d+)?$/.test(word) ? Number(word) : word;
  if (!(schema instanceof z.ZodArray)) return word;
  try {
    return words.length === 1 && word.startsWith('[') ? JSON.parse(word) : words;
  } catch {
    return word;
  }
}

function isGroup(schema: z.ZodType | undefined): boolean {
  return schema instanceof z.ZodObject || schema instanceof z.ZodRecord;
}
