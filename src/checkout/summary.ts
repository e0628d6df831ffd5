import { posix } from 'node:path';
import { type ClassDefinition, type MethodDefinition, methodName, type Side } from '../code/definition.ts';
import type { Place, Problem } from '../code/problem.ts';
import type { MethodNode } from '../smalltalk/syntax/ast.ts';
import { factsOf } from '../smalltalk/syntax/facts.ts';
import { LineIndex, type Position } from '../smalltalk/syntax/position.ts';
import type { Keyword } from '../smalltalk/tonel/header.ts';
import type { MethodLayout } from '../smalltalk/tonel/method.ts';
import { readTonel, type TonelFile, type TonelProblem } from '../smalltalk/tonel/reader.ts';
import { styleOf, type TonelStyle } from '../smalltalk/tonel/style.ts';
import type { Content } from './content.ts';
import { PACKAGE_FILE } from './layout.ts';

/** A method without its source. The line is that of `Owner >> pattern`. */
export type MethodEntry = Omit<MethodDefinition, 'source'> & Place;

export type UseKind = 'send' | 'symbol' | 'variable';

/** The ways in which a file can hold a name. */
export type Mention = UseKind | 'implementation';

/** What the index knows of one file's content. The bulk stays packed until a query needs this very file. */
export interface Summary {
  path: string;
  package: string;
  stamp: string;
  /** Absent where the header cannot be read. */
  keyword?: Keyword;
  /** From the contents, else from the file's name. Empty for `package.st`. */
  className: string;
  /** Other classes that have methods here. Pharo's reader allows that, though its writer never does it. */
  guests: string[];
  style: TonelStyle;
  problems: Problem[];
  /** The sorted hashes of every mention. */
  mentions: Int32Array;
  /** `PackedDetails`, as JSON. */
  packed: Buffer;
}

export interface IndexedMethod {
  entry: MethodEntry;
  layout: MethodLayout;
  /** Each use as `wordFor` writes it. */
  uses: string;
}

export interface Details {
  definition?: ClassDefinition;
  line: number;
  methods: IndexedMethod[];
}

type PackedMethod = [guest: string, Side, selector: string, protocol: string, line: number, uses: string, ...number[]];
type PackedDetails = [ClassDefinition | null, line: number, PackedMethod[]];

export function summarize(path: string, packageName: string, { text, stamp, fault }: Content): Summary {
  const mentions = new Set<number>();
  const uses: string[] = [];
  const read = readTonel(text, packageName, (_method, node) => uses.push(noteUses(node, mentions)));
  const isPackage = posix.basename(path) === PACKAGE_FILE;
  const file = isPackage ? asPackageFile(read) : asCodeFile(read);
  const className = isPackage ? '' : (file.header?.name ?? (posix.basename(path).split('.')[0] as string));
  const lines = new LineIndex(text);
  const methods = file.methods.map(({ definition, owner, layout }, index): PackedMethod => {
    const guest = definition.className === className ? '' : definition.className;
    const { side, selector, protocol } = definition;
    return [guest, side, selector, protocol, lines.lineAt(owner.start), uses[index] as string, ...packLayout(layout)];
  });
  const definition = file.definition?.kind === 'class' ? file.definition : null;
  const details: PackedDetails = [definition, lines.lineAt(file.header?.start ?? 0), methods];
  const problems = (fault ? [fault] : file.problems)
    .toSorted((a, b) => a.offset - b.offset)
    .map(({ offset, ...problem }) => ({ file: path, ...positionOf(text, lines, offset), ...problem }));
  const guests = [...new Set(methods.map(([guest]) => guest).filter(Boolean))];
  return {
    path,
    package: packageName,
    stamp,
    keyword: isPackage
      ? 'Package'
      : file.header?.keyword === 'Extension' || definition
        ? file.header?.keyword
        : undefined,
    // A copy, because a slice would keep the whole text in memory.
    ...structuredClone({ className, guests, problems, style: styleOf(file) }),
    mentions: Int32Array.from(mentions).sort(),
    packed: Buffer.from(JSON.stringify(details)),
  };
}

/** Pharo asks only that `package.st` exists, so what it holds cannot stop a load. */
function asPackageFile(file: TonelFile): TonelFile {
  const problems = file.problems.map(
    (problem): TonelProblem => (problem.rule === 'conflict-marker' ? problem : { ...problem, severity: 'warning' }),
  );
  return { ...file, definition: undefined, methods: [], problems };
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

function packLayout({ patternStart, patternEnd, openBracket, closeBracket }: MethodLayout): number[] {
  return [patternStart, patternEnd, openBracket, closeBracket];
}

function noteUses(node: MethodNode, mentions: Set<number>): string {
  const { sends, symbols, variables } = factsOf(node);
  mentions.add(hashOf(node.selector, 'implementation'));
  let uses = '';
  function note(kind: UseKind, occurrences: { name: string }[]): void {
    for (const { name } of occurrences) {
      mentions.add(hashOf(name, kind));
      uses += wordFor(name, kind);
    }
  }
  note('send', sends);
  note('symbol', symbols);
  note('variable', variables);
  return uses;
}

const MARKS: Record<Mention, string> = { send: 's', symbol: '#', variable: 'v', implementation: 'i' };

/** Only a symbol can hold a space, which would pass for the end of the word. */
export function wordFor(name: string, kind: UseKind): string {
  return ` ${MARKS[kind]}${kind === 'symbol' ? name.replaceAll(' ', '\0') : name} `;
}

/** FNV-1a, cut to a size that the engine holds without boxing. A collision only costs a needless look at a file. */
export function hashOf(name: string, mention: Mention): number {
  let hash = Math.imul(0x811c9dc5 ^ MARKS[mention].charCodeAt(0), 0x01000193);
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return hash >> 1;
}

export function mayMention({ mentions }: Summary, hash: number): boolean {
  let low = 0;
  let high = mentions.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((mentions[middle] as number) < hash) low = middle + 1;
    else high = middle;
  }
  return mentions[low] === hash;
}

const unpacked = new WeakMap<Summary, Details>();
const methodsByName = new WeakMap<Summary, Map<string, IndexedMethod>>();

export function detailsOf(summary: Summary): Details {
  const details = unpacked.get(summary) ?? unpack(summary);
  unpacked.set(summary, details);
  return details;
}

function unpack(summary: Summary): Details {
  const [definition, line, packedMethods] = JSON.parse(summary.packed.toString()) as PackedDetails;
  const methods = packedMethods.map(([guest, side, selector, protocol, line, uses, ...offsets]): IndexedMethod => {
    const [patternStart = 0, patternEnd = 0, openBracket = 0, closeBracket = 0] = offsets;
    const className = guest || summary.className;
    return {
      entry: {
        kind: 'method',
        package: summary.package,
        className,
        side,
        selector,
        protocol,
        file: summary.path,
        line,
      },
      layout: { patternStart, patternEnd, openBracket, closeBracket },
      uses,
    };
  });
  return { definition: definition ?? undefined, line, methods };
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
