// The start of a method's or a block's body: its temporaries, and the line of its first statement.
import type { SequenceNode, Span } from '../smalltalk/syntax/ast.ts';
import { type Edit, insertion } from '../smalltalk/syntax/edits.ts';
import { deeper, widthOf } from './indentation.ts';
import type { LaidOut } from './laid-out.ts';
import { isComment, type Token } from './tokens.ts';

/** Edits that give a body the temporaries of another, and room for its statements. */
export function prepareBody(method: LaidOut, body: SequenceNode, goal: SequenceNode): Edit[] {
  const names = goal.temporaries.map(({ name }) => name);
  if (body.temporaries.length === 0 && names.length > 0) return open(method, body, `| ${names.join(' ')} |`);
  const grows = goal.statements.length > body.statements.length;
  return [...redeclare(method, body, names), ...(grows ? open(method, body) : [])];
}

/** New names come last. */
function redeclare(method: LaidOut, { temporaries }: SequenceNode, names: string[]): Edit[] {
  const [first, last] = [temporaries[0], temporaries.at(-1)];
  if (!first || !last) return [];
  if (names.length === 0)
    return [method.removalOf({ start: (method.before(first) as Token).start, end: (method.after(last) as Token).end })];
  const added = names.filter((name) => !temporaries.some((each) => each.name === name));
  const firstKept = temporaries.find(({ name }) => names.includes(name));
  if (!firstKept) return [{ start: first.start, end: last.end, text: added.join(' ') }];
  const dropped = temporaries.filter(({ name, start }) => start > firstKept.start && !names.includes(name));
  return [
    { start: first.start, end: firstKept.start, text: '' },
    ...dropped.map((each) => ({ start: (method.before(each) as Token).end, end: each.end, text: '' })),
    insertion(last.end, added.map((name) => ` ${name}`).join('')),
  ];
}

/** A first statement that is alone on the line of its bracket moves to the next, below any new declaration. */
function open(method: LaidOut, body: SequenceNode, declaration?: string): Edit[] {
  const [first, second] = body.statements.map((each) => method.withParentheses(each));
  if (!first) return [];
  const top = withItsComments(method, first);
  const heading = (space: string): string => (declaration ? declaration + space : '');
  if (method.startsLine(top)) return [insertion(top.start, heading(`\n${method.indentAt(top)}`))];
  if (second && !method.startsLine(second)) return [insertion(top.start, heading(' '))];
  const indent = second ? method.indentAt(second) : deeper(method.indentAt(first), method.step);
  const space = `\n${indent}`;
  const later = method.tokensIn(first).find((token) => token.start > first.start && method.startsLine(token));
  const isTooShallow = later && widthOf(method.indentAt(later)) <= widthOf(indent);
  return [
    { start: top.start - method.spaceBefore(top).length, end: top.start, text: space + heading(space) },
    ...(isTooShallow ? method.shifts(first, indent) : []),
  ];
}

/** From the first of the comments right above a statement, unless they are the method's own. */
function withItsComments(method: LaidOut, statement: Span): Span {
  let top = statement;
  for (let above = method.before(top); above && isComment(above); above = method.before(top)) {
    if (!method.startsLine(above) || /\n\s*\n/.test(method.spaceBefore(top))) return top;
    top = above;
  }
  return method.before(top)?.end === method.tree.patternEnd ? statement : top;
}
