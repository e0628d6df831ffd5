// Pharo's engine cannot see the project's packages that are not loaded, so they are changed through their files.
import { type ClassDefinition, type MethodDefinition, methodName, variableName } from '../code/definition.ts';
import { foundationsOf } from '../editing/commit.ts';
import type { Plan } from '../editing/plan.ts';
import { renamedAt } from '../smalltalk/syntax/edits.ts';
import { factsOf } from '../smalltalk/syntax/facts.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { walk } from '../smalltalk/syntax/walk.ts';
import { Refusal } from '../support/errors.ts';

/** Renames a class in their methods, once the plan has renamed the class itself. */
export async function renameClassInUnloaded(plan: Plan, from: string, to: string): Promise<void> {
  const { checkout, live } = plan.codeBase;
  const references = (checkout?.usesOf(from, 'variable') ?? [])
    .filter((entry) => !live?.linked.has(entry.package))
    .map(
      ({ className, side, selector }) =>
        ({ kind: 'method', className: className === from ? to : className, side, selector }) as const,
    );
  await plan.load(references);
  for (const method of references.flatMap((reference) => plan.current(reference) ?? [])) {
    const variables = await variablesSeenBy(plan, method);
    // A class variable of that name hides the class.
    if (variables.has(from)) continue;
    const tree = parseMethod(method.source);
    walk(tree, { declare: ({ declaration }) => variables.add(declaration.name) });
    if (variables.has(to))
      throw new Refusal(`${methodName(method)} uses ${from}, and sees a variable ${to}. Choose another name.`);
    const offsets = factsOf(tree).variables.flatMap(({ name, offset }) => (name === from ? offset : []));
    plan.set({ ...method, source: renamedAt(method.source, offsets, from, to) });
  }
}

/** The class variables of its class, of that class's superclasses, and of its pools. */
async function variablesSeenBy(plan: Plan, { className }: MethodDefinition): Promise<Set<string>> {
  const line: ClassDefinition[] = [];
  const names = new Set([className]);
  for (const name of names) {
    await plan.load([{ kind: 'class', name }]);
    const definition = plan.current({ kind: 'class', name });
    if (!definition) continue;
    line.push(definition);
    for (const each of foundationsOf(definition)) names.add(each);
  }
  return new Set(line.flatMap(({ classVars }) => classVars.map(variableName)));
}
