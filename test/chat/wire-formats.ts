export type Format = 'anthropic' | 'openai' | 'google' | 'compatible';

export interface Said {
  text: string;
  /** With the signature that its format gives it. */
  reasoning?: string;
  calls: { id: string; name: string; json: string }[];
  usage: { input: number; output: number };
  isCutShort?: boolean;
  /** In Google's format only. */
  finishReason?: string;
}

type Event = Record<string, unknown>;

/** Each piece arrives as an event of its own. */
const pieces = (text: string) => text.match(/\S*\s*/g)?.filter(Boolean) ?? [];
const halves = (json: string) => [json.slice(0, json.length >> 1), json.slice(json.length >> 1)];

export const signatureOf = (format: Format) => `signed-by-${format}`;

function anthropic({ text, reasoning, calls, usage, isCutShort }: Said): Event[] {
  const blocks: [Event, Event[]][] = [];
  if (reasoning)
    blocks.push([
      { type: 'thinking', thinking: '' },
      [
        { type: 'thinking_delta', thinking: reasoning },
        { type: 'signature_delta', signature: signatureOf('anthropic') },
      ],
    ]);
  if (text) blocks.push([{ type: 'text', text: '' }, pieces(text).map((each) => ({ type: 'text_delta', text: each }))]);
  for (const { id, name, json } of calls)
    blocks.push([
      { type: 'tool_use', id, name, input: {} },
      halves(json).map((each) => ({ type: 'input_json_delta', partial_json: each })),
    ]);
  const reason = isCutShort ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
  const counted = { input_tokens: usage.input, output_tokens: 0 };
  return [
    {
      type: 'message_start',
      message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'scripted', content: [], usage: counted },
    },
    ...blocks.flatMap(([block, deltas], index) => [
      { type: 'content_block_start', index, content_block: block },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    {
      type: 'message_delta',
      delta: { stop_reason: reason, stop_sequence: null },
      usage: { output_tokens: usage.output },
    },
    { type: 'message_stop' },
  ];
}

function openai({ text, reasoning, calls, usage, isCutShort }: Said): Event[] {
  const items: { begun: Event; deltas: Event[]; ended: Event }[] = [];
  if (reasoning)
    items.push({
      begun: { type: 'reasoning', id: 'rs_1', summary: [] },
      deltas: [
        { type: 'response.reasoning_summary_part.added', summary_index: 0 },
        { type: 'response.reasoning_summary_text.delta', summary_index: 0, delta: reasoning },
        { type: 'response.reasoning_summary_part.done', summary_index: 0 },
      ],
      ended: { summary: [{ type: 'summary_text', text: reasoning }], encrypted_content: signatureOf('openai') },
    });
  if (text)
    items.push({
      begun: { type: 'message', id: 'msg_1', role: 'assistant', content: [] },
      deltas: pieces(text).map((delta) => ({ type: 'response.output_text.delta', content_index: 0, delta })),
      ended: {
        status: 'completed',
        phase: calls.length > 0 ? 'commentary' : 'final_answer',
        content: [{ type: 'output_text', text, annotations: [] }],
      },
    });
  for (const { id, name, json } of calls)
    items.push({
      begun: { type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: '' },
      deltas: halves(json).map((delta) => ({ type: 'response.function_call_arguments.delta', delta })),
      ended: { status: 'completed', arguments: json },
    });
  const response = { id: 'resp_1', created_at: 1, model: 'scripted' };
  return [
    { type: 'response.created', response },
    ...items.flatMap(({ begun, deltas, ended }, index) => [
      { type: 'response.output_item.added', output_index: index, item: begun },
      ...deltas.map((delta) => ({ ...delta, output_index: index, item_id: begun.id })),
      { type: 'response.output_item.done', output_index: index, item: { ...begun, ...ended } },
    ]),
    {
      type: isCutShort ? 'response.incomplete' : 'response.completed',
      response: {
        ...response,
        output: items.map(({ begun, ended }) => ({ ...begun, ...ended })),
        incomplete_details: isCutShort ? { reason: 'max_output_tokens' } : null,
        usage: { input_tokens: usage.input, output_tokens: usage.output, total_tokens: usage.input + usage.output },
      },
    },
  ];
}

function google({ text, reasoning, calls, usage, isCutShort, finishReason = 'STOP' }: Said): Event[] {
  const parts = [
    ...(reasoning ? [{ text: reasoning, thought: true }] : []),
    ...pieces(text).map((each) => ({ text: each })),
    ...calls.map(({ name, json }, index) => ({
      functionCall: { name, args: JSON.parse(json) },
      ...(reasoning && index === 0 && { thoughtSignature: signatureOf('google') }),
    })),
  ];
  return [
    ...parts.map((part) => ({ candidates: [{ content: { role: 'model', parts: [part] } }] })),
    {
      candidates: [{ content: { role: 'model', parts: [] }, finishReason: isCutShort ? 'MAX_TOKENS' : finishReason }],
      usageMetadata: { promptTokenCount: usage.input, candidatesTokenCount: usage.output },
    },
  ];
}

function compatible({ text, reasoning, calls, usage, isCutShort }: Said): Event[] {
  const deltas = [
    { role: 'assistant', reasoning_content: reasoning },
    ...pieces(text).map((content) => ({ content })),
    ...calls.flatMap(({ id, name, json }, index) => [
      { tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] },
      ...halves(json).map((each) => ({ tool_calls: [{ index, function: { arguments: each } }] })),
    ]),
  ];
  const chunk = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'scripted' };
  const reason = isCutShort ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop';
  return [
    ...deltas.map((delta) => ({ ...chunk, choices: [{ index: 0, delta }] })),
    {
      ...chunk,
      choices: [{ index: 0, delta: {}, finish_reason: reason }],
      usage: { prompt_tokens: usage.input, completion_tokens: usage.output },
    },
  ];
}

/** The server-sent events of one answer, and how many of them only close it. */
export function eventsOf(format: Format, said: Said) {
  const events = { anthropic, openai, google, compatible }
    [format](said)
    .map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
  if (format === 'compatible') events.push('data: [DONE]\n\n');
  return { events, closing: format === 'anthropic' || format === 'compatible' ? 2 : 1 };
}

export function errorOf(format: Format, status: number, message: string) {
  if (format === 'anthropic') return { type: 'error', error: { type: 'api_error', message } };
  if (format === 'google') return { error: { code: status, status: 'FAILED', message } };
  return { error: { type: 'api_error', code: null, message } };
}
