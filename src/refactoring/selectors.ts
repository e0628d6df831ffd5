import { offsetOfPosition } from '../bridge/operations.ts';
import type { SelectorUse } from '../bridge/refactor-operations.ts';
import { type MethodDefinition, methodName } from '../code/definition.ts';
import { parseSelector, parseTarget } from '../code/target.ts';
import { ownMethod } from '../editing/plan-remove.ts';
import { arityOf } from '../smalltalk/syntax/names.ts';
import { positionAt } from '../smalltalk/syntax/position.ts';
import { Refusal } from '../support/errors.ts';
import { byName, listSome } from '../support/text.ts';
import type { CodeBase } from '../workspace/code-base.ts';
import { constantsOf, riskOfRearranging } from './reordering.ts';
import { ENGINE_TIMEOUT_MS, type Request } from './request.ts';

export interface Spot {
  method: string;
  file?: string;
  line: number;
  text: string;
}

/** Some sends may mean another implementor, and the caller has not said which to change. */
export class ChoiceNeeded extends Refusal {
  readonly otherImplementors: string[];
  readonly doubtful: Spot[];

  constructor(otherImplementors: string[], doubtful: Spot[]) {
    super('Choose the sends to change.');
    this.otherImplementors = otherImplementors;
    this.doubtful = doubtful;
  }
}

export interface SelectorChange {
  to: string;
  /** The old place of each new argument, and 0 for one that is added. */
  order: number[];
  variable?: string;
  value?: string;
}

type Use = SelectorUse & { method: MethodDefinition };

export function spotAt(codeBase: CodeBase, method: MethodDefinition, position: number): Spot {
  const { line } = positionAt(method.source, offsetOfPosition(method.source, position));
  const place = codeBase.placeOf(method);
  const text = method.source.split('\n')[line - 1]?.trim().slice(0, 100) ?? '';
  return { method: methodName(method), file: place?.file, line: line + (place ? place.line - 1 : 0), text };
}

export function selectorFrom(request: Request, text: string): string {
  const selector = parseSelector(text);
  if (!selector) throw request.misuse(`"${text}" is not a selector.`);
  return selector;
}

/** Changes the selector of a method's family, of the sends that surely mean it, and of those that the caller chose. */
export async function changeSelector(
  request: Request,
  method: MethodDefinition,
  change: SelectorChange,
): Promise<void> {
  const { image, plan, scope } = request;
  const { className, side, selector } = method;
  checkOrder(request, selector, change);
  const subject = { className, side, selector, scope, also: await companionsOf(request, selector) };
  const { strangers, relativesOutOfScope, users } = await image.ask('selectorUses', subject, ENGINE_TIMEOUT_MS);
  if (relativesOutOfScope.length > 0) {
    request.warnings.push(
      `It overrides ${listSome(relativesOutOfScope.map(methodName))}, which is out of scope and stays as it is, so it will no longer do so.`,
    );
  }
  const keepsArguments =
    change.order.length === arityOf(selector) && change.order.every((place, index) => place === index + 1);
  const uses = users
    .sort((a, b) => byName(methodName(a.method), methodName(b.method)))
    .flatMap(({ method: user, uses: own }) => own.map((use) => ({ ...use, method: user })));
  const symbols = keepsArguments ? [] : uses.filter(({ isSymbol }) => isSymbol);
  if (symbols.length > 0) {
    const names = [...new Set(symbols.map((use) => methodName(use.method)))];
    request.warnings.push(
      `#${selector} is also used as a symbol in ${listSome(names)}, where its arguments cannot be changed. That stays as it is.`,
    );
  }
  const changeable = uses.filter((use) => !symbols.includes(use));
  const sure = changeable.filter(({ meaning }) => meaning === 'family' || strangers.length === 0);
  const doubtful = strangers.length === 0 ? [] : changeable.filter(({ meaning }) => meaning === 'unknown');
  if (doubtful.length > 0 && !request.details.sends) {
    const inProject = (name: string): number => Number(!plan.codeBase.checkout?.placeOf(name));
    const others = strangers.map(methodName).sort((a, b) => inProject(a) - inProject(b) || byName(a, b));
    throw new ChoiceNeeded(
      others,
      doubtful.map((use) => spotAt(plan.codeBase, use.method, use.position)),
    );
  }
  const picked = new Set([...sure, ...choose(request, doubtful)]);
  if (!keepsArguments) await warnOfArguments(request, [...picked], change.order);
  const chosen = users.flatMap(({ method: user }) => {
    const positions = uses.filter((use) => use.method === user && picked.has(use)).map(({ position }) => position);
    return positions.length > 0
      ? { className: user.className, side: user.side, selector: user.selector, positions }
      : [];
  });
  await request.take(await image.ask('changeSelector', { ...subject, ...change, chosen }, ENGINE_TIMEOUT_MS));
}

async function warnOfArguments({ plan, warnings }: Request, sends: Use[], order: number[]): Promise<void> {
  const constants = await constantsOf(plan);
  const risks = sends.map(({ method: { source }, position }) =>
    riskOfRearranging(source, offsetOfPosition(source, position), order, constants),
  );
  const warn = (risk: 'dropped' | 'reordered', consequence: string): void => {
    const names = new Set(sends.filter((_, index) => risks[index] === risk).map(({ method }) => methodName(method)));
    if (names.size > 0) warnings.push(`In ${listSome([...names])}, ${consequence}.`);
  };
  warn('dropped', 'the argument may change something, and would no longer be evaluated');
  warn('reordered', 'the arguments would be evaluated in another order, which may change the result');
}

function checkOrder(request: Request, selector: string, { to, order }: SelectorChange): void {
  if (order.length !== arityOf(to)) {
    throw request.misuse(`#${to} takes ${arityOf(to)} arguments, where ${order.length} are needed.`);
  }
  if (new Set(order).size !== order.length || order.some((place) => place > arityOf(selector))) {
    throw request.misuse(`order must give each of the ${arityOf(selector)} old arguments' places once.`);
  }
}

/** Implementors in other hierarchies that the caller wants changed too. */
async function companionsOf(request: Request, selector: string): Promise<MethodDefinition[]> {
  const companions: MethodDefinition[] = [];
  for (const text of request.details.also ?? []) {
    const target = parseTarget(text);
    const owner = target.kind === 'method' ? target : { className: target.name, side: target.side ?? 'instance' };
    companions.push(await ownMethod(request.plan, { ...owner, kind: 'method', selector }));
  }
  return companions;
}

function choose(request: Request, doubtful: Use[]): Use[] {
  const words = (request.details.sends ?? []).flatMap((each) =>
    /^[\d\s,]+$/.test(each) ? each.split(/[\s,]+/).filter(Boolean) : each.trim(),
  );
  if (doubtful.length === 0) return [];
  return words.flatMap((word) => {
    if (word === 'all' || word === 'none') return word === 'all' ? doubtful : [];
    const matching = doubtful.filter(({ method }, index) =>
      [String(index + 1), methodName(method), method.className, method.package].includes(word),
    );
    if (matching.length > 0) return matching;
    throw request.misuse(`"${word}" is none of the ${doubtful.length} doubtful sends. Leave sends out to list them.`);
  });
}
