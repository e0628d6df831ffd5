import { ModelServer } from '../../test/chat/model-server.ts';
import { defineArea } from '../area.ts';
import { timeEmptyNode } from '../floors/node.ts';
import { writeChat } from '../samples/chats.ts';
import { duration, medians, time } from '../timing.ts';

const CHATS = 1000;
const MESSAGES_EACH = 40;
const MESSAGES_OF_LONG = 2000;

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
    for (let index = 1; index < CHATS; index++) writeChat(sandbox, `c${index}`, MESSAGES_EACH);
    writeChat(sandbox, 'long', MESSAGES_OF_LONG);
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
