import { traitNamesOf } from '../checks/lookup.ts';
import {
  type ClassDefinition,
  type Definition,
  keyOf,
  type MethodDefinition,
  methodName,
  ownerName,
} from '../code/definition.ts';
import { parseTarget, type Reference } from '../code/target.ts';
import { listSome } from '../support/text.ts';
import { noSuchMethod, resolveTarget } from '../workspace/targets.ts';
import { EditRefused, type Plan } from './plan.ts';

/** The method that the class itself defines. An inherited one is refused, with where it is. */
export async function ownMethod(
  plan: Plan,
  reference: Extract<Reference, { kind: 'method' }>,
): Promise<MethodDefinition> {
  await plan.load([reference]);
  const method = plan.current(reference);
  if (method) return method;
  const found = await plan.codeBase.lookUp(reference);
  if (!found || !('method' in found)) throw await noSuchMethod(plan.codeBase, reference, found?.unknownBeyond);
  const message = `It is defined in ${ownerName(found.method)}. Name ${methodName(found.method)} to change it there, or give this class its own in source.`;
  throw new EditRefused([{ subject: methodName(reference), message }]);
}

/** Removes methods, classes with all their methods, and packages with all they hold. */
export async function planRemove(plan: Plan, targets: string[]): Promise<void> {
  const leaving: Definition[] = [];
  for (const text of targets) {
    const target = parseTarget(text);
    if (target.kind === 'method') leaving.push(await ownMethod(plan, target));
    else if (target.side)
      throw new EditRefused([
        { subject: text, message: 'A class side cannot be removed alone. Name its methods, or the class.' },
      ]);
    else leaving.push(...(await withContents(plan, await resolveTarget(plan.codeBase, text))));
  }
  const doomed = new Set(leaving.map(keyOf));
  const clash = plan.plannedDefinitions.find(
    (each) => doomed.has(keyOf(each)) || (each.kind === 'method' && doomed.has(each.className)),
  );
  if (clash)
    throw new EditRefused([
      { subject: keyOf(clash), message: 'This edit both defines and removes it. Defining alone replaces it.' },
    ]);
  for (const definition of leaving) plan.remove(definition);
  refuseOrphans(plan, new Set(leaving.flatMap((each) => (each.kind === 'class' ? each.name : []))));
}

async function withContents(plan: Plan, reference: Reference): Promise<Definition[]> {
  const { codeBase } = plan;
  const definition = await codeBase.definition(reference);
  if (!definition) {
    throw new EditRefused([
      { subject: keyOf(reference as Definition), message: 'The checkout only extends it. Name the methods to remove.' },
    ]);
  }
  if (definition.kind !== 'package') return [...(await codeBase.methodsOf(keyOf(definition), true)), definition];
  const { classes, extensions } = await codeBase.contentsOf(definition.name);
  const contents = (await codeBase.definitions(extensions)).flatMap((each) => each ?? []);
  // A class that this edit moves to another package is no longer among the contents.
  for (const each of classes.filter((one) => !plan.has(one))) contents.push(...(await withContents(plan, each)));
  return [...contents.filter((each) => !plan.has(each)), definition];
}

/** Refuses to remove classes that others in the checkout still build on. */
export function refuseOrphans(plan: Plan, removed: Set<string>): void {
  if (removed.size === 0) return;
  const untouched = plan.codeBase.projectClasses.filter((each) => !plan.has(each));
  const staying = [
    ...untouched,
    ...plan.plannedDefinitions.filter((each): each is ClassDefinition => each.kind === 'class'),
  ];
  for (const name of removed) {
    const users = staying.filter(({ superclass, traits, pools }) =>
      [superclass, ...traitNamesOf(traits), ...pools].includes(name),
    );
    if (users.length === 0) continue;
    const message = `It is still needed by ${listSome(users.map(keyOf))}. Change or remove those in the same edit.`;
    throw new EditRefused([{ subject: name, message }]);
  }
}
