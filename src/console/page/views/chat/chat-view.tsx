import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Route } from '../../state/route.ts';
import { ChatList } from './chat-list.tsx';
import { ChatPane } from './chat-pane.tsx';
import { LAST_CHAT } from './drafts.ts';

export function ChatView({ subject: id }: Route): VNode {
  // In a narrow window, the list and the chat take turns.
  const [showsList, setShowsList] = useState(false);
  useEffect(() => localStorage.setItem(LAST_CHAT, id), [id]);
  return (
    <>
      <ChatList current={id} isInFront={showsList} onChoose={() => setShowsList(false)} />
      <ChatPane key={id} id={id} onList={() => setShowsList(true)} />
    </>
  );
}
