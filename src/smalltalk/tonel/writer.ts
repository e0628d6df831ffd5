import type { ClassDefinition, Definition, MethodDefinition, MethodReference } from '../../code/definition.ts';
import { toLf } from '../../support/text.ts';
import { writeEntry, writeList, writeMap, writeString, writeSymbol } from '../ston/writer.ts';
import { type ClassKey, isListKey, KEYS, type Keyword } from './header.ts';
import { splitSource } from './pattern.ts';
import { asStored } from './stored.ts';
import { DEFAULT_STYLE, type TonelStyle, type TonelVersion } from './style.ts';
import { withLineEnds } from './text.ts';

// Whole files have their style's line ends. Every smaller piece has LF, and no line end after it.

/** One class with its comment, one method with its metadata line, or one package, in version 3. */
export function formatDefinition(definition: Definition): string {
  if (definition.kind === 'class') return writeClass(definition, DEFAULT_STYLE);
  if (definition.kind === 'method') return writeMethod(definition, 3, 'class');
  return writeNamed('Package', definition.name, 3);
}

export function writePackageFile(name: string, style: TonelStyle): string {
  return joinFile([writeNamed('Package', name, style.version)], style);
}

export function writeClassFile(
  definition: ClassDefinition,
  methods: readonly MethodDefinition[],
  style: TonelStyle,
): string {
  const word = definition.isTrait ? 'classSide' : 'class';
  const written = methods.toSorted(classFileOrder).map((method) => writeMethod(method, style.version, word));
  return joinFile([writeClass(definition, style), ...written], style);
}

export function writeExtensionFile(
  className: string,
  methods: readonly MethodDefinition[],
  style: TonelStyle,
  word: ClassSideWord = 'class',
): string {
  const written = methods.toSorted(extensionFileOrder).map((method) => writeMethod(method, style.version, word));
  return joinFile([writeNamed('Extension', className, style.version), ...written], style);
}

function joinFile(parts: string[], style: TonelStyle): string {
  return withLineEnds(`${parts.join('\n\n')}\n`, style.lineEnd);
}

export function classFileOrder(a: MethodReference, b: MethodReference): number {
  return compare(a.side, b.side) || compare(a.selector, b.selector);
}

export function extensionFileOrder(a: MethodReference, b: MethodReference): number {
  return compare(a.selector, b.selector) || compare(a.side, b.side);
}

/** By code, never by locale. It also puts `class` before `instance`. */
function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function writeNamed(keyword: Keyword, name: string, version: TonelVersion): string {
  return `${keyword} ${writeMap([writeEntry('name', writeName(name, version))])}`;
}

export function writeName(name: string, version: TonelVersion): string {
  return version === 1 ? writeSymbol(name) : writeString(name);
}

export function keywordOf(definition: ClassDefinition): 'Class' | 'Trait' {
  return definition.isTrait ? 'Trait' : 'Class';
}

function writeClass(definition: ClassDefinition, style: TonelStyle): string {
  const stored = asStored(definition);
  const entries = KEYS[keywordOf(stored)].flatMap((key) => {
    const value = writeClassValue(stored, key, style);
    return value === undefined ? [] : [writeEntry(key, value)];
  });
  return `${stored.comment && `${writeComment(stored.comment)}\n`}${keywordOf(stored)} ${writeMap(entries)}`;
}

export function writeComment(comment: string): string {
  return `"\n${comment.replaceAll('"', '""')}\n"`;
}

/** The value of one key of a stored class, or nothing where Pharo leaves the key out. */
export function writeClassValue(definition: ClassDefinition, key: ClassKey, style: TonelStyle): string | undefined {
  if (isListKey(key)) return definition[key].length > 0 ? writeList(definition[key].map(writeString), '\t') : undefined;
  if (key === 'category') {
    const category = definition.tag ? `${definition.package}-${definition.tag}` : definition.package;
    return style.omitsCategory ? undefined : writeName(category, style.version);
  }
  const value = definition[key];
  if (!value || (key === 'type' && value === 'normal')) return undefined;
  if (key === 'package' || key === 'tag') return style.version === 3 ? writeString(value) : undefined;
  return key === 'traits' || key === 'classTraits' ? writeString(value) : writeName(value, style.version);
}

/** How an owner names its class side: Pharo writes `classSide` for a trait. */
export type ClassSideWord = 'class' | 'classSide';

export function writeMethod(method: MethodDefinition, version: TonelVersion, word: ClassSideWord): string {
  return `${writeMetadata(method.protocol, version)}\n${writeOwner(method, word)}${writeCode(method)}`;
}

export function writeMetadata(protocol: string, version: TonelVersion): string {
  return writeMap([writeEntry('category', writeName(protocol, version))]);
}

export function writeOwner({ className, side }: MethodReference, word: ClassSideWord): string {
  return `${className}${side === 'class' ? ` ${word}` : ''} >> `;
}

/** `pattern [ body ]`. */
export function writeCode({ source, selector }: MethodDefinition): string {
  const { pattern, body } = splitSource(toLf(source), selector);
  return `${pattern} [${body}\n]`;
}
