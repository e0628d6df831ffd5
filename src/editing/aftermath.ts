import { uncheckedNames } from '../checks/check-method.ts';
import { variablesOf } from '../checks/lookup.ts';
import { suggestSelectors } from '../checks/selector-suggestions.ts';
import type { Change } from '../code/change.ts';
import { classesRemovedBy } from '../code/change.ts';
import { type ClassDefinition, keyOf, type MethodDefinition, methodName } from '../code/definition.ts';
import { variablesOnlyIn } from '../code/load-order.ts';
import { factsOf, type SendUse } from '../smalltalk/syntax/facts.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import type { CodeBase } from '../workspace/code-base.ts';
import { type Hit, type MethodSearch, searchMethods } from '../workspace/search.ts';
import { foundationsOf, withHeirs } from './commit.ts';

/** Each costs a search, and an answer has room for no more. */
const REPORTED = 12;
const USERS_SHOWN = { offset: 0, limit: 5 };

export interface Unimplemented {
  selector: string;
  sender: string;
  suggestions: string[];
}

export interface StillUsed {
  removed: string;
  total: number;
  users: Hit[];
  /** The classes that still implement a removed method's selector, which its senders may mean. */
  otherImplementors?: boolean;
}

type Send = SendUse & { method: MethodDefinition };

/** The first send of each selector that no file implements. */
function foreignSends({ files }: CodeBase, methods: MethodDefinition[]): Send[] {
  const sends = new Map<string, Send>();
  for (const method of methods) {
    for (const send of factsOf(parseMethod(method.source)).sends)
      if (!sends.has(send.name)) sends.set(send.name, { ...send, method });
  }
  // Each look-up passes over every file, and a large edit mostly sends what it defines.
  for (const { selector } of methods) sends.delete(selector);
  return [...sends.values()].filter(({ name }) => files.implementorsOf(name).length === 0);
}

/** The messages that the methods send and nothing in the image, or in its whole projection, implements. */
export async function findUnimplemented(codeBase: CodeBase, methods: MethodDefinition[]): Promise<Unimplemented[]> {
  const sends = foreignSends(codeBase, methods);
  if (sends.length === 0 || !codeBase.isWhole) return [];
  const selectors = sends.map(({ name }) => name);
  const missing = new Set((await codeBase.live?.image.ask('unimplemented', { selectors })) ?? selectors);
  const found: Unimplemented[] = [];
  let everySelector: string[] | undefined;
  for (const { name, receiver, method } of sends.filter((send) => missing.has(send.name))) {
    let suggestions: string[] = [];
    if (found.length < REPORTED) {
      if (receiver === 'other') {
        everySelector ??= await codeBase.names('selector');
        const own = suggestSelectors(name, codeBase.projectNames('selector'), 1);
        suggestions = [...new Set([...own, ...suggestSelectors(name, everySelector)])].slice(0, 3);
      } else suggestions = suggestSelectors(name, await codeBase.understoodBy(method));
    }
    found.push({ selector: name, sender: methodName(method), suggestions });
  }
  return found;
}

/** The globals, variables and selectors that only an image could confirm. */
export function findUnchecked(codeBase: CodeBase, changes: Change[]): string[] {
  const methods = changes.flatMap(({ after }) => (after?.kind === 'method' ? after : []));
  const names = changes.flatMap(({ before, after }) => {
    if (after?.kind === 'method') return Object.values(uncheckedNames(codeBase.view, after)).flat();
    if (after?.kind !== 'class') return [];
    const known = ['Object', ...(before?.kind === 'class' ? foundationsOf(before) : [])];
    return foundationsOf(after).filter((name) => !known.includes(name) && !codeBase.view.classNamed(name));
  });
  // No file defines a global such as Transcript, but a library that uses one vouches for it.
  const unknown = [...new Set(names)].filter(
    (name) =>
      !(
        /^\p{Lu}/u.test(name) && codeBase.libraries.some(({ checkout }) => checkout.usesOf(name, 'variable').length > 0)
      ),
  );
  const sends = codeBase.isWhole && !codeBase.live ? [] : foreignSends(codeBase, methods);
  return [...unknown, ...sends.flatMap(({ name }) => (/^[\p{L}_]/u.test(name) ? `#${name}` : []))];
}

/** What still refers to the classes, methods and variables that a change set has removed. */
export async function findStillUsed(
  codeBase: CodeBase,
  changes: Change[],
  checkoutPackages: string[],
): Promise<StillUsed[]> {
  const goneClasses = new Set(classesRemovedBy(changes));
  const results: StillUsed[] = [];
  let imageSearches = 0;
  for (const { before, after } of changes) {
    if (results.length >= REPORTED || !before || before.kind === 'package') continue;
    const scope = checkoutPackages.includes(before.package) ? 'project' : undefined;
    const isGone = !after && !(before.kind === 'method' && goneClasses.has(before.className));
    if (before.kind === 'class' && after)
      results.push(...(await usersOfVariables(codeBase, before, after as ClassDefinition)));
    else if (isGone && (scope || imageSearches++ < REPORTED)) results.push(...(await usersOf(codeBase, before, scope)));
  }
  return results;
}

async function usersOf(
  codeBase: CodeBase,
  gone: ClassDefinition | MethodDefinition,
  scope: MethodSearch['scope'],
): Promise<StillUsed[]> {
  const [kind, query] =
    gone.kind === 'class' ? (['references', gone.name] as const) : (['senders', gone.selector] as const);
  const { found, symbols } = await searchMethods(codeBase, { kind, query, scope, page: USERS_SHOWN });
  const total = found.total + symbols.total;
  if (total === 0) return [];
  const used = { removed: keyOf(gone), total, users: [...found.hits, ...symbols.hits].slice(0, USERS_SHOWN.limit) };
  if (gone.kind === 'class') return [used];
  const isUnimplemented = codeBase.live
    ? (await codeBase.live.image.ask('unimplemented', { selectors: [query] })).length > 0
    : !codeBase.checkout?.implementorsOf(query).length;
  return [{ ...used, otherImplementors: !isUnimplemented }];
}

async function usersOfVariables(
  codeBase: CodeBase,
  before: ClassDefinition,
  after: ClassDefinition,
): Promise<StillUsed[]> {
  const results: StillUsed[] = [];
  for (const variable of variablesOnlyIn(before, after)) {
    const users: Hit[] = [];
    for (const name of withHeirs(codeBase.projectClasses, after.name)) {
      const isStillDeclared = (['instance', 'class'] as const).some((side) =>
        variablesOf(codeBase.view, name, side).names.includes(variable),
      );
      if (isStillDeclared) continue;
      const search = {
        kind: 'references',
        query: variable,
        scope: { kind: 'class', name },
        page: { offset: 0, limit: 100 },
      } as const;
      users.push(...(await searchMethods(codeBase, search)).found.hits);
    }
    const removed = `the variable ${variable} of ${after.name}`;
    if (users.length > 0) results.push({ removed, total: users.length, users: users.slice(0, USERS_SHOWN.limit) });
  }
  return results;
}
