import type { Layer } from '../layer.ts';
import { describeStep, readPlan } from '../plans/plan.ts';
import { quote } from '../text.ts';

const RULES = [
  'Plan first: before you change code, propose the steps with plan_propose (through tool_call). Reading needs no plan.',
  'Do approved steps only. The user approves or rejects each one; never run `pharo-agent plan approve` yourself.',
  'Mark a step started, then done or failed, with plan_progress.',
  'When a call or a step is refused, read why and adapt. Do not repeat it, or look for a way around it.',
];

export const workflow: Layer = {
  name: 'workflow',
  title: 'Workflow',
  // Hosts have plan modes of their own.
  inHook: false,
  lines({ project }) {
    const plan = readPlan(project);
    if (!plan) return [...RULES, 'There is no plan yet.'];
    const done = plan.steps.filter(({ status }) => status === 'done');
    return [
      ...RULES,
      `Current plan${plan.goal && ` ${quote(plan.goal)}`}: ${done.length} of ${plan.steps.length} steps done`,
      // A cut should take what is behind, not what is ahead.
      ...[...plan.steps.filter((step) => !done.includes(step)), ...done].map((step) => `Step ${describeStep(step)}`),
    ];
  },
};
