import { indent, lines, toLf } from '../support/text.ts';
import type { Chat, Message, ToolCall, Usage } from './chat.ts';

const LABEL_LIMIT = 90;

export const INTERRUPTED =
  'The chat was interrupted before this call answered, so it may or may not have taken effect. The history tool shows what changed.';

export const UNANSWERED = 'This answer has not ended. Its process was stopped, or is at work elsewhere.';

export function oneLine(text: string, limit: number): string {
  const letters = [
    ...text
      .trimStart()
      .slice(0, limit * 20)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return letters.length > limit ? `${letters.slice(0, limit - 1).join('')}…` : letters.join('');
}

export function textOf(message: Message): string {
  if (message.role === 'note') return message.text;
  return message.parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n');
}

export function callsOf(message: Message): ToolCall[] {
  return message.role === 'assistant' ? message.parts.filter((part) => part.type === 'tool') : [];
}

/** Whether a chat that ends in this message is still owed an answer, with no note to say why. */
export function isUnanswered(last: Message | undefined): boolean {
  return last !== undefined && (last.role === 'user' || callsOf(last).length > 0);
}

/** A folded call, such as `read Cart>>total`. */
export function labelOf({ name, arguments: args }: Pick<ToolCall, 'name' | 'arguments'>): string {
  const words = (value: unknown): string[] => {
    if (typeof value !== 'object' || value === null) return value === null ? [] : [String(value)];
    if ('target' in value && 'old' in value) return words(value.target);
    return Object.entries(value).flatMap(([key, each]) => {
      if (typeof each === 'boolean') return each ? key : [];
      return key === 'test' ? words(each).map((target) => `(test ${target})`) : words(each);
    });
  };
  const all = name === 'tool_call' && args.name ? words([args.name, args.arguments ?? {}]) : [name, ...words(args)];
  return oneLine(all.join(' '), LABEL_LIMIT);
}

/** Arguments in full. Code is shown as it would run, not as JSON. */
export function detailsOf(args: Record<string, unknown>): string {
  return lines(
    Object.entries(args).map(([key, value]) => {
      const text = typeof value === 'string' ? toLf(value) : JSON.stringify(value);
      return value !== undefined && (text.includes('\n') ? `${key}:\n${indent(text)}` : `${key}: ${text}`);
    }),
  );
}

export function usageOf({ messages }: Pick<Chat, 'messages'>): Usage {
  const used = messages.flatMap((message) => (message.role === 'assistant' && message.usage) || []);
  const total = (side: keyof Usage): number => used.reduce((sum, each) => sum + each[side], 0);
  return { input: total('input'), output: total('output') };
}

export function describeUsage({ input, output }: Usage): string {
  return `${input.toLocaleString('en-US')} tokens in, ${output.toLocaleString('en-US')} out`;
}
