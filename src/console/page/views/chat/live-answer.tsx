import type { VNode } from 'preact';
import type { Live } from '../../../server/open-chat.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { Problem } from '../../parts/problem.tsx';
import { ProgressLine } from '../../parts/progress-line.tsx';
import { ApprovalCard } from './approval-card.tsx';

/** What is under way at the end of a chat. */
export function LiveAnswer({ id, live }: { id: string; live: Live }): VNode {
  const { isBusy, text, reasoning, runningCall, progress, notice, output, error, approval } = live;
  return (
    <>
      {text && (
        <div class="message assistant" aria-busy="true">
          <Markdown text={text} />
        </div>
      )}
      {isBusy && !text && !runningCall && (
        <p class="row muted">
          <span class="dot busy" />
          <ProgressLine
            progress={
              progress ?? { message: notice ?? (reasoning.trim().split('\n').at(-1) || 'Waiting for the model') }
            }
          />
        </p>
      )}
      {approval && <ApprovalCard key={approval.id} chat={id} approval={approval} />}
      {output && <pre class="answer output">{output}</pre>}
      <Problem text={error} />
    </>
  );
}
