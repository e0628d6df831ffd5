import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Entry } from '../../../../journal/journal.ts';
import { Button } from '../../parts/button.tsx';
import { Empty } from '../../parts/empty.tsx';
import { Problem } from '../../parts/problem.tsx';
import { look } from '../../state/server.ts';
import { useFacts } from '../../state/use-facts.ts';
import { ChangeSet } from './change-set.tsx';

const PAGE = 25;
/** The most that the history tool lists at once. */
const MOST = 1000;
const OPEN_AT_FIRST = 5;

export function ChangesPane(): VNode {
  const [limit, setLimit] = useState(PAGE);
  const { value, error } = useFacts(() => look('history', { limit }), ['journal'], [limit]);
  const undoneBy = undoersOf(value?.entries ?? []);
  return (
    <section class="pane changes" aria-label="Change sets">
      <header>
        <h2>Change sets</h2>
      </header>
      <div class="scroll" data-list>
        <Problem text={error} />
        {value?.entries.length === 0 && (
          <Empty title="No changes yet">Each edit to the code shows here as a diff, and can be undone.</Empty>
        )}
        {value?.entries.map((entry, index) => (
          <ChangeSet
            key={entry.number}
            entry={entry}
            undoneBy={undoneBy.get(entry.number)}
            startsOpen={index < OPEN_AT_FIRST}
          />
        ))}
        {value?.hasMore && limit < MOST && (
          <p class="more">
            <Button run={() => setLimit(Math.min(MOST, limit + 4 * PAGE))}>Show earlier ones</Button>
          </p>
        )}
      </div>
    </section>
  );
}

/** An undo that was itself undone no longer counts. */
function undoersOf(newestFirst: Entry[]): Map<number, number> {
  const undoneBy = new Map<number, number>();
  for (const { number, undoes } of newestFirst) if (undoes && !undoneBy.has(number)) undoneBy.set(undoes, number);
  return undoneBy;
}
