import type { Command } from 'commander';
import { findProjectRoot } from '../../checkout/layout.ts';
import {
  approveSteps,
  type Chosen,
  clearPlan,
  PlanChanged,
  rejectSteps,
  showPlan,
  waitingIn,
} from '../../context/plans/decisions.ts';
import { type Plan, renderPlan } from '../../context/plans/plan.ts';
import { type Project, projectAt } from '../../project/project.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { didYouMean } from '../../support/nearest.ts';
import { lines } from '../../support/text.ts';
import { printResult } from '../print-result.ts';

const STEPS_HELP = 'Step numbers or ranges, such as 1 3-5, or all for every step that waits';
const HOW_TO_DECIDE = 'To decide: pharo-agent plan approve <steps|all>, or plan reject <steps|all> [--reason <text>]';

export function addPlanCommand(program: Command): void {
  const plan = program
    .command('plan')
    .summary("Read the agent's plan, and approve or reject its steps")
    .addHelpText('after', '\nExample:\n  pharo-agent plan approve 1 2');
  const add = (name: string, description: string, isDefault = false): Command =>
    plan.command(name, { isDefault }).description(description).option('--json', 'Print the facts as JSON');
  add('show', 'Show the current plan', true)
    // As the default, it also gets a command that was mistyped.
    .allowExcessArguments()
    .action(async ({ json }, { args: [stray] }: Command) => {
      const names = plan.commands.map((each) => each.name());
      if (stray) throw new UsageError(`plan has no command ${stray}.${didYouMean(stray, names)} See --help.`);
      print(await showPlan(project()), json);
    });
  add('approve', 'Let the agent do some steps')
    .argument('[steps...]', STEPS_HELP)
    .option('--all', 'Every step that waits')
    .action(async (steps, { all, json }) => {
      print(await approveSteps(project(), chosenBy(steps, all)).catch(showChangedPlan), json);
    });
  add('reject', 'Refuse some steps, or take their approval back')
    .argument('[steps...]', STEPS_HELP)
    .option('--all', 'Every step that waits')
    .option('--reason <text>', 'Why, for the agent to read')
    .action(async (steps, { all, reason, json }) => {
      print(await rejectSteps(project(), chosenBy(steps, all), { reason }), json);
    });
  add('clear', 'Drop the plan').action(async ({ json }) => {
    const wasCleared = await clearPlan(project());
    printResult(json, { wasCleared }, wasCleared ? 'The plan is dropped.' : 'There was no plan.');
  });
}

function project(): Project {
  return projectAt(findProjectRoot(process.cwd()));
}

function chosenBy(words: string[], all: boolean): Chosen {
  if (all || words.join() === 'all') return 'all';
  if (words.length === 0) throw new UsageError(`Say which steps. ${STEPS_HELP}.`);
  return words
    .flatMap((word) => word.split(',').filter(Boolean))
    .flatMap((word) => {
      const [, first, last = first] = /^(\d{1,3})(?:-(\d{1,3}))?$/.exec(word) ?? [];
      const length = Number(last) - Number(first) + 1;
      if (!(length > 0)) throw new UsageError(`${JSON.stringify(word)} is not a step. ${STEPS_HELP}.`);
      return Array.from({ length }, (_, index) => Number(first) + index);
    });
}

async function showChangedPlan(error: unknown): Promise<never> {
  const plan = error instanceof PlanChanged && (await showPlan(project()));
  throw plan ? new Refusal(lines(error.message, renderPlan(plan))) : error;
}

function print(plan: Plan | undefined, json: boolean): void {
  const text = plan
    ? lines(renderPlan(plan), waitingIn(plan).length > 0 && HOW_TO_DECIDE)
    : 'There is no plan. An agent proposes one with the plan_propose tool.';
  printResult(json, { plan: plan ?? null }, text);
}
