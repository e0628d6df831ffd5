import { type Format, signatureOf } from './wire-formats.ts';

// biome-ignore lint/suspicious/noExplicitAny: request bodies in four formats
type Json = any;

/** A request's history, whatever its format. */
interface Step {
  side: 'user' | 'model';
  texts: string[];
  calls: string[];
  results: string[];
}

const listOf = (content: Json): Json[] => (typeof content === 'string' ? [{ text: content }] : (content ?? []));
const textsOf = (content: Json): string[] => listOf(content).flatMap((part) => part.text ?? []);

export function systemOf(format: Format, body: Json): string {
  if (format === 'anthropic') return textsOf(body.system).join('\n');
  if (format === 'google') return textsOf(body.systemInstruction?.parts).join('\n');
  const messages = Array.isArray(body.input) ? body.input : (body.messages ?? []);
  const own = messages.filter(isSystem).flatMap(({ content }: Json) => textsOf(content));
  return [body.instructions ?? [], own].flat().join('\n');
}

function isSystem({ role }: Json) {
  return role === 'system' || role === 'developer';
}

const STEPS: Record<Format, (body: Json) => Step[]> = {
  anthropic: ({ messages }) =>
    messages.map(({ role, content }: Json) => ({
      side: role === 'user' ? 'user' : 'model',
      texts: textsOf(content),
      calls: listOf(content).flatMap((part) => (part.type === 'tool_use' ? part.id : [])),
      results: listOf(content).flatMap((part) => part.tool_use_id ?? []),
    })),
  google: ({ contents }) =>
    contents.map(({ role, parts }: Json) => ({
      side: role,
      texts: textsOf(parts),
      calls: parts.flatMap(({ functionCall: call }: Json) => (call ? (call.id ?? call.name) : [])),
      results: parts.flatMap(({ functionResponse: result }: Json) => (result ? (result.id ?? result.name) : [])),
    })),
  openai: ({ input }) =>
    input
      .filter((item: Json) => !isSystem(item))
      .map(({ type, role, content, call_id: id }: Json) => ({
        side: role === 'user' || type === 'function_call_output' ? 'user' : 'model',
        texts: textsOf(content),
        calls: type === 'function_call' ? [id] : [],
        results: type === 'function_call_output' ? [id] : [],
      })),
  compatible: ({ messages }) =>
    messages
      .filter((message: Json) => !isSystem(message))
      .map(({ role, content, tool_calls: calls = [], tool_call_id: id }: Json) => ({
        side: role === 'assistant' ? 'model' : 'user',
        texts: calls.length > 0 && !content ? [] : textsOf(content),
        calls: calls.map((call: Json) => call.id),
        results: id ? [id] : [],
      })),
};

/** The rules that the providers document for a history, taken together. */
export function faultIn(format: Format, body: Json): string | undefined {
  const steps = STEPS[format](body);
  const foreign = (JSON.stringify(body).match(/signed-by-\w+/g) ?? []).find((each) => each !== signatureOf(format));
  if (foreign) return `Invalid signature ${foreign}`;
  if (JSON.stringify(body).includes('"item_reference"')) return 'Item not found';
  if (steps[0]?.side !== 'user' || steps.at(-1)?.side !== 'user') return 'The user must have the first and last turn';
  const ids = steps.flatMap(({ calls }) => calls);
  if (new Set(ids).size < ids.length) return 'Tool call ids must be unique';
  if (ids.some((id) => !/^[\w-]{1,40}$/.test(id))) return 'A tool call id does not match the pattern';
  let open: string[] = [];
  for (const [index, { side, texts, calls, results }] of steps.entries()) {
    if (texts.some((text) => text.trim() === '')) return 'Text must not be empty';
    if (results.some((id) => !open.includes(id))) return 'A tool result has no call before it';
    const follows = steps[index - 1]?.side === side;
    if (follows && side === 'model' && format !== 'openai') return 'Roles must alternate';
    if (open.length > 0 && results.length === 0 && !(follows && side === 'model')) return 'A tool call has no result';
    open = [...open.filter((id) => !results.includes(id)), ...calls];
  }
  return open.length > 0 ? 'A tool call has no result' : undefined;
}
