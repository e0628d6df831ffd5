import * as z from 'zod';
import { referenceTo } from '../../code/target.ts';
import { Plan } from '../../editing/plan.ts';
import { accepted, ENGINE_TIMEOUT_MS } from '../../refactoring/request.ts';
import { type Spot, spotAt } from '../../refactoring/selectors.ts';
import { planSteps } from '../../refactoring/steps.ts';
import { Refusal } from '../../support/errors.ts';
import { byName, count, lines } from '../../support/text.ts';
import { resolveTargets } from '../../workspace/targets.ts';
import { defineTool, imageArgument, targetsArgument } from '../tool.ts';
import { carryOut, type PlanOutcome, renderOutcome } from './outcome.ts';
import { renderSpot, requireEngine } from './refactor.ts';

export const rewrite = defineTool({
  name: 'rewrite',
  effect: 'changes',
  commits: true,
  needs: 'rewrite',
  description:
    "Find code by its structure, and with a replacement rewrite it, using Pharo's patterns: `@x is any expression, `x a variable, `#x a literal, `@.x statements.",
  input: z.object({
    pattern: z.string().min(1).describe('Such as: `@list size = 0'),
    to: z.string().optional().describe('The replacement, such as: `@list isEmpty. Without it, matches are only listed'),
    targets: targetsArgument('Packages, classes or methods, or "image". Default: the project').optional(),
    preview: z.boolean().optional().describe('Only show the diff'),
    image: imageArgument,
  }),
  bare: ['pattern'],
  example: "'`@list size = 0' --to '`@list isEmpty' --preview",
  keywords: 'structural search replace everywhere ast syntax tree match codemod bulk transform idiom expression shape',
  async run({ pattern, to, targets = [], preview, image }, call): Promise<{ matches: Spot[]; result?: PlanOutcome }> {
    const codeBase = await call.codeBase(image, { needsImage: true });
    const live = requireEngine(codeBase);
    if (targets.length === 0 && !codeBase.checkout)
      throw new Refusal('This image is not linked to the checkout, so name the targets.');
    const where =
      targets.length === 0
        ? { scope: [...live.linked] }
        : targets.includes('image')
          ? {}
          : { references: (await resolveTargets(codeBase, targets)).map(referenceTo) };
    const worked = await live.image.ask('rewrite', { ...where, pattern, to }, ENGINE_TIMEOUT_MS);
    const plan = new Plan(codeBase);
    await planSteps(plan, accepted(worked).steps);
    const matches = worked.matches.map(({ method, position }) => spotAt(codeBase, method, position));
    matches.sort((a, b) => Number(!a.file) - Number(!b.file) || byName(a.method, b.method) || a.line - b.line);
    return to === undefined || matches.length === 0
      ? { matches }
      : { matches, result: await carryOut(plan, call, { preview }) };
  },
  render: ({ matches, result }) =>
    lines(`${count(matches.length, 'match', 'matches')}.`, result ? renderOutcome(result) : matches.map(renderSpot)),
  whenCut: () => 'Narrow it with targets.',
});
