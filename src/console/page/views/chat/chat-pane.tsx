import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Message } from '../../../../chat/chat.ts';
import { isUnanswered, UNANSWERED } from '../../../../chat/describe.ts';
import { count } from '../../../../support/text.ts';
import { Button } from '../../parts/button.tsx';
import { Empty } from '../../parts/empty.tsx';
import { Problem } from '../../parts/problem.tsx';
import { useKept } from '../../state/kept.ts';
import { liveChats } from '../../state/news.ts';
import { go, linkTo, route } from '../../state/route.ts';
import { ask } from '../../state/server.ts';
import { useStore } from '../../state/store.ts';
import { complain } from '../../state/toasts.ts';
import { useFacts } from '../../state/use-facts.ts';
import { ChatHeader } from './chat-header.tsx';
import { Composer } from './composer.tsx';
import { draftKey, moveDraft } from './drafts.ts';
import { LiveAnswer } from './live-answer.tsx';
import { MessageItem } from './message-item.tsx';
import { PlanPanel } from './plan-panel.tsx';

const PAGE = 80;

/** An empty id is a chat that its first message will start. */
export function ChatPane({ id, onList }: { id: string; onList(): void }): VNode {
  const [limit, setLimit] = useState(PAGE);
  // It stays with the draft, which a reload must not turn into one that gets stored.
  const [transient, setTransient] = useKept('transient draft');
  const live = useStore(liveChats)[id];
  const { value: chat, error } = useFacts(
    () => ask('chat', { id: id || undefined, limit }),
    ['chats', 'context'],
    [limit],
    live?.stamp,
  );
  const send = async (text: string): Promise<void> => {
    const sent = await ask('send', { id: id || undefined, text, transient: Boolean(transient) });
    if (!id) setTransient('');
    // A new chat gets its id from a setting too, and what was being typed stays in view.
    if (!id && localStorage.getItem(draftKey(id)) !== text) moveDraft(id, sent.id);
    if (route.value.view === 'chat' && route.value.subject === id) go(linkTo('chat', sent.id));
    document.querySelector('.transcript')?.scrollTo({ top: 0 });
  };
  const messages = chat ? withRecent(chat.messages, live?.recent ?? []) : [];
  const last = messages.at(-1);
  return (
    <section class="pane conversation" aria-label="Chat">
      <ChatHeader id={id} chat={chat} send={send} onList={onList} />
      <div class="scroll transcript" data-list>
        <div class="messages" role="log">
          <Problem text={error} />
          {error && id && (
            <p>
              <a class="button" href={linkTo('chat')} onClick={() => moveDraft(id, '')}>
                Go on in a new chat
              </a>
            </p>
          )}
          {chat && chat.total > limit && (
            <p class="more">
              <Button run={() => setLimit(limit * 3)}>Show earlier ones of {count(chat.total, 'message')}</Button>
            </p>
          )}
          {chat?.total === 0 && !live && (
            <Empty title="Ask about the project, or have it changed">
              The model works in the image, and asks before each change. Type / for commands and prompts.
            </Empty>
          )}
          {messages.map((message, index) => (
            <MessageItem
              key={message.id}
              message={message}
              previous={messages[index - 1]}
              live={message === last ? live : undefined}
            />
          ))}
          {isUnanswered(last) && !live?.isBusy && <p class="message note">{UNANSWERED}</p>}
          {(last?.role === 'note' || isUnanswered(last)) && !live?.isBusy && (
            <p>
              <Button run={() => send('/retry')}>Go on</Button>
            </p>
          )}
          {live && <LiveAnswer id={id} live={live} />}
          {chat?.modelProblem && chat.modelProblem !== live?.output && <pre class="answer">{chat.modelProblem}</pre>}
        </div>
      </div>
      <PlanPanel onGoOn={chat?.total && !live?.isBusy ? send : undefined} />
      <Composer id={id} isBusy={live?.isBusy ?? false} send={send}>
        {!id && (
          <label class="row" title="Nothing of it is written to disk">
            <input type="checkbox" checked={Boolean(transient)} onChange={() => setTransient(transient ? '' : 'on')} />{' '}
            Transient
          </label>
        )}
        {chat && (
          <label class="row" title="The model proposes steps, and changes nothing until you approve them">
            <input
              type="checkbox"
              checked={chat.planMode}
              disabled={live?.isBusy}
              onChange={() => send(chat.planMode ? '/plan off' : '/plan on').catch(complain)}
            />
            Plan first
          </label>
        )}
        <span class="clip" title="Change it with /model">
          {chat?.modelName}
        </span>
      </Composer>
    </section>
  );
}

/** The news of a message can be ahead of the chat that was read. */
function withRecent(stored: Message[], recent: Message[]): Message[] {
  const byId = new Map(stored.map((message) => [message.id, message]));
  const oldest = stored[0]?.time ?? '';
  for (const message of recent) if (message.time >= oldest) byId.set(message.id, message);
  return [...byId.values()];
}
