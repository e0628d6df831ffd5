import * as z from 'zod';
import { type Explained, explain, renderFailure } from '../../bridge/failure.ts';
import type { Failure, TestOutcome, TestRun } from '../../bridge/operations.ts';
import { type Reference, referenceName, referenceTo } from '../../code/target.ts';
import { Refusal } from '../../support/errors.ts';
import { count, duration, indent, lines, listSome } from '../../support/text.ts';
import type { CodeBase, Live } from '../../workspace/code-base.ts';
import { resolveTargets } from '../../workspace/targets.ts';
import { defineTool, imageArgument, targetsArgument } from '../tool.ts';
import { renderSideEffects, type SideEffects, sideEffectsOf } from './side-effects.ts';

const DETAILED_FAULTS = 8;
const TRANSCRIPT_LIMIT = 1000;
/** SUnit's own limit for a test. */
const DEFAULT_SECONDS = 10;

type Outcome = Omit<TestOutcome, 'failure'> & { failure?: Explained };

export interface TestReport extends SideEffects {
  targets: string[];
  total: number;
  passed: number;
  /** Every test that did not simply pass. */
  outcomes: Outcome[];
  milliseconds: number;
  /** Why the run ended before its last test. */
  abortedBy?: Explained;
  /** Targets that the image does not follow. */
  notLoaded?: string[];
}

export const test = defineTool({
  name: 'test',
  advertised: true,
  effect: 'changes',
  description:
    "Run SUnit tests in the image. Each failure comes with its message, expected and actual values, and the project's own frames.",
  input: z.object({
    targets: targetsArgument("Packages, test classes or test methods. Default: the project's").optional(),
    timeout: z.number().positive().max(86_400).optional().describe("Seconds for each test. Default: SUnit's 10"),
    image: imageArgument,
  }),
  bare: ['targets'],
  example: "CartTest 'CustomerTest>>testName'",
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
  const report: TestReport = { targets, total: 0, passed: 0, outcomes: [], milliseconds: 0 };
  const explained = (failure: Failure): Explained => explain(failure, (frame) => codeBase.placeOfFrame(frame));
  const replies = [];
  for (let skip = 0; ; ) {
    const reply = await image.run(
      'test',
      { references, skip, seconds },
      Math.ceil((seconds ?? DEFAULT_SECONDS) * 1000),
    );
    replies.push(reply);
    const run = reply.result ?? (reply.failure.partial as TestRun | null | undefined);
    report.total = run?.total ?? report.total;
    report.passed += run?.passed ?? 0;
    report.outcomes.push(
      ...(run?.outcomes ?? []).map((outcome) => ({
        ...outcome,
        failure: outcome.failure && explained(outcome.failure),
      })),
    );
    if (!reply.failure) break;
    // The bridge ended one test that SUnit could not. The others still run.
    const { kind, step } = reply.failure;
    if (run && step?.includes('>>') && run.position > skip && kind !== 'cancelled') {
      report.outcomes.push({ name: step, status: 'error', failure: explained(reply.failure) });
      skip = run.position;
      continue;
    }
    report.abortedBy = explained(reply.failure);
    if (step) report.abortedBy.message = `In ${step}: ${report.abortedBy.message}`;
    break;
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

function isFault({ status }: Outcome): boolean {
  return status !== 'skipped' && status !== 'expectedFailure';
}

/** A run in which every test was skipped has shown nothing, like one with no test. */
export function isGreen({ total, outcomes, abortedBy, notLoaded }: TestReport): boolean {
  return (
    total > outcomes.filter(({ status }) => status === 'skipped').length &&
    !abortedBy &&
    !notLoaded &&
    !outcomes.some(isFault)
  );
}

export function renderTests(report: TestReport): string {
  const { outcomes, abortedBy, notLoaded } = report;
  const faults = outcomes.filter(isFault);
  const skipped = outcomes
    .filter(({ status }) => status === 'skipped')
    .map(({ name, reason }) => (reason ? `${name} (${reason})` : name));
  return lines(
    summaryOf(report),
    abortedBy && renderFailure(abortedBy),
    faults.slice(0, DETAILED_FAULTS).map(renderFault),
    faults.length > DETAILED_FAULTS &&
      `Also failing: ${listSome(
        faults.slice(DETAILED_FAULTS).map(({ name }) => name),
        30,
      )}`,
    skipped.length > 0 && `Skipped: ${listSome(skipped, 3)}`,
    notLoaded &&
      `Not run, because the baseline does not load it: ${listSome(notLoaded)}. Add it there, or to the image's groups in the config.`,
    renderSideEffects(report, TRANSCRIPT_LIMIT),
  );
}

function summaryOf({ targets, total, passed, outcomes, milliseconds, abortedBy }: TestReport): string {
  if (abortedBy) return 'The test run did not finish.';
  if (total === 0) {
    const where = listSome(targets) || "the project's loaded packages";
    return `No test was run: there is none in ${where}. A test is a method named test… in a subclass of TestCase.`;
  }
  const tally = (status: Outcome['status'], one: string, many = one): string | false => {
    const number = outcomes.filter((outcome) => outcome.status === status).length;
    return number > 0 && count(number, one, many);
  };
  const parts = [
    count(passed, 'passed', 'passed'),
    tally('failed', 'failed'),
    tally('error', 'error', 'errors'),
    tally('unexpectedPass', 'passed unexpectedly'),
    tally('expectedFailure', 'expected failure', 'expected failures'),
    tally('skipped', 'skipped'),
  ];
  const allSkipped = outcomes.length === total && outcomes.every(({ status }) => status === 'skipped');
  return `${count(total, 'test')}: ${parts.filter(Boolean).join(', ')} (${duration(milliseconds)}).${allSkipped ? ' No test was run.' : ''}`;
}

function renderFault({ name, status, failure, expected, actual }: Outcome): string {
  if (!failure) return `PASSED UNEXPECTEDLY ${name}: it is marked as an expected failure.`;
  const isComparison = expected !== undefined;
  const text = failure.message.replace(/^TestFailure: /, '');
  const message = lines(
    !(isComparison && text.startsWith('Got ')) && text,
    isComparison && `Expected ${expected}, got ${actual}`,
  );
  return `${status === 'failed' ? 'FAILED' : 'ERROR'} ${name}\n${indent(renderFailure({ ...failure, message }))}`;
}
