import { traitNamesOf } from '../checks/lookup.ts';
import type { MethodDefinition } from '../code/definition.ts';
import { parseTarget } from '../code/target.ts';
import type { Plan } from '../editing/plan.ts';
import { listSome } from '../support/text.ts';
import { searchMethods } from '../workspace/search.ts';
import { noSuchName } from '../workspace/targets.ts';
import { currentClass } from './moves.ts';
import type { Request } from './request.ts';
import { referenceOf } from './spans.ts';

/** Gives a method to another class or trait. With a variable, a forwarder stays behind. */
export async function moveToOwner(request: Request, method: MethodDefinition): Promise<void> {
  const { plan, details } = request;
  const to = parseTarget(request.need('to'));
  const destination = { className: to.kind === 'method' ? to.className : to.name, side: to.side ?? 'instance' };
  if (!(await plan.codeBase.definition({ kind: 'class', name: destination.className })))
    throw await noSuchName(plan.codeBase, destination.className, ['class']);
  if (details.variable) {
    return request.cook({
      recipe: 'moveToVariable',
      ...referenceOf(method),
      destination,
      variable: details.variable,
      to: to.kind === 'method' ? to.selector : method.selector,
    });
  }
  await request.cook({ recipe: 'moveToClass', ...referenceOf(method), destination });
  // Between a trait and its user, the bridge knows who loses the method, and warns of just those.
  const areComposed =
    (await usesTrait(plan, method.className, destination.className)) ||
    (await usesTrait(plan, destination.className, method.className));
  if (!areComposed || destination.side !== method.side) await warnOfSenders(request, method);
}

async function usesTrait(plan: Plan, user: string, trait: string): Promise<boolean> {
  for (const name of traitNamesOf((await currentClass(plan, user)).traits))
    if (name === trait || (await usesTrait(plan, name, trait))) return true;
  return false;
}

async function warnOfSenders({ plan, warnings }: Request, { selector }: MethodDefinition): Promise<void> {
  const { found } = await searchMethods(plan.codeBase, {
    kind: 'senders',
    query: selector,
    scope: 'project',
    page: { offset: 0, limit: 100 },
  });
  if (found.total > 0)
    warnings.push(
      `#${selector} is sent by ${listSome(found.hits.map(({ method }) => method))}, which may no longer find it.`,
    );
}
