import * as z from 'zod';
import { type Reference, referenceName, referenceTo } from '../../code/target.ts';
import { Refusal } from '../../support/errors.ts';
import type { CodeBase, Live } from '../../workspace/code-base.ts';
import { resolveTargets } from '../../workspace/targets.ts';
import { defineTool, imageArgument, targetsArgument } from '../tool.ts';
import { sideEffectsOf } from './side-effects.ts';
import { addReply, emptyReport, isGreen, renderTests, type TestReport } from './test-report.ts';

/** SUnit's own limit for a test. */
const DEFAULT_SECONDS = 10;

export const test = defineTool({
  name: 'test',
  advertised: true,
  effect: 'changes',
  description: 'Run SUnit tests in the image. Failures come with their values and frames.',
  input: z.object({
    targets: targetsArgument("Packages, classes or tests. Default: the project's").optional(),
    timeout: z.number().positive().max(86_400).optional().describe("Seconds for each test. Default: SUnit's 10"),
    image: imageArgument,
  }),
  bare: ['targets'],
  example: "ReceiptTest 'CartTest>>testDiscount'",
  keywords: 'sunit unit suite green red failing',
  async run({ targets = [], timeout, image }, call) {
    return runTests(await call.codeBase(image, { needsImage: true }), targets, timeout);
  },
  render: renderTests,
  outcome: (report) => (isGreen(report) ? 'done' : 'failed'),
  whenCut: () => 'Run one class or test for its details.',
});

export async function runTests(codeBase: CodeBase, targets: string[], seconds?: number): Promise<TestReport> {
  const { image, linked, capabilities } = codeBase.live as Live;
  if (!capabilities.includes('test')) throw new Refusal(`Image ${image.id} has no SUnit, so it cannot run tests.`);
  if (!codeBase.checkout && targets.length === 0)
    throw new Refusal('This image is not linked to the checkout, so name the tests to run.');
  const references =
    targets.length > 0
      ? (await resolveTargets(codeBase, targets)).map(referenceTo)
      : [...linked].sort().map((name): Reference => ({ kind: 'package', name }));
  const started = performance.now();
  const report = emptyReport(targets);
  const replies = [];
  for (let skip: number | undefined = 0; skip !== undefined; ) {
    const timeoutMs = Math.ceil((seconds ?? DEFAULT_SECONDS) * 1000);
    const reply = await image.run('test', { references, skip, seconds }, timeoutMs);
    replies.push(reply);
    skip = addReply(report, reply, skip, (frame) => codeBase.placeOfFrame(frame));
  }
  const notLoaded = references.filter((each) => isUnlinked(codeBase, each)).map(referenceName);
  return {
    ...report,
    ...sideEffectsOf(replies),
    ...(notLoaded.length > 0 && { notLoaded }),
    milliseconds: Math.round(performance.now() - started),
  };
}

function isUnlinked({ checkout, live, projectPackages }: CodeBase, reference: Reference): boolean {
  const name =
    reference.kind === 'package'
      ? reference.name
      : checkout?.classNamed(reference.kind === 'class' ? reference.name : reference.className)?.package;
  return name !== undefined && !live?.linked.has(name) && projectPackages.includes(name);
}
