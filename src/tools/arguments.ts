import * as z from 'zod';
import { UsageError } from '../support/errors.ts';
import type { JsonSchema } from '../support/json-schema.ts';
import { didYouMean } from '../support/nearest.ts';
import type { Tool } from './tool.ts';

export const TEXT_LIMIT = 16 * 2 ** 20;

const schemas = new WeakMap<z.ZodObject, JsonSchema>();

/** For an input whose JSON Schema came first. */
export function describedBy(schema: JsonSchema, input: z.ZodObject): z.ZodObject {
  schemas.set(input, schema);
  return input;
}

/** Without the bounds and the dialect, which cost every request characters and which some hosts strip anyway. */
export function fullSchemaOf(tool: Tool): JsonSchema {
  let schema = schemas.get(tool.input);
  if (!schema) {
    const dropped = new Set([
      '$schema',
      'minimum',
      'maximum',
      'exclusiveMinimum',
      'minItems',
      'minLength',
      'propertyNames',
    ]);
    const full = z.toJSONSchema(tool.input, { io: 'input' });
    schema = JSON.parse(JSON.stringify(full, (key, value) => (dropped.has(key) ? undefined : value))) as JsonSchema;
    schemas.set(tool.input, schema);
  }
  return schema;
}

/** As `tools/list` gives it. */
export function schemaOf(tool: Tool): JsonSchema {
  const { properties = {}, ...schema } = fullSchemaOf(tool);
  const listed = Object.entries(properties).filter(([name]) => !tool.unlisted?.includes(name));
  return { ...schema, properties: Object.fromEntries(listed) };
}

/** Checks a call's arguments. Forms whose meaning is plain are accepted: one item for a list, a number in quotes. */
export function parseArguments(tool: Tool, given: Record<string, unknown>): Record<string, unknown> {
  const schema = fullSchemaOf(tool);
  const result = tool.input.safeParse(coerce(given, schema, tool.name));
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) => describeIssue(issue, schema, given));
  throw new UsageError(`${tool.name}: ${faults.slice(0, 3).join(' ')}`);
}

function coerce(value: unknown, schema: JsonSchema, name: string): unknown {
  if (typeof value === 'string') return coerceText(value, schema, name);
  if (schema.type === 'string' && typeof value === 'number') return String(value);
  if (schema.type === 'array') return [value].flat().flatMap((item) => coerceItem(item, schema.items ?? {}, name));
  const { properties } = schema;
  if (!properties || typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).filter(([, each]) => each !== null && each !== undefined);
  return Object.fromEntries(
    entries.map(([key, each]) => {
      if (Object.hasOwn(properties, key)) return [key, coerce(each, properties[key] as JsonSchema, key)];
      if (schema.additionalProperties) return [key, each];
      const keys = Object.keys(properties);
      throw new UsageError(
        `${name} has no argument "${key}".${didYouMean(key, keys)} It takes ${keys.join(', ') || 'none'}.`,
      );
    }),
  );
}

function coerceItem(item: unknown, schema: JsonSchema, name: string): unknown[] {
  const list = typeof item === 'string' && /^\s*\[\s*["{\]]/.test(item) ? parseJson(item, name) : item;
  return [list].flat().map((each) => coerce(each, schema, name));
}

function coerceText(text: string, schema: JsonSchema, name: string): unknown {
  if (text.length > TEXT_LIMIT) throw new UsageError(`${name} is longer than the limit of 16 MB. Send it in parts.`);
  if (/\p{Surrogate}/u.test(text))
    throw new UsageError(`${name} holds half of a surrogate pair, which is not text. Send it again.`);
  switch (schema.type) {
    case 'array':
      return coerceItem(text, schema.items ?? {}, name);
    case 'object':
      return coerce(parseJson(text, name), schema, name);
    case 'number':
    case 'integer':
      return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
    case 'boolean':
      return text === 'true' || (text === 'false' ? false : text);
    default:
      return text;
  }
}

function parseJson(text: string, name: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value === 'object') return value;
  } catch {
    // Reported below, with what was expected.
  }
  throw new UsageError(`${name} takes JSON, and got ${JSON.stringify(text.slice(0, 60))}.`);
}

function describeIssue(issue: z.core.$ZodIssue, schema: JsonSchema, given: Record<string, unknown>): string {
  const path = issue.path.join('.');
  const key = String(issue.path[0]);
  const description = schema.properties?.[key]?.description;
  const about = description ? ` (${description})` : '';
  if (issue.code === 'invalid_value') {
    const values = issue.values.map(String);
    return `${path} must be one of ${values.join(', ')}.${didYouMean(String(given[key]), values)}`;
  }
  if (issue.message.endsWith('received undefined')) return `${path} is required${about}.`;
  if (issue.code === 'too_small' && ['string', 'array'].includes(issue.origin)) return `${path} is empty${about}.`;
  return `${path}: ${issue.message}${about}.`;
}
