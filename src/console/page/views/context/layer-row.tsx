import type { VNode } from 'preact';
import type { LayerReport } from '../../../../context/layer.ts';
import { ask } from '../../state/server.ts';
import { complain } from '../../state/toasts.ts';

export function LayerRow({ layer, onChanged }: { layer: LayerReport; onChanged(): void }): VNode {
  const { name, title, enabled, budget, size, state, reason } = layer;
  const set = (values: { enabled?: boolean; budget?: number }): Promise<void> =>
    ask('setLayer', { name, ...values })
      .catch(complain)
      .then(onChanged);
  return (
    <div class="layer" data-state={state}>
      <label class="row">
        <input type="checkbox" checked={enabled} onChange={() => set({ enabled: !enabled })} />
        <span class="clip">{title}</span>
      </label>
      <progress value={size} max={budget} aria-label={`Size of ${title}`} />
      <span class="figure">{size.toLocaleString('en-US')}</span>
      <input
        key={budget}
        type="number"
        step={100}
        defaultValue={budget}
        aria-label={`Budget of ${title}`}
        onChange={(event) => set({ budget: Number(event.currentTarget.value) })}
      />
      {state !== 'off' && reason && <p class="muted">{reason}</p>}
    </div>
  );
}
