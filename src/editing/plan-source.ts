import { traitNamesOf } from '../checks/lookup.ts';
import { type ClassDefinition, type MethodDefinition, UNCLASSIFIED, variableName } from '../code/definition.ts';
import { referenceKey } from '../code/target.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import { tagIn } from '../smalltalk/tonel/header.ts';
import { splitSource } from '../smalltalk/tonel/pattern.ts';
import { emptyClass } from '../smalltalk/tonel/reader.ts';
import { type ClassItem, type MethodItem, parseSnippet, type SnippetItem } from '../smalltalk/tonel/snippet.ts';
import { didYouMean } from '../support/nearest.ts';
import { listSome } from '../support/text.ts';
import { EditRefused, objectionAt, type Plan } from './plan.ts';

export function readSnippet(text: string): SnippetItem[] {
  try {
    return parseSnippet(text);
  } catch (error) {
    if (error instanceof SmalltalkSyntaxError) throw new EditRefused([objectionAt(text, error.offset, error.message)]);
    throw error;
  }
}

/** Adds the definitions of a Tonel text to a plan. What the text leaves out is taken from what exists. */
export async function planSource(plan: Plan, text: string): Promise<void> {
  const items = readSnippet(text);
  if (items.length === 0)
    throw new EditRefused([{ message: 'The source holds no definition. Write a method as Cart >> total [ ^ 0 ]' }]);
  const methods = items.filter((item) => item.kind === 'method');
  await plan.load([...items, ...methods.map(({ className }) => ({ kind: 'class' as const, name: className }))]);
  const planner = new SourcePlanner(plan, text);
  const seen = new Set<string>();
  for (const item of items) {
    if (seen.has(referenceKey(item))) planner.refuse(item, 'It is defined twice in this edit.');
    seen.add(referenceKey(item));
  }
  for (const item of items) if (item.kind === 'package') await planner.ensurePackage(item, item.name);
  for (const item of items) if (item.kind === 'class') await planner.addClass(item);
  for (const item of methods) await planner.addMethod(item);
}

class SourcePlanner {
  readonly #plan: Plan;
  readonly #text: string;
  #imagePackages: string[] | undefined;

  constructor(plan: Plan, text: string) {
    this.#plan = plan;
    this.#text = text;
  }

