import type { VNode } from 'preact';
import { linkTo } from '../state/route.ts';

/** A package, class or method, which leads to it in the Code view. */
export function TargetLink({ target }: { target: string }): VNode {
  return (
    <a class="target" href={linkTo('code', target)}>
      {target}
    </a>
  );
}
