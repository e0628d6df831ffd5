// Pharo's engine finds a variable's users by their bytecodes, and of a trait's only those in its direct users. It misses
// slots that make their own code, deeper heirs and packages that are not loaded, so the checkout's index is asked too.
import { type ClassDefinition, type MethodDefinition, methodName, variableName } from '../code/definition.ts';
import { foundationsOf, withHeirs } from '../editing/commit.ts';
import type { Plan } from '../editing/plan.ts';
import { renamedAt } from '../smalltalk/syntax/edits.ts';
import { factsOf } from '../smalltalk/syntax/facts.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { walk } from '../smalltalk/syntax/walk.ts';
import { Refusal } from '../support/errors.ts';
import { listSome } from '../support/text.ts';

const LISTS_SEEN = { instance: ['instVars', 'classVars'], class: ['classInstVars', 'classVars'] } as const;

/** The project's methods that still use a variable which `owner` had, and which the plan leaves them without. */
export async function strandedBy(plan: Plan, owner: ClassDefinition, variable: string): Promise<MethodDefinition[]> {
  const { checkout, projectClasses } = plan.codeBase;
  const classes = new Map([owner, ...projectClasses].map((each) => [each.name, each]));
  const heirs = withHeirs([...classes.values()], owner.name);
  const planned = (name: string): ClassDefinition | undefined =>
    plan.current({ kind: 'class', name }) ?? classes.get(name);
  const stillHas = ({ className, side }: MethodDefinition): boolean => {
    const line = new Set([planned(className)]);
    for (const each of line) for (const name of each ? foundationsOf(each) : []) line.add(planned(name));
    return [...line].some((each) => each && declares(each, side, variable));
  };
  const references = (checkout?.usesOf(variable, 'variable') ?? [])
    .filter(({ className, side }) => heirs.has(className) && declares(owner, side, variable))
    .map(({ className, side, selector }) => ({ kind: 'method', className, side, selector }) as const);
  await plan.load(references);
  return references
    .flatMap((reference) => plan.current(reference) ?? [])
    .filter((method) => offsetsOf(variable, method).length > 0 && !stillHas(method));
}

/** Renames the uses of a variable that the engine has left, once the plan has renamed its declaration. */
export async function renameStranded(plan: Plan, owner: ClassDefinition, from: string, to: string): Promise<void> {
  for (const method of await strandedBy(plan, owner, from)) {
    walk(parseMethod(method.source), {
      declare({ declaration }) {
        if (declaration.name === to)
          throw new Refusal(`${methodName(method)} has a temporary or argument ${to}. Choose another name.`);
      },
    });
    plan.set({ ...method, source: renamedAt(method.source, offsetsOf(from, method), from, to) });
  }
}

/** The engine pushes a class variable down by giving each class that uses it one of its own. */
export function warningsOfSplitting({ changes }: Plan, variable: string | undefined): string[] {
  const holders = changes.flatMap(({ after }) =>
    after?.kind === 'class' && after.classVars.some((each) => variableName(each) === variable) ? after.name : [],
  );
  return holders.length > 1 ? [`${listSome(holders)} would each get a ${variable}, and no longer share one.`] : [];
}

function declares(definition: ClassDefinition, side: MethodDefinition['side'], variable: string): boolean {
  return LISTS_SEEN[side].some((list) => definition[list].some((each) => variableName(each) === variable));
}

function offsetsOf(variable: string, { source }: MethodDefinition): number[] {
  const offsets = factsOf(parseMethod(source)).variables.flatMap(({ name, offset }) =>
    name === variable ? offset : [],
  );
  return offsets.sort((a, b) => a - b);
}
