import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { keyOfChange } from '../../../../code/change.ts';
import { renderSummary, summarize } from '../../../../code/summary.ts';
import type { Entry, Origin } from '../../../../journal/journal.ts';
import { count } from '../../../../support/text.ts';
import { Button } from '../../parts/button.tsx';
import { Fold } from '../../parts/fold.tsx';
import { Time } from '../../parts/time.tsx';
import { textOf } from '../../smalltalk/compare.ts';
import { Diff } from '../../smalltalk/diff.tsx';
import { act } from '../../state/server.ts';

const PAGE = 10;
const ORIGINS: Partial<Record<Origin, string>> = { image: 'in the image', file: 'saved file' };

interface Props {
  entry: Entry;
  undoneBy?: number;
  startsOpen: boolean;
}

export function ChangeSet({ entry, undoneBy, startsOpen }: Props): VNode {
  const { number, origin, undoes, changes, time } = entry;
  const [shown, setShown] = useState(PAGE);
  const summary = (
    <>
      <span class="figure">{number}</span>
      <strong>{undoes ? `undo of ${undoes}` : (ORIGINS[origin] ?? origin)}</strong>
      <span class="gist clip">{renderSummary(summarize(changes), 3)}</span>
      <Time at={time} />
    </>
  );
  return (
    <article class={`change-set ${undoneBy ? 'undone' : ''}`} aria-label={`Change set ${number}`}>
      <Fold summary={summary} startsOpen={startsOpen}>
        {() => (
          <>
            {changes.slice(0, shown).map((change) => (
              <Diff
                key={keyOfChange(change)}
                target={keyOfChange(change)}
                before={textOf(change.before)}
                after={textOf(change.after)}
              />
            ))}
            {changes.length > shown && (
              <Button run={() => setShown(shown * 5)}>Show more of {count(changes.length, 'definition')}</Button>
            )}
          </>
        )}
      </Fold>
      <Button run={() => act('undo', { entry: undoneBy ?? number })}>{undoneBy ? 'Redo' : 'Undo'}</Button>
    </article>
  );
}
