import type { VNode } from 'preact';
import type { Message } from '../../../../chat/chat.ts';
import type { Live } from '../../../server/open-chat.ts';
import { Fold } from '../../parts/fold.tsx';
import { MessagePart } from './message-part.tsx';

interface Props {
  message: Message;
  previous?: Message;
  live?: Live;
}

export function MessageItem({ message, previous, live }: Props): VNode {
  if (message.role === 'note') return <p class="message note">{message.text}</p>;
  const { role, command } = message;
  const parts = (): VNode[] => message.parts.map((part, index) => <MessagePart key={index} part={part} live={live} />);
  if (!command) return <div class={`message ${role}`}>{parts()}</div>;
  // A prompt's messages are long, and the person typed only its command.
  const isFirst = !previous || previous.role === 'note' || previous.command !== command;
  return (
    <Fold
      class="message prompt"
      summary={isFirst ? <code class="clip">{command}</code> : <span class="muted">its {role} turn</span>}
    >
      {parts}
    </Fold>
  );
}
