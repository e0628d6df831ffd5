import * as z from 'zod';
import { Plan } from '../../editing/plan.ts';
import { ownMethod } from '../../editing/plan-remove.ts';
import { leavingTheImage } from '../../refactoring/blind-spots.ts';
import { classify, currentClass, ensurePackage, moveClass, moveMethod } from '../../refactoring/moves.ts';
import { UsageError } from '../../support/errors.ts';
import { resolveTargets } from '../../workspace/targets.ts';
import { defineTool, imageArgument, targetsArgument } from '../tool.ts';
import { carryOut, renderOutcome } from './outcome.ts';

export const organize = defineTool({
  name: 'organize',
  effect: 'changes',
  commits: true,
  description:
    'Put classes in a package or tag, and methods in a protocol or, as extensions, in a package. A package that does not exist is created. It needs no image. To rename a package use refactor, and to remove one, edit.',
  input: z.object({
    targets: targetsArgument('Classes or methods. With none, the package is only created').optional(),
    package: z
      .string()
      .min(1)
      .optional()
      .describe("The package to move them to. For a method, its class's own package ends the extension"),
    tag: z.string().optional().describe('The tag for the classes. Empty takes it away'),
    protocol: z.string().min(1).optional().describe('The protocol for the methods'),
    preview: z.boolean().optional().describe('Only show the diff'),
    image: imageArgument,
  }),
  bare: ['targets'],
  example: 'Cart CartLine --tag Model',
  keywords:
    'category recategorise recategorize classify group file under new package module extension method tidy folder',
  async run({ targets = [], package: packageName, tag, protocol, preview, image }, call) {
    const plan = new Plan(await call.codeBase(image));
    if (packageName !== undefined) await ensurePackage(plan, packageName);
    else if (targets.length === 0) throw new UsageError('organize needs targets, or a package to create.');
    for (const target of await resolveTargets(plan.codeBase, targets)) {
      if (target.kind === 'class' && (packageName !== undefined || tag !== undefined)) {
        const now = await currentClass(plan, target.name);
        const to = packageName ?? now.package;
        await moveClass(plan, target.name, to, tag ?? (to === now.package ? now.tag : ''));
      } else if (target.kind === 'method' && packageName !== undefined)
        await moveMethod(plan, await ownMethod(plan, target), packageName, protocol);
      else if (target.kind === 'method' && protocol !== undefined)
        await classify(plan, await ownMethod(plan, target), protocol);
      else
        throw new UsageError(
          'A class takes package or tag, and a method takes protocol or package. A package is no target here.',
        );
    }
    return carryOut(plan, call, { preview, warnings: leavingTheImage(plan) });
  },
  render: renderOutcome,
});
