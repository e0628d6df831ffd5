import { type ClassDefinition, type Definition, UNCLASSIFIED } from '../../code/definition.ts';
import { toLf } from '../../support/text.ts';
import { ROOT_TAG } from './header.ts';
import { splitSource } from './pattern.ts';

/** The definition as it reads back once written. Tonel cannot hold everything, such as a comment before a selector. */
export function asStored<T extends Definition>(definition: T): T {
  if (definition.kind === 'package') return definition;
  if (definition.kind === 'class') return { ...definition, ...storedClass(definition) };
  const { pattern, body } = splitSource(toLf(definition.source), definition.selector);
  return { ...definition, protocol: definition.protocol || UNCLASSIFIED, source: pattern + body };
}

function storedClass(definition: ClassDefinition): Partial<ClassDefinition> {
  const mark = hasSlots(definition) ? '#' : '';
  const spelt = (variables: string[]): string[] => variables.map((variable) => variable.replace(/^#?/, mark));
  return {
    tag: definition.tag === ROOT_TAG ? '' : definition.tag,
    type: definition.type || 'normal',
    traits: definition.traits === '{}' ? '' : definition.traits,
    classTraits: definition.classTraits === '{}' ? '' : definition.classTraits,
    instVars: spelt(definition.instVars),
    classVars: spelt(definition.classVars).sort(),
    pools: definition.pools.toSorted(),
    classInstVars: spelt(definition.classInstVars),
    comment: toLf(definition.comment),
    ...(definition.isTrait && { superclass: '', type: 'normal', classVars: [], pools: [] }),
  };
}

/** One special slot, be it a trait's, makes Pharo write every variable of the class with a `#`. */
export function hasSlots({ instVars, classVars, classInstVars }: ClassDefinition): boolean {
  const variables = [...instVars, ...classVars, ...classInstVars];
  if (variables.some((variable) => variable.includes('=>'))) return true;
  return variables.length > 0 && variables.every((variable) => variable.startsWith('#'));
}
