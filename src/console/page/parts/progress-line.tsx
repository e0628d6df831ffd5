import type { VNode } from 'preact';
import { describeProgress, type Progress } from '../../../support/progress.ts';

export function ProgressLine({ progress }: { progress: Progress }): VNode {
  return (
    <span class="progress-line">
      {progress.total ? <progress value={progress.done} max={progress.total} /> : null}
      <span class="clip muted">{describeProgress(progress)}</span>
    </span>
  );
}
