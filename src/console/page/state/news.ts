import type { News, Stamps } from '../../server/news.ts';
import type { Live } from '../../server/open-chat.ts';
import { Store } from './store.ts';
import { authorization } from './token.ts';

const RETRY_MS = 700;

export const connection = new Store<'opening' | 'open' | 'lost' | 'refused'>('opening');
/** `epoch` grows with each connection, since anything may have changed between two. */
export const stamps = new Store<Stamps & { epoch: number }>({ epoch: 0 });
/** By id, the chats that the server has open. */
export const liveChats = new Store<Record<string, Live | undefined>>({});

/**
 * Listens for as long as the page lives. A hidden tab lets go, because a browser allows a host only six connections,
 * unless a chat may yet ask for an approval.
 */
export async function followNews(): Promise<never> {
  let listening = new AbortController();
  document.addEventListener('visibilitychange', () => {
    if (!Object.values(liveChats.value).some((live) => live?.isBusy)) listening.abort();
  });
  for (;;) {
    listening = new AbortController();
    if (document.hidden) await new Promise((resolve) => listening.signal.addEventListener('abort', resolve));
    else {
      const ending = await listen(listening.signal).catch(() => 'lost' as const);
      if (listening.signal.aborted) continue;
      connection.set(ending);
      if (Object.keys(liveChats.value).length > 0) liveChats.set({});
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

async function listen(signal: AbortSignal): Promise<'lost' | 'refused'> {
  const { ok, status, body } = await fetch('/api/news', { headers: authorization(), signal });
  if (!ok || !body) return status === 401 ? 'refused' : 'lost';
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ''; ; ) {
    const { done, value } = await reader.read();
    if (done) return 'lost';
    const lines = (rest + value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) hear(JSON.parse(line));
  }
}

function hear(news: News): void {
  const { epoch } = stamps.value;
  if (news.type === 'stamps') stamps.set({ ...news.stamps, epoch });
  else if (news.type === 'chat') liveChats.set({ ...liveChats.value, [news.id]: news.live });
  else if (news.edition !== document.documentElement.dataset.edition) location.reload();
  else {
    connection.set('open');
    liveChats.set({});
    stamps.set({ ...stamps.value, epoch: epoch + 1 });
  }
}
