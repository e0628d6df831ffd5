import * as z from 'zod';
import type { MethodSummary } from '../../bridge/operations.ts';
import { traitNamesOf } from '../../checks/lookup.ts';
import {
  type ClassDefinition,
  type MethodDefinition,
  methodName,
  ownerName,
  type Side,
} from '../../code/definition.ts';
import type { Place } from '../../code/problem.ts';
import { parseTarget } from '../../code/target.ts';
import { classFileOrder, formatDefinition } from '../../smalltalk/tonel/writer.ts';
import { Refusal } from '../../support/errors.ts';
import { byName, count, groupBy, indent, lines, section } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { isInProject, resolveTarget } from '../../workspace/targets.ts';
import { defineTool, imageArgument, offsetArgument, renderSource, targetsArgument } from '../tool.ts';

type Listed = MethodSummary & { source?: string; place?: Place };

type Item =
  | { kind: 'missing'; target: string; error: string }
  | { kind: 'method'; target: string; method: MethodDefinition; via: 'own' | 'trait' | 'superclass'; place?: Place }
  | {
      kind: 'class';
      name: string;
      definition: ClassDefinition | null;
      place?: Place;
      methods: Listed[];
      fromTraits: Listed[];
    }
  | { kind: 'package'; name: string; place?: Place; classes: ClassDefinition[]; extensions: MethodSummary[] };

export const read = defineTool({
  name: 'read',
  advertised: true,
  effect: 'reads',
  description: 'Read packages, classes or methods as Tonel, with file and line. Finds inherited and trait methods too.',
  input: z.object({
    targets: targetsArgument('Each a package (Shop-Core), class (Cart) or method (Cart>>add:, Cart class>>new)').min(1),
    outline: z.boolean().optional().describe('Only selectors, by protocol'),
    offset: offsetArgument,
    image: imageArgument,
  }),
  bare: ['targets'],
  example: "'Cart>>total' Customer --outline",
  keywords: 'look at see written open show view browse source definition comment',
  async run({ targets, outline = false, image }, call) {
    let codeBase = await call.codeBase(image, { mayOvertakeLoad: true });
    if (!targets.every((target) => isInProject(codeBase, target))) codeBase = await call.withLibraries(codeBase);
    const items: Item[] = [];
    for (const target of targets) {
      items.push(
        await readTarget(codeBase, target, outline).catch((error: unknown): Item => {
          if (!(error instanceof Refusal) || targets.length === 1) throw error;
          return { kind: 'missing', target, error: error.message };
        }),
      );
    }
    return { ...codeBase.source, items };
  },
  render: ({ items, ...source }) => lines(items.map(renderItem).join('\n\n'), renderSource(source)),
  outcome: ({ items }) => (items.some(({ kind }) => kind === 'missing') ? 'failed' : 'done'),
});

async function readTarget(codeBase: CodeBase, text: string, outline: boolean): Promise<Item> {
  const reference = await resolveTarget(codeBase, text);
  if (reference.kind === 'class') return readClass(codeBase, reference.name, parseTarget(text).side, outline);
  if (reference.kind === 'package') {
    return { ...reference, place: codeBase.placeOf(reference), ...(await codeBase.contentsOf(reference.name)) };
  }
  const found = (await codeBase.lookUp(reference)) as { method: MethodDefinition; via: 'own' };
  return { kind: 'method', target: methodName(reference), ...found, place: codeBase.placeOf(found.method) };
}

async function readClass(codeBase: CodeBase, name: string, side: Side | undefined, outline: boolean): Promise<Item> {
  const definition = await codeBase.definition({ kind: 'class', name });
  const list = (methods: Listed[]): Listed[] =>
    methods
      .filter((method) => !side || method.side === side)
      .sort(classFileOrder)
      .map((method) => ({ ...method, place: codeBase.placeOf(method) }));
  const methods = list(await codeBase.methodsOf(name, !outline));
  const fromTraits = list(definition ? await traitMethodsOf(codeBase, definition) : []);
  return { kind: 'class', name, definition, place: codeBase.placeOf({ kind: 'class', name }), methods, fromTraits };
}

