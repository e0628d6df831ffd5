import { Jobs } from '../jobs/jobs.ts';
import type { Progress, Watch } from '../support/progress.ts';
import { callTool } from '../tools/catalog.ts';
import { describeJob } from '../tools/meta/job.ts';
import type { Answer } from '../tools/tool.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Calls a tool. Where that takes longer than a host will wait, it goes on as a job, and the answer says how to follow it. */
export function callWithinPatience(
  workspace: Workspace,
  name: string,
  args: Record<string, unknown>,
  watch: Required<Watch>,
  patienceMs: number,
): Promise<Pick<Answer, 'outcome' | 'text'>> {
  const startedAt = Date.now();
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  let isAttached = true;
  let progress: Progress | undefined;
  const onProgress = (latest: Progress): void => {
    progress = latest;
    if (isAttached) watch.onProgress(latest);
  };
  // One host cancels even calls that have been answered, which must not end their job.
  watch.signal.addEventListener('abort', () => isAttached && cancel(), { once: true });
  const answer = callTool(workspace, name, args, { signal: controller.signal, onProgress });
  const tool = name === 'tool_call' ? String(args.name) : name;
  if (tool === 'job') return answer;

  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      isAttached = false;
      const job = new Jobs(workspace.project).track({ tool, startedAt, answer, progress: () => progress, cancel });
      resolve({ outcome: 'done', text: describeJob(job, true) });
    }, patienceMs);
    void answer.then((finished) => {
      clearTimeout(timer);
      resolve(finished);
    });
  });
}
