import { Jobs } from '../jobs/jobs.ts';
import { startPatiently } from '../jobs/patience.ts';
import type { Watch } from '../support/progress.ts';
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
  const { answer, job } = startPatiently(
    name === 'tool_call' ? String(args.name) : name,
    (own) => callTool(workspace, name, args, own),
    { ms: patienceMs, jobs: () => new Jobs(workspace.project), watch },
  );
  return Promise.race([
    answer,
    job.then((started) => ({ outcome: 'done' as const, text: describeJob(started, true) })),
  ]);
}
