import { newToken } from '../../support/token.ts';

const LIFETIME_MS = 120_000;

/** A browser is started with a ticket in place of the token, since other users can read a command line. */
export class Tickets {
  readonly #open = new Set<string>();

  issue(): string {
    const ticket = newToken();
    this.#open.add(ticket);
    setTimeout(() => this.#open.delete(ticket), LIFETIME_MS).unref();
    return ticket;
  }

  /** True once for each. */
  redeem(ticket: string): boolean {
    return this.#open.delete(ticket);
  }
}
