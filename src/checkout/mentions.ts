import type { MethodReference } from '../code/definition.ts';
import type { MethodNode } from '../smalltalk/syntax/ast.ts';
import { factsOf, type Use } from '../smalltalk/syntax/facts.ts';

export type UseKind = 'send' | 'symbol' | 'variable';

/** The ways in which a file can hold a name. */
export type Mention = UseKind | 'implementation';

const MARKS: Record<Mention, number> = { send: 0, symbol: 1, variable: 2, implementation: 3 };

/** Collects the names in the methods of one file. Their hashes let a query pass over the file without unpacking it. */
export class MentionTable {
  readonly words: string[] = [];
  private readonly hashes: number[] = [];
  private readonly positions = new Map<string, number>();
  /** By `useOf`, the number of the last method that had this use. */
  private readonly lastUsers: number[] = [];
  private methodCount = 0;

  /** Answers what the method uses, each thing once. */
  add(method: MethodNode): number[] {
    const { sends, symbols, variables } = factsOf(method);
    const uses: number[] = [];
    this.methodCount++;
    this.hashes.push(hashOf(method.selector, 'implementation'));
    this.addUses(sends, 'send', uses);
    this.addUses(symbols, 'symbol', uses);
    this.addUses(variables, 'variable', uses);
    return uses;
  }

  sortedHashes(): Int32Array {
    return new Int32Array(this.hashes).sort();
  }

  private addUses(occurrences: readonly Use[], kind: UseKind, uses: number[]): void {
    for (const { name } of occurrences) {
      const use = useOf(this.positionOf(name), kind);
      if (this.lastUsers[use] === this.methodCount) continue;
      if (this.lastUsers[use] === 0) this.hashes.push(hashOf(name, kind));
      this.lastUsers[use] = this.methodCount;
      uses.push(use);
    }
  }

  private positionOf(name: string): number {
    let position = this.positions.get(name);
    if (position === undefined) {
      position = this.words.push(name) - 1;
      this.positions.set(name, position);
      this.lastUsers.push(0, 0, 0);
    }
    return position;
  }
}

/** One number for a way of using the name at a position in `words`. */
export function useOf(position: number, kind: UseKind): number {
  return 3 * position + MARKS[kind];
}

/** Equal for two definitions of one method of a class. */
export function hashOfMethod({ side, selector }: MethodReference): number {
  return hashOf(selector, 'implementation') ^ Number(side === 'class');
}

/** FNV-1a. A collision costs only a needless look at a file. */
export function hashOf(name: string, mention: Mention): number {
  let hash = Math.imul(0x811c9dc5 ^ MARKS[mention], 0x01000193);
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return hash;
}

export function holdsHash(sortedHashes: Int32Array, hash: number): boolean {
  let low = 0;
  let high = sortedHashes.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sortedHashes[middle] as number) < hash) low = middle + 1;
    else high = middle;
  }
  return low < sortedHashes.length && sortedHashes[low] === hash;
}
