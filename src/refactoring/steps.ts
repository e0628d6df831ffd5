import type { RefactoringStep } from '../bridge/refactor-operations.ts';
import type { Rename } from '../code/change.ts';
import { type ClassDefinition, UNCLASSIFIED, variableName } from '../code/definition.ts';
import { foundationsOf } from '../editing/commit.ts';
import type { Plan } from '../editing/plan.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { emptyClass } from '../smalltalk/tonel/reader.ts';
import { Refusal } from '../support/errors.ts';
import { droppedFrom, restoreComments } from './dropped-comments.ts';
import { graft } from './graft.ts';
import { keepLayout } from './layout.ts';
import { currentClass, currentMethods, moveClass, renamePackage, settle } from './moves.ts';

type StepOf<Kind extends RefactoringStep['step']> = RefactoringStep & { step: Kind };

export interface StepOptions {
  /** The engine's layout is the point. */
  reformats?: boolean;
  /** Code moves within a method, or between it and another. */
  movesCode?: boolean;
}

/** Adds to a plan what Pharo's refactoring engine would do. Answers the renames among it, which keep live objects. */
export async function planSteps(
  plan: Plan,
  steps: RefactoringStep[],
  { reformats, movesCode }: StepOptions = {},
): Promise<Rename[]> {
  await plan.load(
    steps.flatMap((step) =>
      step.step === 'method' || step.step === 'removeMethod' ? { ...step, kind: 'method' as const } : [],
    ),
  );
  const isDropped = droppedFrom(steps.flatMap((step) => (step.step === 'method' ? step.source : [])));
  const laidOutAs = (old: string, source: string): string => {
    const changed = restoreComments(old, source, isDropped);
    return (movesCode ? graft(old, changed) : undefined) ?? keepLayout(old, changed);
  };
  const renames: Rename[] = [];
  for (const step of steps) {
    const old = step.step === 'method' && !reformats ? plan.current({ ...step, kind: 'method' }) : null;
    await planStep(
      plan,
      old && step.step === 'method' ? { ...step, source: laidOutAs(old.source, step.source) } : step,
    );
    if (step.step === 'renameClass') renames.push({ kind: 'class', from: step.className, to: step.to });
    if (step.step === 'renameVariable')
      renames.push({ kind: 'variable', className: step.className, from: step.name, to: step.to });
  }
  return renames;
}

async function planStep(plan: Plan, step: RefactoringStep): Promise<void> {
  switch (step.step) {
    case 'method':
      return setMethod(plan, step);
    case 'removeMethod': {
      const method = plan.current({ ...step, kind: 'method' });
      return method ? plan.remove(method) : undefined;
    }
    case 'class':
      return setClass(plan, step);
    case 'classFields': {
      const { package: to, tag } = step.fields;
      if (to) await moveClass(plan, step.className, to, tag);
      return plan.set({ ...(await currentClass(plan, step.className)), ...step.fields });
    }
    case 'removeClass':
      return removeClass(plan, step.className);
    case 'renameClass':
      return renameClass(plan, step);
    case 'renamePackage':
      return renamePackage(plan, step.name, step.to);
    default:
      return changeVariable(plan, step);
  }
}

/** Where the source has another selector than the step, the method is renamed, and keeps its protocol and package. */
async function setMethod(
  plan: Plan,
  { className, side, selector: named, source, protocol: given }: StepOf<'method'>,
): Promise<void> {
  const { selector } = parseMethod(source);
  const reference = { kind: 'method', className, side, selector } as const;
  await plan.load([reference]);
  const existing = plan.current({ ...reference, selector: named });
  if (existing && named !== selector) plan.remove(existing);
  const protocol = given ?? existing?.protocol ?? UNCLASSIFIED;
  if (existing?.protocol === protocol) plan.set({ ...existing, selector, source });
  else await settle(plan, { ...reference, source, protocol, package: '' });
}

/** The engine forgets traits and slots when it redefines a class, so of one that exists only the superclass is taken. */
async function setClass(
  plan: Plan,
  { className: name, superclass, instVars, classVars, package: packageName, tag }: StepOf<'class'>,
): Promise<void> {
  await plan.load([{ kind: 'class', name }]);
  const existing = plan.current({ kind: 'class', name });
  if (existing) return plan.set({ ...existing, superclass });
  plan.set({
    ...emptyClass(name),
    superclass,
    instVars,
    classVars,
    package: packageName ?? plan.codeBase.mainPackage,
    tag: tag ?? '',
  });
}

async function removeClass(plan: Plan, name: string): Promise<void> {
  for (const method of await currentMethods(plan, name)) plan.remove(method);
  plan.remove(await currentClass(plan, name));
}

async function renameClass(plan: Plan, { className: name, to, dependents }: StepOf<'renameClass'>): Promise<void> {
  const { codeBase } = plan;
  const [definition, methods] = [await currentClass(plan, name), await currentMethods(plan, name)];
  const renamed = [{ ...definition, name: to }, ...methods.map((method) => ({ ...method, className: to }))];
  await plan.load(renamed);
  if (plan.current({ kind: 'class', name: to }))
    throw new Refusal(`There already is a class ${to}. Choose another name.`);
  await removeClass(plan, name);
  for (const each of renamed) plan.set(each);
  const users = codeBase.projectClasses.filter(
    (each) => foundationsOf(each).includes(name) || each.instVars.some((slot) => slot.includes('=>')),
  );
  for (const user of new Set([...dependents, ...users.map((each) => each.name)])) {
    plan.set(withNameReplaced(await currentClass(plan, user === name ? to : user), name, to));
  }
}

function withNameReplaced(definition: ClassDefinition, name: string, to: string): ClassDefinition {
  const replace = (text: string): string => text.replace(/[\p{L}\d_]+/gu, (word) => (word === name ? to : word));
  const inSlot = (slot: string): string => slot.replace(/=>.*/s, replace);
  const { superclass, traits, classTraits, pools, instVars, classInstVars } = definition;
  return {
    ...definition,
    superclass: replace(superclass),
    traits: replace(traits),
    classTraits: replace(classTraits),
    pools: pools.map(replace),
    instVars: instVars.map(inSlot),
    classInstVars: classInstVars.map(inSlot),
  };
}

async function changeVariable(
  plan: Plan,
  step: StepOf<'addVariable' | 'removeVariable' | 'renameVariable'>,
): Promise<void> {
  const definition = await currentClass(plan, step.className);
  const isIt = (declaration: string): boolean => variableName(declaration) === step.name;
  const declarations = definition[step.list];
  const others = declarations.filter((each) => !isIt(each));
  const changed =
    step.step === 'renameVariable'
      ? declarations.map((each) => (isIt(each) ? each.replace(step.name, step.to) : each))
      : others.concat(step.step === 'addVariable' ? declarationOf(plan, step.name) : []);
  plan.set({ ...definition, [step.list]: changed });
}

/** A variable that moves keeps its kind of slot, which the engine's step does not carry. */
function declarationOf(plan: Plan, name: string): string {
  const lost = plan.changes.flatMap(({ before }) =>
    before?.kind === 'class' ? [...before.instVars, ...before.classInstVars, ...before.classVars] : [],
  );
  return lost.find((each) => variableName(each) === name && each.includes('=>')) ?? name;
}
