// Where an expression occurs in a method, by its tree and not by its text.
import type { Expression, MethodNode, SendNode, SequenceNode, Span, SyntaxNode } from '../smalltalk/syntax/ast.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { walk } from '../smalltalk/syntax/walk.ts';
import { contains } from './effects.ts';
import { shapeOf } from './shape.ts';

/** In source order. */
export function occurrencesOf(expression: Expression, root: SyntaxNode): Expression[] {
  const shape = shapeOf(expression);
  return expressionsIn(root).filter((node) => node.kind === expression.kind && shapeOf(node) === shape);
}

/** The expression at a span, with or without its parentheses, and its like anywhere in the block or method around it. */
export function twinsIn(method: MethodNode, span: Span): Expression[] {
  const selected = expressionsIn(method).find((node) => contains(span, node));
  return selected ? occurrencesOf(selected, bodyAround(method, selected)) : [];
}

/** The engine compares literals by value, so it also extracts `1.50s2` along with `1.5s1`. */
export function warningsOfLookAlikes(old: string, span: Span, changed: string, temporary: string): string[] {
  const readsIn = (source: string): number =>
    expressionsIn(parseMethod(source)).filter((node) => node.kind === 'variable' && node.name === temporary).length;
  return readsIn(changed) - readsIn(old) > twinsIn(parseMethod(old), span).length
    ? ['Pharo would also replace code whose literals are equal but written otherwise. See the preview.']
    : [];
}

/** That of the innermost block around a span, or else the method's. */
export function bodyAround(method: MethodNode, { start, end }: Span): SequenceNode {
  let { body } = method;
  walk(method, {
    node(node) {
      if (node.kind === 'block' && node.start < start && end < node.end) body = node.body;
    },
  });
  return body;
}

/** Parents first. The literals of a literal array or a pragma are no expressions. */
export function expressionsIn(root: SyntaxNode): Expression[] {
  const found: Expression[] = [];
  let literalsEnd = 0;
  walk(root, {
    node(node) {
      if (node.start < literalsEnd || node.kind === 'method' || node.kind === 'sequence' || node.kind === 'return')
        return;
      if (node.kind === 'pragma' || node.kind === 'literalArray') literalsEnd = node.end;
      if (node.kind !== 'pragma') found.push(node);
    },
    use: (variable, _, isAssigned) => isAssigned || found.push(variable),
  });
  return found;
}

/** With each message of a cascade. */
export function sendsIn(root: SyntaxNode): SendNode[] {
  return expressionsIn(root).flatMap((node) =>
    node.kind === 'cascade' ? node.messages : node.kind === 'send' ? node : [],
  );
}
