import * as z from 'zod';
import { completeCommand, listCommands } from '../../chat/commands.ts';
import { usageOf } from '../../chat/describe.ts';
import { toMarkdown } from '../../chat/markdown.ts';
import { Call } from '../../workspace/call.ts';
import { endpoint } from './endpoint.ts';
import type { Services } from './services.ts';

const SUGGESTIONS = 30;

const id = z.string();
const limit = z.int().min(1);
const decision = z.union([
  z.object({ verdict: z.enum(['once', 'always']) }),
  z.object({ verdict: z.literal('refuse'), reason: z.string().optional() }),
]);

export function chatApi({ chats, onlooker }: Services) {
  return {
    chats: endpoint({ filter: z.string(), limit }, ({ filter, limit }) => {
      const { chats: stored, problems } = chats.store.list();
      const transient = [...chats.open.values()].reverse().flatMap(({ conversation: { isTransient, chat } }) => {
        const { id, title, updatedAt, messages } = chat;
        return isTransient ? { id, title, updatedAt, messageCount: messages.length, isTransient } : [];
      });
      const all = [...transient, ...stored.map((each) => ({ ...each, isTransient: false }))];
      const wanted = all.filter(({ title }) => title.toLowerCase().includes(filter.trim().toLowerCase()));
      return { chats: wanted.slice(0, limit), total: wanted.length, problems };
    }),
    /** Its last `limit` messages. */
    chat: endpoint({ id: id.optional(), limit }, ({ id, limit }) => {
      const { chat, conversation } = chats.read(id);
      const { isTransient, planMode, modelName } = conversation;
      return {
        title: chat.title,
        messages: chat.messages.slice(-limit),
        total: chat.messages.length,
        usage: usageOf(chat),
        modelProblem: conversation.modelProblem(),
        ...{ isTransient, planMode, modelName },
      };
    }),
    send: endpoint({ id: id.optional(), text: z.string(), transient: z.boolean().default(false) }, async (input) => ({
      id: await chats.send(input.id, input.text, input.transient),
    })),
    decide: endpoint({ id, approval: z.string(), decision }, (input) =>
      chats.answering(input.id).decide(input.approval, input.decision),
    ),
    cancel: endpoint({ id }, ({ id }) => chats.answering(id).cancel()),
    remove: endpoint({ id }, ({ id }) => chats.remove(id)),
    markdown: endpoint({ id }, ({ id }) => toMarkdown(chats.read(id).chat)),
    /** What a partly typed slash command may become. */
    complete: endpoint({ line: z.string() }, async ({ line }) => {
      await onlooker.attend().catch(() => {});
      const call = new Call(onlooker.workspace, {});
      const commands = await listCommands(call);
      const commandOf = (text: string) => commands.find(({ name }) => text.split(' ')[0] === `/${name}`);
      const lines = (await completeCommand(call, line)).slice(0, SUGGESTIONS);
      const isNaming = !line.includes(' ');
      return {
        line,
        usage: isNaming ? undefined : commandOf(line)?.usage,
        suggestions: lines.map((each) => ({ line: each, command: isNaming ? commandOf(each) : undefined })),
      };
    }),
  };
}
