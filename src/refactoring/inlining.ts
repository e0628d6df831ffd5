import type { SelectorUse } from '../bridge/refactor-operations.ts';
import { type MethodDefinition, methodName } from '../code/definition.ts';
import type { Plan } from '../editing/plan.ts';
import { factsOf } from '../smalltalk/syntax/facts.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { Refusal } from '../support/errors.ts';
import { byName, listSome } from '../support/text.ts';
import { constantsOf, risksOfInlining } from './reordering.ts';
import { ENGINE_TIMEOUT_MS, type Request } from './request.ts';
import { assignmentIn, codeIn, referenceOf, sendIn, within } from './spans.ts';

interface User {
  method: MethodDefinition;
  uses: SelectorUse[];
}

/** Whether the method goes is decided here, since the engine overlooks a sender that has the same selector. */
export async function inlineMethod(request: Request, method: MethodDefinition): Promise<void> {
  const { image, plan, scope, warnings, notes } = request;
  const name = methodName(method);
  const { family, users } = await image.ask('selectorUses', { ...method, scope, also: [] }, ENGINE_TIMEOUT_MS);
  const others = family.map(methodName).filter((each) => each !== name);
  // The engine inlines a method even where a subclass answers the send otherwise.
  if (others.length > 0) warnings.push(`Sends to self may mean ${listSome(others)}, which inlined code would bypass.`);
  await request.cook({ recipe: 'inlineAllSends', ...referenceOf(method) });
  const remaining = users.filter((user) => stillNeeds(plan, user, method)).map((user) => methodName(user.method));
  if (remaining.length === 0) return plan.remove(method);
  plan.set(method);
  const senders = listSome(remaining.sort(byName));
  const rule = `Pharo inlines only sends to self in ${method.className} and its subclasses, and not every one of those.`;
  if (plan.changes.length === 0)
    throw new Refusal(
      `Nothing was changed: no send can be inlined. #${method.selector} is used by ${senders}. ${rule} Use edit.`,
    );
  notes.push(`${name} stays, since #${method.selector} is still used by ${senders}. ${rule}`);
}

/** Pharo 14 would drop any other receiver, and inline the caller's own method of that name. */
export async function inlineSend(request: Request, method: MethodDefinition): Promise<void> {
  const span = codeIn(request, method);
  const send = sendIn(method, span);
  const receiver = send?.receiver.kind === 'variable' ? send.receiver.name : undefined;
  if (!send || (receiver !== 'self' && receiver !== 'super'))
    throw new Refusal('Only a send to self or super can be inlined. Give all of one as code, or use edit.');
  const sentToSelf = receiver === 'self' ? send.selector : undefined;
  await request.cook({ recipe: 'inlineSend', ...within(method, span), sentToSelf });
}

export async function inlineTemporary(request: Request, method: MethodDefinition): Promise<void> {
  const span = assignmentIn(request, method);
  await request.cook({ recipe: 'inlineTemporary', ...within(method, span) });
  request.warnings.push(...risksOfInlining(method.source, span, await constantsOf(request.plan)));
}

function stillNeeds(plan: Plan, { method: user, uses }: User, inlined: MethodDefinition): boolean {
  const meansAnother = uses.length > 0 && uses.every(({ meaning }) => meaning === 'other');
  if (meansAnother || methodName(user) === methodName(inlined)) return false;
  const planned = plan.has(user) && plan.current(user);
  if (!planned) return true;
  const { sends, symbols } = factsOf(parseMethod(planned.source));
  return [...sends, ...symbols].some(({ name }) => name === inlined.selector);
}
