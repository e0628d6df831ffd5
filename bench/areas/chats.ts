import type { Chat, Message } from '../../src/chat/chat.ts';
import { formatChat } from '../../src/chat/chat-file.ts';
import { ModelServer } from '../../test/chat/model-server.ts';
import { defineArea } from '../area.ts';
import { timeEmptyNode } from '../floors/node.ts';
import { duration, medians, time } from '../timing.ts';

const CHATS = 1000;
const MESSAGES_EACH = 40;
const MESSAGES_OF_LONG = 2000;

/** Questions, and answers that each hold a tool's result of 4,000 characters. */
function chatOf(id: string, length: number): Chat {
  const now = new Date().toISOString();
  const result = { outcome: 'done', text: 'Cart >> total [ ^ lines sum: #price ]\n'.repeat(105) } as const;
  const messages = Array.from({ length }, (_, index): Message => {
    const stamp = { id: `m${index}`, time: now };
    if (index % 2 === 0) return { ...stamp, role: 'user', parts: [{ type: 'text', text: `Question ${index}` }] };
    const call = { type: 'tool', id: `c${index}`, name: 'read', arguments: { targets: ['Cart'] }, result } as const;
    return { ...stamp, role: 'assistant', parts: [{ type: 'text', text: 'Let me look.' }, call] };
  });
  return { id, title: `Chat ${id}`, createdAt: now, updatedAt: now, messages };
}

export const chats = defineArea({
  needs: [],
  rows: {
    list: ['`chat list --all` with 1,000 chats of 40 messages', '200 ms'],
    open: ['Open a chat of 2,000 messages, from spawn to exit', '1 s'],
    answer: ['The same, with one answer from a loopback server, fitted and saved', '1 s'],
  },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox();
    const model = await ModelServer.start();
    fixtures.defer(() => model.close());
    model.fallback = { text: 'Done.' };
    for (let index = 1; index <= CHATS; index++) {
      const chat = index === CHATS ? chatOf('long', MESSAGES_OF_LONG) : chatOf(`c${index}`, MESSAGES_EACH);
      sandbox.write(`.pharo-agent/chats/${chat.id}.json`, formatChat(chat));
    }
    const timed = (expected: string, ...args: string[]): Promise<number> =>
      time(async () => {
        const { text } = await sandbox.run(['chat', ...args], { env: model.env() });
        if (!text.includes(expected)) throw new Error(`chat ${args.join(' ')} printed:\n${text}`);
      });
    const { list, open, answer, node } = await medians(9, {
      list: () => timed('Chat c999', 'list', '--all'),
      open: () => timed('lines sum:', '--resume', 'long', '/show'),
      answer: () => timed('Done.', '--resume', 'long', 'And now?'),
      node: () => timeEmptyNode(sandbox),
    });
    const floor = `${duration(node)}: \`node -e 0\``;
    return {
      list: { result: duration(list), floor, isMet: list <= 200 },
      open: { result: duration(open), floor, isMet: open <= 1000 },
      answer: { result: duration(answer), floor, isMet: answer <= 1000 },
    };
  },
});
