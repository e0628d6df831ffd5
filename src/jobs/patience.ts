import type { Progress, Watch } from '../support/progress.ts';
import type { Job, Jobs, Work } from './jobs.ts';

interface Patience {
  ms: number;
  /** Asked for only when there is a job to track. */
  jobs(): Jobs;
  /** The caller's own, which holds until the work is a job. */
  watch?: Required<Watch>;
}

/** Starts a tool's work, and makes a job of it where it outlasts the patience. Else `job` never settles. */
export function startPatiently<A extends Awaited<Work['answer']>>(
  tool: string,
  run: (watch: Required<Watch>) => Promise<A>,
  { ms, jobs, watch }: Patience,
): { answer: Promise<A>; job: Promise<Job> } {
  const startedAt = Date.now();
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  let isJob = false;
  let latest: Progress | undefined;
  const onProgress = (progress: Progress): void => {
    latest = progress;
    if (!isJob) watch?.onProgress(progress);
  };
  // One host cancels even calls that have been answered, which must not end their job.
  watch?.signal.addEventListener('abort', () => isJob || cancel(), { once: true });
  const answer = run({ signal: controller.signal, onProgress });
  const job = new Promise<Job>((resolve) => {
    // The wait for a job is no job.
    if (tool === 'job') return;
    const timer = setTimeout(() => {
      isJob = true;
      resolve(jobs().track({ tool, startedAt, answer, progress: () => latest, cancel }));
    }, ms);
    void answer.then(() => clearTimeout(timer));
  });
  return { answer, job };
}
