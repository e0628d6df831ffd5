import type { MethodReference } from '../code/definition.ts';
import type { MethodNode } from '../smalltalk/syntax/ast.ts';
import { factsOf, type Use } from '../smalltalk/syntax/facts.ts';

export type UseKind = 'send' | 'symbol' | 'variable';

/** The ways in which a file can hold a name. */
export type Mention = UseKind | 'implementation';

const MARKS: Record<Mention, string> = { send: 's', symbol: '#', variable: 'v', implementation: 'i' };

/** Collects the names in the methods of one file. Their hashes let a query pass over the file without unpacking it. */
export class MentionTable {
  readonly words: string[] = [];
  private readonly hashes: number[] = [];
  private readonly positions: Record<UseKind, Map<string, number>> = {
    send: new Map(),
    symbol: new Map(),
    variable: new Map(),
  };

  /** Answers the positions in `words` of what the method uses. */
  add(method: MethodNode): number[] {
    const { sends, symbols, variables } = factsOf(method);
    const uses: number[] = [];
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
    const positions = this.positions[kind];
    for (const { name } of occurrences) {
      let position = positions.get(name);
      if (position === undefined) {
        position = this.words.push(wordFor(name, kind)) - 1;
        positions.set(name, position);
        this.hashes.push(hashOf(name, kind));
      }
      uses.push(position);
    }
  }
}

export function wordFor(name: string, kind: UseKind): string {
  return MARKS[kind] + name;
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