/** Those of its traits' methods that the class neither excludes nor overrides. */
async function traitMethodsOf(codeBase: CodeBase, { name, traits }: ClassDefinition): Promise<Listed[]> {
  const used: Listed[] = [];
  const names = new Set(traitNamesOf(traits));
  for (const trait of names) {
    const definition = await codeBase.definition({ kind: 'class', name: trait });
    for (const inner of traitNamesOf(definition?.traits ?? '')) names.add(inner);
    for (const method of await codeBase.methodsOf(trait, false)) {
      const found = await codeBase.lookUp({ ...method, className: name });
      if (found && 'method' in found && found.method.className === trait) used.push(method);
    }
  }
  return used;
}

function whereIs(place: Place | undefined, packageName: string | undefined): string {
  if (place) return `${place.file}:${place.line}`;
  return packageName ? `in the image, package ${packageName}` : 'only extended in the checkout';
}

function renderItem(item: Item): string {
  if (item.kind === 'missing') return item.error;
  if (item.kind === 'class') return renderClass(item);
  if (item.kind === 'package') return renderPackage(item);
  const { target, method, via, place } = item;
  const origin =
    via !== 'own' &&
    `${target} ${via === 'trait' ? 'comes from the trait' : 'is inherited from'} ${ownerName(method)}; `;
  return `"${origin || ''}${whereIs(place, method.package)}"\n${formatDefinition(method).trim()}`;
}

function renderClass({ name, definition, place, methods, fromTraits }: Extract<Item, { kind: 'class' }>): string {
  const header = lines(
    `"${name}: ${whereIs(place, definition?.package)}"`,
    definition && formatDefinition(definition).trim(),
  );
  const traits = [...groupBy(fromTraits, ownerName)].map(([trait, own]) => `"From ${trait}: ${selectorsOf(own)}"`);
  if (methods.some(({ source }) => source === undefined)) return lines(header, renderOutline(methods), traits);
  const texts = methods.map((method) => {
    const isBeside = method.place && method.place.file === place?.file;
    const where = isBeside
      ? `line ${method.place?.line}`
      : (method.place || method.package !== definition?.package) && whereIs(method.place, method.package);
    return lines(where && `"${where}"`, formatDefinition(method as MethodDefinition).trim());
  });
  return [header, ...texts, lines(traits)].filter(Boolean).join('\n\n');
}

function renderOutline(methods: Listed[]): string[] {
  return [...groupBy(methods, ownerName)].map(([owner, own]) => {
    const protocols = [...groupBy(own, ({ protocol }) => protocol)].sort(([a], [b]) => byName(a, b));
    return section(
      owner,
      protocols.map(([protocol, each]) => `${protocol}: ${selectorsOf(each)}`),
    );
  });
}

function selectorsOf(methods: MethodSummary[]): string {
  return methods.map(({ selector }) => selector).join(' ');
}

function renderPackage({ name, place, classes, extensions }: Extract<Item, { kind: 'package' }>): string {
  const describe = ({ name: className, isTrait, superclass, comment }: ClassDefinition): string => {
    const summary = comment
      .trim()
      .split(/(?<=\.)\s|\n/)[0]
      ?.slice(0, 100);
    return `${className} ${isTrait ? '(trait)' : `< ${superclass}`}${summary ? `  "${summary}"` : ''}`;
  };
  const tags = [
    ...groupBy(
      classes.toSorted((a, b) => byName(a.name, b.name)),
      ({ tag }) => tag,
    ),
  ].sort(([a], [b]) => byName(a, b));
  return lines(
    `Package ${name}, ${count(classes.length, 'class', 'classes')}: ${place?.file.replace(/package\.st$/, '') ?? 'in the image'}`,
    tags.map(([tag, own]) => (tag ? section(`Tag ${tag}`, own.map(describe)) : indent(lines(own.map(describe))))),
    section(
      'Extensions',
      [...groupBy(extensions, ownerName)].map(([owner, own]) => `${owner}: ${selectorsOf(own)}`),
    ),
  );
}
