import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  statSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { isPharoProject } from '../checkout/layout.ts';
import type { Project } from '../project/project.ts';
import { isAlive } from '../support/process.ts';
import type { Ending } from '../support/program.ts';
import type { Progress } from '../support/progress.ts';
import type { Caller } from './caller.ts';

/** It is part of the file's name, so releases with different formats never write to one file. */
const FORMAT = 1;
/** A full file replaces the one before it, so the log holds between one and two times this. */
const FILE_LIMIT = 2 ** 20;

export interface TestResult {
  total: number;
  passed: number;
  faults: { name: string; message: string }[];
  faultCount: number;
}

/** One line of the log. A long call has several with one id, and the last tells how it stands. */
export interface CallRecord extends Pick<Caller, 'door' | 'client'> {
  id: string;
  pid: number;
  tool: string;
  startedAt: number;
  milliseconds: number;
  /** `lost` is never written: it is a running call whose process has gone. */
  outcome: Ending | 'running' | 'lost';
  /** The start of each argument, as text. */
  arguments?: Record<string, string>;
  /** The start of the answer. */
  answer?: string;
  progress?: Progress;
  /** The journal entry that the call made. */
  entry?: number;
  tests?: TestResult;
}

/** The latest tool calls of all of a project's processes, one line of JSON each. It is kept outside the project. */
export class ActivityLog {
  readonly #project: Project;
  readonly #path: string;

  constructor(project: Project) {
    this.#project = project;
    this.#path = join(project.stateDirectory, `activity-${FORMAT}.jsonl`);
  }

  /** Changes whenever a record is added. */
  get stamp(): string {
    const stat = statSync(this.#path, { throwIfNoEntry: false });
    return `${stat?.ino}:${stat?.size}`;
  }

  /** A folder that has nothing to do with Pharo gets no log, unless an image or a console has been started for it. */
  append(record: CallRecord): void {
    const { root, stateDirectory } = this.#project;
    if (!existsSync(stateDirectory)) {
      if (!isPharoProject(root)) return;
      mkdirSync(stateDirectory, { recursive: true, mode: 0o700 });
    }
    const file = openSync(this.#path, 'a', 0o600);
    let size: number;
    try {
      // One appending write is not mixed with another process's. The line end comes first, to close a torn line.
      writeSync(file, `\n${JSON.stringify(record)}`);
      size = fstatSync(file).size;
    } finally {
      closeSync(file);
    }
    // The second look is for another process that has just moved it.
    if (size > FILE_LIMIT && statSync(this.#path).size > FILE_LIMIT) renameSync(this.#path, `${this.#path}.old`);
  }

  /** Each call as it last stood, newest first. */
  calls(): CallRecord[] {
    const texts = [`${this.#path}.old`, this.#path].filter(existsSync).map((path) => readFileSync(path, 'utf8'));
    const byId = new Map(texts.flatMap((text) => text.split('\n').flatMap(parse)).map((each) => [each.id, each]));
    return [...byId.values()]
      .map(
        (each): CallRecord => (each.outcome === 'running' && !isAlive(each.pid) ? { ...each, outcome: 'lost' } : each),
      )
      .reverse()
      .sort((a, b) => b.startedAt - a.startedAt);
  }
}

/** A line that a full disk or a power cut has torn is passed over. */
function parse(line: string): CallRecord[] {
  try {
    const record: CallRecord = JSON.parse(line);
    const isWhole = typeof record.tool === 'string' && Number.isFinite(record.startedAt + record.milliseconds);
    return isWhole ? [record] : [];
  } catch {
    return [];
  }
}
