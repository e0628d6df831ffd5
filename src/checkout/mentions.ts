import type { MethodReference } from '../code/definition.ts';
import type { MethodNode } from '../smalltalk/syntax/ast.ts';
import { factsOf, type Use } from '../smalltalk/syntax/facts.ts';

export type UseKind = 'send' | 'symbol' | 'variable';

export interface NameUse {
  name: string;
  kind: UseKind;
}

/** The ways in which a method can hold a name. */
export type Mention = UseKind | 'implementation';

const MARKS: Record<Mention, string> = { send: '.', symbol: '#', variable: '$', implementation: '>' };

/** One starts each mention, by the length of its name. A search stops at each like first byte, so they vary. */
const SEPARATORS = Array.from({ length: 16 }, (_, index) => String.fromCharCode(0x10 + index));

const SEPARATOR = new RegExp(`[${SEPARATORS.join('')}]`);
const BY_MARK = new Map(Object.entries(MARKS).map(([mention, mark]) => [mark, mention as Mention]));

/** With two bits set for each, about one query in 200 looks into a file for nothing. Repeats make it fewer. */
const FILTER_BITS_PER_MENTION = 16;

/** How a mention starts in a list. Its offset follows. Only a symbol can hold a blank, so only that is quoted. */
export function wordFor(name: string, mention: Mention): string {
  return `${SEPARATORS[name.length % SEPARATORS.length]}${MARKS[mention]}${mention === 'symbol' ? JSON.stringify(name) : name} `;
}

/** The offsets in a list that `MentionTable` wrote. */
export function offsetsOf(word: string, list: string): number[] {
  return list
    .split(word)
    .slice(1)
    .map((rest) => Number.parseInt(rest, 10));
}

/** Every use in a list that `MentionTable` wrote. Its first mention is the method's own selector. */
export function usesIn(list: string): NameUse[] {
  return list
    .split(SEPARATOR)
    .slice(2)
    .map((word) => {
      const kind = BY_MARK.get(word.charAt(0)) as UseKind;
      const name = word.slice(1, word.lastIndexOf(' '));
      return { name: kind === 'symbol' ? (JSON.parse(name) as string) : name, kind };
    });
}

/** Lists the names in the methods of one file, as text that a query can search without unpacking it. */
export class MentionTable {
  private readonly hashes: number[] = [];

  /** Answers the method's list, which holds no line end. `place` gives each use its offset. */
  add(method: MethodNode, place: (offset: number) => number): string {
    const { sends, symbols, variables } = factsOf(method);
    this.hashes.push(hashOf(method.selector, 'implementation'));
    return (
      wordFor(method.selector, 'implementation') +
      this.listOf(sends, 'send', place) +
      this.listOf(symbols, 'symbol', place) +
      this.listOf(variables, 'variable', place)
    );
  }

  /** A Bloom filter, which lets a query pass over most files. */
  filter(): Int32Array {
    const filter = new Int32Array(Math.ceil((this.hashes.length * FILTER_BITS_PER_MENTION) / 32));
    for (const hash of this.hashes) {
      const slot = slotOf(hash, filter.length);
      filter[slot] = (filter[slot] as number) | bitsOf(hash);
    }
    return filter;
  }

  private listOf(uses: readonly Use[], kind: UseKind, place: (offset: number) => number): string {
    let list = '';
    for (const { name, offset } of uses) {
      this.hashes.push(hashOf(name, kind));
      list += wordFor(name, kind) + place(offset);
    }
    return list;
  }
}

/** False only where the filter's file surely lacks the mention. */
export function mayHold(filter: Int32Array, hash: number, start = 0, end = filter.length): boolean {
  return end > start && ((filter[start + slotOf(hash, end - start)] as number) & bitsOf(hash)) === bitsOf(hash);
}

/** The filters of many files in one block. Fetching each from its own file is far slower. */
export class Sieve<File extends { mentions: Int32Array }> {
  private readonly files: readonly File[];
  private readonly filters: Int32Array;
  private readonly starts = [0];

  constructor(files: readonly File[]) {
    this.files = files;
    this.filters = new Int32Array(files.reduce((sum, { mentions }) => sum + mentions.length, 0));
    let start = 0;
    for (const { mentions } of files) {
      this.filters.set(mentions, start);
      start += mentions.length;
      this.starts.push(start);
    }
  }

  /** The files that may hold a mention. */
  sift(hash: number): File[] {
    return this.files.filter((_, at) => mayHold(this.filters, hash, this.starts[at], this.starts[at + 1]));
  }
}

function slotOf(hash: number, length: number): number {
  return (hash & 0xfffff) % length;
}

function bitsOf(hash: number): number {
  return (1 << (hash >>> 27)) | (1 << (hash >>> 22));
}

/** Equal for two definitions of one method of a class. */
export function hashOfMethod({ side, selector }: MethodReference): number {
  return hashOf(selector, 'implementation') ^ Number(side === 'class');
}

/** FNV-1a. A collision costs only a needless look at a file. */
export function hashOf(name: string, mention: Mention): number {
  let hash = Math.imul(0x811c9dc5 ^ MARKS[mention].charCodeAt(0), 0x01000193);
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return hash;
}
