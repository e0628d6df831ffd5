import { type ClassDefinition, type MethodDefinition, UNCLASSIFIED } from '../code/definition.ts';
import { StonObject, type StonValue } from '../smalltalk/ston/ston.ts';
import { parseExpression, tryParse } from '../smalltalk/syntax/parser.ts';
import { ROOT_TAG } from '../smalltalk/tonel/header.ts';
import { toLf } from '../support/text.ts';

// Epicea logs classes and methods as objects of Pharo's Ring model. These functions turn them into definitions.

type Value = StonValue | undefined;

/** The layouts whose name in Tonel is not that of their class. */
const TYPES: Record<string, string> = {
  FixedLayout: 'normal',
  VariableLayout: 'variable',
  ByteLayout: 'bytes',
  WordLayout: 'words',
  WeakLayout: 'weak',
  EphemeronLayout: 'ephemeron',
  ImmediateLayout: 'immediate',
  CompiledMethodLayout: 'compiledMethod',
};

export function fieldOf(value: Value, ...path: string[]): Value {
  return path.reduce((each, name) => {
    const fields = each instanceof StonObject ? each.fields : each;
    return fields instanceof Map ? fields.get(name) : undefined;
  }, value);
}

export function textAt(value: Value, ...path: string[]): string {
  const found = fieldOf(value, ...path);
  return typeof found === 'string' ? toLf(found) : '';
}

export function elementsOf(value: Value): StonValue[] {
  return value instanceof StonObject ? value.elements : Array.isArray(value) ? value : [];
}

/** The root tag of a package has a name in the image, and none in Tonel. */
export function tagFrom(name: string, packageName: string): string {
  return name === ROOT_TAG || name === packageName ? '' : name;
}

export function methodFrom(ring: Value): MethodDefinition {
  const [className = '', side] = textAt(ring, 'annotations', 'className').split(' ');
  return {
    kind: 'method',
    package: packageOf(ring),
    className,
    side: side ? 'class' : 'instance',
    selector: textAt(ring, 'name'),
    protocol: textAt(ring, 'protocol') || textAt(ring, 'protocol', 'name') || UNCLASSIFIED,
    source: textAt(ring, 'sourceCode'),
  };
}

export function classFrom(logged: Value): ClassDefinition {
  const ring = fieldOf(logged, 'baseClass') ?? logged;
  const classSide = fieldOf(ring, 'metaClass');
  const isTrait = ring instanceof StonObject && ring.className === 'RGTraitDefinition';
  const fluid = fluidArguments(ring);
  const layout = fluid.get('layout:')?.[0] ?? 'FixedLayout';
  const names = (owner: Value, field: string): string[] =>
    elementsOf(fieldOf(owner, field)).map((each) => textAt(each, 'name'));
  const composition = (owner: Value): string =>
    textAt(owner, 'annotations', 'traitCompositionSource').replace('{}', '');
  // Ring has the names of variables but not their kinds, and counts a trait's slots among the user's.
  const variables = [
    fluid.get('slots:') ?? (fluid.size > 0 ? [] : names(ring, 'instanceVariables')),
    fluid.get('sharedVariables:') ?? names(ring, 'classVariables'),
    fluidArguments(classSide).get('slots:') ?? (fluid.size > 0 ? [] : names(classSide, 'instanceVariables')),
  ];
  const isPlain = !variables.flat().some((each) => each.includes('=>'));
  const [instVars = [], classVars = [], classInstVars = []] = variables.map((list) =>
    list.map((each) => (isPlain ? each.replace(/^#/, '') : each)),
  );
  return {
    kind: 'class',
    name: textAt(ring, 'name'),
    package: packageOf(ring),
    tag: tagFrom(textAt(ring, 'packageTag'), packageOf(ring)),
    isTrait,
    superclass: isTrait ? '' : textAt(ring, 'annotations', 'superclassName'),
    type: TYPES[layout] ?? layout,
    traits: composition(ring),
    classTraits: composition(classSide),
    instVars,
    classVars,
    pools: names(ring, 'sharedPools'),
    classInstVars,
    comment: textAt(ring, 'comment', 'content'),
  };
}

function packageOf(ring: Value): string {
  return textAt(ring, 'package') || textAt(ring, 'package', 'name');
}

/** By selector, the source of each item in `Object << #Cart slots: { #a. #b }; …`. Empty for an older form. */
function fluidArguments(ring: Value): Map<string, string[]> {
  const source = textAt(ring, 'annotations', 'definitionSource');
  const tree = source.includes('<<') ? tryParse(() => parseExpression(source)) : undefined;
  if (!tree || tree instanceof Error) return new Map();
  const messages = tree.kind === 'cascade' ? tree.messages : tree.kind === 'send' ? [tree] : [];
  return new Map(
    messages.map(({ selector, arguments: [argument] }) => {
      const items = argument?.kind === 'braceArray' ? argument.statements : argument ? [argument] : [];
      return [selector, items.map(({ start, end }) => source.slice(start, end))];
    }),
  );
}
