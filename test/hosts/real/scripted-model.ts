import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** A tool call, in the host's own names. `text` is for Codex's tools whose input is no JSON. */
export interface Step {
  name: string;
  namespace?: string;
  input?: object;
  text?: string;
}

type Wire = (step: Step | undefined, id: string, tokens: number) => object[];

const messages: Wire = (step, id) => [
  {
    type: 'message_start',
    message: { id, type: 'message', role: 'assistant', content: [], usage: { input_tokens: 1, output_tokens: 1 } },
  },
  {
    type: 'content_block_start',
    index: 0,
    content_block: step ? { type: 'tool_use', id, name: step.name, input: {} } : { type: 'text', text: '' },
  },
  {
    type: 'content_block_delta',
    index: 0,
    delta: step
      ? { type: 'input_json_delta', partial_json: JSON.stringify(step.input) }
      : { type: 'text_delta', text: 'Done.' },
  },
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: step ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
  { type: 'message_stop' },
];

function responseItem(step: Step | undefined, call_id: string) {
  if (!step) return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
  const { name, namespace, input, text: source } = step;
  return source
    ? { type: 'custom_tool_call', call_id, name, input: source }
    : { type: 'function_call', call_id, name, namespace, arguments: JSON.stringify(input) };
}

const responses: Wire = (step, id, tokens) => [
  { type: 'response.created', response: { id } },
  { type: 'response.output_item.done', item: responseItem(step, id) },
  {
    type: 'response.completed',
    response: { id, usage: { input_tokens: tokens, output_tokens: 0, total_tokens: tokens } },
  },
];

const completions: Wire = (step, id, tokens) => {
  const call = step && {
    index: 0,
    id,
    type: 'function',
    function: { name: step.name, arguments: JSON.stringify(step.input) },
  };
  return [
    { id, choices: [{ index: 0, delta: call ? { tool_calls: [call] } : { content: 'Done.' } }] },
    {
      id,
      choices: [{ index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }],
      usage: { prompt_tokens: tokens, completion_tokens: 0, total_tokens: tokens },
    },
  ];
};

const WIRES: Record<string, Wire> = {
  '/v1/messages': messages,
  '/v1/responses': responses,
  '/v1/chat/completions': completions,
};

/**
 * A model on loopback that makes the given calls, one to a turn, and then says that it is done. Anything else gets 404.
 * With `isFull`, its first answer claims more tokens than a window holds.
 */
export async function startModel(steps: Step[], isFull = false) {
  /** The bodies of the agent's own requests. Those for a title and the like carry no tools. */
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const wire = WIRES[request.url?.split('?')[0] ?? ''];
    if (!wire || request.method !== 'POST') return void response.writeHead(404).end();
    const hasTools = JSON.parse(body).tools?.length > 0 || body.includes('"type":"additional_tools"');
    const step = hasTools ? steps[requests.push(body) - 1] : undefined;
    const tokens = isFull && hasTools && requests.length === 1 ? 5_000_000 : 1;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of wire(step, `call_${requests.length}`, tokens)) {
      response.write(`${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end(wire === completions ? 'data: [DONE]\n\n' : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
