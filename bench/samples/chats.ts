import type { Chat, Message } from '../../src/chat/chat.ts';
import { formatChat } from '../../src/chat/chat-file.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';

/** Questions, and answers that each hold a tool's result of 4,000 characters. */
export function writeChat(sandbox: Sandbox, id: string, length: number): void {
  const now = new Date().toISOString();
  const result = { outcome: 'done', text: 'Cart >> total [ ^ lines sum: #price ]\n'.repeat(105) } as const;
  const messages = Array.from({ length }, (_, index): Message => {
    const stamp = { id: `m${index}`, time: now };
    if (index % 2 === 0) return { ...stamp, role: 'user', parts: [{ type: 'text', text: `Question ${index}` }] };
    const call = { type: 'tool', id: `c${index}`, name: 'read', arguments: { targets: ['Cart'] }, result } as const;
    return { ...stamp, role: 'assistant', parts: [{ type: 'text', text: 'Let me look.' }, call] };
  });
  const chat: Chat = { id, title: `Chat ${id}`, createdAt: now, updatedAt: now, messages };
  sandbox.write(`.pharo-agent/chats/${id}.json`, formatChat(chat));
}
