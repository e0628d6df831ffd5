import { type Explained, explain, type PlaceOfFrame, renderFailure } from '../../bridge/failure.ts';
import type { Reply, TestOutcome, TestRun } from '../../bridge/operations.ts';
import { methodName } from '../../code/definition.ts';
import { count, duration, groupBy, indent, lines, listSome } from '../../support/text.ts';
import { renderSideEffects, type SideEffects } from '../../workspace/side-effects.ts';

const DETAILED_FAULTS = 8;
const TRANSCRIPT_LIMIT = 1000;

export type Outcome = Omit<TestOutcome, 'failure'> & { failure?: Explained };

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
  /** Why these tests were chosen, where the caller did not name them. */
  reason?: string;
  /** The tests that failed earlier, and that a chosen run did not include. */
  stillFailing?: string[];
  times?: NonNullable<TestRun['times']>;
  coverage?: NonNullable<TestRun['coverage']>;
}

export function emptyReport(targets: string[]): TestReport {
  return { targets, total: 0, passed: 0, outcomes: [], milliseconds: 0 };
}

/** Adds the reply to a run that skipped so many tests. Answers how many the next run should skip, if one is needed. */
export function addReply(
  report: TestReport,
  reply: Reply<TestRun>,
  skipped: number,
  placeOf: PlaceOfFrame,
): number | undefined {
  const run = reply.result ?? (reply.failure.partial as TestRun | null | undefined);
  report.total = run?.total ?? report.total;
  report.passed += run?.passed ?? 0;
  for (const { failure, ...outcome } of run?.outcomes ?? [])
    report.outcomes.push({ ...outcome, failure: failure && explain(failure, placeOf) });
  if (run?.times) report.times = [...(report.times ?? []), ...run.times];
  const called = new Set(report.coverage?.filter(({ isCalled }) => isCalled).map(methodName));
  if (run?.coverage)
    report.coverage = run.coverage.map((each) => ({
      ...each,
      isCalled: each.isCalled || called.has(methodName(each)),
    }));
  if (!reply.failure) return undefined;
  const { kind, step, heldUp } = reply.failure;
  const failure = explain(reply.failure, placeOf);
  // The bridge ended one test that SUnit could not. The others still run, unless they would get no turn either.
  if (run && step?.includes('>>') && run.position > skipped && kind !== 'cancelled' && !heldUp) {
    report.outcomes.push({ name: step, status: 'error', failure });
    report.times?.push([step, 0]);
    return run.position;
  }
  report.abortedBy = step ? { ...failure, message: `In ${step}: ${failure.message}` } : failure;
  return undefined;
}

export function isFault({ status }: Outcome): boolean {
  return status !== 'skipped' && status !== 'expectedFailure';
}

/** A run in which every test was skipped has shown nothing, like one with no test, unless none needed to run. */
export function isGreen({ total, outcomes, abortedBy, notLoaded, reason }: TestReport): boolean {
  if (reason && total === 0) return !abortedBy;
  return (
    total > outcomes.filter(({ status }) => status === 'skipped').length &&
    !abortedBy &&
    !notLoaded &&
    !outcomes.some(isFault)
  );
}

export function renderTests(report: TestReport): string {
  const { total, outcomes, abortedBy, notLoaded, reason, stillFailing = [] } = report;
  const faults = [...groupBy(outcomes.filter(isFault), causeOf).values()];
  const skipped = outcomes
    .filter(({ status }) => status === 'skipped')
    .map(({ name, reason }) => (reason ? `${name} (${reason})` : name));
  return lines(
    summaryOf(report),
    reason && total > 0 && `These are the tests ${reason}.`,
    abortedBy && renderFailure(abortedBy),
    faults.slice(0, DETAILED_FAULTS).map(renderAlike),
    faults.length > DETAILED_FAULTS &&
      `Also failing: ${listSome(
        faults
          .slice(DETAILED_FAULTS)
          .flat()
          .map(({ name }) => name),
        30,
      )}`,
    skipped.length > 0 && `Skipped: ${listSome(skipped, 3)}`,
    stillFailing.length > 0 && `Not run, and failing when last run: ${listSome(stillFailing, 3)}`,
    notLoaded &&
      `Not run, because the baseline does not load it: ${listSome(notLoaded)}. Add it there, or to the image's groups in the config.`,
    renderSideEffects(report, TRANSCRIPT_LIMIT),
    report.changes?.some(({ files }) => files.length > 0) &&
      'A test may have left that behind. Unless it is meant, undo takes it back.',
  );
}

function summaryOf({ targets, total, passed, outcomes, milliseconds, abortedBy, reason }: TestReport): string {
  if (abortedBy) return 'The test run did not finish.';
  if (total === 0 && reason) return `There is no test ${reason}.`;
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

/** Tests that fail in the same way at the same line share a cause, and one stack tells of them all. */
function causeOf({ name, status, failure, expected, actual }: Outcome): string {
  const top = failure?.stack[0];
  return top ? JSON.stringify([status, failure.message, expected, actual, methodName(top), top.line]) : name;
}

function renderAlike([first, ...others]: Outcome[]): string {
  const names = others.map(({ name }) => name);
  return lines(renderFault(first as Outcome), names.length > 0 && `  The same in: ${listSome(names, 10)}`);
}

function renderFault(outcome: Outcome): string {
  const { name, status, failure } = outcome;
  if (!failure) return `PASSED UNEXPECTEDLY ${name}: it is marked as an expected failure.`;
  return `${status === 'failed' ? 'FAILED' : 'ERROR'} ${name}\n${indent(describeFault(outcome))}`;
}

export function describeFault({ failure, expected, actual }: Outcome): string {
  if (!failure) return 'It passed, but is marked as an expected failure.';
  const isComparison = expected !== undefined;
  const text = failure.message.replace(/^TestFailure: /, '');
  const message = lines(
    !(isComparison && text.startsWith('Got ')) && text,
    isComparison && `Expected ${expected}, got ${actual}`,
  );
  return renderFailure({ ...failure, message });
}
