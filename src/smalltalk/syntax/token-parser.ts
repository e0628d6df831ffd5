import type { VariableNode } from './ast.ts';
import { isConstant } from './names.ts';
import { Scanner, type Token } from './scanner.ts';
import { SmalltalkSyntaxError } from './syntax-error.ts';

export const MAXIMUM_NESTING = 1000;

type Closer = ')' | ']' | '}';
const OPENERS: Partial<Record<Token, string>> = { ')': '(', ']': '[', '}': '{' };

/** The scanner, with what every rule of the grammar needs: names, brackets and error messages. */
export class TokenParser extends Scanner {
  /** The closers that the open brackets wait for, innermost last. */
  private readonly awaited: Closer[] = [];

  /** Steps over an opening bracket, and answers its offset. */
  open(closer: Closer): number {
    const start = this.start;
    if (this.awaited.push(closer) > MAXIMUM_NESTING) {
      throw new SmalltalkSyntaxError('Brackets are nested more than 1,000 deep here', start);
    }
    this.advance();
    return start;
  }

  /** Steps over the bracket that closes the one at `opener`, and answers where it ends. */
  close(opener: number, expected: string): number {
    if (this.token !== this.awaited.pop()) this.failToClose(opener, expected);
    this.advance();
    return this.previousEnd;
  }

  failToClose(opener: number, expected: string): never {
    if (!this.atCloser()) this.fail(expected);
    const bracket = this.text.slice(opener, opener + 40).match(/^#*./s)?.[0];
    const instead = this.at('end') ? '' : `: ${this.token} comes first`;
    throw new SmalltalkSyntaxError(`The ${bracket} opened here is never closed${instead}`, opener);
  }

  expectEnd(expected: string): void {
    const opener = OPENERS[this.token];
    if (opener) throw new SmalltalkSyntaxError(`This ${this.token} has no ${opener} to close`, this.start);
    if (!this.at('end')) this.fail(expected);
  }

  atCloser(): boolean {
    return this.token === ']' || this.token === ')' || this.token === '}' || this.token === 'end';
  }

  /** After a statement, Pharo takes `$.` or the awaited closer's `$]` for its end, and then for the start of the next. */
  atMistakenEnd(): boolean {
    return this.token === 'character' && ['.', this.awaited.at(-1)].includes(this.text[this.start + 1]);
  }

  atBar(): boolean {
    return this.token === 'binary' && this.text[this.start] === '|';
  }

  atBinary(operator: string): boolean {
    return this.token === 'binary' && this.source() === operator;
  }

  take(): string {
    const source = this.source();
    this.advance();
    return source;
  }

  variable(expected: string): VariableNode {
    const { start, end } = this;
    const name = this.source();
    if (this.token !== 'identifier' || isConstant(name)) this.fail(expected);
    this.advance();
    return { kind: 'variable', start, end, name };
  }

  fail(expected: string): never {
    if (this.at('end')) throw new SmalltalkSyntaxError(`Expected ${expected}, but the source ends`, this.previousEnd);
    const found = this.at('string') ? 'a string' : this.source().match(/^.{0,40}/u)?.[0];
    throw new SmalltalkSyntaxError(`Expected ${expected}, but found ${this.at('.') ? 'a period' : found}`, this.start);
  }
}
