import { type ClassDefinition, type MethodDefinition, UNCLASSIFIED } from '../code/definition.ts';
import type { Plan } from '../editing/plan.ts';
import { stringLiteral } from '../smalltalk/syntax/literals.ts';
import { tagIn } from '../smalltalk/tonel/header.ts';
import { Refusal } from '../support/errors.ts';

export async function currentClass(plan: Plan, name: string): Promise<ClassDefinition> {
  await plan.load([{ kind: 'class', name }]);
  const definition = plan.current({ kind: 'class', name });
  if (!definition)
    throw new Refusal(`The definition of ${name} is not at hand. Start an image, which has Pharo's own classes.`);
  return definition;
}

/** The methods that a class has at this point of a plan. */
export async function currentMethods(plan: Plan, className: string): Promise<MethodDefinition[]> {
  const existing = await plan.codeBase.methodsOf(className, false);
  await plan.load(existing);
  const planned = plan.plannedDefinitions.filter(
    (each): each is MethodDefinition => each.kind === 'method' && each.className === className,
  );
  return [...existing.filter((each) => !plan.has(each)).flatMap((each) => plan.current(each) ?? []), ...planned];
}

export async function ensurePackage(plan: Plan, name: string): Promise<void> {
  const definition = { kind: 'package', name } as const;
  await plan.load([definition]);
  if (plan.current(definition)) return;
  const twin = (await plan.codeBase.names('package')).find((each) => each.toLowerCase() === name.toLowerCase());
  if (twin) throw new Refusal(`The package ${name} differs from ${twin} only in case. Use ${twin}.`);
  plan.set(definition);
}

/** Its own methods go with it, and the new package's extensions of it become its own. */
export async function moveClass(plan: Plan, name: string, to: string, tag = ''): Promise<void> {
  const definition = await currentClass(plan, name);
  await ensurePackage(plan, to);
  plan.set({ ...definition, package: to, tag });
  if (definition.package === to) return;
  for (const method of await currentMethods(plan, name)) {
    if (method.package === definition.package) plan.set({ ...method, package: to });
    else if (method.package === to) plan.set({ ...method, protocol: UNCLASSIFIED });
  }
}

/** Makes a method an extension from a package or, where that is its class's package, an ordinary method again. */
export async function moveMethod(plan: Plan, method: MethodDefinition, to: string, protocol?: string): Promise<void> {
  await plan.load([{ kind: 'class', name: method.className }]);
  await ensurePackage(plan, to);
  const isHome = plan.current({ kind: 'class', name: method.className })?.package === to;
  if (protocol && protocol.startsWith('*') === isHome) {
    throw new Refusal(
      isHome
        ? `${method.className} is in ${to} itself, so ${protocol} is no extension.`
        : `An extension from ${to} has the protocol *${to}.`,
    );
  }
  const usual = method.protocol.startsWith('*') ? UNCLASSIFIED : method.protocol;
  plan.set({ ...method, package: to, protocol: protocol ?? (isHome ? usual : `*${to}`) });
}

/** A protocol that starts with `*` moves the method to the package that it names. */
export async function classify(plan: Plan, method: MethodDefinition, protocol: string): Promise<void> {
  if (!protocol.startsWith('*'))
    return moveMethod(plan, method, (await currentClass(plan, method.className)).package, protocol);
  return moveMethod(plan, method, await packageNamedBy(plan, protocol), protocol);
}

/** For a method that comes from another class: an extension becomes an ordinary method in a class of its own package. */
export async function settle(plan: Plan, method: MethodDefinition): Promise<void> {
  const { protocol, className } = method;
  if (!protocol.startsWith('*')) return classify(plan, method, protocol);
  const to = await packageNamedBy(plan, protocol);
  await plan.load([{ kind: 'class', name: className }]);
  const isHome = plan.current({ kind: 'class', name: className })?.package === to;
  return moveMethod(plan, method, to, isHome ? undefined : protocol);
}

async function packageNamedBy({ codeBase }: Plan, protocol: string): Promise<string> {
  const named = (await codeBase.names('package')).filter((name) => tagIn(protocol.slice(1), name) !== undefined);
  const [longest] = named.sort((a, b) => b.length - a.length);
  if (!longest) throw new Refusal(`The protocol ${protocol} names no package. Create the package first.`);
  return longest;
}

/** Also mends the protocols of its extensions, and its name where one of the project's baselines spells it. */
export async function renamePackage(plan: Plan, name: string, to: string): Promise<void> {
  const { codeBase } = plan;
  const { classes, extensions } = await codeBase.contentsOf(name);
  await plan.load([...extensions, { kind: 'package', name }]);
  await ensurePackage(plan, to);
  for (const each of classes) await moveClass(plan, each.name, to, each.tag);
  for (const method of extensions.flatMap((each) => plan.current(each) ?? [])) {
    plan.set({ ...method, package: to, protocol: `*${to}${method.protocol.slice(name.length + 1)}` });
  }
  plan.remove({ kind: 'package', name });
  for (const baseline of codeBase.projectNames('class').filter((each) => each.startsWith('BaselineOf'))) {
    for (const method of await currentMethods(plan, baseline)) {
      plan.set({ ...method, source: method.source.replaceAll(stringLiteral(name), () => stringLiteral(to)) });
    }
  }
}
