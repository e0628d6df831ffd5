import * as z from 'zod';
import { summarize } from '../../code/summary.ts';
import { findStillUsed, findUnchecked, findUnimplemented } from '../../editing/aftermath.ts';
import { commitPlan, reachesImage } from '../../editing/commit.ts';
import { EditRefused, Plan } from '../../editing/plan.ts';
import { planRemove } from '../../editing/plan-remove.ts';
import { planReplace } from '../../editing/plan-replace.ts';
import { planSource } from '../../editing/plan-source.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import type { Call } from '../../workspace/call.ts';
import { CodeBase } from '../../workspace/code-base.ts';
import { runTests } from '../run/test.ts';
import { isGreen } from '../run/test-report.ts';
import { defineTool, imageArgument, targetsArgument } from '../tool.ts';
import { caveatsOf, describeUnknown } from './caveats.ts';
import { watchRemarks } from './new-remarks.ts';
import { type EditReport, renderEdit } from './report.ts';

const input = z.object({
  source: z
    .string()
    .optional()
    .describe(
      "Whole methods, classes and traits in Tonel: Cart >> total [ ^ items size ]  or  Class { #name : 'Cart', #superclass : 'Object', #instVars : [ 'items' ], #package : 'Shop' }. { #category : 'accessing' } before a method sets its protocol ('*Shop': an extension)",
    ),
  replace: z
    .array(z.object({ target: z.string(), old: z.string().min(1), new: z.string() }))
    .optional()
    .describe('In a method (target Cart>>total) where old occurs once'),
  remove: targetsArgument('Methods, classes or packages').optional(),
  test: targetsArgument('Packages, classes or tests to run afterwards').optional(),
  image: imageArgument,
});

export const edit = defineTool({
  name: 'edit',
  advertised: true,
  effect: 'changes',
  commits: true,
  description:
    'Add, change or remove code in the image and its Tonel files together, all or nothing. Reports new critiques and unknown selectors. A failing test keeps the edit. A redefined class keeps its methods and instances.',
  input,
  bare: ['source'],
  example: "'Cart >> isEmpty [ ^ lines isEmpty ]' --test CartTest",
  keywords: 'compile define write create delete fix method class trait',
  async run(args, call): Promise<EditReport> {
    const { source, replace = [], remove = [], test = [] } = args;
    if (source === undefined && replace.length + remove.length === 0)
      throw new UsageError('edit needs source, replace or remove.');
    const { codeBase, testsNotRun } = await openCodeBase(call, args.image, test.length > 0);
    const plan = new Plan(codeBase);
    let made: { result: EditReport; changed: CodeBase };
    try {
      if (source !== undefined) await planSource(plan, source);
      for (const replacement of replace) await planReplace(plan, replacement);
      await planRemove(plan, remove);
      made = await commitAndJudge(plan, call);
    } catch (error) {
      if (error instanceof EditRefused) return { objections: error.objections, changes: [] };
      throw error;
    }
    if (test.length === 0 || testsNotRun) return { ...made.result, testsNotRun };
    // Tests run code, which whoever confirms changes has not yet been asked about.
    if (made.result.entry === undefined) await call.confirm?.([]);
    return runTests(made.changed, test).then(
      (tests) => ({ ...made.result, tests }),
      (error: unknown) => ({ ...made.result, testsNotRun: reasonOf(error) }),
    );
  },
  render: renderEdit,
  outcome: ({ objections, tests, testsNotRun }) =>
    objections ? 'refused' : testsNotRun || (tests && !isGreen(tests)) ? 'failed' : 'done',
  whenCut: () => 'Use check or test for the rest.',
});

/** Tests need an image. Where none can be had, the edit is still made in the checkout. */
async function openCodeBase(
  call: Call,
  image: string | undefined,
  needsImage: boolean,
): Promise<{ codeBase: CodeBase; testsNotRun?: string }> {
  const mayGoWithout = needsImage && image === undefined && !call.image().isUp;
  try {
    return { codeBase: await call.codeBase(image, { needsImage }) };
  } catch (error) {
    if (!mayGoWithout || call.signal?.aborted) throw error;
    return { testsNotRun: reasonOf(error), codeBase: await call.checkoutAlone() };
  }
}

function reasonOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** Commits the plan, then looks for what it has broken or left undone. */
async function commitAndJudge(plan: Plan, call: Call): Promise<{ result: EditReport; changed: CodeBase }> {
  const { codeBase, changes, checkoutPackages } = plan;
  const { live } = codeBase;
  if (changes.length === 0) return { result: { changes: [] }, changed: codeBase };
  const remarksAfter = await watchRemarks(codeBase, changes);
  const created = checkoutPackages.filter((name) => !codeBase.projectPackages.includes(name));
  const caveats = caveatsOf(codeBase, changes, checkoutPackages, created);
  const uncompiled = changes.filter(({ after }) => after && !reachesImage(codeBase, after));

  const { entry, files, faults } = await commitPlan(plan, call, { origin: 'edit', strict: true });
  const result: EditReport = {
    changes: summarize(changes),
    entry,
    files,
    isLive: live !== undefined,
    caveats: [...caveats, ...faults],
  };
  const reading = reread(codeBase, call, created);
  try {
    const judging = reading.then((changed) =>
      findUnchecked(changed, uncompiled).length > 0 ? call.withLibraries(changed) : changed,
    );
    const methods = changes.flatMap(({ after }) =>
      after?.kind === 'method' && (!live || reachesImage(codeBase, after)) ? after : [],
    );
    const [judge, remarks, unimplemented] = await Promise.all([
      judging,
      remarksAfter(judging),
      judging.then((each) => findUnimplemented(each, methods)),
    ]);
    result.unimplemented = unimplemented;
    // The critiques and our own checks find these too, but with fewer suggestions.
    result.remarks = remarks.filter(({ message }) =>
      unimplemented.every(
        ({ selector }) => !message.startsWith(`[${selector}] `) && !message.includes(`understand ${selector}.`),
      ),
    );
    const unchecked = findUnchecked(judge, uncompiled);
    if (judge.isWhole && !live) result.caveats?.push(...(await describeUnknown(judge, unchecked)));
    else result.unchecked = unchecked;
    result.stillUsed = await findStillUsed(await reading, changes, checkoutPackages);
  } catch (error) {
    // The edit is made, and the answer must say so whatever happens now.
    result.caveats?.push(`The edit was made, but could not be checked: ${reasonOf(error)}`);
  }
  return { result, changed: await reading };
}

async function reread({ checkout, live }: CodeBase, call: Call, createdPackages: string[]): Promise<CodeBase> {
  return new CodeBase(
    checkout && (await call.workspace.checkout()),
    live && { ...live, linked: new Set([...live.linked, ...createdPackages]) },
  );
}
