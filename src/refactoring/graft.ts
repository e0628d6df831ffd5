// A diff of tokens cannot follow code that moves. Here the trees are compared, and the old source is edited where they differ.
import type { Span, Statement } from '../smalltalk/syntax/ast.ts';
import { applied, type Edit, insertion } from '../smalltalk/syntax/edits.ts';
import { prepareBody } from './body-starts.ts';
import { differencesOf, partsOf, type Run } from './differences.ts';
import { contains } from './effects.ts';
import { joinIndented, type Piece } from './indentation.ts';
import { LaidOut } from './laid-out.ts';
import { expressionsIn } from './occurrences.ts';
import { shapeOf, shapeOfMethod } from './shape.ts';
import { isComment, tokensOf } from './tokens.ts';

const WORD = /[\p{L}\d_]/u;

/** The old source with the code of the new one. Undefined where that does not give the same tree and comments. */
export function graft(old: string, changed: string): string | undefined {
  const shape = shapeOfMethod(changed);
  if (shape === undefined || shapeOfMethod(old) === undefined) return undefined;
  const goal = new LaidOut(changed);
  // A pass of its own, since it decides the lines on which new statements go.
  const prepared = withBodiesPrepared(new LaidOut(old), goal);
  if (shapeOfMethod(prepared) === undefined) return undefined;
  const result = withCode(new LaidOut(prepared), goal);
  return shapeOfMethod(result) === shape && commentsIn(result) === commentsIn(changed) ? result : undefined;
}

function withBodiesPrepared(old: LaidOut, goal: LaidOut): string {
  const { bodies } = differencesOf(old.tree.body, goal.tree.body);
  return applied(
    old.source,
    bodies.flatMap(([body, changed]) => prepareBody(old, body, changed)),
  );
}

function withCode(old: LaidOut, goal: LaidOut): string {
  const { runs, expressions } = differencesOf(old.tree.body, goal.tree.body);
  return applied(old.source, [
    ...runs.flatMap((run) => editOfRun(old, goal, run)),
    ...expressions.map(([node, replacement]) => {
      const span = old.withParentheses(node);
      return replacing(old, span, textOf(replacement, goal, old, old.indentAt(span)));
    }),
  ]);
}

function editOfRun(old: LaidOut, goal: LaidOut, { removed, added, previous, next }: Run): Edit | [] {
  const neighbour = removed[0] ?? next ?? previous;
  if (!neighbour) return [];
  const place = old.withParentheses(neighbour);
  const indent = old.indentAt(place);
  const separator = old.startsLine(place) ? `.\n${indent}` : '. ';
  const text = added.map((each) => textOf(each, goal, old, indent)).join(separator);
  const last = removed.at(-1);
  if (!last) return next ? insertion(place.start, text + separator) : insertion(place.end, separator + text);
  const span = { start: place.start, end: old.withParentheses(last).end };
  if (added.length > 0) return replacing(old, span, text);
  const period = old.after(span);
  return old.removalOf(period?.text === '.' ? { ...span, end: period.end } : span);
}

/** Parentheses may be all that kept two words apart. */
function replacing({ source }: LaidOut, { start, end }: Span, text: string): Edit {
  const gapAt = (offset: number): string => (WORD.test(source.charAt(offset)) ? ' ' : '');
  return { start, end, text: gapAt(start - 1) + text + gapAt(end) };
}

/** New code has the formatter's line breaks, and what has only moved into it keeps its own. */
function textOf(node: Statement, goal: LaidOut, old: LaidOut, indent: string): string {
  const span = goal.withParentheses(node);
  const moves = movesIn(node, old);
  const pieces = goal.tokensIn(span).flatMap((token): Piece | [] => {
    const move = moves.find(({ to }) => contains(to, token));
    if (move && token.start > move.to.start) return [];
    const fresh = token.start === span.start ? '' : token.space;
    return { text: move ? (own) => old.textAt(move.from, own) : token.text, fresh, old: undefined };
  });
  return joinIndented(pieces, old.step, indent);
}

/** The largest parts of a node that the old source has too. */
function movesIn(node: Statement, old: LaidOut): { from: Span; to: Span }[] {
  const shape = shapeOf(node);
  const from = expressionsIn(old.tree).find((each) => each.kind === node.kind && shapeOf(each) === shape);
  if (from) return [{ from, to: node }];
  return (node.kind === 'block' ? node.body.statements : partsOf(node)).flatMap((part) => movesIn(part, old));
}

/** The formatter moves comments, and indents their lines anew. */
function commentsIn(source: string): string {
  const comments = tokensOf(source).filter(isComment);
  return comments
    .map(({ text }) => text.replace(/\s+/g, ''))
    .sort()
    .join('');
}
