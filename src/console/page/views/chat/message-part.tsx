import type { VNode } from 'preact';
import type { AssistantMessage, UserMessage } from '../../../../chat/chat.ts';
import type { Live } from '../../../server/open-chat.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { Fold } from '../../parts/fold.tsx';
import { PictureItem } from './picture-item.tsx';
import { ToolCallItem } from './tool-call-item.tsx';

interface Props {
  part: (UserMessage | AssistantMessage)['parts'][number];
  live?: Live;
}

export function MessagePart({ part, live }: Props): VNode | null {
  if (part.type === 'tool') return <ToolCallItem call={part} live={live} />;
  if (part.type === 'picture') return <PictureItem picture={part} />;
  if (!part.text.trim()) return null;
  if (part.type === 'text') return <Markdown text={part.text} />;
  return (
    <Fold class="reasoning" summary="Reasoning">
      {() => <Markdown text={part.text} />}
    </Fold>
  );
}
