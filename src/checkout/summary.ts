import { posix } from 'node:path';
import { type ClassDefinition, type MethodDefinition, methodName, type Side } from '../code/definition.ts';
import type { Place, Problem } from '../code/problem.ts';
import { LineIndex, type Position } from '../smalltalk/syntax/position.ts';
import type { Keyword } from '../smalltalk/tonel/header.ts';
import type { MethodLayout } from '../smalltalk/tonel/method.ts';
import { readTonel, type TonelFile, type TonelProblem } from '../smalltalk/tonel/reader.ts';
import { styleOf, type TonelStyle } from '../smalltalk/tonel/style.ts';
import type { Content } from './content.ts';
import { PACKAGE_FILE } from './layout.ts';
import { hashOfMethod, MentionTable } from './mentions.ts';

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
  /** The sorted hashes of every mention. */
  mentions: Int32Array;
  /** The `hashOfMethod` of each method. */
  methodHashes: Int32Array;
  /** `PackedDetails`, as JSON. */
  packed: Buffer;
}

export interface IndexedMethod {
  entry: MethodEntry;
  layout: MethodLayout;
  /** The `useOf` of each name that the method uses. */
  uses: number[];
}

export interface Details {
  definition?: ClassDefinition;
  line: number;
  methods: IndexedMethod[];
  /** Each name that the methods use. */
  words: string[];
}

type PackedLayout = [patternStart: number, patternEnd: number, openBracket: number, closeBracket: number];
type PackedMethod = [guest: string, Side, selector: string, protocol: string, line: number, PackedLayout, number[]];
type PackedDetails = [ClassDefinition | null, line: number, PackedMethod[], words: string[]];

export function summarize(path: string, packageName: string, { text, stamp, fault }: Content): Summary {
  const mentions = new MentionTable();
  const uses: number[][] = [];
  const read = readTonel(text, packageName, (_method, node) => uses.push(mentions.add(node)));
  const isPackage = posix.basename(path) === PACKAGE_FILE;
  const file = isPackage ? asPackageFile(read) : asCodeFile(read);
  const className = isPackage ? '' : (file.header?.name ?? (posix.basename(path).split('.')[0] as string));
  const lineAt = lineCounter(text);
  const line = lineAt(file.header?.start ?? 0);
  const methods = file.methods.map(({ definition, owner, layout }, index): PackedMethod => {
    const guest = definition.className === className ? '' : definition.className;
    const { side, selector, protocol } = definition;
    return [guest, side, selector, protocol, lineAt(owner.start), packLayout(layout), uses[index] ?? []];
  });
  const definition = file.definition?.kind === 'class' ? file.definition : null;
  const details: PackedDetails = [definition, line, methods, mentions.words];
  const guests = [...new Set(methods.map(([guest]) => guest).filter(Boolean))];
  return {
    path,
    package: packageName,
    stamp,
    keyword: isPackage ? 'Package' : keywordIn(file),
    className: copyOf(className),
    guests: guests.map(copyOf),
    problems: placeProblems(fault ? [fault] : file.problems, path, text),
    style: styleOf(file),
    mentions: mentions.sortedHashes(),
    methodHashes: new Int32Array(file.methods.map(({ definition }) => hashOfMethod(definition))),
    packed: Buffer.from(JSON.stringify(details)),
  };
}

function placeProblems(problems: TonelProblem[], file: string, text: string): Problem[] {
  if (problems.length === 0) return [];
  const lines = new LineIndex(text);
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

/** The line of each offset in turn. They must not go back. */
function lineCounter(text: string): (offset: number) => number {
  if (text.includes('\r')) {
    const lines = new LineIndex(text);
    return (offset) => lines.lineAt(offset);
  }
  let line = 1;
  let lineEnd = text.indexOf('\n');
  return (offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    return line;
  };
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

function unpack({ packed, path: file, package: packageName, className: host }: Summary): Details {
  const [definition, line, packedMethods, words] = JSON.parse(packed.toString()) as PackedDetails;
  const methods = packedMethods.map(
    ([guest, side, selector, protocol, line, offsets, uses]): IndexedMethod => ({
      entry: { kind: 'method', package: packageName, className: guest || host, side, selector, protocol, file, line },
      layout: { patternStart: offsets[0], patternEnd: offsets[1], openBracket: offsets[2], closeBracket: offsets[3] },
      uses,
    }),
  );
  return { definition: definition ?? undefined, line, methods, words };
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
