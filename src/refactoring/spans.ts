// The part of a method that a refactoring is about, as the caller names it and as Pharo's engine wants it.
import type { RecipeParams } from '../bridge/refactor-operations.ts';
import { type MethodDefinition, methodName } from '../code/definition.ts';
import type { AssignmentNode, SendNode, Span } from '../smalltalk/syntax/ast.ts';
import { parseExpression, parseMethod, tryParse } from '../smalltalk/syntax/parser.ts';
import { LineIndex } from '../smalltalk/syntax/position.ts';
import { walk } from '../smalltalk/syntax/walk.ts';
import { Refusal } from '../support/errors.ts';
import { placesOfText } from '../support/loose-match.ts';
import { indent, listSome, toLf } from '../support/text.ts';
import { contains } from './effects.ts';
import { bodyAround, occurrencesOf } from './occurrences.ts';
import type { Request } from './request.ts';

/** Pharo counts code points from 1, and includes the last. */
export function within(method: MethodDefinition, { start, end }: Span): Omit<RecipeParams, 'recipe'> {
  const codePointsBefore = (offset: number): number => [...method.source.slice(0, offset)].length;
  return { ...referenceOf(method), start: codePointsBefore(start) + 1, stop: codePointsBefore(end) };
}

/** Code that occurs more than once is taken at its first place, with a warning. */
export function codeIn(request: Request, method: MethodDefinition): Span {
  const places = placesOfCode(request, method);
  const [first] = places;
  warnOfOthers(request, method, places, [first]);
  return first;
}

/** The engine extracts an expression throughout the block or method around it, so this takes the place that reaches most. */
export function expressionIn(request: Request, method: MethodDefinition): Span {
  const places = placesOfCode(request, method);
  const tree = parseMethod(method.source);
  const reachOf = (place: Span): Span[] => places.filter((each) => contains(bodyAround(tree, place), each));
  const best = places.reduce((a, b) => (reachOf(b).length > reachOf(a).length ? b : a));
  warnOfOthers(request, method, places, reachOf(best));
  return best;
}

function placesOfCode(request: Request, method: MethodDefinition): [Span, ...Span[]] {
  const { source } = method;
  const code = toLf(request.need('code')).trim();
  const expression = tryParse(() => parseExpression(code));
  const nodes = expression instanceof Error ? [] : occurrencesOf(expression, parseMethod(source));
  const texts = placesOfText(source, code);
  // Text that occurs once can tell twins apart, by its parentheses or its spacing.
  const isExact = texts.length === 1 && nodes.some((node) => contains(texts[0] as Span, node));
  const [first, ...others] = isExact || nodes.length === 0 ? texts : nodes;
  if (first) return [first, ...others];
  throw new Refusal(`${JSON.stringify(code)} does not occur in ${methodName(method)}. It reads:\n${indent(source)}`);
}

function warnOfOthers({ warnings }: Request, { source }: MethodDefinition, places: Span[], taken: Span[]): void {
  if (taken.length >= places.length) return;
  const index = new LineIndex(source);
  const which = taken.map(
    (place) => `number ${places.indexOf(place) + 1} (line ${index.lineAt(place.start)} of the method)`,
  );
  warnings.push(
    `The code occurs ${places.length} times, and this takes only ${listSome(which)}. For another, use edit.`,
  );
}

export function declarationIn(request: Request, method: MethodDefinition): Span {
  const declared: (Span & { name: string })[] = [];
  walk(parseMethod(method.source), { declare: ({ declaration }) => declared.push(declaration) });
  const variable = request.need('variable');
  const found = declared.find(({ name }) => name === variable);
  if (found) return found;
  const names = declared.map(({ name }) => name).join(', ') || 'none';
  throw new Refusal(
    `${methodName(method)} has no temporary or argument ${variable}. It has ${names}. For an instance variable, make its class the target.`,
  );
}

export function assignmentIn(request: Request, method: MethodDefinition): Span {
  declarationIn(request, method);
  const assignments: AssignmentNode[] = [];
  walk(parseMethod(method.source), {
    node: (node) =>
      node.kind === 'assignment' && node.variable.name === request.details.variable && assignments.push(node),
  });
  const [assignment] = assignments;
  if (assignment) return assignment;
  throw new Refusal(
    `${request.details.variable} is never assigned in ${methodName(method)}, so there is nothing to inline.`,
  );
}

/** The send that a span holds, or the last that it holds of a cascade. */
export function sendIn({ source }: MethodDefinition, span: Span): SendNode | undefined {
  const sends: SendNode[] = [];
  walk(parseMethod(source), {
    node(node) {
      if (node.kind === 'send' && contains(span, node)) sends.push(node);
      if (node.kind === 'cascade')
        sends.push(...node.messages.filter(({ end }) => contains(span, { start: node.receiver.start, end })).slice(-1));
    },
  });
  return sends[0];
}

export function referenceOf({ className, side, selector }: MethodDefinition): Omit<RecipeParams, 'recipe'> {
  return { className, side, selector };
}
