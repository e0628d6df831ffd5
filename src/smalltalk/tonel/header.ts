import type { ClassDefinition } from '../../code/definition.ts';
import { toLf } from '../../support/text.ts';
import { entryAt, readSton, type Span, type StonMapNode, type StonNode, textOf } from '../ston/reader.ts';
import { isIdentifier } from '../syntax/names.ts';
import { SmalltalkSyntaxError } from '../syntax/syntax-error.ts';
import { BLANKS, matchAt, skipBlanks, trimLastLine } from './text.ts';

export type Keyword = 'Class' | 'Trait' | 'Extension' | 'Package';

/** The definition that opens a Tonel file, such as `Class { … }`. `start` is that of its keyword. */
export interface Header extends Span {
  keyword: Keyword;
  name: string;
  map: StonMapNode;
  comment?: Comment;
}

export interface Comment extends Span {
  text: string;
}

/** The keys that Pharo writes, in its order. */
export const KEYS = {
  Class: [
    'name',
    'superclass',
    'type',
    'traits',
    'classTraits',
    'instVars',
    'classVars',
    'pools',
    'classInstVars',
    'category',
    'package',
    'tag',
  ],
  Trait: ['name', 'instVars', 'classInstVars', 'traits', 'classTraits', 'category', 'package', 'tag'],
  Extension: ['name'],
  Package: ['name'],
} as const;

export type ClassKey = (typeof KEYS.Class)[number];

export const LIST_KEYS = ['instVars', 'classVars', 'pools', 'classInstVars'] as const;

export type ListKey = (typeof LIST_KEYS)[number];

export function isListKey(key: string): key is ListKey {
  return (LIST_KEYS as readonly string[]).includes(key);
}

/** What Pharo calls the tag of a class that has none. */
export const ROOT_TAG = 'Uncategorized';

/** Bounded, like `BLANKS`, since a Unicode pattern overflows its stack on a run of millions. */
export const NAME = '[\\p{L}_][\\p{L}\\d_]{0,9999}';

const KEYWORD = new RegExp(`(Class|Trait|Extension|Package)${BLANKS}(?=\\{)`, 'y');

export function readComment(text: string, start: number): Comment | undefined {
  if (text[start] !== '"') return undefined;
  let close = text.indexOf('"', start + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close < 0) throw new SmalltalkSyntaxError('This comment has no closing "', start);
  const inside = toLf(text.slice(start + 1, close)).replaceAll('""', '"');
  return { start, end: close + 1, text: trimLastLine(inside.replace(/^[ \t\f]*\n?/, '')) };
}

/** The header at `offset`, with the comment before it, or nothing where something else stands there. */
export function readHeader(text: string, offset: number): Header | undefined {
  const comment = readComment(text, offset);
  const start = comment ? skipBlanks(text, comment.end) : offset;
  const opening = matchAt(KEYWORD, text, start);
  if (!opening) return undefined;
  const keyword = opening[1] as Keyword;
  const map = readSton(text, start + opening[0].length) as StonMapNode;
  const node = entryAt(map, 'name')?.value;
  if (!node) throw new SmalltalkSyntaxError(`This ${keyword} definition needs a #name`, start);
  const name = textValue(node, 'name');
  if (keyword !== 'Package' && !isIdentifier(name)) {
    throw new SmalltalkSyntaxError(`${JSON.stringify(name)} cannot be the name of a class`, node.start);
  }
  return { keyword, name, map, comment, start, end: map.end };
}

/** What the header of a class or trait says, and no more. */
export function fieldsOf({ keyword, map, comment }: Header): Partial<ClassDefinition> & { category?: string } {
  const fields: Partial<ClassDefinition> & { category?: string } = { isTrait: keyword === 'Trait' };
  for (const key of KEYS[keyword]) {
    const node = entryAt(map, key)?.value;
    if (!node) continue;
    if (isListKey(key)) fields[key] = listValue(node, key);
    else if (node.kind === 'constant' && node.value === null && key === 'superclass') fields.superclass = 'nil';
    else fields[key] = textValue(node, key);
  }
  if (fields.traits === '{}') fields.traits = '';
  if (fields.classTraits === '{}') fields.classTraits = '';
  if (fields.tag === ROOT_TAG) fields.tag = '';
  if (comment) fields.comment = comment.text;
  return fields;
}

/** The tag that a category gives in a package, or nothing where it is not of that package. Case does not count. */
export function tagIn(category: string, packageName: string): string | undefined {
  if (!`${category}-`.toLowerCase().startsWith(`${packageName}-`.toLowerCase())) return undefined;
  const tag = category.slice(packageName.length + 1);
  return tag === ROOT_TAG ? '' : tag;
}

export function textValue(node: StonNode, key: string): string {
  const text = textOf(node);
  if (text === undefined) throw new SmalltalkSyntaxError(`#${key} must be text in single quotes`, node.start);
  return text;
}

function listValue(node: StonNode, key: string): string[] {
  if (node.kind !== 'list') throw new SmalltalkSyntaxError(`#${key} must be a list, such as [ 'a', 'b' ]`, node.start);
  return node.elements.map((element) => textValue(element, key));
}
