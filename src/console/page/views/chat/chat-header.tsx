import type { VNode } from 'preact';
import { describeUsage } from '../../../../chat/describe.ts';
import { Button } from '../../parts/button.tsx';
import { go, linkTo } from '../../state/route.ts';
import { ask, type Reply } from '../../state/server.ts';
import { draftKey } from './drafts.ts';

interface Props {
  id: string;
  chat: Reply<'chat'> | undefined;
  send(text: string): Promise<void>;
  onList(): void;
}

export function ChatHeader({ id, chat, send, onList }: Props): VNode {
  const rename = async (): Promise<void> => {
    const title = prompt('The title of this chat', chat?.title);
    if (title) await send(`/rename ${title}`);
  };
  const download = async (): Promise<void> => {
    const href = URL.createObjectURL(new Blob([await ask('markdown', { id })], { type: 'text/markdown' }));
    Object.assign(document.createElement('a'), { href, download: `chat-${id}.md` }).click();
    URL.revokeObjectURL(href);
  };
  const remove = async (): Promise<void> => {
    await ask('remove', { id });
    localStorage.removeItem(draftKey(id));
    go(linkTo('chat'));
  };
  return (
    <header>
      <button type="button" class="narrow-only" onClick={onList}>
        Chats
      </button>
      <h2 class="clip">{chat?.title || (chat && 'New chat')}</h2>
      {chat?.isTransient && (
        <span class="badge warn" title="It is not stored, and goes when the console stops">
          transient
        </span>
      )}
      <span class="spacer" />
      {chat && chat.total > 0 && (
        <>
          <span class="figure">{describeUsage(chat.usage)}</span>
          <Button tone="quiet" run={rename}>
            Rename
          </Button>
          <Button tone="quiet" run={download}>
            Export
          </Button>
          <Button tone="quiet" asks={`Delete the chat "${chat.title}"?`} run={remove}>
            Delete
          </Button>
        </>
      )}
    </header>
  );
}
