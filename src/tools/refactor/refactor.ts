import * as z from 'zod';
import { packageOf } from '../../code/definition.ts';
import type { Reference } from '../../code/target.ts';
import { Plan } from '../../editing/plan.ts';
import { blindSpotsOf } from '../../refactoring/blind-spots.ts';
import { KINDS, type Kind } from '../../refactoring/kinds.ts';
import { Request } from '../../refactoring/request.ts';
import { ChoiceNeeded, type Spot } from '../../refactoring/selectors.ts';
import { Refusal } from '../../support/errors.ts';
import { count, lines, listSome, section } from '../../support/text.ts';
import type { CodeBase, Live } from '../../workspace/code-base.ts';
import { resolveTarget } from '../../workspace/targets.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { carryOut, type PlanOutcome, renderOutcome } from './outcome.ts';

type Result = PlanOutcome & {
  /** Nothing was changed until the caller has seen these warnings, or chosen among these sends. */
  needs?: 'force' | 'sends';
  otherImplementors?: string[];
  doubtful?: Spot[];
  notes?: string[];
};

export const refactor = defineTool({
  name: 'refactor',
  advertised: true,
  effect: 'changes',
  commits: true,
  needs: 'refactor',
  description:
    "Refactor with Pharo's engine, in the image and the files, as one undoable change. A call that lacks something says what its kind takes.",
  input: z.object({
    kind: z.enum(Object.keys(KINDS) as [keyof typeof KINDS]),
    target: z.string().describe('A package, class or method'),
    to: z.string().optional().describe('The new name or selector, or where to move it'),
    variable: z.string().optional().describe("One of the target's, to work on instead"),
    protocol: z.string().optional().describe("One of the target's, to rename"),
    code: z.string().optional().describe('Text in the method, or the value for a new parameter'),
    order: z.array(z.int().min(0)).optional().describe('Old argument places, in the new order'),
    sends: z
      .array(z.string())
      .optional()
      .describe('The doubtful sends to change: all, none, or numbers from the answer'),
    also: z.array(z.string()).optional().describe('Unrelated classes whose method changes too'),
    scope: z.array(z.string()).optional().describe('More packages than the project, or "image"'),
    preview: z.boolean().optional().describe('Only show the diff'),
    force: z.boolean().optional().describe('Go ahead despite warnings'),
    image: imageArgument,
  }),
  bare: ['kind', 'target'],
  example: "rename 'Cart>>total' --to grandTotal --preview",
  keywords:
    'better name everywhere call sites restructure rename extract inline move pull up push down getter setter accessors parameter argument deprecate safely delete format pretty print',
  async run({ kind, target: text, scope, preview, force, image, ...details }, call): Promise<Result> {
    const codeBase = await call.codeBase(image, { needsImage: true });
    const live = requireEngine(codeBase);
    const target = await resolveTarget(codeBase, text);
    const { usage, work }: Kind = KINDS[kind];
    const request = new Request(new Plan(codeBase), target, details, await scopeOf(codeBase, target, scope), usage);
    try {
      await work(request);
    } catch (error) {
      if (!(error instanceof ChoiceNeeded)) throw error;
      return {
        needs: 'sends',
        otherImplementors: error.otherImplementors,
        doubtful: error.doubtful,
        changes: [],
        warnings: request.warnings,
      };
    }
    const { plan, warnings, notes, renames } = request;
    warnings.push(...(await blindSpotsOf(request, live)));
    if (warnings.length > 0 && !force && !preview) return { needs: 'force', changes: [], warnings };
    return { ...(await carryOut(plan, call, { preview, warnings, renames })), notes };
  },
  render(result) {
    const { needs, warnings, notes = [], otherImplementors = [], doubtful = [] } = result;
    if (needs === 'force')
      return lines(
        section('Nothing was changed, because of these warnings', warnings),
        'Pass force to go ahead all the same, or preview to see the diff.',
      );
    if (!needs) return lines(renderOutcome(result), notes);
    return lines(
      `Nothing was changed yet. The selector has other implementors (${listSome(otherImplementors, 4)}), which ${count(doubtful.length, 'use')} may mean.`,
      'Call again with sends: ["all"], ["none"], or those to change, by number, method, class or package. Sends to self are dealt with already.',
      doubtful.map((spot, index) => `${index + 1}. ${renderSpot(spot)}`),
      section('Warnings', warnings),
    );
  },
  outcome: ({ needs }) => (needs ? 'refused' : 'done'),
  whenCut: () => 'The history tool shows a whole change, and search lists every sender.',
});

export function requireEngine({ live }: CodeBase): Live {
  if (live?.capabilities.includes('refactor')) return live;
  throw new Refusal(`Image ${live?.image.id} has no refactoring engine. Use edit, or a full Pharo image.`);
}

export function renderSpot({ method, file, line, text }: Spot): string {
  return `${method}  ${file ? `${file}:` : 'line '}${line}  ${text}`;
}

/** The project, the target's own package, and whatever the caller adds. */
async function scopeOf(codeBase: CodeBase, target: Reference, more: string[] = []): Promise<string[] | undefined> {
  const { linked } = codeBase.live as Live;
  const definition = await codeBase.definition(target);
  const home = definition && packageOf(definition);
  if (home && codeBase.projectPackages.includes(home) && !linked.has(home)) {
    throw new Refusal(
      `The baseline does not load ${home}, so Pharo cannot refactor it. Add it there, or to the image's groups.`,
    );
  }
  if (more.includes('image')) return undefined;
  const added = await Promise.all(
    more.filter((name) => name !== 'project').map((name) => resolveTarget(codeBase, `package ${name}`)),
  );
  return [...new Set([...linked, ...added.map((each) => (each as { name: string }).name), ...(home ? [home] : [])])];
}
