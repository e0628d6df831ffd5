import type { VNode } from 'preact';
import type { ToolCall } from '../../../../chat/chat.ts';
import { labelOf } from '../../../../chat/describe.ts';
import type { Live } from '../../../server/open-chat.ts';
import { Arguments } from '../../parts/arguments.tsx';
import { Fold } from '../../parts/fold.tsx';
import { Gist } from '../../parts/gist.tsx';
import { ProgressLine } from '../../parts/progress-line.tsx';
import { PictureItem } from './picture-item.tsx';
import { TextDiff } from './text-diff.tsx';

export function ToolCallItem({ call, live }: { call: ToolCall; live?: Live }): VNode {
  const { result, malformed } = call;
  const [tool, ...words] = labelOf(call).split(' ');
  const isRunning = !result && live?.runningCall === call.id;
  const state = result?.outcome ?? (isRunning ? (live.approval ? 'asking' : 'busy') : 'unanswered');
  const summary = (
    <>
      <span class={`dot ${state}`} role="img" aria-label={state} />
      <strong class="tool">{tool}</strong>
      {isRunning && live.progress ? <ProgressLine progress={live.progress} /> : <Gist text={words.join(' ')} />}
      {result && result.outcome !== 'done' && <span class="figure">{result.outcome}</span>}
    </>
  );
  return (
    <Fold class="tool-call" summary={summary}>
      {() => (
        <>
          {result?.diff ? (
            <TextDiff text={result.diff} />
          ) : (
            <Arguments values={malformed ? { malformed } : call.arguments} />
          )}
          {result ? (
            <pre class="answer">{result.text}</pre>
          ) : (
            <p class="muted">It has not answered. It is still running, or its chat was interrupted.</p>
          )}
          {result?.picture && <PictureItem picture={result.picture} />}
        </>
      )}
    </Fold>
  );
}
