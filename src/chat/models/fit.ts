import type { ToolCall } from '../chat.ts';
import type { Spoken } from './history.ts';

/** Code takes more tokens than prose, and too high a guess costs less than a refused request. */
const BYTES_PER_TOKEN = 3;
const PICTURE_TOKENS = 1600;
const PART_TOKENS = 10;
/** How much of an old result is kept, in characters: enough to tell what it was. */
const GIST = 200;

export function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function tokensOf(messages: Spoken[]): number {
  const sizes = messages.flatMap(({ parts }) =>
    parts.map((part) => {
      if (part.type !== 'tool') return part.type === 'picture' ? PICTURE_TOKENS : tokensIn(part.text);
      const { arguments: args, result } = part;
      return tokensIn(JSON.stringify(args) + (result?.text ?? '')) + (result?.picture ? PICTURE_TOKENS : 0);
    }),
  );
  return sizes.reduce((sum, size) => sum + size + PART_TOKENS, 0);
}

export interface Fitted {
  messages: Spoken[];
  leftOut: number;
  shortened: number;
}

/**
 * What to send of a chat, within `budget` tokens. Old tool results are cut first, since a tool can be asked again;
 * then the oldest messages go. The newest question and message always stay, and the first where it is short.
 * It is undefined where not even those fit.
 */
export function fitHistory(all: Spoken[], budget: number): Fitted | undefined {
  const last = all.length - 1;
  const messages: (Spoken | undefined)[] = [...all];
  let excess = tokensOf(all) - budget;
  const replace = (index: number, by: Spoken | undefined): void => {
    excess -= tokensOf([messages[index] as Spoken]) - tokensOf(by ? [by] : []);
    messages[index] = by;
  };
  // The newest results are what the model is working from, so they outlast the old messages.
  let recent = last;
  for (let size = tokensOf(all.slice(-1)); recent > 0; recent--) {
    size += tokensOf([all[recent - 1] as Spoken]);
    if (size > budget / 2) break;
  }
  for (let index = 0; index < recent && excess > 0; index++) replace(index, shorten(all[index] as Spoken, GIST));
  if (excess > 0) excess += tokensOf([gap(all.length)]);
  const question = all.findLastIndex(({ role }) => role === 'user');
  const keepsFirst = all[0]?.role === 'user' && tokensOf(all.slice(0, 1)) < budget / 10;
  for (let index = Number(keepsFirst); index < last && excess > 0; index++)
    if (index !== question) replace(index, undefined);
  for (let keep = 8000; keep >= GIST && excess > 0; keep = Math.floor(keep * 0.7))
    replace(last, shorten(all[last] as Spoken, keep));
  if (excess > 0 && keepsFirst && question > 0) replace(0, undefined);
  if (excess > 0) return undefined;

  const leftOut = messages.filter((each) => !each).length;
  const shortened = messages.filter(
    (each, index) => each && tokensOf([each]) < tokensOf([all[index] as Spoken]),
  ).length;
  const kept = messages.flatMap((each) => each ?? []);
  return { messages: leftOut > 0 ? [gap(leftOut), ...kept] : kept, leftOut, shortened };
}

function gap(leftOut: number): Spoken {
  const text = `(${leftOut} of the earlier messages are left out below, to fit your window.)`;
  return { id: '', time: '', role: 'user', parts: [{ type: 'text', text }] };
}

function shorten(message: Spoken, keep: number): Spoken {
  if (message.role === 'user') return message;
  const cut = (call: ToolCall): ToolCall => {
    const { result } = call;
    if (!result || result.text.length < keep + GIST) return call;
    const text = `${result.text.slice(0, keep)}\n[Cut to fit your window. Call the tool again for what you need.]`;
    return { ...call, result: { ...result, text } };
  };
  const parts = message.parts.map((part) => (part.type === 'tool' ? cut(part) : part));
  return keep > GIST ? { ...message, parts } : withoutPictures({ ...message, parts });
}

export function withoutPictures(message: Spoken): Spoken {
  const text = '(A picture is left out here.)';
  if (message.role === 'user')
    return {
      ...message,
      parts: message.parts.map((part) => (part.type === 'picture' ? { type: 'text', text } : part)),
    };
  const parts = message.parts.map((part) => {
    if (part.type !== 'tool' || !part.result?.picture) return part;
    return { ...part, result: { outcome: part.result.outcome, text: `${part.result.text}\n${text}` } };
  });
  return { ...message, parts };
}
