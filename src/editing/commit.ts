import { offsetOfPosition } from '../bridge/operations.ts';
import { checkClass } from '../checks/check-class.ts';
import { checkMethod } from '../checks/check-method.ts';
import { viewAfter } from '../checks/code-view.ts';
import { traitNamesOf, variablesOf } from '../checks/lookup.ts';
import { type Change, keyOfChange, subjectOf } from '../code/change.ts';
import {
  type ClassDefinition,
  type Definition,
  type MethodDefinition,
  ownerName,
  packageOf,
  sameDefinition,
} from '../code/definition.ts';
import type { Draft } from '../journal/journal.ts';
import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import { groupBy, listSome } from '../support/text.ts';
import type { DefinitionNotice } from '../sync/applier.ts';
import type { Committed } from '../sync/synchronizer.ts';
import type { Call } from '../workspace/call.ts';
import type { CodeBase } from '../workspace/code-base.ts';
import { EditRefused, type Objection, type Plan } from './plan.ts';
import { withoutMoved } from './shown.ts';

interface Committing extends Pick<Draft, 'origin' | 'renames'> {
  /** Whether an undeclared name refuses a method. */
  strict?: boolean;
  /** Said before what Pharo objects to. */
  preface?: string;
}

/** Commits a plan as one change set, or throws what the files or Pharo object to. */
export async function commitPlan(
  plan: Plan,
  call: Call,
  { strict = false, preface, ...about }: Committing,
): Promise<Extract<Committed, { entry: number }>> {
  const { codeBase, changes, checkoutPackages } = plan;
  refuseProvenFaults(plan, changes);
  const committed = await commit(codeBase, call, { ...about, changes, checkoutPackages }, strict);
  if (committed.entry !== undefined) return committed;
  throw new EditRefused([
    ...(preface ? [{ message: preface }] : []),
    ...(await objectionsOf(plan, committed.problems)),
  ]);
}

/** Applies a change set through the image where one runs, and else to the checkout alone. */
export async function commit(codeBase: CodeBase, call: Call, draft: Draft, strict: boolean): Promise<Committed> {
  if (call.confirm) {
    await call.confirm(withoutMoved(draft.changes, draft.renames ?? []));
    await refuseStale(await call.codeBase(codeBase.live?.image.id), draft.changes);
  }
  const { checkout, live } = codeBase;
  if (live || !checkout)
    return (live as NonNullable<typeof live>).image.request('commit', {
      draft: { ...draft, image: live?.image.id },
      strict,
    });
  const { entry, files } = await call.workspace.writer.write(checkout, draft);
  return { entry: entry.number, files, warnings: [], faults: [] };
}

/** A person takes their time over a diff, and it must still be true when they say yes. */
async function refuseStale(codeBase: CodeBase, changes: Change[]): Promise<void> {
  const current = await codeBase.definitions(changes.map(subjectOf));
  const stale = changes.filter(({ before }, index) => !sameDefinition(before, current[index] ?? null));
  if (stale.length > 0)
    throw new Refusal(
      `${listSome(stale.map(keyOfChange))} changed while the user was asked, so nothing was written. Read the code again.`,
    );
}

/** Whether the image compiles a definition. It does not for a package of the checkout that its baseline leaves out. */
export function reachesImage({ live, projectPackages }: CodeBase, definition: Definition): boolean {
  const name = packageOf(definition);
  return live !== undefined && (live.linked.has(name) || !projectPackages.includes(name));
}

/** Refuses what the files alone prove wrong. Methods that the image will compile are left for Pharo to judge. */
function refuseProvenFaults(plan: Plan, changes: Change[]): void {
  const view = viewAfter(plan.codeBase.view, changes);
  const objections = changes.flatMap(({ after }) => {
    if (!after || after.kind === 'package' || (after.kind === 'method' && reachesImage(plan.codeBase, after)))
      return [];
    const findings = after.kind === 'class' ? checkClass(view, after) : checkMethod(view, after);
    return findings
      .filter(({ severity }) => severity === 'error')
      .map(({ message, offset }) => plan.objection(after, message, offset));
  });
  if (objections.length > 0) throw new EditRefused(objections);
}

/** The superclass, traits and pools that a class names. */
export function foundationsOf({ superclass, traits, pools }: ClassDefinition): string[] {
  return [superclass, ...traitNamesOf(traits), ...pools].filter((name) => name !== '' && name !== 'nil');
}

/** The name, and those of the classes that are built on it: by inheritance, as a trait or as a pool. */
export function withHeirs(classes: ClassDefinition[], name: string): Set<string> {
  const links = classes.flatMap((each) => foundationsOf(each).map((foundation) => ({ foundation, heir: each.name })));
  const byFoundation = groupBy(links, ({ foundation }) => foundation);
  const names = new Set([name]);
  for (const each of names) for (const { heir } of byFoundation.get(each) ?? []) names.add(heir);
  return names;
}

/** What Pharo refused, in the caller's terms. An undeclared name is given once for each method. */
export async function objectionsOf(plan: Plan, problems: DefinitionNotice[]): Promise<Objection[]> {
  const objections = new Map<string, Objection>();
  for (const { definition, message, position, undeclared } of problems.slice(0, 30)) {
    const offset = definition.kind === 'method' && position ? offsetOfPosition(definition.source, position) : undefined;
    let text = message;
    if (undeclared && definition.kind === 'method') text = await explainUndeclared(plan, definition, undeclared);
    if (definition.kind === 'class') text = (await explainMissingFoundation(plan, definition)) ?? message;
    const objection = plan.objection(definition, text, offset);
    if (!objections.has(objection.subject + text)) objections.set(objection.subject + text, objection);
  }
  return [...objections.values()];
}

async function explainMissingFoundation(plan: Plan, definition: ClassDefinition): Promise<string | undefined> {
  const references = foundationsOf(definition).map((name) => ({ kind: 'class', name }) as const);
  await plan.load(references);
  const name = references.find((each) => !plan.current(each))?.name;
  if (name === undefined) return undefined;
  const near = didYouMean(name, await plan.codeBase.names('class'));
  return `There is no class or trait ${name}.${near || ' Define it in the same edit.'}`;
}

async function explainUndeclared(plan: Plan, { className, side }: MethodDefinition, name: string): Promise<string> {
  const { codeBase } = plan;
  const variables = [
    ...variablesOf(viewAfter(codeBase.view, plan.changes), className, side).names,
    ...((await codeBase.live?.image.ask('names', { kind: 'variable', className, side })) ?? []),
  ];
  if (!/^\p{Lu}/u.test(name)) {
    return `Undeclared variable ${name}.${didYouMean(name, variables) || ` Declare it as a temporary, or as an instance variable of ${ownerName({ className, side })}.`}`;
  }
  const near = didYouMean(name, [...variables, ...(await codeBase.names('class'))]);
  return `There is no class or global ${name}.${near || ' Define that class in the same edit.'}`;
}
