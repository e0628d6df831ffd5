import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../../../support/text.ts';
import { Button } from '../../parts/button.tsx';
import { Problem } from '../../parts/problem.tsx';
import { ask } from '../../state/server.ts';
import { useEvery, useFacts } from '../../state/use-facts.ts';
import { MemoryForm } from './memory-form.tsx';
import { MemoryRow } from './memory-row.tsx';

const PAGE = 50;
/** An editor that saves a file in place sends no news. */
const INTERVAL_MS = 3000;

export function Memories(): VNode {
  const [filter, setFilter] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const { value, error, reload } = useFacts(() => ask('memories', { filter, limit }), ['context'], [filter, limit]);
  useEvery(INTERVAL_MS, reload);
  const problems = value?.problems.map(({ file, message }) => `${file} ${message}`) ?? [error];
  return (
    <section class="pane memories" aria-label="Memories">
      <header>
        <h2>Memories</h2>
        <span class="figure">{value?.total || ''}</span>
        <span class="spacer" />
        <input
          type="search"
          aria-label="Filter memories"
          placeholder="Filter"
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </header>
      <div class="scroll">
        <MemoryForm onDone={reload} />
        {problems.map((text) => (
          <Problem key={text} text={text} />
        ))}
        {value?.memories.map((memory) => (
          <MemoryRow key={memory.id} memory={memory} onChanged={reload} />
        ))}
        {value && value.total > limit && (
          <p class="more">
            <Button run={() => setLimit(limit * 4)}>Show more of {count(value.total, 'memory', 'memories')}</Button>
          </p>
        )}
      </div>
    </section>
  );
}
