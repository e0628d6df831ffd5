import type { VNode } from 'preact';
import { useStore } from '../state/store.ts';
import { dismiss, toasts } from '../state/toasts.ts';

export function Toasts(): VNode {
  return (
    <div class="toasts" aria-live="polite">
      {useStore(toasts).map(({ id, text, tone }) => (
        <div key={id} class={`toast ${tone}`}>
          <p>{text}</p>
          <button type="button" class="quiet" aria-label="Dismiss" onClick={() => dismiss(id)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
