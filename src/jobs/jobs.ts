import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '../project/project.ts';
import { Refusal } from '../support/errors.ts';
import { readStored, writeStored } from '../support/json-file.ts';
import type { Progress } from '../support/progress.ts';

const FORMAT = 1;
const BEAT_MS = 250;
/** A job whose process has been silent for this long went with that process. */
const SILENCE_MS = 15_000;
const KEPT = 30;

export interface Job {
  id: string;
  tool: string;
  startedAt: number;
  seenAt: number;
  state: 'running' | 'finished' | 'lost';
  progress?: Progress;
  answer?: { outcome: string; text: string };
}

export interface Work {
  tool: string;
  startedAt: number;
  answer: Promise<{ outcome: string; text: string }>;
  progress(): Progress | undefined;
  cancel(): void;
}

/** Calls that outlasted their caller's patience. Each has a file, so any process of the project can follow or cancel it. */
export class Jobs {
  readonly directory: string;

  constructor(project: Project) {
    this.directory = join(project.stateDirectory, 'jobs');
  }

  /** Makes a job of work that this process is doing. */
  track({ tool, startedAt, answer, progress, cancel }: Work): Job {
    for (const { id } of this.list()
      .filter(({ state }) => state !== 'running')
      .slice(KEPT))
      rmSync(this.#pathOf(id), { force: true });
    const job: Job = { id: randomBytes(3).toString('hex'), tool, startedAt, seenAt: 0, state: 'running' };
    const cancelPath = `${this.#pathOf(job.id)}.cancel`;
    const publish = (): void => {
      try {
        writeStored(this.#pathOf(job.id), FORMAT, Object.assign(job, { seenAt: Date.now(), progress: progress() }));
      } catch {
        // A full disk must not end the server, and the work with it. The next beat tries again.
      }
    };
    publish();
    const beat = setInterval(() => {
      if (existsSync(cancelPath)) cancel();
      if (Date.now() - job.seenAt >= 1000) publish();
    }, BEAT_MS);
    void answer.then(({ outcome, text }) => {
      clearInterval(beat);
      Object.assign(job, { state: 'finished', answer: { outcome, text } });
      publish();
      rmSync(cancelPath, { force: true });
    });
    return job;
  }

  /** Newest first. A file that is damaged, or a newer release's, hides no other. */
  list(): Job[] {
    const names = existsSync(this.directory)
      ? readdirSync(this.directory).filter((name) => /^\w+\.json$/.test(name))
      : [];
    const readable = (name: string): Job | [] => {
      try {
        return this.#read(name.slice(0, -5)) ?? [];
      } catch {
        return [];
      }
    };
    return names.flatMap(readable).sort((a, b) => b.startedAt - a.startedAt);
  }

  get(id: string): Job {
    const job = /^\w+$/.test(id) ? this.#read(id) : undefined;
    if (job) return job;
    throw new Refusal(`There is no job ${id}. Call job with no id to list them.`);
  }

  cancel(id: string): void {
    if (this.get(id).state === 'running') writeFileSync(`${this.#pathOf(id)}.cancel`, '');
  }

  /** Answers the job when it has ended, or as it stands after the wait. */
  async await(id: string, waitMs: number, onPoll: (job: Job) => void): Promise<Job> {
    for (const deadline = Date.now() + waitMs; ; await sleep(50)) {
      const job = this.get(id);
      if (job.state !== 'running' || Date.now() >= deadline) return job;
      onPoll(job);
    }
  }

  #read(id: string): Job | undefined {
    const job = readStored<Job>(this.#pathOf(id), FORMAT);
    return job?.state === 'running' && Date.now() - job.seenAt > SILENCE_MS ? { ...job, state: 'lost' } : job;
  }

  #pathOf(id: string): string {
    return join(this.directory, `${id}.json`);
  }
}
