import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { complain } from '../state/toasts.ts';

interface Props {
  run(): unknown;
  tone?: 'primary' | 'quiet' | 'danger';
  /** A question to ask first, for what cannot be taken back. */
  asks?: string;
  label?: string;
  children: ComponentChildren;
}

/** A button that is busy until its work ends, and shows what went wrong. It keeps the focus meanwhile. */
export function Button({ run, tone, asks, label, children }: Props): VNode {
  const [isBusy, setBusy] = useState(false);
  const onClick = async (): Promise<void> => {
    if (isBusy || (asks && !confirm(asks))) return;
    setBusy(true);
    await Promise.resolve().then(run).catch(complain);
    setBusy(false);
  };
  return (
    <button type="button" class={tone} aria-busy={isBusy} aria-label={label} onClick={onClick}>
      {children}
    </button>
  );
}
