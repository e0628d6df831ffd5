import * as z from 'zod';
import { type Plan, readPlan, renderPlan } from '../../context/plans/plan.ts';
import { PROGRESS, proposePlan, recordProgress } from '../../context/plans/proposals.ts';
import { lines } from '../../support/text.ts';
import { defineTool, offsetArgument } from '../tool.ts';

const WHEN_CUT = (): string => 'plan_show has the rest.';

export const planPropose = defineTool({
  name: 'plan_propose',
  effect: 'changes',
  description:
    'Propose the steps of a plan, for the user to approve or reject. It replaces the current plan; a step keeps its status only if its words and the goal are unchanged.',
  input: z.object({
    steps: z.array(z.string()).min(1).describe('All of the steps in order, a sentence each'),
    goal: z.string().optional().describe("What they achieve. Default: the current plan's"),
  }),
  bare: ['steps'],
  example: "'Add a failing test' 'Round in Cart>>total' --goal 'Fix the rounding'",
  keywords: 'todo tasks outline intend approach approval permission sign off revise before starting',
  run: async (proposal, { workspace }) => ({ plan: await proposePlan(workspace.project, proposal) }),
  render,
  whenCut: WHEN_CUT,
});

export const planProgress = defineTool({
  name: 'plan_progress',
  effect: 'changes',
  description: 'Mark a step that the user has approved as started, done or failed.',
  input: z.object({
    step: z.int().min(1).describe('Its number'),
    status: z.enum(PROGRESS).describe('Where it stands'),
    note: z.string().optional().describe('What came of it'),
  }),
  bare: ['step', 'status'],
  example: "1 done --note 'The test fails as expected'",
  keywords: 'tick check off task todo finished complete begin',
  run: async ({ step, status, note }, { workspace }) => ({
    plan: await recordProgress(workspace.project, step, status, note),
  }),
  render,
  whenCut: WHEN_CUT,
});

export const planShow = defineTool({
  name: 'plan_show',
  effect: 'reads',
  description: 'The current plan, and which of its steps the user has approved or rejected.',
  input: z.object({ offset: offsetArgument }),
  example: '',
  keywords: 'todo tasks remaining left next agreed allowed',
  run: async (_, { workspace }) => ({ plan: readPlan(workspace.project) ?? null }),
  render,
});

function render({ plan }: { plan: Plan | null }): string {
  if (!plan) return 'There is no plan. plan_propose makes one.';
  const isWaiting = plan.steps.some(({ status }) => status === 'proposed');
  return lines(renderPlan(plan), isWaiting && 'The user decides each waiting step, with `pharo-agent plan`. Ask them.');
}
