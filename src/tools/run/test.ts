import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { type Reference, referenceName } from '../../code/target.ts';
import { recall, remember, targetOfTest } from '../../images/test-memory.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import type { Call } from '../../workspace/call.ts';
import type { CodeBase, Live } from '../../workspace/code-base.ts';
import { sideEffectsOf } from '../../workspace/side-effects.ts';
import { defineTool, imageArgument, targetsArgument } from '../tool.ts';
import { junitXml } from './junit.ts';
import { addReply, emptyReport, isFault, isGreen, renderTests, type TestReport } from './test-report.ts';
import { type Selection, selectAffected, selectFailed, selectNamed } from './test-selection.ts';

/** SUnit's own limit for a test. */
const DEFAULT_SECONDS = 10;

export const test = defineTool({
  name: 'test',
  advertised: true,
  effect: 'changes',
  judgesCode: true,
  description: 'Run SUnit tests in the image. Failures come with their values and frames.',
  input: z.object({
    targets: targetsArgument("Packages, classes or tests. Default: the project's").optional(),
    only: z.enum(['affected', 'failed']).optional().describe('Affected: by the last changes, or the targets'),
    junit: z.string().optional().describe('Also write the results to this file, as JUnit XML'),
    timeout: z.number().positive().max(86_400).optional().describe("Seconds for each test. Default: SUnit's 10"),
    image: imageArgument,
  }),
  bare: ['targets'],
  unlisted: ['junit'],
  example: "ReceiptTest 'CartTest>>testDiscount'",
  keywords: 'sunit unit suite green red failing rerun impacted relevant junit xml report ci',
  async run({ targets = [], only, junit, timeout, image }, call) {
    const path = junit === undefined ? undefined : reportPath(call, junit);
    const codeBase = await call.codeBase(image, { needsImage: true });
    const { journal } = call.workspace.writer;
    const { image: running } = codeBase.live as Live;
    const { startedAt } = await running.request('sync', {});
    const now = { position: journal.position, startedAt };
    const selection = await (only === 'affected'
      ? selectAffected(codeBase, targets, now, call)
      : (only === 'failed' ? selectFailed : selectNamed)(codeBase, targets));
    const report = await runSelection(codeBase, selection, { targets, seconds: timeout, timed: path !== undefined });
    if (path) writeFileSync(path, junitXml(report));
    const isThorough = targets.length === 0 && !report.abortedBy;
    const failed = failuresIn(report);
    const { failing } = remember(running.folder, () => ({
      ...(isThorough && only !== 'failed' && { tested: now }),
      // A failed test that did not run this time no longer exists.
      ...(isThorough && only === 'failed' && { failing: failed }),
    }));
    return {
      ...report,
      ...(only === 'affected' && { stillFailing: failing.filter((each) => !failed.includes(each)) }),
    };
  },
  render: renderTests,
  outcome: (report) => (isGreen(report) ? 'done' : 'failed'),
  whenCut: () => 'Run one class or test for its details.',
});

function reportPath({ workspace }: Call, given: string): string {
  const path = resolve(workspace.options.directory, given);
  if (!path.endsWith('.xml')) throw new UsageError(`junit takes the name of an .xml file, which ${given} is not.`);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

export async function runTests(codeBase: CodeBase, targets: string[]): Promise<TestReport> {
  return runSelection(codeBase, await selectNamed(codeBase, targets), { targets });
}

/** Runs tests, and remembers which of them fail. `cover` names the methods whose calls are watched. */
export async function runSelection(
  codeBase: CodeBase,
  { references, reason }: Selection,
  {
    targets,
    seconds,
    timed = false,
    cover,
  }: { targets: string[]; seconds?: number; timed?: boolean; cover?: Reference[] },
): Promise<TestReport> {
  const { image, capabilities } = codeBase.live as Live;
  if (!capabilities.includes('test')) throw new Refusal(`Image ${image.id} has no SUnit, so it cannot run tests.`);
  // The times also name the tests that passed, which takes them off the list of failures.
  const params = { references, seconds, cover, timed: timed || recall(image.folder).failing.length > 0 };
  const started = performance.now();
  const report = emptyReport(targets);
  const replies = [];
  for (let skip: number | undefined = 0; skip !== undefined; ) {
    const timeoutMs = Math.ceil((seconds ?? DEFAULT_SECONDS) * 1000);
    const reply = await image.run('test', { ...params, skip }, timeoutMs);
    replies.push(reply);
    skip = addReply(report, reply, skip, (frame) => codeBase.placeOfFrame(frame));
  }
  const ran = new Set(report.times?.map(([name]) => targetOfTest(name)));
  remember(image.folder, ({ failing }) => ({
    failing: [...new Set([...failing.filter((each) => !ran.has(each)), ...failuresIn(report)])].sort(),
    // A run that found nothing to run says less than the one before it.
    ...(report.total > 0 && {
      last: {
        time: Date.now(),
        total: report.total,
        passed: report.passed,
        failed: failuresIn(report),
        wasAborted: report.abortedBy !== undefined,
      },
    }),
  }));
  const notLoaded = reason ? [] : references.filter((each) => isUnlinked(codeBase, each)).map(referenceName);
  return {
    ...report,
    reason,
    times: timed ? report.times : undefined,
    ...sideEffectsOf(replies),
    ...(notLoaded.length > 0 && { notLoaded }),
    milliseconds: Math.round(performance.now() - started),
  };
}

function failuresIn({ outcomes }: TestReport): string[] {
  return [...new Set(outcomes.filter(isFault).map(({ name }) => targetOfTest(name)))];
}

function isUnlinked({ checkout, live, projectPackages }: CodeBase, reference: Reference): boolean {
  const name =
    reference.kind === 'package'
      ? reference.name
      : checkout?.classNamed(reference.kind === 'class' ? reference.name : reference.className)?.package;
  return name !== undefined && !live?.linked.has(name) && projectPackages.includes(name);
}
