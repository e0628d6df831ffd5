import { approveSteps, type Chosen, clearPlan, rejectSteps, showPlan, waitingIn } from '../context/plans/decisions.ts';
import { readPlan, renderPlan, stepInProgress } from '../context/plans/plan.ts';
import type { Project } from '../project/project.ts';
import { Refusal, UsageError } from '../support/errors.ts';
import { lines } from '../support/text.ts';
import type { Command } from './commands.ts';
import type { Spoken } from './models/history.ts';
import { stamp } from './transcript.ts';

/** They touch nothing but the plan, on which the user has the last word anyway. */
export const PLANNING_TOOLS = new Set(['plan_propose', 'plan_progress']);

const PROPOSE = 'Propose steps with tool_call: name "plan_propose", arguments {"steps": ["…"]}. Then stop, and wait.';
const START = 'tool_call: name "plan_progress", arguments {"step": <number>, "status": "started"}';

export const PLAN_MODE = `Plan mode is on: tools that change anything or run code are refused, except within a step that the user has approved. ${PROPOSE} Begin an approved step with ${START}, and mark it done afterwards.`;

/** Why plan mode does not let a tool run just now. */
export function planObjection(project: Project, tool: string): string | undefined {
  if (stepInProgress(project)) return undefined;
  const plan = readPlan(project);
  const approved = plan?.steps.find(({ status }) => status === 'approved');
  const next = approved
    ? `Step ${approved.number} is approved: begin it with ${START}.`
    : plan && waitingIn(plan).length > 0
      ? 'Stop, and wait for the user to /approve a step.'
      : PROPOSE;
  return `${tool} did not run: plan mode is on, and no approved step is in progress. ${next}`;
}

/** For the user to read. Only what they were shown this way can be approved. */
export async function presentPlan(project: Project): Promise<string | undefined> {
  const plan = await showPlan(project);
  const advice = '/approve takes every step that waits, /approve 1 2 some of them, and /reject 3 <why> turns one down.';
  return plan && lines(renderPlan(plan), waitingIn(plan).length > 0 && advice);
}

export const PLAN_COMMANDS: Command[] = [
  {
    name: 'plan',
    usage: '/plan [on|off|clear]',
    description: 'Show the plan, or switch plan mode',
    async run(rest, conversation) {
      const { project } = conversation.workspace;
      if (rest === 'on' || rest === 'off') await conversation.setPlanMode(rest === 'on');
      else if (rest === 'clear') await clearPlan(project);
      else if (rest !== '') throw new UsageError('Use /plan, /plan on, /plan off or /plan clear.');
      return lines(
        `Plan mode is ${conversation.planMode ? 'on' : 'off'}.`,
        (await presentPlan(project)) ?? 'There is no plan.',
      );
    },
  },
  {
    name: 'approve',
    usage: '/approve [1 2|all]',
    description: 'Approve steps of the plan, and let the model go on',
    async run(rest, { workspace: { project } }) {
      const { chosen, reason } = parseChoice(rest || 'all');
      if (!chosen || reason) throw new UsageError('Give step numbers, or all: /approve 1 2');
      const numbers = numbersOf(project, chosen);
      await approveSteps(project, chosen);
      return said(`/approve ${rest}`, `I approve ${numbers}. Carry out what is approved, and nothing else.`);
    },
  },
  {
    name: 'reject',
    usage: '/reject <1 2|all> [reason]',
    description: 'Reject steps, and tell the model why',
    async run(rest, { workspace: { project } }) {
      const { chosen, reason } = parseChoice(rest);
      if (!chosen) throw new UsageError('Give step numbers, or all, and then any reason: /reject 2 too risky');
      const numbers = numbersOf(project, chosen);
      const plan = await rejectSteps(project, chosen, { reason });
      return reason ? said(`/reject ${rest}`, `I reject ${numbers}: ${reason}`) : renderPlan(plan);
    },
  },
];

function parseChoice(text: string): { chosen?: Chosen; reason?: string } {
  const [, choice, reason] = /^(all|\d+(?:[ ,]+\d+)*)(?:[\s,:]+(.*))?$/s.exec(text) ?? [];
  return { chosen: choice === 'all' ? choice : choice?.split(/[ ,]+/).map(Number), reason: reason || undefined };
}

function numbersOf(project: Project, chosen: Chosen): string {
  const plan = readPlan(project);
  const numbers = chosen === 'all' ? (plan ? waitingIn(plan) : []).map(({ number }) => number) : chosen;
  if (numbers.length === 0) throw new Refusal('No step waits for a decision. /plan shows the plan.');
  return `${numbers.length === 1 ? 'step' : 'steps'} ${numbers.join(', ')}`;
}

function said(command: string, text: string): Spoken[] {
  return [{ ...stamp(), role: 'user', command: command.trim(), parts: [{ type: 'text', text }] }];
}
