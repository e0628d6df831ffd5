import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type DocumentNode, evaluate, type Location, parse, type ValueNode } from '@humanwhocodes/momoa';
import type { z } from 'zod';
import { codeOf, messageOf, Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import { CONFIG_VERSION, keysOf, type Settings, schemaAt, settingsSchema } from './config-schema.ts';
import { faultInImageId } from './image-id.ts';

/** One config file as it stands. `text` is empty where there is none. */
export interface ConfigFile {
  path: string;
  text: string;
  settings: Settings;
}

type KeyPath = readonly PropertyKey[];

export function stateFolder(root: string): string {
  return join(root, '.pharo-agent');
}

export function configPaths(root: string): { shared: string; local: string } {
  return { shared: join(stateFolder(root), 'config.json'), local: join(stateFolder(root), 'config.local.json') };
}

export function readConfigFile(path: string): ConfigFile {
  const text = readText(path);
  return { path, text, settings: text.trim() === '' ? {} : parseSettings(path, text) };
}

function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return '';
    throw new Refusal(`Cannot read ${path}: ${messageOf(error)}. It must be a JSON file in UTF-8.`);
  }
}

function parseSettings(path: string, text: string): Settings {
  const document = parseJson(path, text);
  const refusal = (keys: KeyPath, cause: string): Refusal => refusalAt(path, locate(document, keys), cause);
  const value = evaluate(document) as { version?: unknown } | null;
  if (typeof value?.version === 'number' && value.version > CONFIG_VERSION) {
    throw refusal(['version'], `this file has format ${value.version}, from a newer pharo-agent. Upgrade pharo-agent.`);
  }
  const [issue] = settingsSchema.safeParse(value).error?.issues ?? [];
  if (issue) throw refusal(...explainIssue(issue));
  // Not zod's copy, which would reorder the user's keys.
  const settings = value as Settings;
  const ids = Object.keys(settings.images ?? {});
  for (const [index, id] of ids.entries()) {
    const fault = faultInImageId(id, ids.slice(0, index));
    if (fault) throw refusal(['images', id], fault);
  }
  return settings;
}

function parseJson(path: string, text: string): DocumentNode {
  try {
    return parse(text);
  } catch (error) {
    const conflict = text.split('\n').findIndex((line) => line.startsWith('<<<<<<<'));
    if (conflict >= 0) throw refusalAt(path, { line: conflict + 1, column: 1 }, 'git conflict markers. Resolve them.');
    const { line = 1, column = 1 } = error as Partial<Location>;
    const cause = messageOf(error).replace(/\.? \(\d+:\d+\)$/, '');
    throw refusalAt(path, { line, column }, `not valid JSON (${cause}). Mend the file, or delete it to start afresh.`);
  }
}

/** The key at fault, and what is wrong with it. */
export function explainIssue(issue: z.core.$ZodIssue): [KeyPath, string] {
  if (issue.code === 'invalid_key')
    return [issue.path, `unknown key "${String(issue.path.at(-1))}": ${issue.issues[0]?.message}.`];
  if (issue.code !== 'unrecognized_keys') {
    const subject = issue.path.length > 0 ? `"${issue.path.join('.')}"` : 'the file';
    return [issue.path, `${subject} has a wrong value (${issue.message}). Correct it, or remove it.`];
  }
  const [key = ''] = issue.keys;
  const known = keysOf(schemaAt(issue.path));
  return [[...issue.path, key], `unknown key "${key}".${didYouMean(key, known) || ` Use one of ${known.join(', ')}.`}`];
}

function locate(document: DocumentNode, keys: KeyPath): Location {
  let node: ValueNode = document.body;
  let place = node.loc.start;
  for (const key of keys) {
    if (node.type !== 'Object') break;
    const member = node.members.findLast(({ name }) => name.type === 'String' && name.value === key);
    if (!member) break;
    place = member.loc.start;
    node = member.value as ValueNode;
  }
  return place;
}

function refusalAt(path: string, { line, column }: Pick<Location, 'line' | 'column'>, cause: string): Refusal {
  return new Refusal(`${path}:${line}:${column}: ${cause}`);
}
