import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** A tool call, in the host's own names. `patch` is for Codex's apply_patch, whose input is text. */
export interface Step {
  name: string;
  namespace?: string;
  input?: object;
  patch?: string;
}

type Wire = (step: Step | undefined, id: string) => object[];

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
  const { name, namespace, input, patch } = step;
  return patch
    ? { type: 'custom_tool_call', call_id, name, input: patch }
    : { type: 'function_call', call_id, name, namespace, arguments: JSON.stringify(input) };
}

const responses: Wire = (step, id) => [
  { type: 'response.created', response: { id } },
  { type: 'response.output_item.done', item: responseItem(step, id) },
  { type: 'response.completed', response: { id } },
];

const completions: Wire = (step, id) => {
  const call = step && {
    index: 0,
    id,
    type: 'function',
    function: { name: step.name, arguments: JSON.stringify(step.input) },
  };
  return [
    { id, choices: [{ index: 0, delta: call ? { tool_calls: [call] } : { content: 'Done.' } }] },
    { id, choices: [{ index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }] },
  ];
};

const WIRES: Record<string, Wire> = {
  '/v1/messages': messages,
  '/v1/responses': responses,
  '/v1/chat/completions': completions,
};

/** A model on loopback that makes the given calls, one to a turn, and then says that it is done. Anything else gets 404. */
export async function startModel(steps: Step[]) {
  /** The bodies of the agent's own requests. Those for a title and the like carry no tools. */
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const wire = WIRES[request.url?.split('?')[0] ?? ''];
    if (!wire || request.method !== 'POST') return void response.writeHead(404).end();
    const step = JSON.parse(body).tools?.length > 0 ? steps[requests.push(body) - 1] : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of wire(step, `call_${requests.length}`)) {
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
