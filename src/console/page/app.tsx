import type { FunctionComponent, VNode } from 'preact';
import { Empty } from './parts/empty.tsx';
import { Toasts } from './parts/toasts.tsx';
import { connection } from './state/news.ts';
import { type Route, route, type View } from './state/route.ts';
import { useStore } from './state/store.ts';
import { TopBar } from './top-bar.tsx';
import { ActivityView } from './views/activity/activity-view.tsx';
import { ChatView } from './views/chat/chat-view.tsx';
import { CodeView } from './views/code/code-view.tsx';
import { ContextView } from './views/context/context-view.tsx';
import { ImagesView } from './views/images/images-view.tsx';

const SCREENS: Record<View, FunctionComponent<Route>> = {
  activity: ActivityView,
  images: ImagesView,
  code: CodeView,
  chat: ChatView,
  context: ContextView,
};

export function App(): VNode {
  const current = useStore(route);
  const state = useStore(connection);
  if (state === 'refused')
    return (
      <Empty title="This page needs its token">
        Run <code>pharo-agent console</code> in your project, and open the address that it prints.
      </Empty>
    );
  const Screen = SCREENS[current.view];
  return (
    <>
      <TopBar current={current.view} />
      {state === 'lost' && (
        <p class="banner" role="status">
          The console has stopped. Run <code>pharo-agent console</code>, and this page goes on by itself.
        </p>
      )}
      <main class={current.view}>
        <Screen {...current} />
      </main>
      <Toasts />
    </>
  );
}
