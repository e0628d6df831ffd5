// What an agent may do to the plan. Nothing here approves a step.
import type { Project } from '../../project/project.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { changeCurrentPlan, changePlan, describeStep, LONGEST_TEXT, type Plan, type Step, stepOf } from './plan.ts';

const MOST_STEPS = 50;

export const PROGRESS = ['started', 'done', 'failed'] as const;

/** Replaces the plan. A step keeps its status only where both its words and the goal are unchanged. */
export async function proposePlan(
  project: Project,
  { goal, steps }: { goal?: string; steps: string[] },
): Promise<Plan> {
  const texts = steps.map((text) => text.trim());
  if (texts.length === 0 || texts.length > MOST_STEPS || texts.includes(''))
    throw new UsageError(`A plan has 1 to ${MOST_STEPS} steps, none of them empty.`);
  for (const text of [goal, ...texts]) checkLength(text);
  return changePlan(project, (old) => {
    const isOver = old?.steps.every(({ status }) => status === 'done');
    const newGoal = goal?.trim() ?? (isOver ? '' : (old?.goal ?? ''));
    const unmatched = new Set(old?.goal === newGoal ? old.steps : []);
    const toStep = (text: string, index: number): Step => {
      const same = [...unmatched].find((step) => step.text === text);
      if (same) unmatched.delete(same);
      return { ...(same ?? { text, status: 'proposed' }), number: index + 1 };
    };
    return { goal: newGoal, steps: texts.map(toStep), revision: (old?.revision ?? 0) + 1, shown: old?.shown };
  });
}

export async function recordProgress(
  project: Project,
  number: number,
  status: (typeof PROGRESS)[number],
  note?: string,
): Promise<Plan> {
  checkLength(note);
  return changeCurrentPlan(project, (plan) => {
    const step = stepOf(plan, number);
    const obstacle = {
      proposed: `Ask the user, who can run: pharo-agent plan approve ${number}`,
      rejected: 'Leave it, or propose another way.',
      done: status !== 'done' && 'Propose a new step for more work.',
    }[step.status as string];
    if (obstacle) throw new Refusal(`Step ${describeStep(step)} cannot be marked ${status}. ${obstacle}`);
    Object.assign(step, { status, note });
  });
}

export function checkLength(text = ''): void {
  if (text.length > LONGEST_TEXT)
    throw new UsageError(
      `A goal, step or note has at most ${LONGEST_TEXT} characters, not ${text.length}. Shorten it.`,
    );
}
