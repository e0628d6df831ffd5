import type { VNode } from 'preact';
import { look } from '../../state/server.ts';
import { useEvery, useFacts } from '../../state/use-facts.ts';

const LINES = 300;

export function ImageLog({ image }: { image: string }): VNode {
  const { value, error, reload } = useFacts(() => look('image_logs', { image, lines: LINES }), ['images'], [image]);
  useEvery(2000, reload);
  return (
    <div class="log" role="log">
      <pre>{error ?? (value && (value.lines.join('\n') || 'It has printed nothing.'))}</pre>
    </div>
  );
}
