import type { Relative } from '../../bridge/browse-operations.ts';
import { traitNamesOf } from '../../checks/lookup.ts';
import { type MethodReference, variableName } from '../../code/definition.ts';
import { groupBy } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';

/** Who inherits from whom and who uses which trait, among some classes. */
export class Family {
  readonly #members: Map<string, Relative>;
  readonly #heirs: Map<string, { heir: Relative }[]>;

  /** The classes that files define. */
  static inFiles(codeBase: CodeBase): Family {
    return new Family(relativesInFiles(codeBase, undefined));
  }

  /** The classes that files define, and the image's relatives of one class. */
  static async around(codeBase: CodeBase, name: string, method?: Omit<MethodReference, 'className'>): Promise<Family> {
    const own = relativesInFiles(codeBase, method);
    const ask = async (each: string): Promise<Relative[]> =>
      (await codeBase.live?.image.ask('relatives', { name: each, side: method?.side, selector: method?.selector })) ??
      [];
    const fromImage = await ask(name);
    // A class of a package that the image has not loaded still has its ancestors there.
    const beyond = fromImage.length === 0 ? new Family(own).beyond(name) : undefined;
    return new Family([...(beyond ? await ask(beyond) : fromImage), ...own]);
  }

  constructor(relatives: Relative[]) {
    this.#members = new Map(relatives.map((each) => [each.name, each]));
    const links = [...this.#members.values()].flatMap((heir) =>
      [heir.superclass, ...heir.traits].map((parent) => ({ parent, heir })),
    );
    this.#heirs = groupBy(links, ({ parent }) => parent);
  }

  member(name: string): Relative | undefined {
    return this.#members.get(name);
  }

  /** The class and its known superclasses, nearest first. Files can hold a cycle, which ends the list. */
  lineOf(name: string): Relative[] {
    const line = new Set<Relative>();
    for (let each = this.member(name); each && !line.has(each); each = this.member(each.superclass)) line.add(each);
    return [...line];
  }

  /** The first of the class and its superclasses that is not among the members. */
  beyond(name: string): string | undefined {
    const next = this.lineOf(name).at(-1)?.superclass ?? name;
    return next === '' || next === 'nil' || this.member(next) ? undefined : next;
  }

  /** Direct subclasses, or the direct users of a trait. */
  heirsOf(name: string): Relative[] {
    return (this.#heirs.get(name) ?? []).map(({ heir }) => heir);
  }

  /** The name, and that of every class which has its methods. */
  withAllHeirs(name: string): Set<string> {
    const names = new Set([name]);
    for (const each of names) for (const heir of this.heirsOf(each)) names.add(heir.name);
    return names;
  }
}

function relativesInFiles(codeBase: CodeBase, method: Omit<MethodReference, 'className'> | undefined): Relative[] {
  const implementors = method ? codeBase.files.implementorsOf(method.selector) : [];
  const definers = new Set(implementors.flatMap(({ className, side }) => (side === method?.side ? className : [])));
  // The project comes last, so that it hides a library's class of the same name.
  const classes = codeBase.files.all
    .toReversed()
    .flatMap(({ checkout }) => checkout.packageNames().flatMap((name) => checkout.classesIn(name)));
  return classes.map((each) => ({
    name: each.name,
    package: each.package,
    superclass: each.superclass,
    traits: each.traits ? traitNamesOf(each.traits) : [],
    variables: each.instVars.map(variableName),
    defines: definers.has(each.name),
  }));
}
