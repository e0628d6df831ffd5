import {
  type ClassDefinition,
  type Definition,
  type MethodDefinition,
  methodName,
  type PackageDefinition,
  UNCLASSIFIED,
} from '../../code/definition.ts';
import type { Problem } from '../../code/problem.ts';
import { entryAt, readSton, type StonMapNode } from '../ston/reader.ts';
import type { MethodNode } from '../syntax/ast.ts';
import { SmalltalkSyntaxError } from '../syntax/syntax-error.ts';
import { fieldsOf, type Header, NAME, readComment, readHeader, tagIn, textValue } from './header.ts';
import { type MethodLayout, type MethodText, type Owner, readMethodText, readOwner, runsTogether } from './method.ts';
import { invisibleCharacterAfter, matchAt, skipBlanks } from './text.ts';

export interface TonelMethod {
  definition: MethodDefinition;
  metadata?: StonMapNode;
  owner: Owner;
  layout: MethodLayout;
}

export type TonelProblem = Pick<Problem, 'severity' | 'rule' | 'message'> & { offset: number };

/** All that could be read of one file, with spans into `text`. */
export interface TonelFile {
  text: string;
  packageName: string;
  header?: Header;
  /** What the header defines. An extension defines nothing. */
  definition?: ClassDefinition | PackageDefinition;
  methods: TonelMethod[];
  problems: TonelProblem[];
}

/** Sees each method's tree, which is not kept. */
export type MethodVisitor = (method: TonelMethod, node: MethodNode) => void;

/** Reads a file of the package whose folder is `packageName`. It never throws: each fault is among the problems. */
export function readTonel(text: string, packageName: string, visit?: MethodVisitor): TonelFile {
  return new TonelReader(text, packageName, visit).read();
}

export function definitionsOf({ definition, methods }: TonelFile): Definition[] {
  return [...(definition ? [definition] : []), ...methods.map((method) => method.definition)];
}

/** A file with more faults than this is hardly Tonel, and each one may cost a scan to its end. */
const MAX_PROBLEMS = 100;

const METHOD_LINE = new RegExp(`^(?:\\{ {0,9}#category\\b|${NAME}(?: class| classSide)? ?>>)`, 'gmu');
const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/gm;

class TonelReader {
  private readonly text: string;
  private readonly file: TonelFile;
  private readonly visit: MethodVisitor | undefined;
  private readonly seen = new Set<string>();
  /** Past the part of the current definition that is known to be its own. Recovery looks on from here. */
  private reached = 0;

  constructor(text: string, packageName: string, visit: MethodVisitor | undefined) {
    this.text = text;
    this.file = { text, packageName, methods: [], problems: [] };
    this.visit = visit;
  }

  read(): TonelFile {
    const { text, file } = this;
    let offset = skipBlanks(text, text.startsWith('\uFEFF') ? 1 : 0);
    if (offset === text.length) this.report('empty-file', 'The file is empty. Write its definition, or delete it', 0);
    else offset = this.recovering(offset, (start) => this.readHeader(start));
    while (offset < text.length && file.problems.length < MAX_PROBLEMS) {
      offset = this.recovering(offset, (start) => this.readMethod(start));
    }
    this.findConflicts();
    return file;
  }

  /** Answers where the next definition starts, whether or not this one could be read. */
  private recovering(start: number, read: (start: number) => number): number {
    this.reached = start;
    try {
      return skipBlanks(this.text, read(start));
    } catch (error) {
      if (!(error instanceof SmalltalkSyntaxError)) throw error;
      this.report(error instanceof MethodError ? 'syntax' : 'tonel', error.message, error.offset);
      return this.nextMethodLine(this.reached);
    }
  }

  private nextMethodLine(offset: number): number {
    return matchAt(METHOD_LINE, this.text, offset + 1)?.index ?? this.text.length;
  }

  private readHeader(start: number): number {
    const comment = readComment(this.text, start);
    // A method that stands where the header should be is still read.
    this.reached = (comment?.end ?? start) - 1;
    const header = readHeader(this.text, start);
    if (!header) {
      const hint = comment ? ' after the comment. A " inside the comment must be doubled' : '';
      const message = `Expected Class { … }, Trait { … } or Extension { … }${hint}`;
      const offset = skipBlanks(this.text, comment?.end ?? start);
      throw new SmalltalkSyntaxError(invisibleCharacterAfter(this.text, offset) ?? message, offset);
    }
    this.file.header = header;
    if (header.keyword === 'Package') this.file.definition = { kind: 'package', name: this.file.packageName };
    else if (header.keyword !== 'Extension') this.file.definition = this.classIn(header);
    this.checkBraces(header.map);
    return header.end;
  }

  private classIn(header: Header): ClassDefinition {
    const { category, ...fields } = fieldsOf(header);
    const { packageName } = this.file;
    if (header.keyword === 'Class' && !fields.superclass) {
      this.report('tonel', `${header.name} needs a #superclass, such as 'Object'`, header.start);
    }
    const home = fields.package ?? category;
    const tag = tagIn(home ?? '', packageName);
    if (tag === undefined) {
      const key = fields.package === undefined ? 'category' : 'package';
      const fault = home === undefined ? 'has no #package' : `has the ${key} '${home}'`;
      const message = `${header.name} ${fault}, but its folder is ${packageName}. Make them agree`;
      this.report('category', message, entryAt(header.map, key)?.value.start ?? header.start);
    }
    return {
      ...emptyClass(header.name),
      ...fields,
      package: packageName,
      tag: tag || (fields.package === undefined ? '' : (fields.tag ?? '')),
    };
  }

