import { findPrompt, listPrompts, runPrompt } from '../prompts/catalog.ts';
import { completeArgument } from '../prompts/completion.ts';
import type { Prompt, PromptMessage } from '../prompts/prompt.ts';
import { Refusal, UsageError } from '../support/errors.ts';
import { lines } from '../support/text.ts';
import type { Call } from '../workspace/call.ts';
import type { Picture } from './chat.ts';
import type { Spoken } from './models/history.ts';
import { readPromptLine } from './prompt-line.ts';
import { stamp } from './transcript.ts';

/** It reaches a prompt that has the name of one of the chat's own commands. */
export const PROMPT_PREFIX = 'prompt:';

type Text = { type: 'text'; text: string };

/** Undefined where no prompt has that name. One whose file is broken is refused. */
export async function promptNamed(call: Call, command: string): Promise<Prompt | undefined> {
  return findPrompt(call, nameIn(command)).catch((error: unknown) => {
    if (error instanceof UsageError) return undefined;
    throw error;
  });
}

/** The turns of a prompt, each marked with the `line` that asked for it. */
export async function turnsOf(call: Call, prompt: Prompt, rest: string, line: string): Promise<Spoken[]> {
  const { messages } = await runPrompt(call, prompt, readPromptLine(prompt, rest).values);
  const turns: Spoken[] = [];
  for (const message of messages) {
    const { role } = message;
    const part = partOf(message, call);
    if (part.type === 'text' && part.text.trim() === '') continue;
    const previous = turns.at(-1);
    if (previous?.role === role) (previous.parts as (Text | Picture)[]).push(part);
    else turns.push({ ...stamp(), role, command: line, parts: [part] } as Spoken);
  }
  const last = turns.at(-1);
  if (!last) throw new Refusal(`The prompt ${prompt.name} gave no message. It is from ${prompt.origin}.`);
  // This one is for the user to read and answer, so it is not folded away with the rest.
  if (last.role === 'assistant') last.command = undefined;
  return turns;
}

/** What the end of a prompt's arguments may become: the text that it replaces, and the values. */
export async function completeValues(
  call: Call,
  command: string,
  rest: string,
): Promise<{ typed: string; values: string[] }> {
  const prompt = (await listPrompts(call)).find(({ name }) => name === nameIn(command));
  const { values, last } = prompt ? readPromptLine(prompt, rest) : {};
  if (!last || !rest.endsWith(last.typed) || /\S\s/.test(last.typed)) return { typed: '', values: [] };
  return { typed: last.typed, values: await completeArgument(call, last.argument, last.typed, values) };
}

function nameIn(command: string): string {
  return command.startsWith(PROMPT_PREFIX) ? command.slice(PROMPT_PREFIX.length) : command;
}

/** No provider takes a picture from the assistant's side, and few take sound. */
function partOf({ role, content }: PromptMessage, call: Call): Text | Picture {
  if (content.type === 'text') return { type: 'text', text: content.text };
  if (content.type === 'resource_link') return { type: 'text', text: `${content.name}: ${content.uri}` };
  const held = content.type === 'resource' ? content.resource : { ...content, blob: content.data };
  if ('text' in held) return { type: 'text', text: lines(`${held.uri}:`, held.text) };
  const { mimeType: mediaType = 'unknown', blob: base64 } = held;
  if (role === 'user' && mediaType.startsWith('image/')) return { type: 'picture', mediaType, base64 };
  call.notify(`A chat cannot send ${mediaType} in the ${role}'s turn, so that part of the prompt is left out.`);
  return { type: 'text', text: `(Content of type ${mediaType} is left out here.)` };
}
