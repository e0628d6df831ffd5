import * as z from 'zod';
import type { Fix } from '../../bridge/browse-operations.ts';
import type { RefactoringStep } from '../../bridge/refactor-operations.ts';
import { type MethodDefinition, methodName } from '../../code/definition.ts';
import { type Reference, referenceName, referenceTo } from '../../code/target.ts';
import { Plan } from '../../editing/plan.ts';
import { planSteps } from '../../refactoring/steps.ts';
import { commentsIn } from '../../smalltalk/syntax/comments.ts';
import { Refusal } from '../../support/errors.ts';
import { count, lines, section } from '../../support/text.ts';
import type { Live } from '../../workspace/code-base.ts';
import { resolveTargets } from '../../workspace/targets.ts';
import { carryOut, renderOutcome } from '../refactor/outcome.ts';
import { defineTool, imageArgument, targetsArgument } from '../tool.ts';
import { noSuchRule, rulesCalled } from './rules.ts';

/** Each round makes one fix in each method, so this is the most that one method gets in a call. */
const ROUNDS = 30;
const LISTED = 15;

type Workable = Extract<Fix, { steps: unknown }>;

export const fix = defineTool({
  name: 'fix',
  effect: 'changes',
  commits: true,
  needs: 'fixes',
  description:
    "Apply Pharo's automatic fixes for its critiques, as one undoable change. Those that add or remove a method or variable are made only for a rule that is named.",
  input: z.object({
    targets: targetsArgument("Packages, classes or methods. Default: the project's").optional(),
    rule: z.string().optional().describe("Only this rule: its name, or words of a critique's message"),
    preview: z.boolean().optional().describe('Only show the diff'),
    image: imageArgument,
  }),
  bare: ['targets'],
  example: 'Cart --preview',
  keywords: 'autofix quickfix correct clean up lint linter warnings hints resolve repair smells style automatically',
  async run({ targets = [], rule, preview, image: id }, call) {
    const codeBase = await call.codeBase(id, { needsImage: true });
    const { image, linked } = codeBase.live as Live;
    if (!codeBase.checkout && targets.length === 0)
      throw new Refusal('This image is not linked to the checkout, so name the targets to fix.');
    const references =
      targets.length > 0
        ? (await resolveTargets(codeBase, targets)).map(referenceTo)
        : [...linked].map((name): Reference => ({ kind: 'package', name }));
    const names = rule === undefined ? undefined : await namesOf(rule, codeBase.live as Live);
    const plan = new Plan(codeBase);
    const found = await image.ask('fixes', { references, deep: true, rules: names });
    const workable = found.filter(isWorkable);
    const structural = workable.filter((each) => !isRewrite(each));
    const { made, lossy } = await planRewrites(plan, workable.filter(isRewrite), names);
    const { planned, postponed } = await planStructural(plan, names ? structural : []);
    const warnings = [
      ...found.flatMap((each) => (each.refusal ? `Pharo could not fix ${labelOf(each)}: ${each.refusal}` : [])),
      ...lossy.map((label) => `Not made, since Pharo's fix drops a comment: ${label}`),
      ...postponed.map((each) => `Left for another call, since its method was already changed: ${labelOf(each)}`),
    ];
    return {
      ...(await carryOut(plan, call, { preview, warnings })),
      fixed: [...made, ...planned].map(labelOf),
      withheld: names ? [] : structural.map((each) => `${labelOf(each)} (${each.rule})`),
    };
  },
  render: ({ fixed, withheld, ...outcome }) =>
    lines(
      fixed.length === 0 && outcome.warnings.length === 0 && 'Nothing was changed: no critique here has a fix to make.',
      section(count(fixed.length, 'fix', 'fixes'), fixed, LISTED),
      section('Not made unless their rule is named, since they add or remove code', withheld, LISTED),
      (fixed.length > 0 || outcome.warnings.length > 0) && renderOutcome(outcome),
    ),
  whenCut: () => 'Preview one class, or one rule.',
});

async function namesOf(rule: string, { image }: Live): Promise<string[]> {
  const all = await image.ask('rules', {});
  const found = rulesCalled(rule, all);
  if (found.length === 0) throw noSuchRule(rule, all);
  return found.map(({ name }) => name);
}

function labelOf({ subject, title }: Fix): string {
  return `${referenceName(subject)}  ${title}`;
}

function isWorkable(each: Fix): each is Workable {
  return each.refusal === undefined && each.steps.length > 0;
}

/** Whether a fix only changes the source of the method that it is about. */
function isRewrite({ subject, steps }: Workable): boolean {
  return steps.every((step) => step.step === 'method' && methodName(step) === referenceName(subject));
}

/** Each fix is a whole new source, so after one the method is judged again, as it would be by then. */
async function planRewrites(
  plan: Plan,
  first: Workable[],
  rules: string[] | undefined,
): Promise<{ made: Fix[]; lossy: string[] }> {
  const { image } = plan.codeBase.live as Live;
  const made: Fix[] = [];
  const lossy = new Set<string>();
  // Two rules can undo each other, so a source is never taken twice.
  const tried = new Set<string>();
  let fixes = first;
  for (let round = 0; round < ROUNDS && fixes.length > 0; round++) {
    await plan.load(fixes.map(({ subject }) => subject));
    const changed = new Map<string, Reference>();
    for (const each of fixes) {
      const [key, state, before] = [
        referenceName(each.subject),
        JSON.stringify(each.steps),
        plan.current(each.subject),
      ];
      if (before?.kind !== 'method' || changed.has(key) || tried.has(state)) continue;
      tried.add(state);
      await planSteps(plan, each.steps);
      const after = plan.current(before) as MethodDefinition;
      if (wordsInComments(after.source) < wordsInComments(before.source)) {
        plan.set(before);
        lossy.add(labelOf(each));
      } else if (after.source !== before.source || after.protocol !== before.protocol) {
        made.push(each);
        changed.set(key, after);
      }
    }
    const next = await image.ask('fixes', { references: [...changed.values()], deep: false, rules });
    fixes = next.filter(isWorkable).filter(isRewrite);
  }
  return { made, lossy: [...lossy] };
}

function wordsInComments(source: string): number {
  return commentsIn(source).join(' ').match(/\S+/g)?.length ?? 0;
}

async function planStructural(plan: Plan, fixes: Workable[]): Promise<{ planned: Fix[]; postponed: Fix[] }> {
  const isTaken = (step: RefactoringStep): boolean => step.step === 'method' && plan.has({ ...step, kind: 'method' });
  const result: { planned: Fix[]; postponed: Fix[] } = { planned: [], postponed: [] };
  for (const each of fixes) {
    const isFree = !each.steps.some(isTaken);
    if (isFree) await planSteps(plan, each.steps);
    result[isFree ? 'planned' : 'postponed'].push(each);
  }
  return result;
}
