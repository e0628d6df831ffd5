import { fenced } from '../support/text.ts';
import type { AssistantMessage, Chat, Message, Picture, ToolCall, UserMessage } from './chat.ts';
import { describeUsage, detailsOf, INTERRUPTED, labelOf, usageOf } from './describe.ts';

type Part = (UserMessage | AssistantMessage)['parts'][number];

/** The whole chat for a person to read, with each tool call folded. */
export function toMarkdown(chat: Chat): string {
  const { title, id, createdAt, messages } = chat;
  const head = [`# ${title}`, `Chat ${id}, begun ${createdAt.slice(0, 10)}; ${describeUsage(usageOf(chat))}.`];
  let speaker: string | undefined;
  const body = messages.flatMap((message) => {
    if (message.role === 'note') return message.text.replace(/^/gm, '> ');
    const heading = speaker === speakerOf(message) ? [] : [`## ${speakerOf(message)}`];
    speaker = speakerOf(message);
    const blocks = message.parts.flatMap(blocksOf);
    return [...heading, ...(message.command ? folded(message.command, blocks) : blocks)];
  });
  return `${[...head, ...body].filter(Boolean).join('\n\n')}\n`;
}

function speakerOf(message: Message): string {
  return message.role === 'assistant' ? (message.model ?? 'Assistant') : 'You';
}

function blocksOf(part: Part): string[] {
  if (part.type === 'tool') return callBlocks(part);
  if (part.type === 'picture') return [embedded(part)];
  if (part.type === 'reasoning') return part.text ? folded('Reasoning', [part.text]) : [];
  return [part.text.trim()];
}

function callBlocks(call: ToolCall): string[] {
  const { result } = call;
  const outcome = result?.outcome ?? 'interrupted';
  return folded(labelOf(call) + (outcome === 'done' ? '' : ` (${outcome})`), [
    fenced(call.malformed ?? detailsOf(call.arguments)),
    fenced(result?.diff ?? '', 'diff'),
    fenced(result?.text ?? INTERRUPTED),
    result?.picture ? embedded(result.picture) : '',
  ]);
}

function folded(summary: string, blocks: string[]): string[] {
  return [
    `<details><summary>${summary.replace(/&/g, '&amp;').replace(/</g, '&lt;')}</summary>`,
    ...blocks,
    '</details>',
  ];
}

function embedded({ mediaType, base64 }: Picture): string {
  return `![A picture](data:${mediaType};base64,${base64})`;
}
