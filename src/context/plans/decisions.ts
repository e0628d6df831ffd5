// What only the user may do to the plan. No tool imports this.
import { existsSync, rmSync } from 'node:fs';
import type { Project } from '../../project/project.ts';
import { Refusal } from '../../support/errors.ts';
import { withLock } from '../../support/lock.ts';
import { changeCurrentPlan, type Plan, planFile, readPlan, type Step, stepOf } from './plan.ts';
import { checkLength } from './proposals.ts';

/** Step numbers, or every step that waits. */
export type Chosen = number[] | 'all';

/** The agent has proposed other steps than those that the user was looking at. */
export class PlanChanged extends Refusal {
  constructor() {
    super('The plan has changed since it was shown, so nothing was decided. Read it again first.');
  }
}

/** `revision` is that of the plan that the user saw. Without one, it is the plan that `showPlan` last answered. */
export function approveSteps(
  project: Project,
  chosen: Chosen,
  { revision }: { revision?: number } = {},
): Promise<Plan> {
  return decide(project, chosen, revision, (step, { shown = [] }) => {
    const seen = shown.find(({ number }) => number === step.number);
    const isUnseen = seen ? seen.text !== step.text : chosen === 'all' && shown.length > 0;
    if (revision === undefined && isUnseen) throw new PlanChanged();
    if (step.status === 'proposed' || step.status === 'rejected')
      Object.assign(step, { status: 'approved', note: undefined });
  });
}

/** It also takes an approval back, even from a step in progress. */
export async function rejectSteps(
  project: Project,
  chosen: Chosen,
  { reason, revision }: { reason?: string; revision?: number } = {},
): Promise<Plan> {
  checkLength(reason);
  return decide(project, chosen, revision, (step) => {
    if (step.status === 'done')
      throw new Refusal(`Step ${step.number} is done already. To take its changes back: pharo-agent undo`);
    Object.assign(step, { status: 'rejected', note: reason });
  });
}

/** The plan, for the user to read. What waits is noted, so that a step that is swapped afterwards is not approved. */
export async function showPlan(project: Project): Promise<Plan | undefined> {
  if (!readPlan(project)) return undefined;
  return changeCurrentPlan(project, (plan) => {
    plan.shown = waitingIn(plan);
  });
}

/** Answers whether there was a plan. */
export async function clearPlan(project: Project): Promise<boolean> {
  const file = planFile(project);
  if (!existsSync(file)) return false;
  await withLock(file, () => rmSync(file, { force: true }));
  return true;
}

export function waitingIn({ steps }: Plan): Step[] {
  return steps.filter(({ status }) => status === 'proposed');
}

function decide(
  project: Project,
  chosen: Chosen,
  revision: number | undefined,
  change: (step: Step, plan: Plan) => void,
): Promise<Plan> {
  return changeCurrentPlan(project, (plan) => {
    if (revision !== undefined && revision !== plan.revision) throw new PlanChanged();
    const steps = chosen === 'all' ? waitingIn(plan) : chosen.map((number) => stepOf(plan, number));
    for (const step of steps) change(step, plan);
    plan.shown = plan.shown?.filter(({ number }) => !steps.some((step) => step.number === number));
  });
}
