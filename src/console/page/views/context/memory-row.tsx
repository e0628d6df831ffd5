import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { oneLine } from '../../../../chat/describe.ts';
import type { Memory } from '../../../../context/memory/memory-file.ts';
import { Button } from '../../parts/button.tsx';
import { act } from '../../state/server.ts';
import { MemoryForm } from './memory-form.tsx';

export function MemoryRow({ memory, onChanged }: { memory: Memory; onChanged(): void }): VNode {
  const { id, text, kind, scope } = memory;
  const [isEditing, setEditing] = useState(false);
  const onDone = (): void => {
    setEditing(false);
    onChanged();
  };
  if (isEditing) return <MemoryForm memory={memory} onDone={onDone} />;
  return (
    <article class="memory">
      <p class="verbatim">{text}</p>
      <div class="row">
        <span class="badge">{kind}</span>
        <span class="badge">{scope}</span>
        <span class="spacer" />
        <Button tone="quiet" run={() => setEditing(true)}>
          Edit
        </Button>
        <Button tone="quiet" asks={`Forget "${oneLine(text, 80)}"?`} run={() => act('forget', { id }).then(onChanged)}>
          Forget
        </Button>
      </div>
    </article>
  );
}
