import { type ClassDefinition, keyOf, methodName, packageOf } from '../code/definition.ts';
import { variablesOnlyIn } from '../code/load-order.ts';
import type { Plan } from '../editing/plan.ts';
import { listSome } from '../support/text.ts';
import type { Live } from '../workspace/code-base.ts';
import { type Hit, type MethodSearch, searchMethods } from '../workspace/search.ts';
import type { Request } from './request.ts';
import { strandedBy } from './variables.ts';

const PAGE = { offset: 0, limit: 1000 };

/** Warnings that Pharo cannot give, since it knows neither the checkout nor what is out of its scope. */
export async function blindSpotsOf(request: Request, live: Live): Promise<string[]> {
  return [
    ...leavingTheProject(request),
    ...leavingTheImage(request.plan),
    ...(await leftBehind(request, live)),
    ...(await leftWithout(request)),
  ];
}

/** Code that moves to a package of the project which is not loaded. */
export function leavingTheImage({ changes, codeBase }: Plan): string[] {
  const isUnloaded = (name: string): boolean =>
    codeBase.projectPackages.includes(name) && codeBase.live?.linked.has(name) === false;
  const leaving = changes.flatMap(({ before, after }) =>
    before && after && !isUnloaded(packageOf(before)) && isUnloaded(packageOf(after)) ? after : [],
  );
  const classes = new Set(leaving.flatMap((each) => (each.kind === 'class' ? each.name : [])));
  const named = leaving.filter((each) => each.kind !== 'method' || !classes.has(each.className));
  if (named.length === 0) return [];
  const packages = [...new Set(named.map(packageOf))];
  return [`The image has not loaded ${listSome(packages)}, and so loses ${listSome(named.map(keyOf))}.`];
}

function leavingTheProject({ plan }: Request): string[] {
  const ours = new Set(plan.checkoutPackages);
  const { changes } = plan;
  const strays = changes.flatMap(({ before, after }) =>
    after && !before && !ours.has(packageOf(after)) ? keyOf(after) : [],
  );
  if (strays.length === 0 || !changes.some(({ before, after }) => before && !after && ours.has(packageOf(before))))
    return [];
  return [
    `${listSome(strays)} would be outside the project: in this image only, and in no file. The organize tool can then make it an extension.`,
  ];
}

/** Code that the engine did not see, and that uses a class or a selector which is about to go. */
async function leftBehind({ plan, scope, renames }: Request, { linked }: Live): Promise<string[]> {
  const { codeBase, changes } = plan;
  const gone = changes.flatMap(({ before, after }) => (before && !after ? before : []));
  const classes = new Set(gone.flatMap((each) => (each.kind === 'class' ? each.name : [])));
  const searches: Omit<MethodSearch, 'page'>[] = [...classes].map((query) => ({ kind: 'references', query }));
  if (codeBase.projectPackages.some((name) => !linked.has(name))) {
    const selectors = gone.flatMap((each) =>
      each.kind === 'method' && !classes.has(each.className) ? each.selector : [],
    );
    for (const query of new Set(selectors)) searches.push({ kind: 'senders', query, scope: 'project' });
  }
  const isOurs = (hit: Hit): boolean => codeBase.projectPackages.includes(hit.package);
  const warnings: string[] = [];
  for (const search of searches) {
    const { hits } = (await searchMethods(codeBase, { ...search, page: PAGE })).found;
    const warn = (unseen: Hit[], why: string): void => {
      if (unseen.length === 0) return;
      const [methods, packages] = [unseen.map((hit) => hit.method), [...new Set(unseen.map((hit) => hit.package))]];
      warnings.push(
        `${search.query} is also used by ${listSome(methods)}. That stays as it is, since ${why} ${listSome(packages)}.`,
      );
    };
    // A class's new name reaches these through their files.
    const isMended =
      search.kind === 'references' && renames.some(({ kind, from }) => kind === 'class' && from === search.query);
    if (!isMended)
      warn(
        hits.filter((hit) => isOurs(hit) && !linked.has(hit.package)),
        'the image has not loaded',
      );
    warn(
      hits.filter((hit) => !isOurs(hit) && scope && !scope.includes(hit.package)),
      'the scope does not include',
    );
  }
  return warnings;
}

/** Methods that use a variable which is about to go, or which their class inherits no longer. */
async function leftWithout({ plan }: Request): Promise<string[]> {
  const warnings = new Set<string>();
  for (const { before, after } of plan.changes) {
    if (before?.kind !== 'class' || after?.kind !== 'class') continue;
    const ancestors = before.superclass === after.superclass ? [] : ancestorsOf(before, plan.codeBase.projectClasses);
    for (const owner of [before, ...ancestors]) {
      for (const variable of variablesOnlyIn(owner, owner === before ? after : null)) {
        const users = (await strandedBy(plan, owner, variable)).map(methodName);
        if (users.length > 0) warnings.add(`${listSome(users)} would be left without the variable ${variable}.`);
      }
    }
  }
  return [...warnings];
}

function ancestorsOf(definition: ClassDefinition, classes: readonly ClassDefinition[]): ClassDefinition[] {
  const line = new Set([definition]);
  for (const { superclass } of line) for (const each of classes) if (each.name === superclass) line.add(each);
  return [...line].slice(1);
}
