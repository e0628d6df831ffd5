import { posix } from 'node:path';
import {
  type ClassDefinition,
  type MethodDefinition,
  type MethodReference,
  methodName,
  type Side,
} from '../code/definition.ts';
import type { Place, Problem } from '../code/problem.ts';
import { LineIndex, type Position } from '../smalltalk/syntax/position.ts';
import type { Keyword } from '../smalltalk/tonel/header.ts';
import { type MethodLayout, offsetInText } from '../smalltalk/tonel/method.ts';
import { readTonel, type TonelFile, type TonelProblem } from '../smalltalk/tonel/reader.ts';
import { styleOf, type TonelStyle } from '../smalltalk/tonel/style.ts';
import type { Content } from './content.ts';
import { PACKAGE_FILE } from './layout.ts';
import { hashOfMethod, MentionTable, type NameUse, offsetsOf, usesIn, wordFor } from './mentions.ts';

/** A method without its source. The line is that of `Owner >> pattern`. */
export type MethodEntry = Omit<MethodDefinition, 'source'> & Place;

/** What the index knows of one file's content. The bulk stays packed until a query needs this very file. */
export interface Summary {
  path: string;
  package: string;
  stamp: string;
  /** Absent where the header cannot be read, in whole or in part. */
  keyword?: Keyword;
  /** From the contents, else from the file's name. Empty for `package.st`. */
  className: string;
  /** Other classes that have methods here. Pharo's reader allows that, though its writer never does it. */
  guests: string[];
  style: TonelStyle;
  problems: Problem[];
  /** The filter of every mention. */
  mentions: Int32Array;
  /** The `hashOfMethod` of each method. */
  methodHashes: Int32Array;
  /** A line of JSON for the `PackedHead`, then a line for each method: a `PackedMethod`, a tab, and its mentions. */
  packed: Buffer;
}

export interface IndexedMethod {
  entry: MethodEntry;
  layout: MethodLayout;
}

export interface MethodWithUses {
  entry: MethodEntry;
  uses: NameUse[];
}

export interface Details {
  definition?: ClassDefinition;
  line: number;
  methods: IndexedMethod[];
}

type PackedLayout = [patternStart: number, patternEnd: number, openBracket: number, closeBracket: number];
type PackedMethod = [guest: string, Side, selector: string, protocol: string, line: number, ...PackedLayout];
type PackedHead = [ClassDefinition | null, line: number];

const LINE_END = 0x0a;

export function summarize(path: string, packageName: string, { text, stamp, fault }: Content): Summary {
  const mentions = new MentionTable();
  const lists: string[] = [];
  const read = readTonel(text, packageName, ({ layout }, node) => {
    const isInPlace = node.start === layout.patternStart;
    const place = (offset: number): number =>
      (isInPlace ? offset : offsetInText(text, layout, offset)) - layout.patternStart;
    lists.push(mentions.add(node, place));
  });
  const isPackage = posix.basename(path) === PACKAGE_FILE;
  const file = isPackage ? asPackageFile(read) : asCodeFile(read);
  const className = isPackage ? '' : (file.header?.name ?? (posix.basename(path).split('.')[0] as string));
  const lines = new LineIndex(text);
  const head: PackedHead = [
    file.definition?.kind === 'class' ? file.definition : null,
    lines.lineAt(file.header?.start ?? 0),
  ];
  const guests = new Set<string>();
  let packed = `${JSON.stringify(head)}\n`;
  for (const [index, { definition, owner, layout }] of file.methods.entries()) {
    const guest = definition.className === className ? '' : definition.className;
    if (guest) guests.add(guest);
    const { side, selector, protocol } = definition;
    const method: PackedMethod = [guest, side, selector, protocol, lines.lineAt(owner.start), ...packLayout(layout)];
    packed += `${JSON.stringify(method)}\t${lists[index]}\n`;
  }
  return {
    path,
    package: packageName,
    stamp,
    keyword: isPackage ? 'Package' : keywordIn(file),
    className: copyOf(className),
    guests: [...guests].map(copyOf),
    problems: placeProblems(fault ? [fault] : file.problems, path, text, lines),
    style: styleOf(file),
    mentions: mentions.filter(),
    methodHashes: new Int32Array(file.methods.map(({ definition }) => hashOfMethod(definition))),
    packed: Buffer.from(packed),
  };
}

function placeProblems(problems: TonelProblem[], file: string, text: string, lines: LineIndex): Problem[] {
  return problems
    .toSorted((a, b) => a.offset - b.offset)
    .map(({ offset, severity, rule, message }) => ({
      file,
      ...positionOf(text, lines, offset),
      severity,
      rule,
      message: copyOf(message),
    }));
}