  refuse(item: SnippetItem, message: string): never {
    throw new EditRefused([{ ...objectionAt(this.#text, item.offset, message, referenceKey(item)), caret: undefined }]);
  }

  async ensurePackage(item: SnippetItem, name: string): Promise<void> {
    const definition = { kind: 'package', name } as const;
    await this.#plan.load([definition]);
    if (this.#plan.current(definition)) return;
    const twin = (await this.#packages()).find((each) => each.toLowerCase() === name.toLowerCase());
    if (twin) this.refuse(item, `The package ${name} differs from ${twin} only in case. Use ${twin}.`);
    this.#plan.set(definition);
  }

  /** As in a file, a list that is left out is empty. The comment, the superclass and the package are kept, though. */
  async addClass(item: ClassItem): Promise<void> {
    const existing = this.#plan.current(item);
    if (existing && existing.isTrait !== item.isTrait) {
      this.refuse(
        item,
        `${item.name} is a ${existing.isTrait ? 'trait' : 'class'}. Remove it in an edit of its own first.`,
      );
    }
    const place = await this.#placeOf(item, existing);
    const definition: ClassDefinition = {
      ...emptyClass(item.name),
      superclass: item.isTrait ? '' : (existing?.superclass ?? 'Object'),
      comment: existing?.comment ?? '',
      ...item.fields,
      ...place,
      isTrait: item.isTrait,
    };
    if (item.fields.classTraits === undefined) {
      definition.classTraits =
        existing?.traits === definition.traits ? existing.classTraits : classSideOf(definition.traits);
    }
    await this.ensurePackage(item, place.package);
    this.#plan.set(definition, { text: this.#text, offset: item.offset });
    if (existing && existing.package !== place.package) await this.#moveMethods(existing, place.package);
  }

  async addMethod(item: MethodItem): Promise<void> {
    const { className, side, selector } = item;
    const { source, offsetOf } = laidOut(item, this.#text);
    const existing = this.#plan.current(item);
    const protocol = item.protocol ?? existing?.protocol ?? (await this.#likelyProtocol(item));
    const packageName = protocol.startsWith('*')
      ? await this.#extendingPackage(item, protocol)
      : await this.#homePackage(item);
    const definition: MethodDefinition = {
      kind: 'method',
      package: packageName,
      className,
      side,
      selector,
      protocol,
      source,
    };
    this.#plan.set(definition, { text: this.#text, offset: item.offset, offsetOf });
  }

  /** As Pharo's browser guesses it: that of the method it overrides, or what its selector suggests. */
  async #likelyProtocol({ className, side, selector }: MethodItem): Promise<string> {
    if (side === 'instance' && /^test[^:]*$/.test(selector)) return 'tests';
    const owner = this.#plan.current({ kind: 'class', name: className });
    const variables = (side === 'class' ? owner?.classInstVars : owner?.instVars) ?? [];
    if (variables.map(variableName).includes(selector.replace(/:$/, ''))) return 'accessing';
    for (const name of [className, owner?.superclass]) {
      const found = name ? await this.#plan.codeBase.lookUp({ className: name, side, selector }) : undefined;
      if (found && 'method' in found && !found.method.protocol.startsWith('*')) return found.method.protocol;
    }
    return UNCLASSIFIED;
  }

  async #placeOf(item: ClassItem, existing: ClassDefinition | null): Promise<{ package: string; tag: string }> {
    const { fields, category } = item;
    if (fields.package) {
      return { package: fields.package, tag: fields.tag ?? (existing?.package === fields.package ? existing.tag : '') };
    }
    if (category) {
      const name = await this.#packageStarting(category);
      return { package: name ?? category, tag: fields.tag ?? (name ? (tagIn(category, name) ?? '') : '') };
    }
    if (existing) return { package: existing.package, tag: fields.tag ?? existing.tag };
    const choices = this.#plan.codeBase.projectPackages.filter((name) => !name.startsWith('BaselineOf'));
    if (choices.length === 1) return { package: choices[0] as string, tag: fields.tag ?? '' };
    return this.refuse(
      item,
      `A new class needs #package : '…'.${choices.length > 0 ? ` The project has ${listSome(choices, 10)}.` : ''}`,
    );
  }

  async #moveMethods({ name, package: from }: ClassDefinition, to: string): Promise<void> {
    const methods = await this.#plan.codeBase.methodsOf(name, true);
    await this.#plan.load(methods);
    for (const method of methods) {
      if (method.package === from) this.#plan.set({ ...method, package: to });
      else if (method.package === to) this.#plan.set({ ...method, protocol: UNCLASSIFIED });
    }
  }

  async #homePackage(item: MethodItem): Promise<string> {
    const { codeBase } = this.#plan;
    const owner = this.#plan.current({ kind: 'class', name: item.className });
    if (owner) return owner.package;
    const near =
      didYouMean(item.className, codeBase.projectNames('class')) ||
      didYouMean(item.className, await codeBase.names('class'));
    const extension = `To extend one of Pharo's, put { #category : '*${codeBase.mainPackage}' } before the method. To change it in place, start an image.`;
    return this.refuse(
      item,
      codeBase.live
        ? `There is no class ${item.className}.${near || ' Define it in the same edit.'}`
        : `The checkout has no class ${item.className}.${near} ${extension}`,
    );
  }

  async #extendingPackage(item: MethodItem, protocol: string): Promise<string> {
    const name = await this.#packageStarting(protocol.slice(1));
    if (!name) {
      const near = didYouMean(protocol.slice(1), this.#plan.codeBase.projectPackages);
      return this.refuse(
        item,
        `The protocol ${protocol} names no package.${near} To create one, add Package { #name : '…' }.`,
      );
    }
    if (this.#plan.current({ kind: 'class', name: item.className })?.package === name) {
      this.refuse(
        item,
        `${item.className} is in ${name} itself, so this is no extension. Give a protocol without the *.`,
      );
    }
    return name;
  }

  /** The package with the longest name that a category or an extension protocol starts with. */
  async #packageStarting(text: string): Promise<string | undefined> {
    const matching = (await this.#packages()).filter((name) => tagIn(text, name) !== undefined);
    return matching.sort((a, b) => b.length - a.length)[0];
  }

  async #packages(): Promise<string[]> {
    this.#imagePackages ??= await this.#plan.codeBase.names('package');
    return [
      ...this.#imagePackages,
      ...this.#plan.plannedDefinitions.flatMap((each) => (each.kind === 'package' ? each.name : [])),
    ];
  }
}

/** What Pharo writes for the class side of a composition that says nothing of it. */
function classSideOf(traits: string): string {
  return traitNamesOf(traits)
    .map((name) => `${name} classTrait`)
    .join(' + ');
}

/** A method written on one line, brackets included, gets its body on a line of its own, as in the rest of a file. */
function laidOut(item: MethodItem, text: string): Pick<MethodItem, 'source' | 'offsetOf'> {
  const { source, selector, offsetOf } = item;
  if (source.includes('\n') || !/^[^\r\n]*\]/.test(text.slice(offsetOf(source.length)))) return item;
  const { pattern, body } = splitSource(source, selector);
  if (body.trim() === '' || pattern + body !== source) return item;
  const shift = 2 - (body.length - body.trimStart().length);
  return {
    source: `${pattern}\n\t${body.trim()}`,
    offsetOf: (offset) => offsetOf(offset > pattern.length ? offset - shift : offset),
  };
}
