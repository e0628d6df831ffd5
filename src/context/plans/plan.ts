import { join } from 'node:path';
import * as z from 'zod';
import type { Project } from '../../project/project.ts';
import { Refusal } from '../../support/errors.ts';
import { readStored, writeStored } from '../../support/json-file.ts';
import { withLock } from '../../support/lock.ts';
import { lines } from '../../support/text.ts';
import { quote } from '../text.ts';

const FORMAT = 1;
export const LONGEST_TEXT = 500;

const stepSchema = z.object({
  number: z.int(),
  text: z.string(),
  /** The user moves a step to `approved` or `rejected`. The agent moves an approved one on from there. */
  status: z.enum(['proposed', 'approved', 'rejected', 'started', 'done', 'failed']),
  /** The user's reason for a rejection, or the agent's word on its progress. */
  note: z.string().optional(),
});

const planSchema = z.object({
  goal: z.string(),
  steps: z.array(stepSchema),
  /** Grows with each proposal, so that a decision can say which one it is about. */
  revision: z.int(),
  /** The steps that waited when `pharo-agent plan` last showed them, and that the user has not decided since. */
  shown: z.array(stepSchema).optional(),
});

export type Step = z.infer<typeof stepSchema>;
export type Plan = z.infer<typeof planSchema>;

const STATUS_WORDS: Record<Step['status'], string> = {
  proposed: 'waits for approval',
  approved: 'approved',
  rejected: 'rejected',
  started: 'in progress',
  done: 'done',
  failed: 'failed',
};

/** It is outside the checkout, so that no edit of the project's files can approve a step. */
export function planFile(project: Project): string {
  return join(project.stateDirectory, 'plan.json');
}

export function readPlan(project: Project): Plan | undefined {
  const stored = readStored(planFile(project), FORMAT);
  if (stored === undefined) return undefined;
  const { data } = planSchema.safeParse(stored);
  if (data) return data;
  throw new Refusal(`${planFile(project)} does not hold a plan. Mend it, or run: pharo-agent plan clear`);
}

/** The step that the user has approved and the agent is working on just now, if any. */
export function stepInProgress(project: Project): Step | undefined {
  return readPlan(project)?.steps.find(({ status }) => status === 'started');
}

export function changePlan(project: Project, change: (plan: Plan | undefined) => Plan): Promise<Plan> {
  return withLock(planFile(project), () => {
    const plan = change(readPlan(project));
    writeStored(planFile(project), FORMAT, plan);
    return plan;
  });
}

/** Changes a plan that exists. Without one, nothing is written. */
export async function changeCurrentPlan(project: Project, change: (plan: Plan) => void): Promise<Plan> {
  const existing = (plan: Plan | undefined): Plan => {
    if (plan) return plan;
    throw new Refusal('There is no plan. An agent proposes one with the plan_propose tool.');
  };
  existing(readPlan(project));
  return changePlan(project, (stored) => {
    const plan = existing(stored);
    change(plan);
    return plan;
  });
}

export function stepOf({ steps }: Plan, number: number): Step {
  const step = steps.find((each) => each.number === number);
  if (step) return step;
  throw new Refusal(`The plan has no step ${number}. Its steps are 1 to ${steps.length}.`);
}

export function describeStep({ number, text, status, note }: Step): string {
  const remark = note ? `, ${status === 'rejected' ? 'because' : 'noted'} ${quote(note, LONGEST_TEXT)}` : '';
  return `${number} [${STATUS_WORDS[status]}] ${quote(text, LONGEST_TEXT)}${remark}`;
}

export function renderPlan({ goal, steps }: Plan): string {
  return lines(
    `Plan${goal && ` ${quote(goal, LONGEST_TEXT)}`}:`,
    steps.map((step) => `  ${describeStep(step)}`),
  );
}
