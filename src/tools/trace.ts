import type { Caller } from '../activity/caller.ts';
import { ActivityLog, type CallRecord, type TestResult } from '../activity/log.ts';
import { withoutKeys } from '../support/api-keys.ts';
import type { Progress } from '../support/progress.ts';
import { clip } from '../support/text.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { isFault, type TestReport } from './run/test-report.ts';
import type { Answer } from './tool.ts';

/** A call that ends sooner is written once, at its end. */
const SLOW_MS = 200;
const PROGRESS_INTERVAL_MS = 2000;
const ARGUMENTS_KEPT = 12;
const ARGUMENT_LENGTH = 600;
const ANSWER_LENGTH = 1500;
const NAME_LENGTH = 80;
const FAULTS_KEPT = 20;
const MESSAGE_LENGTH = 200;
/** Text past a cut is looked at too, so that a secret which lies across it is still found. */
const SECRET_ROOM = 1000;
const URL_PASSWORD = /:\/\/[^\s/@]+@/g;

let made = 0;

/** Writes one call to the activity log. It never throws, since the log is worth less than any call. */
export class Trace {
  /** The pipeline sets it once the tool is found. */
  tool = '(unknown)';
  readonly #id = `${process.pid}-${Math.round(performance.timeOrigin).toString(36)}-${++made}`;
  readonly #workspace: Workspace;
  readonly #caller: Caller;
  readonly #given: Record<string, unknown>;
  readonly #startedAt = Date.now();
  readonly #started = performance.now();
  readonly #timer = setTimeout(() => this.#writeRunning(), SLOW_MS).unref();
  #progress: Progress | undefined;
  #writtenAt = Infinity;

  constructor(workspace: Workspace, caller: Caller, given: Record<string, unknown>) {
    this.#workspace = workspace;
    this.#caller = caller;
    this.#given = given;
  }

  progress(progress: Progress): void {
    this.#progress = progress;
    if (performance.now() - this.#writtenAt >= PROGRESS_INTERVAL_MS) this.#writeRunning();
  }

  end({ outcome, text, data }: Answer): void {
    clearTimeout(this.#timer);
    this.#writtenAt = Infinity;
    this.#write(outcome, () => ({
      answer: safeStartOf(text, ANSWER_LENGTH),
      entry: typeof data.entry === 'number' ? data.entry : undefined,
      tests: testsIn(data),
    }));
  }

  #writeRunning(): void {
    this.#writtenAt = performance.now();
    this.#write('running', () => ({ progress: this.#progress }));
  }

  #write(outcome: CallRecord['outcome'], details: () => Partial<CallRecord>): void {
    try {
      const { door, client } = this.#caller;
      const isForwarded = this.tool === 'tool_call' && typeof this.#given.name === 'string';
      const given = isForwarded ? this.#given.arguments : this.#given;
      new ActivityLog(this.#workspace.project).append({
        id: this.#id,
        pid: process.pid,
        door,
        client: client && clip(client, NAME_LENGTH),
        tool: clip(isForwarded ? String(this.#given.name) : this.tool, NAME_LENGTH),
        startedAt: this.#startedAt,
        milliseconds: Math.round((performance.now() - this.#started) * 10) / 10,
        outcome,
        arguments: argumentsOf(given),
        ...details(),
      });
    } catch {
      // A full disk, or a home that cannot be written.
    }
  }
}

function argumentsOf(given: unknown): Record<string, string> {
  const entries = Object.entries(typeof given === 'object' ? (given ?? {}) : {});
  return Object.fromEntries(
    entries
      .filter(([, value]) => value !== undefined)
      .slice(0, ARGUMENTS_KEPT)
      .map(([name, value]) => [clip(name, NAME_LENGTH), safeStartOf(textOf(value), ARGUMENT_LENGTH)]),
  );
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.slice(0, ARGUMENT_LENGTH).map(textOf).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function safeStartOf(text: string, length: number): string {
  return clip(withoutKeys(text.slice(0, length + SECRET_ROOM)).replace(URL_PASSWORD, '://'), length);
}

/** The `test` tool's facts are a report, and those of an edit may hold one. */
function testsIn(data: Answer['data']): TestResult | undefined {
  const { total, passed, outcomes } = (data.tests ?? data) as Partial<TestReport>;
  if (!total || passed === undefined || !Array.isArray(outcomes)) return undefined;
  const faults = outcomes.filter(isFault);
  return {
    total,
    passed,
    faultCount: faults.length,
    faults: faults.slice(0, FAULTS_KEPT).map(({ name, status, failure, expected, actual }) => ({
      name,
      message: safeStartOf(
        expected ? `Expected ${expected}, got ${actual}` : (failure?.message ?? status),
        MESSAGE_LENGTH,
      ),
    })),
  };
}