  private readMethod(start: number): number {
    const { text } = this;
    const metadata = text[start] === '{' ? this.readMetadata(start) : undefined;
    const ownerStart = metadata ? skipBlanks(text, metadata.end) : start;
    const owner = readOwner(text, ownerStart);
    if (!owner) throw new SmalltalkSyntaxError(this.whyNoMethod(ownerStart, metadata), ownerStart);
    this.reached = ownerStart;
    const category = metadata && entryAt(metadata, 'category')?.value;
    const protocol = (category && textValue(category, 'category')) || UNCLASSIFIED;
    const { layout, source, node } = this.readCode(owner);
    const definition: MethodDefinition = {
      kind: 'method',
      package: this.file.packageName,
      className: owner.className,
      side: owner.side,
      selector: node.selector,
      protocol,
      source,
    };
    const method = { definition, metadata, owner, layout };
    this.checkMethod(method);
    this.file.methods.push(method);
    this.visit?.(method, node);
    return layout.closeBracket + 1;
  }

  private readMetadata(start: number): StonMapNode {
    const metadata = readSton(this.text, start) as StonMapNode;
    this.checkBraces(metadata);
    return metadata;
  }

  /** An open quote or bracket runs on into later methods, so a fault is looked for again within this one alone. */
  private readCode(owner: Owner): MethodText {
    try {
      return readMethodText(this.text, owner.end);
    } catch (error) {
      if (!(error instanceof SmalltalkSyntaxError)) throw error;
      const { message, offset } = faultIn(this.text.slice(0, this.nextMethodLine(owner.start)), owner.end) ?? error;
      throw new MethodError(message, offset);
    }
  }

  private whyNoMethod(offset: number, metadata: StonMapNode | undefined): string {
    const invisible = invisibleCharacterAfter(this.text, offset);
    if (invisible) return invisible;
    const previous = this.file.methods.at(-1);
    const expected = `Expected a method, as in ${this.file.header?.name ?? 'Cart'} >> selector [ … ]`;
    if (this.text[offset] === '"') return `${expected}. Tonel allows no comment between methods`;
    if (/^(?:Class|Trait|Extension)\s*\{/.test(this.text.slice(offset, offset + 20))) {
      return `${expected}. A file holds only one class, trait or extension`;
    }
    if (metadata || !previous || skipBlanks(this.text, previous.layout.closeBracket + 1) !== offset) return expected;
    return `${expected}. A spare ] may have ended ${methodName(previous.definition)} early`;
  }

  private checkMethod({ definition, owner, layout }: TonelMethod): void {
    const name = methodName(definition);
    if (this.seen.has(name)) {
      this.report('duplicate-method', `${name} is defined twice in this file. Remove one`, owner.start);
    }
    this.seen.add(name);
    const firstBracket = this.text.indexOf('[', layout.patternStart);
    if (firstBracket < layout.openBracket) {
      this.report(
        'tonel',
        'Pharo takes this [ for the start of the body. Move the comment into the body',
        firstBracket,
      );
    } else if (runsTogether(this.text, layout)) {
      this.report('tonel', 'Pharo joins this word to the pattern. Put a space after the [', layout.openBracket + 1);
    }
  }

  /** Pharo finds the end of a map by counting braces, those in strings too. */
  private checkBraces({ start, end }: StonMapNode): void {
    let depth = 0;
    let offset = start;
    do {
      const character = this.text[offset++];
      if (character === '{') depth++;
      else if (character === '}') depth--;
    } while (depth > 0 && offset < end);
    if (depth > 0 || offset < end)
      this.report('tonel', 'Pharo cannot read a string with an unmatched brace here', start);
  }

  /** Markers explain every other fault. Inside a method's string or comment they may be meant, and Pharo loads them. */
  private findConflicts(): void {
    const { text, file } = this;
    if (!text.includes('<<<<<<<') && !text.includes('>>>>>>>')) return;
    const markers = [...text.matchAll(CONFLICT_MARKER)].map(({ index }) => index);
    const openings = markers.filter((offset) => text[offset] === '<').slice(0, MAX_PROBLEMS);
    const [first] = markers;
    if (first === undefined || (file.problems.length === 0 && markers.length < 2)) return;
    const severity = file.problems.length > 0 || first < (file.header?.end ?? 0) ? 'error' : 'warning';
    const message = 'Git conflict marker. Resolve the merge in this file';
    const offsets = openings.length > 0 ? openings : [first];
    file.problems = offsets.map((offset) => ({ severity, rule: 'conflict-marker', message, offset }));
  }

  private report(rule: string, message: string, offset: number): void {
    this.file.problems.push({ severity: 'error', rule, message, offset });
  }
}

/** A fault in a method's Smalltalk, rather than in the Tonel around it. */
class MethodError extends SmalltalkSyntaxError {}

function faultIn(text: string, patternStart: number): SmalltalkSyntaxError | undefined {
  try {
    readMethodText(text, patternStart);
    return undefined;
  } catch (error) {
    return error as SmalltalkSyntaxError;
  }
}

/** A class about which nothing but the name is known. */
export function emptyClass(name: string): ClassDefinition {
  return {
    kind: 'class',
    name,
    package: '',
    tag: '',
    isTrait: false,
    superclass: '',
    type: 'normal',
    traits: '',
    classTraits: '',
    instVars: [],
    classVars: [],
    pools: [],
    classInstVars: [],
    comment: '',
  };
}
