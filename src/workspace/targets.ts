import { lookUp, traitNamesOf } from '../checks/lookup.ts';
import { suggestSelectors } from '../checks/selector-suggestions.ts';
import { type MethodReference, methodName, ownerName } from '../code/definition.ts';
import { parseTarget, type Reference, type Target } from '../code/target.ts';
import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import type { CodeBase } from './code-base.ts';

/** What a target names. A bare name is a class where there is one, else a package. A method may be inherited. */
export async function resolveTarget(codeBase: CodeBase, text: string): Promise<Reference> {
  const target = parseTarget(text);
  if (target.kind === 'name') return resolveName(codeBase, target);
  const lookup = await codeBase.lookUp(target);
  if (lookup && 'method' in lookup) return target;
  throw await noSuchMethod(codeBase, target, lookup?.unknownBeyond);
}

/** Whether the checkout has all that there is to say of a target. A text that is no target is not in it. */
export function isInProject({ view, projectPackages }: CodeBase, text: string): boolean {
  let target: Target;
  try {
    target = parseTarget(text);
  } catch {
    return false;
  }
  if (target.kind === 'method') return 'found' in (lookUp(view, target) ?? {});
  const definition = view.classNamed(target.name);
  return definition
    ? traitNamesOf(definition.traits).every((name) => view.classNamed(name))
    : projectPackages.includes(target.name);
}

export async function resolveTargets(codeBase: CodeBase, texts: string[]): Promise<Reference[]> {
  const references: Reference[] = [];
  for (const text of texts) references.push(await resolveTarget(codeBase, text));
  return references;
}

async function resolveName(
  codeBase: CodeBase,
  { name, isPackage }: Extract<Target, { kind: 'name' }>,
): Promise<Reference> {
  if (!isPackage && (await hasClass(codeBase, name))) return { kind: 'class', name };
  if (await codeBase.definition({ kind: 'package', name })) return { kind: 'package', name };
  throw await noSuchName(codeBase, name, ['class', 'package']);
}

/** A class that the checkout only extends counts too. */
async function hasClass(codeBase: CodeBase, name: string): Promise<boolean> {
  return Boolean(codeBase.files.methodsOf(name).length || (await codeBase.definition({ kind: 'class', name })));
}

export async function noSuchName(codeBase: CodeBase, name: string, kinds: ('class' | 'package')[]): Promise<Refusal> {
  const [, className, selector] = /^(\p{Lu}\w*(?: class)?)(?:[#.>]|::| +#?)(\p{Ll}[\w:]*)$/u.exec(name) ?? [];
  const near =
    (className && ` A method is written ${className}>>${selector}.`) ||
    didYouMean(
      name,
      kinds.flatMap((kind) => codeBase.projectNames(kind)),
    ) ||
    didYouMean(name, (await Promise.all(kinds.map((kind) => codeBase.names(kind)))).flat());
  const where = codeBase.isWhole ? '.' : ' in the checkout.';
  const next = codeBase.isWhole
    ? ' The search tool finds names by any part.'
    : " Pharo's own code needs an image: see image_start.";
  return new Refusal(`There is no ${kinds.join(' or ')} ${name}${where}${near || next}`);
}

export async function noSuchMethod(
  codeBase: CodeBase,
  method: MethodReference,
  unknownBeyond?: string,
): Promise<Refusal> {
  if (!(await hasClass(codeBase, method.className))) return noSuchName(codeBase, method.className, ['class']);
  const opposite = { ...method, side: method.side === 'class' ? 'instance' : 'class' } as const;
  const own = (await codeBase.methodsOf(method.className, false)).filter(({ side }) => side === method.side);
  let near = suggestSelectors(
    method.selector,
    own.map(({ selector }) => selector),
  );
  if (near.length === 0) near = suggestSelectors(method.selector, await codeBase.understoodBy(method));
  const candidates = (await codeBase.definition({ ...opposite, kind: 'method' }))
    ? [methodName(opposite)]
    : near.map((selector) => methodName({ ...method, selector }));
  const limit = unknownBeyond ? ` in the checkout (it may come from ${unknownBeyond}, which only an image has)` : '';
  const next =
    candidates.length > 0
      ? `Did you mean ${candidates.join(', ')}?`
      : unknownBeyond
        ? 'Start one with image_start.'
        : `Read ${method.className} with outline to see what it has.`;
  return new Refusal(`${ownerName(method)} has no method #${method.selector}${limit}. ${next}`);
}
