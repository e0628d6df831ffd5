import type { VNode } from 'preact';
import { Problem } from '../../parts/problem.tsx';
import { ask } from '../../state/server.ts';
import { useFacts } from '../../state/use-facts.ts';
import { ConflictCard } from './conflict-card.tsx';

/** Nothing at all, while the images and the files are in step. */
export function SyncTrouble(): VNode | null {
  const { value, error } = useFacts(() => ask('sync', {}), ['code', 'journal', 'images']);
  if (!error && !value?.problems.length && !value?.conflicts.length) return null;
  return (
    <section class="trouble" aria-label="Sync errors and conflicts">
      <Problem text={error} />
      {value?.problems.map(({ image, text }) => (
        <Problem key={`${image} ${text}`} text={image ? `Image ${image}. ${text}` : text} />
      ))}
      {value?.conflicts.map((conflict) => (
        <ConflictCard key={`${conflict.image} ${conflict.key}`} conflict={conflict} />
      ))}
    </section>
  );
}
