import { type ClassDefinition, type MethodDefinition, methodName } from '../../code/definition.ts';
import { entryAt } from '../ston/reader.ts';
import { writeEntry } from '../ston/writer.ts';
import { applied, type Edit } from '../syntax/edits.ts';
import type { Header } from './header.ts';
import type { TonelFile, TonelMethod } from './reader.ts';
import { headerReplacements } from './splice-header.ts';
import { asStored } from './stored.ts';
import { styleOf, type TonelVersion } from './style.ts';
import { lineEndOf, matchAt, withLineEnds } from './text.ts';
import {
  type ClassSideWord,
  classFileOrder,
  extensionFileOrder,
  writeCode,
  writeMetadata,
  writeMethod,
  writeName,
  writeOwner,
} from './writer.ts';

/** Changes to one file. */
export interface Splice {
  /** The class or trait that the file is to define in place of its own. */
  definition?: ClassDefinition;
  /** By `methodName`: the method to add or change, or null to remove it. */
  methods?: ReadonlyMap<string, MethodDefinition | null>;
  /** For an extension file that has no class-side method to follow. */
  classSideWord?: ClassSideWord;
}

/** The text of a sound file after the changes. Whatever they do not touch keeps its bytes. */
export function spliceTonel(file: TonelFile, splice: Splice): string {
  const { text, header, definition: before } = file;
  if (!header) throw new Error('A file with no header cannot be spliced');
  const replacements = methodReplacements(file, header, splice);
  if (splice.definition && before?.kind === 'class') {
    replacements.push(...headerReplacements(text, header, [before, asStored(splice.definition)], styleOf(file)));
  }
  return replaceIn(text, replacements);
}

/** The text of a sound file as that of another class. Only the name in its header and before each method changes. */
export function renameTonel({ text, header, methods }: TonelFile, name: string): string {
  const spelled = header && entryAt(header.map, 'name')?.value;
  if (!spelled) throw new Error('A file with no header cannot be renamed');
  return replaceIn(text, [
    { start: spelled.start, end: spelled.end, text: writeName(name, spelled.kind === 'symbol' ? 1 : 3) },
    ...methods.map(({ owner }) => ({ start: owner.start, end: owner.start + owner.className.length, text: name })),
  ]);
}

/** The new texts come with LF, and get the file's line ends. */
function replaceIn(text: string, replacements: Edit[]): string {
  const lineEnd = lineEndOf(text);
  return applied(
    text,
    replacements.map((each) => ({ ...each, text: withLineEnds(each.text, lineEnd) })),
  );
}

/** Each method owns the blank line before it, so the end of the file is never touched. */
function methodReplacements(file: TonelFile, header: Header, splice: Splice): Edit[] {
  const changed = splice.methods ?? new Map<string, null>();
  const order = header.keyword === 'Extension' ? extensionFileOrder : classFileOrder;
  const word = classSideWordFor(file, splice);
  const changesKind = splice.definition && splice.definition.isTrait !== (header.keyword === 'Trait');
  const present = new Set(file.methods.map((method) => methodName(method.definition)));
  const additions = [...changed]
    .flatMap(([name, method]) => (method && !present.has(name) ? [asStored(method)] : []))
    .sort((a, b) => order(b, a));
  const replacements: Edit[] = [];
  let version = versionOf(file.methods[0]) ?? styleOf(file).version;
  let end = endOfLine(file.text, header.end);

  function addBefore(next?: MethodDefinition): void {
    for (let last = additions.at(-1); last && (!next || order(last, next) < 0); last = additions.at(-1)) {
      replacements.push({ start: end, end, text: `\n\n${writeMethod(last, version, word)}` });
      additions.pop();
    }
  }

  for (const method of file.methods) {
    const { definition, owner } = method;
    addBefore(definition);
    version = versionOf(method) ?? version;
    const start = end;
    end = endOfLine(file.text, method.layout.closeBracket + 1);
    const after = changed.get(methodName(definition));
    if (after === null) {
      replacements.push({ start, end, text: '' });
      continue;
    }
    if (changesKind) replacements.push({ start: owner.start, end: owner.end, text: writeOwner(definition, word) });
    if (after) replacements.push(...changesTo(method, after, version));
  }
  addBefore();
  return replacements;
}

function changesTo(method: TonelMethod, after: MethodDefinition, version: TonelVersion): Edit[] {
  const { protocol, source } = asStored(after);
  const replacements = protocol === method.definition.protocol ? [] : [protocolReplacement(method, protocol, version)];
  if (source !== method.definition.source && after.source !== method.definition.source) {
    replacements.push({
      start: method.layout.patternStart,
      end: method.layout.closeBracket + 1,
      text: writeCode(after),
    });
  }
  return replacements;
}

function protocolReplacement({ metadata, owner }: TonelMethod, protocol: string, version: TonelVersion): Edit {
  if (!metadata) return { start: owner.start, end: owner.start, text: `${writeMetadata(protocol, version)}\n` };
  const name = writeName(protocol, version);
  const value = entryAt(metadata, 'category')?.value;
  if (value) return { start: value.start, end: value.end, text: name };
  const first = metadata.entries[0]?.key.start;
  if (first === undefined) return { start: metadata.start, end: metadata.end, text: writeMetadata(protocol, version) };
  return { start: first, end: first, text: `${writeEntry('category', name)}, ` };
}

/** Some files mix symbols and strings, so a method follows the one before it. */
function versionOf(method: TonelMethod | undefined): TonelVersion | undefined {
  const category = method?.metadata && entryAt(method.metadata, 'category');
  return category && (category.value.kind === 'symbol' ? 1 : 3);
}

function classSideWordFor({ text, header, methods }: TonelFile, splice: Splice): ClassSideWord {
  if (header?.keyword !== 'Extension') {
    return (splice.definition?.isTrait ?? header?.keyword === 'Trait') ? 'classSide' : 'class';
  }
  const owner = methods.find((method) => method.owner.side === 'class')?.owner;
  if (!owner) return splice.classSideWord ?? 'class';
  return /\sclassSide/.test(text.slice(owner.start, owner.end)) ? 'classSide' : 'class';
}

/** Blanks that trail a definition stay on its line. */
function endOfLine(text: string, offset: number): number {
  return offset + (matchAt(/[ \t]+(?=[\r\n])/y, text, offset)?.[0].length ?? 0);
}
