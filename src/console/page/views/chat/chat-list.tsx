import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../../../support/text.ts';
import { Button } from '../../parts/button.tsx';
import { Problem } from '../../parts/problem.tsx';
import { Time } from '../../parts/time.tsx';
import { liveChats } from '../../state/news.ts';
import { linkTo } from '../../state/route.ts';
import { ask } from '../../state/server.ts';
import { useStore } from '../../state/store.ts';
import { useFacts } from '../../state/use-facts.ts';

const PAGE = 50;

interface Props {
  current: string;
  isInFront: boolean;
  onChoose(): void;
}

export function ChatList({ current, isInFront, onChoose }: Props): VNode {
  const [filter, setFilter] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const live = useStore(liveChats);
  const stamps = Object.values(live).map((each) => each?.stamp);
  const { value, error } = useFacts(() => ask('chats', { filter, limit }), ['chats'], [filter, limit], stamps.join());
  return (
    <aside class={`pane chat-list ${isInFront ? 'in-front' : ''}`} aria-label="Chats">
      <header>
        <input
          type="search"
          aria-label="Filter chats"
          placeholder="Filter chats"
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <a class="button" href={linkTo('chat')} onClick={onChoose}>
          New chat
        </a>
      </header>
      <div class="scroll" data-list>
        {[error, ...(value?.problems ?? [])].map((text) => (
          <Problem key={text} text={text} />
        ))}
        {value?.chats.map(({ id, title, updatedAt, messageCount, isTransient }, index) => (
          <a
            key={id}
            class="item"
            href={linkTo('chat', id)}
            aria-current={id === current}
            tabIndex={index === 0 || id === current ? 0 : -1}
            onClick={onChoose}
            data-item
          >
            <span class="row">
              {live[id]?.isBusy && <span class={`dot ${live[id].approval ? 'asking' : 'busy'}`} />}
              <span class="clip">{title || 'Untitled'}</span>
            </span>
            <span class="row figure">
              {isTransient ? 'transient' : count(messageCount, 'message')}
              <span class="spacer" />
              <Time at={updatedAt} />
            </span>
          </a>
        ))}
        {value?.total === 0 && <p class="more muted">{filter ? 'No chat has such a title.' : 'No chats yet.'}</p>}
        {value && value.total > limit && (
          <p class="more">
            <Button run={() => setLimit(limit * 4)}>Show more of {count(value.total, 'chat')}</Button>
          </p>
        )}
      </div>
    </aside>
  );
}
