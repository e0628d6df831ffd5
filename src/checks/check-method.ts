import { type MethodDefinition, ownerName } from '../code/definition.ts';
import type { MethodNode } from '../smalltalk/syntax/ast.ts';
import { factsOf, type VariableUse } from '../smalltalk/syntax/facts.ts';
import { parseMethod, tryParse } from '../smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import { walk } from '../smalltalk/syntax/walk.ts';
import { didYouMean } from '../support/nearest.ts';
import type { CodeView } from './code-view.ts';
import { error, type Finding } from './finding.ts';
import { Hierarchy } from './hierarchy.ts';
import { checkDeclarations, checkStructure } from './local-rules.ts';
import { checkSends } from './unimplemented-sends.ts';
import { variablesIn } from './variables.ts';

export type { Finding };

/** What the view proves wrong in a method, in source order. A method that does not parse has that one finding. */
export function checkMethod(view: CodeView, method: MethodDefinition): Finding[] {
  const tree = tryParse(() => parseMethod(method.source));
  if (tree instanceof SmalltalkSyntaxError) return [error('syntax', tree.message, tree.offset)];
  const hierarchy = new Hierarchy(view);
  const facts = factsOf(tree);
  const { names, complete } = variablesIn(hierarchy, method);
  const declared = new Set(names);
  const strangers = complete ? facts.variables.filter(({ name }) => !declared.has(name)) : [];
  return [
    ...checkDeclarations(tree, declared),
    ...checkStructure(tree),
    ...checkClassAssignments(view, strangers),
    ...checkUndeclared(view, method, strangers, () => [...localNamesOf(tree), ...names]),
    ...checkSends(hierarchy, method, facts.sends),
  ].sort((a, b) => (a.offset ?? 0) - (b.offset ?? 0));
}

/** The names in a method that the view can neither confirm nor refute, each once. */
export function uncheckedNames(view: CodeView, method: MethodDefinition): { globals: string[]; variables: string[] } {
  const tree = tryParse(() => parseMethod(method.source));
  if (tree instanceof SmalltalkSyntaxError) return { globals: [], variables: [] };
  const { names, complete } = variablesIn(new Hierarchy(view), method);
  const declared = new Set(names);
  const used = new Set(factsOf(tree).variables.map(({ name }) => name));
  const unknown = [...used].filter((name) => !declared.has(name) && !view.classNamed(name));
  return {
    globals: unknown.filter(mayBeGlobal),
    variables: complete ? [] : unknown.filter((name) => !mayBeGlobal(name)),
  };
}

function mayBeGlobal(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

function checkClassAssignments(view: CodeView, strangers: readonly VariableUse[]): Finding[] {
  return strangers
    .filter(({ name, assigned }) => assigned && view.classNamed(name))
    .map(({ name, offset }) => error('read-only-assignment', `${name} is a class, so it cannot be assigned.`, offset));
}

/** Past this many undeclared names in one method, looking for near ones would only make the answer slow. */
const MOST_ADVISED = 20;

function checkUndeclared(
  view: CodeView,
  method: MethodDefinition,
  strangers: readonly VariableUse[],
  candidates: () => string[],
): Finding[] {
  const findings = new Map<string, Finding>();
  for (const { name, offset } of strangers) {
    if (findings.has(name) || mayBeGlobal(name) || view.classNamed(name)) continue;
    const message = undeclaredVariable(name, method, findings.size < MOST_ADVISED ? candidates() : []);
    findings.set(name, error('undeclared-variable', message, offset));
  }
  return [...findings.values()];
}

export function undeclaredVariable(name: string, method: MethodDefinition, declared: string[]): string {
  const advice = ` Declare it as a temporary, or as an instance variable of ${ownerName(method)}.`;
  return `Undeclared variable ${name}.${didYouMean(name, declared) || advice}`;
}

export function localNamesOf(tree: MethodNode): string[] {
  const names = ['self'];
  walk(tree, { declare: ({ declaration }) => names.push(declaration.name) });
  return names;
}
