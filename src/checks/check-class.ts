import { type ClassDefinition, ownerName, type Side, variableName } from '../code/definition.ts';
import { isConstant, isIdentifier, isPseudoVariable } from '../smalltalk/syntax/names.ts';
import { parseExpression, tryParse } from '../smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import { checkTraits } from './check-traits.ts';
import { type CodeView, type Owner, viewAfter } from './code-view.ts';
import { error, type Finding, warning } from './finding.ts';
import { Hierarchy } from './hierarchy.ts';
import { slotsDeclaredBy } from './trait-supply.ts';
import { classesFrom, inheritedSlots } from './variables.ts';

export type { Finding };

/** Pharo refuses the names that its own templates hold. */
const TEMPLATE_NAMES = ['NameOfSubclass', 'TNameOfTrait'];

/** What the view proves wrong in a class or a trait. The definition stands in for any of its name in the view. */
export function checkClass(view: CodeView, definition: ClassDefinition): Finding[] {
  const hierarchy = new Hierarchy(viewAfter(view, [{ before: null, after: definition }]));
  return [
    ...checkName(definition),
    ...checkSuperclass(hierarchy, definition),
    ...[...definition.instVars, ...definition.classInstVars].flatMap((each) => checkDeclaration(each, error)),
    ...definition.classVars.flatMap((each) => checkDeclaration(each, warning)),
    ...checkSlots(hierarchy, definition, 'instance'),
    ...checkSlots(hierarchy, definition, 'class'),
    ...checkClassVariables(hierarchy, definition),
    ...checkTraits(hierarchy, definition),
  ];
}

function checkName({ name, isTrait }: ClassDefinition): Finding[] {
  const kind = isTrait ? 'trait' : 'class';
  if (TEMPLATE_NAMES.includes(name)) return [error('invalid-name', `Pharo reserves ${name}. Choose another name.`)];
  if (isIdentifier(name) && /^\p{Lu}/u.test(name)) return [];
  const advice = 'Start it with a capital letter, and use only letters, digits and underscores.';
  return [error('invalid-name', `"${name}" cannot be the name of a ${kind}. ${advice}`)];
}

function checkSuperclass(hierarchy: Hierarchy, { name, superclass, isTrait }: ClassDefinition): Finding[] {
  if (isTrait) return [];
  if (!isIdentifier(superclass)) {
    return [
      error('invalid-name', `"${superclass}" cannot be the superclass of ${name}. Name a class, such as Object.`),
    ];
  }
  if (hierarchy.view.classNamed(superclass)?.isTrait) {
    // Pharo builds such a class, and then refuses to instantiate it.
    const advice = 'Inherit from a class, and name the trait in #traits.';
    return [warning('trait-as-superclass', `${name} inherits from ${superclass}, which is a trait. ${advice}`)];
  }
  const chain = hierarchy.chainOf({ className: name, side: 'instance' });
  if (hierarchy.parentOf(chain.at(-1) as Owner)?.className !== name) return [];
  const cycle = [...chain.map((link) => link.className), name].join(' < ');
  return [error('inheritance-cycle', `${name} inherits from itself: ${cycle}.`)];
}

/** Pharo refuses a bad name for a slot, but takes one for a class variable that no method can then use. */
function checkDeclaration(declaration: string, badName: typeof error): Finding[] {
  const name = variableName(declaration);
  if (!isIdentifier(name)) {
    const advice = 'Start it with a letter, and use only letters, digits and underscores.';
    return [badName('invalid-name', `"${name}" cannot be the name of a variable. ${advice}`)];
  }
  if (isConstant(name) || isPseudoVariable(name)) {
    return [warning('invalid-name', `${name} is a reserved word, so no method can use it as a variable.`)];
  }
  const parsed = declaration.includes('=>') && tryParse(() => parseExpression(declaration));
  if (!(parsed instanceof SmalltalkSyntaxError)) return [];
  return [error('syntax', `The definition of the variable ${name} does not parse. ${parsed.message}.`)];
}

function checkSlots(hierarchy: Hierarchy, definition: ClassDefinition, side: Side): Finding[] {
  const owner = { className: definition.name, side };
  // Where traits are involved, Pharo drops the second declaration instead of refusing it.
  const hasTraits = classesFrom(hierarchy, definition.name).some((each) => each.isTrait || each.traits !== '');
  const names = slotsDeclaredBy(definition, side);
  return duplicates(ownerName(owner), names, inheritedSlots(hierarchy, owner), hasTraits ? warning : error);
}

/** Pharo loads these from a repository, and the nearer variable hides the other. */
function checkClassVariables(hierarchy: Hierarchy, definition: ClassDefinition): Finding[] {
  const superclasses = classesFrom(hierarchy, definition.name).slice(1);
  const inherited = superclasses.flatMap((each) =>
    each.classVars.map((one) => [variableName(one), each.name] as const),
  );
  return duplicates(definition.name, definition.classVars.map(variableName), new Map(inherited), warning);
}

function duplicates(owner: string, names: string[], inherited: Map<string, string>, report: typeof error): Finding[] {
  const seen = new Set<string>();
  return names.flatMap((name) => {
    const isRepeat = seen.has(name);
    seen.add(name);
    if (isRepeat) return [report('duplicate-variable', `${owner} declares ${name} twice. Remove one.`)];
    if (!inherited.has(name)) return [];
    const message = `${owner} declares ${name}, which it already inherits from ${inherited.get(name)}.`;
    return [report('duplicate-variable', `${message} Remove or rename it.`)];
  });
}