/** A slice of a text would keep all of it in memory. */
function copyOf(text: string): string {
  return Buffer.from(text).toString();
}

/** Pharo asks only that `package.st` exists, so what it holds cannot stop a load. */
function asPackageFile(file: TonelFile): TonelFile {
  const problems = file.problems.map(
    (problem): TonelProblem => (problem.rule === 'conflict-marker' ? problem : { ...problem, severity: 'warning' }),
  );
  return { ...file, definition: undefined, methods: [], problems };
}

function keywordIn({ header, definition }: TonelFile): Keyword | undefined {
  return header?.keyword === 'Extension' || definition?.kind === 'class' ? header?.keyword : undefined;
}

function asCodeFile(file: TonelFile): TonelFile {
  if (file.header?.keyword !== 'Package') return file;
  const message = `A Package definition belongs in ${PACKAGE_FILE}`;
  const problem: TonelProblem = { severity: 'error', rule: 'tonel', message, offset: file.header.start };
  return { ...file, header: undefined, problems: [problem, ...file.problems] };
}

/** A BOM takes no column. */
export function positionOf(text: string, lines: LineIndex, offset: number): Position {
  const { line, column } = lines.positionAt(offset);
  return { line, column: line === 1 && column > 1 && text.startsWith('\uFEFF') ? column - 1 : column };
}

function packLayout({ patternStart, patternEnd, openBracket, closeBracket }: MethodLayout): PackedLayout {
  return [patternStart, patternEnd, openBracket, closeBracket];
}

const unpacked = new WeakMap<Summary, Details>();
const methodsByName = new WeakMap<Summary, Map<string, IndexedMethod>>();

export function detailsOf(summary: Summary): Details {
  const details = unpacked.get(summary) ?? unpack(summary);
  unpacked.set(summary, details);
  return details;
}

function linesOf({ packed }: Summary): string[] {
  return packed.toString().split('\n').slice(0, -1);
}

export function methodsWithUsesIn(summary: Summary): MethodWithUses[] {
  return linesOf(summary)
    .slice(1)
    .map((row) => ({ entry: unpackMethod(summary, row).entry, uses: usesIn(row.slice(row.indexOf('\t'))) }));
}

function unpack(summary: Summary): Details {
  const [head, ...rows] = linesOf(summary);
  const [definition, line] = JSON.parse(head as string) as PackedHead;
  return { definition: definition ?? undefined, line, methods: rows.map((row) => unpackMethod(summary, row)) };
}

function unpackMethod({ path: file, package: packageName, className: host }: Summary, row: string): IndexedMethod {
  const packed = JSON.parse(row.slice(0, row.indexOf('\t'))) as PackedMethod;
  const [guest, side, selector, protocol, line, patternStart, patternEnd, openBracket, closeBracket] = packed;
  return {
    entry: { kind: 'method', package: packageName, className: guest || host, side, selector, protocol, file, line },
    layout: { patternStart, patternEnd, openBracket, closeBracket },
  };
}

/** The lines of the methods that have a mention, as `wordFor` writes it. */
function rowsWith({ packed }: Summary, word: Buffer): string[] {
  const rows: string[] = [];
  for (let found = packed.indexOf(word); found >= 0; ) {
    const end = packed.indexOf(LINE_END, found);
    rows.push(packed.toString('utf8', packed.lastIndexOf(LINE_END, found) + 1, end));
    found = packed.indexOf(word, end);
  }
  return rows;
}

/** It unpacks no other method. */
export function entriesWith(summary: Summary, word: Buffer): MethodEntry[] {
  return rowsWith(summary, word).map((row) => unpackMethod(summary, row).entry);
}

/** Where in the file's text a method has a mention. */
export function offsetsIn(summary: Summary, method: MethodReference, word: string): number[] {
  for (const row of rowsWith(summary, Buffer.from(wordFor(method.selector, 'implementation'))).reverse()) {
    const { entry, layout } = unpackMethod(summary, row);
    if (methodName(entry) === methodName(method)) return offsetsOf(word, row).map((each) => layout.patternStart + each);
  }
  return [];
}

/** By `methodName`. Of two in one file the later counts, as in a load. */
export function methodIn(summary: Summary, name: string): IndexedMethod | undefined {
  let methods = methodsByName.get(summary);
  if (!methods) {
    methods = new Map(detailsOf(summary).methods.map((method) => [methodName(method.entry), method]));
    methodsByName.set(summary, methods);
  }
  return methods.get(name);
}

export function definesClass({ keyword }: Summary): boolean {
  return keyword === 'Class' || keyword === 'Trait';
}
