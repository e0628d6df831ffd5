import type { VNode } from 'preact';
import type { CallRecord } from '../../../../activity/log.ts';
import { duration } from '../../../../support/text.ts';
import { Arguments } from '../../parts/arguments.tsx';
import { Fold } from '../../parts/fold.tsx';
import { Gist } from '../../parts/gist.tsx';
import { ProgressLine } from '../../parts/progress-line.tsx';
import { Time } from '../../parts/time.tsx';

export function CallRow({ call }: { call: CallRecord }): VNode {
  const { tool, outcome, door, client, progress, answer, arguments: args = {} } = call;
  const milliseconds = outcome === 'running' ? Date.now() - call.startedAt : call.milliseconds;
  const isUnfinished = outcome === 'running' || outcome === 'lost';
  const words = Object.entries(args).map(([name, value]) => (value === 'true' ? name : value));
  const gist = (outcome === 'done' && call.entry && answer) || words.join(' ') || answer?.split('\n')[0];
  const summary = (
    <>
      <span class={`dot ${outcome === 'running' ? 'busy' : outcome}`} role="img" aria-label={outcome} />
      <strong class="tool">{tool}</strong>
      {progress && isUnfinished ? <ProgressLine progress={progress} /> : <Gist text={gist} />}
      <span class="badge clip" title={`${client ? `${client}, through` : 'Through'} ${door}, process ${call.pid}`}>
        {client?.split('/').at(-1) ?? door}
      </span>
      <span class="figure took">{outcome === 'lost' ? 'lost' : duration(milliseconds)}</span>
      <Time at={call.startedAt} />
    </>
  );
  return (
    <Fold class="call" summary={summary}>
      {() => (
        <>
          <Arguments values={args} />
          {answer && <pre class={`answer ${outcome}`}>{answer}</pre>}
          {outcome === 'lost' && <p class="muted">Its process ended before it answered.</p>}
        </>
      )}
    </Fold>
  );
}
