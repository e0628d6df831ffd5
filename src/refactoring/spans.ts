// The part of a method that a refactoring is about, as the caller names it and as Pharo's engine wants it.
import type { RecipeParams } from '../bridge/refactor-operations.ts';
import { type MethodDefinition, methodName } from '../code/definition.ts';
import { findOnce } from '../editing/plan-replace.ts';
import type { AssignmentNode } from '../smalltalk/syntax/ast.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { walk } from '../smalltalk/syntax/walk.ts';
import { Refusal } from '../support/errors.ts';
import { indent, toLf } from '../support/text.ts';
import type { Request } from './request.ts';

interface Span {
  start: number;
  end: number;
}

/** Pharo counts code points from 1, and includes the last. */
export function within(method: MethodDefinition, { start, end }: Span): Omit<RecipeParams, 'recipe'> {
  const codePointsBefore = (offset: number): number => [...method.source.slice(0, offset)].length;
  return { ...referenceOf(method), start: codePointsBefore(start) + 1, stop: codePointsBefore(end) };
}

export function codeIn(request: Request, method: MethodDefinition): Span {
  const code = toLf(request.need('code')).trim();
  const span = findOnce(method.source, code, methodName(method));
  if (span) return span;
  throw new Refusal(
    `${JSON.stringify(code)} does not occur in ${methodName(method)}. It reads:\n${indent(method.source)}`,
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
  let reads = 0;
  walk(parseMethod(method.source), {
    use({ name }, _, isAssigned) {
      if (name === request.details.variable && !isAssigned) reads++;
    },
    node: (node) =>
      node.kind === 'assignment' && node.variable.name === request.details.variable && assignments.push(node),
  });
  const [assignment] = assignments;
  if (assignment && reads > 1 && assignment.value.kind !== 'literal') {
    request.warnings.push(
      `${request.details.variable} is read ${reads} times, so its expression would be evaluated that often.`,
    );
  }
  if (assignment) return assignment;
  throw new Refusal(
    `${request.details.variable} is never assigned in ${methodName(method)}, so there is nothing to inline.`,
  );
}

export function referenceOf({ className, side, selector }: MethodDefinition): Omit<RecipeParams, 'recipe'> {
  return { className, side, selector };
}
