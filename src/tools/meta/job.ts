import * as z from 'zod';
import { type Job, Jobs } from '../../jobs/jobs.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { describeProgress } from '../../support/progress.ts';
import { duration, lines } from '../../support/text.ts';
import { defineTool, type Outcome } from '../tool.ts';

export const job = defineTool({
  name: 'job',
  effect: 'reads',
  description: 'Wait for, read or cancel a call that went on as a job because it took long. With no id, list the jobs.',
  input: z.object({
    id: z.string().optional().describe('From the answer that started the job'),
    wait: z
      .number()
      .min(0)
      .max(40)
      .default(40)
      .describe('Seconds to wait for its end, at most 40; 0 only reads. Default: 40'),
    cancel: z.boolean().optional().describe('Interrupt it'),
  }),
  bare: ['id'],
  example: '4f2a9c --wait 10',
  keywords: 'await background long running progress abort poll result',
  async run({ id, wait, cancel }, { workspace, signal, onProgress }) {
    const jobs = new Jobs(workspace.project);
    if (cancel && workspace.options.readOnly) throw new Refusal('This server is read-only, so it cancels no job.');
    if (id === undefined && cancel) throw new UsageError('cancel needs the id of a job.');
    if (id === undefined) return { jobs: jobs.list().map(({ answer: _, ...rest }): Job => rest) };
    if (cancel) jobs.cancel(id);
    const awaited = await jobs.await(id, wait * 1000, ({ progress }) => {
      signal?.throwIfAborted();
      if (progress) onProgress?.(progress);
    });
    return { jobs: [awaited] };
  },
  render: ({ jobs }, { id }) =>
    jobs.length === 0
      ? 'There are no jobs.'
      : lines(jobs.map((each) => each.answer?.text ?? describeJob(each, id !== undefined))),
  outcome: ({ jobs: [first] }): Outcome =>
    first?.answer && first.answer.outcome !== 'done'
      ? first.answer.outcome === 'failed'
        ? 'failed'
        : 'refused'
      : 'done',
});

export function describeJob({ id, tool, state, startedAt, progress }: Job, withAdvice: boolean): string {
  if (state === 'lost') return `Job ${id} (${tool}) was interrupted: the server that ran it has ended.`;
  if (state === 'finished') return `Job ${id} (${tool}) has finished.`;
  const status = `Job ${id} (${tool}) is still running after ${duration(Date.now() - startedAt)}${progress ? `: ${describeProgress(progress)}` : ''}.`;
  const advice = `Wait for its answer with tool_call: name "job", arguments {"id": "${id}"}. Add "cancel": true to interrupt it. Other tools work meanwhile.`;
  return lines(status, withAdvice && advice);
}
