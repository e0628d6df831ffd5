import type { VNode } from 'preact';
import type { Job } from '../../../../jobs/jobs.ts';
import { duration } from '../../../../support/text.ts';
import { Button } from '../../parts/button.tsx';
import { Fold } from '../../parts/fold.tsx';
import { ProgressLine } from '../../parts/progress-line.tsx';
import { Time } from '../../parts/time.tsx';
import { act, look } from '../../state/server.ts';
import { useFacts } from '../../state/use-facts.ts';

export function JobRow({ job: { id, tool, state, progress, startedAt, seenAt } }: { job: Job }): VNode {
  const { value: answer } = useFacts(
    async () => (state === 'finished' ? (await look('job', { id, wait: 0 })).jobs[0]?.answer : undefined),
    [],
    [state],
  );
  const row = (
    <>
      <span class={`dot ${state === 'running' ? 'busy' : (answer?.outcome ?? state)}`} role="img" aria-label={state} />
      <strong class="tool">{tool}</strong>
      <span class="gist clip">{answer?.text}</span>
      <span class="figure">{duration(seenAt - startedAt)}</span>
      <Time at={startedAt} />
    </>
  );
  if (state !== 'running')
    return (
      <Fold class="call" summary={row}>
        {() => <pre class="answer">{answer?.text ?? 'The process that ran it has ended.'}</pre>}
      </Fold>
    );
  return (
    <div class="running-job">
      <div class="row">{row}</div>
      <div class="row">
        <ProgressLine progress={progress ?? { message: 'Running' }} />
        <Button run={() => act('job', { id, cancel: true })}>Cancel</Button>
      </div>
    </div>
  );
}
