import type { MethodNode, Span } from '../smalltalk/syntax/ast.ts';
import { applied, type Edit } from '../smalltalk/syntax/edits.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { contains } from './effects.ts';
import { deeper, indentOf, stepOf, widthOf, withIndent } from './indentation.ts';
import { type Token, tokensOf } from './tokens.ts';

/** A method's source, and where its code stands on its lines. */
export class LaidOut {
  readonly source: string;
  readonly tree: MethodNode;
  readonly tokens: Token[];
  /** One level of indentation. */
  readonly step: string;

  constructor(source: string) {
    this.source = source;
    this.tree = parseMethod(source);
    this.tokens = tokensOf(source);
    this.step = stepOf(this.tokens);
  }

  before({ start }: Span): Token | undefined {
    return this.tokens.findLast(({ end }) => end <= start);
  }

  after({ end }: Span): Token | undefined {
    return this.tokens.find(({ start }) => start >= end);
  }

  tokensIn(span: Span): Token[] {
    return this.tokens.filter((token) => contains(span, token));
  }

  withParentheses(span: Span): Span {
    const [left, right] = [this.before(span), this.after(span)];
    return left?.text === '(' && right?.text === ')'
      ? this.withParentheses({ start: left.start, end: right.end })
      : { start: span.start, end: span.end };
  }

  spaceBefore(span: Span): string {
    return this.source.slice(this.before(span)?.end ?? 0, span.start);
  }

  startsLine(span: Span): boolean {
    return this.spaceBefore(span).includes('\n');
  }

  /** Of the line on which a span starts. */
  indentAt({ start }: Span): string {
    return indentOf(this.tokens.findLast((token) => token.start <= start && token.space.includes('\n'))?.space) ?? '';
  }

  /** Edits that keep the later lines of a span in place under its first, once that has another indentation. */
  shifts(span: Span, indent: string): Edit[] {
    const from = this.indentAt(span);
    if (from === indent) return [];
    return this.tokensIn(span).flatMap(({ space, start }) => {
      const own = indentOf(space);
      if (start === span.start || own === undefined) return [];
      const more = own.startsWith(from) ? own.slice(from.length) : widthOf(own) > widthOf(from) ? this.step : '';
      const text = withIndent(space, deeper(indent, more));
      return { start: start - space.length, end: start, text };
    });
  }

  /** The text of a span, for a line with that indentation. */
  textAt(span: Span, indent: string): string {
    return applied(this.source.slice(0, span.end), this.shifts(span, indent)).slice(span.start);
  }

  /** Takes the span's line with it, but no blank line around it. */
  removalOf(span: Span): Edit {
    const next = this.after(span);
    const leading = this.spaceBefore(span);
    const breaksIn = (space: string): number => space.split('\n').length;
    if (next && next.text !== ']' && breaksIn(next.space) <= breaksIn(leading))
      return { start: span.start, end: next.start, text: '' };
    return { start: span.start - leading.length, end: span.end, text: '' };
  }
}
