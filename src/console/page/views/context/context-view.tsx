import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../../../support/text.ts';
import { Problem } from '../../parts/problem.tsx';
import { useKept } from '../../state/kept.ts';
import { ask } from '../../state/server.ts';
import { useEvery, useFacts } from '../../state/use-facts.ts';
import { draftKey, LAST_CHAT } from '../chat/drafts.ts';
import { LayerRow } from './layer-row.tsx';
import { Memories } from './memories.tsx';

/** A new window in the image, or a switch of branch, sends no news. */
const INTERVAL_MS = 3000;

export function ContextView(): VNode {
  const [chat] = useKept(LAST_CHAT);
  const [question, setQuestion] = useKept(draftKey(chat));
  const [showsAll, setShowsAll] = useState(false);
  const { value, error, reload } = useFacts(
    () => ask('briefing', { question, chat: chat || undefined }),
    ['context', 'journal', 'images', 'code'],
    [question, chat],
  );
  useEvery(INTERVAL_MS, reload);
  const text = showsAll ? value?.system : value?.context;
  return (
    <>
      <div class="pane settings">
        <header>
          <h2>Layers</h2>
          <span class="spacer" />
          <span class="figure">characters, and budget</span>
        </header>
        <section class="layers" aria-label="Layers">
          {value?.layers.map((layer) => (
            <LayerRow key={layer.name} layer={layer} onChanged={reload} />
          ))}
        </section>
        <Memories />
      </div>
      <section class="pane preview" aria-label="Preview">
        <header>
          <h2 class="clip">What the next message carries</h2>
          <span class="figure">{text !== undefined && count(text.length, 'character')}</span>
          <span class="spacer" />
          <label class="row muted">
            <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} /> Whole system prompt
          </label>
        </header>
        <textarea
          aria-label="Next message"
          placeholder="Your next message, which is the chat's draft. It decides which memories come along."
          value={question}
          onInput={(event) => setQuestion(event.currentTarget.value)}
          data-main-field
        />
        <Problem text={error} />
        <pre class="scroll padded">{text}</pre>
      </section>
    </>
  );
}
