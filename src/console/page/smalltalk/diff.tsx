import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { TargetLink } from '../parts/target-link.tsx';
import { compare } from './compare.ts';
import { DiffLines } from './diff-lines.tsx';

export interface Difference {
  target: string;
  before: string;
  after: string;
}

/** One definition's change. */
export function Diff({ target, before, after }: Difference): VNode {
  const lines = useMemo(() => compare(before, after), [before, after]);
  return (
    <figure class="change">
      <figcaption>
        {after ? <TargetLink target={target} /> : <span class="target">{target}</span>}
        {!(before && after) && <span class="muted">{after ? 'added' : 'removed'}</span>}
      </figcaption>
      <DiffLines lines={lines} />
    </figure>
  );
}
