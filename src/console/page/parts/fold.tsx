import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  summary: ComponentChildren;
  startsOpen?: boolean;
  class?: string;
  /** Called only while it is open, so that a long list of folds costs little. */
  children(): ComponentChildren;
}

export function Fold({ summary, startsOpen = false, class: className = '', children }: Props): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class={`fold ${className}`} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary data-item>{summary}</summary>
      {isOpen && <div class="fold-body">{children()}</div>}
    </details>
  );
}
