import type { Pace } from '../support/pace.ts';
import type { Checkout } from './checkout.ts';
import type { UseKind } from './mentions.ts';
import type { MethodEntry } from './summary.ts';

/** So many queries cost about as much as one table of every use. */
const QUERIES_BEFORE_TABLE = 500;

type Table = Record<UseKind, Map<string, MethodEntry[]>>;

/** For a walk that may ask about most names of a checkout. A query passes over every file, so that would be quadratic. */
export class UseFinder {
  readonly #checkout: Checkout;
  readonly #pace: Pace;
  #queries = 0;
  #table: Table | undefined;

  constructor(checkout: Checkout, pace: Pace) {
    this.#checkout = checkout;
    this.#pace = pace;
  }

  async usersOf(name: string, ...kinds: UseKind[]): Promise<MethodEntry[]> {
    await this.#pace();
    if (++this.#queries > QUERIES_BEFORE_TABLE) this.#table ??= await this.#tabulate();
    const table = this.#table;
    const lists = kinds.map((kind) => (table ? (table[kind].get(name) ?? []) : this.#checkout.usesOf(name, kind)));
    return ([] as MethodEntry[]).concat(...lists);
  }

  async #tabulate(): Promise<Table> {
    const table: Table = { send: new Map(), symbol: new Map(), variable: new Map() };
    for (const { entry, uses } of this.#checkout.methodsWithUses()) {
      await this.#pace();
      for (const { name, kind } of uses) {
        const users = table[kind].get(name);
        if (!users) table[kind].set(name, [entry]);
        else if (users.at(-1) !== entry) users.push(entry);
      }
    }
    return table;
  }
}
