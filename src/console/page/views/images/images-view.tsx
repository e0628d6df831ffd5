import type { VNode } from 'preact';
import { Problem } from '../../parts/problem.tsx';
import { look } from '../../state/server.ts';
import { useEvery, useFacts } from '../../state/use-facts.ts';
import { AddImage } from './add-image.tsx';
import { ImageCard } from './image-card.tsx';
import { JobsPane } from './jobs-pane.tsx';

const MEMORY_INTERVAL_MS = 5000;

export function ImagesView(): VNode {
  const { value, error, reload } = useFacts(() => look('image_list'), ['images', 'calls']);
  useEvery(MEMORY_INTERVAL_MS, reload);
  return (
    <>
      <section class="pane" aria-label="Images">
        <header>
          <h2>Images</h2>
        </header>
        <div class="scroll cards">
          <Problem text={error} />
          {value?.images.map((image) => (
            <ImageCard key={image.id} image={image} />
          ))}
          <AddImage />
        </div>
      </section>
      <JobsPane />
    </>
  );
}
