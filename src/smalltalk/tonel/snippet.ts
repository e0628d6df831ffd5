import type { ClassDefinition, MethodReference } from '../../code/definition.ts';
import { didYouMean } from '../../support/nearest.ts';
import { entryAt, readSton, type StonMapNode, textOf } from '../ston/reader.ts';
import { SmalltalkSyntaxError } from '../syntax/syntax-error.ts';
import { fieldsOf, type Header, KEYS, NAME, readComment, readHeader, tagIn, textValue } from './header.ts';
import { offsetInText, readMethodText, readOwner, runsTogether, sourceIn } from './method.ts';
import { invisibleCharacterAfter, matchAt } from './text.ts';

export interface MethodItem extends MethodReference {
  kind: 'method';
  source: string;
  protocol?: string;
  /** Of the owner's name. */
  offset: number;
  /** Maps an offset in `source` back into the text. */
  offsetOf(sourceOffset: number): number;
}

export interface ClassItem {
  kind: 'class';
  name: string;
  isTrait: boolean;
  /** Only what the text gave. */
  fields: Partial<ClassDefinition>;
  /** Only where there is no `#package`: it takes the names of the packages to split it, with `tagIn`. */
  category?: string;
  offset: number;
}

export interface PackageItem {
  kind: 'package';
  name: string;
  offset: number;
}

export type SnippetItem = MethodItem | ClassItem | PackageItem;

const METHOD_FORM = 'Cart >> add: anItem [ items add: anItem ]';
const BLANKS_OR_FENCE = /\s+|```.*|~~~.*/y;

/**
 * Reads Tonel as a person or a model writes it: any definitions and methods, in any order. `Extension { … }` gives no
 * item, and a comment counts only before a class or trait. Throws SmalltalkSyntaxError.
 */
export function parseSnippet(text: string): SnippetItem[] {
  const items: SnippetItem[] = [];
  let offset = skipFiller(text, 0);
  while (offset < text.length) {
    const header = readHeader(text, offset);
    if (header) {
      checkKeys(header.map, KEYS[header.keyword], `A ${header.keyword} definition`);
      if (header.keyword === 'Package') items.push({ kind: 'package', name: header.name, offset: header.start });
      else if (header.keyword !== 'Extension') items.push(classItem(header));
    }
    offset = skipFiller(text, header?.end ?? readComment(text, offset)?.end ?? readMethod(text, offset, items));
  }
  return items;
}

function skipFiller(text: string, start: number): number {
  let offset = start;
  while (matchAt(BLANKS_OR_FENCE, text, offset)) offset = BLANKS_OR_FENCE.lastIndex;
  return offset;
}

function classItem(header: Header): ClassItem {
  const { category, ...fields } = fieldsOf(header);
  const item: ClassItem = { kind: 'class', name: header.name, isTrait: !!fields.isTrait, fields, offset: header.start };
  if (category === undefined) return item;
  if (fields.package === undefined) return { ...item, category };
  const tag = fields.tag ?? tagIn(category, fields.package);
  return tag === undefined ? item : { ...item, fields: { ...fields, tag } };
}

/** Adds the method at `start` to the items, and answers where it ends. */
function readMethod(text: string, start: number, items: SnippetItem[]): number {
  const metadata = text[start] === '{' ? (readSton(text, start) as StonMapNode) : undefined;
  if (metadata) checkKeys(metadata, ['category'], "A method's metadata");
  const category = metadata && entryAt(metadata, 'category')?.value;
  const offset = metadata ? skipFiller(text, metadata.end) : start;
  const owner = readOwner(text, offset);
  if (!owner) throw new SmalltalkSyntaxError(whyNoDefinition(text, offset, items.at(-1)), offset);

  const { layout, node } = readMethodText(text, text[owner.end] === '#' ? owner.end + 1 : owner.end);
  if (runsTogether(text, layout)) {
    if (layout.patternEnd === layout.openBracket)
      throw new SmalltalkSyntaxError('Put a space before this [', layout.openBracket);
    // The space before the bracket stays, where Pharo would join two words.
    layout.patternEnd = layout.openBracket;
  }
  items.push({
    kind: 'method',
    className: owner.className,
    side: owner.side,
    selector: node.selector,
    source: sourceIn(text, layout),
    ...(category && { protocol: textValue(category, 'category') }),
    offset,
    offsetOf: (sourceOffset) => offsetInText(text, layout, sourceOffset),
  });
  return layout.closeBracket + 1;
}

/** Names from Pharo's other ways to define a class, which no measure of spelling would connect. */
const KEYS_MEANT: [RegExp, string][] = [
  [/^class(Instance|Side|Slots)/i, 'classInstVars'],
  [/^(instanceVar|slots|ivars)/i, 'instVars'],
  [/^(classVariable|sharedVariable)/i, 'classVars'],
  [/^(sharedPool|poolDictionar)/i, 'pools'],
  [/^(uses|traitComposition)/i, 'traits'],
  [/^layout/i, 'type'],
  [/^protocol/i, 'category'],
];

function checkKeys(map: StonMapNode, valid: readonly string[], subject: string): void {
  for (const { key } of map.entries) {
    const name = textOf(key) ?? '';
    if (valid.includes(name)) continue;
    const meant = KEYS_MEANT.find(([pattern, each]) => pattern.test(name) && valid.includes(each))?.[1];
    let hint = meant ? ` Did you mean ${meant}?` : didYouMean(name, valid);
    if (name === 'comment') hint = ' Put the comment before the definition, in double quotes.';
    throw new SmalltalkSyntaxError(`${subject} has no key #${name}.${hint} Its keys: ${valid.join(', ')}`, key.start);
  }
}

const CLASS_MESSAGE = new RegExp(`(${NAME})\\s*(?:<<|\\w*[sS]ubclass:|named:)\\s*#'?(${NAME})`, 'uy');
const CHUNK = /!|'From |.{0,200} methodsFor:/y;

function whyNoDefinition(text: string, offset: number, previous: SnippetItem | undefined): string {
  const invisible = invisibleCharacterAfter(text, offset);
  if (invisible) return invisible;
  // The pattern backtracks, so it sees only the start of the text.
  const [, superclass, name] = matchAt(CLASS_MESSAGE, text.slice(offset, offset + 300), 0) ?? [];
  if (superclass === 'Trait') return `Define a trait in Tonel: Trait { #name : '${name}', #package : 'MyPackage' }`;
  if (superclass) {
    const keys = `#name : '${name}', #superclass : '${superclass}', #instVars : [ 'a', 'b' ], #package : 'MyPackage'`;
    return `Define a class in Tonel: Class { ${keys} }`;
  }
  if (matchAt(CHUNK, text, offset)) return `This is chunk format. Write each method in Tonel: ${METHOD_FORM}`;
  const spare = previous?.kind === 'method' ? `. Or a spare ] ended ${previous.selector} early` : '';
  return `A method needs its class before it and brackets around its body, as in ${METHOD_FORM}${spare}`;
}
