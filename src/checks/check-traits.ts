import { type ClassDefinition, methodName, ownerName, type Side } from '../code/definition.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import type { CodeView } from './code-view.ts';
import { compositionKey, compositionOn, parseComposition, partsOf, type Sum, traitNamesOf } from './composition.ts';
import { error, type Finding, warning } from './finding.ts';
import type { Hierarchy } from './hierarchy.ts';

export function checkTraits(hierarchy: Hierarchy, definition: ClassDefinition): Finding[] {
  const unreadable = [definition.traits, definition.classTraits].flatMap(checkSyntax);
  if (unreadable.length > 0) return unreadable;
  const cycle = traitCycle(hierarchy.view, definition);
  if (cycle) return [error('inheritance-cycle', `${definition.name} uses itself: ${cycle.join(' uses ')}.`)];
  const findings = [
    ...checkKinds(hierarchy.view, definition),
    ...checkSide(hierarchy, definition, 'instance'),
    ...checkSide(hierarchy, definition, 'class'),
  ];
  // The class side mirrors the instance side, and so do some of its faults.
  return [...new Map(findings.map((finding) => [finding.message, finding])).values()];
}

function checkSyntax(source: string): Finding[] {
  const parsed = parseComposition(source);
  if (!(parsed instanceof SmalltalkSyntaxError)) return [];
  const place = source.slice(parsed.offset, parsed.offset + 30).trim();
  const where = place ? `at "${place}"` : 'at its end';
  return [error('trait-composition', `The trait composition is wrong ${where}. ${parsed.message}.`)];
}

function traitsUsedBy({ traits, classTraits }: ClassDefinition): string[] {
  return [...new Set([...traitNamesOf(traits), ...traitNamesOf(classTraits)])];
}

/** The shortest way from the definition back to itself, with its name at both ends. */
function traitCycle(view: CodeView, { name }: ClassDefinition): string[] | undefined {
  const userOf = new Map<string, string | undefined>([[name, undefined]]);
  for (const user of userOf.keys()) {
    const definition = view.classNamed(user);
    const used = definition ? traitNamesOf(definition.traits) : [];
    if (used.includes(name)) {
      const cycle = [name];
      for (let step: string | undefined = user; step !== undefined; step = userOf.get(step)) cycle.push(step);
      return cycle.reverse();
    }
    for (const trait of used) if (!userOf.has(trait)) userOf.set(trait, user);
  }
  return undefined;
}

function checkKinds(view: CodeView, definition: ClassDefinition): Finding[] {
  return traitsUsedBy(definition)
    .filter((name) => view.classNamed(name)?.isTrait === false)
    .map((name) => error('class-as-trait', `${definition.name} uses ${name} as a trait, but ${name} is a class.`));
}

function checkSide(hierarchy: Hierarchy, definition: ClassDefinition, side: Side): Finding[] {
  const composition = compositionOn(definition, side);
  if (composition instanceof SmalltalkSyntaxError) return [];
  const sums = partsOf(composition).filter((part) => part.kind === 'sum');
  return [
    ...sums.flatMap((sum) => [...checkRepeats(sum), ...checkSlots(hierarchy, sum)]),
    ...checkConflicts(hierarchy, definition, side),
  ];
}

function checkRepeats({ members }: Sum): Finding[] {
  const seen = new Set<string>();
  return members.flatMap((member) => {
    const key = compositionKey(member);
    const isRepeat = seen.has(key);
    seen.add(key);
    if (!isRepeat || member.kind !== 'trait') return [];
    return [error('trait-composition', `The trait composition adds ${member.className} twice. Remove one.`)];
  });
}

function checkSlots(hierarchy: Hierarchy, { members }: Sum): Finding[] {
  const findings: Finding[] = [];
  const declarers = new Map<string, string>();
  for (const member of members) {
    for (const [slot, trait] of hierarchy.traits.of(member).slots) {
      const other = declarers.get(slot) ?? trait;
      declarers.set(slot, other);
      if (other === trait) continue;
      const advice = `Rename one with @@ {#${slot} -> #otherName}, or drop it with -- {#${slot}}.`;
      findings.push(error('trait-conflict', `${other} and ${trait} both declare the variable ${slot}. ${advice}`));
    }
  }
  return findings;
}

/** Pharo builds such a class, with a method that fails when it is sent. */
function checkConflicts(hierarchy: Hierarchy, { name: className }: ClassDefinition, side: Side): Finding[] {
  const { view } = hierarchy;
  if (!view.definition) return [];
  const overridden = new Set(view.selectorsOf(className, side));
  return [...hierarchy.traits.givenTo({ className, side }).methods]
    .filter(([selector, { rivals }]) => rivals.length > 0 && !overridden.has(selector))
    .map(([selector, { origin, rivals }]) => {
      const methods = [origin, ...rivals].map(methodName).join(' and ');
      const advice = `Define it in ${ownerName({ className, side })}, or keep one and exclude the rest with - {#${selector}}.`;
      return warning('trait-conflict', `${methods} conflict. ${advice}`);
    });
}
