import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readAll } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { faultIn, systemOf } from './wire-checks.ts';
import { errorOf, eventsOf, type Format } from './wire-formats.ts';

export type { Format };

export const FORMATS: Format[] = ['anthropic', 'openai', 'google', 'compatible'];
export const KEY = 'test-key-0123456789';

const PATHS: Record<Format, RegExp> = {
  anthropic: /\/messages(\?|$)/,
  openai: /\/responses(\?|$)/,
  google: /:streamGenerateContent/,
  compatible: /\/chat\/completions(\?|$)/,
};
const MODELS = { anthropic: 'claude-sonnet-4-5', openai: 'gpt-5', google: 'gemini-3-pro', compatible: 'local' };
const KEY_VARIABLES = {
  anthropic: 'ANTHROPIC_API_KEY',
  openai: 'OPENAI_API_KEY',
  google: 'GEMINI_API_KEY',
  compatible: 'PHARO_AGENT_API_KEY',
};

export interface Turn {
  text?: string;
  reasoning?: string;
  /** Arguments that are a string are sent as they are. */
  calls?: { name: string; arguments?: Record<string, unknown> | string; id?: string }[];
  usage?: { input: number; output: number };
  /** In place of an answer. */
  error?: { status: number; message: string; headers?: Record<string, string> };
  /** In place of the closing events: break the connection, close it politely, or keep it open. */
  end?: 'drop' | 'close' | 'hang';
  isCutShort?: boolean;
  /** In Google's format only. */
  finishReason?: string;
  /** Between events. */
  delayMs?: number;
}

export interface ModelRequest {
  format: Format;
  path: string;
  headers: IncomingHttpHeaders;
  // biome-ignore lint/suspicious/noExplicitAny: four formats, which tests look into freely
  body: any;
  system: string;
  /** The whole body. */
  text: string;
}

type Script = Turn | ((request: ModelRequest) => Turn | Promise<Turn>);

/** A loopback server that plays scripted turns in the wire format that the path asks for. */
export class ModelServer {
  readonly requests: ModelRequest[] = [];
  /** Answers once the script is used up. */
  fallback: Script = { error: { status: 400, message: 'The script has no more turns' } };
  /** Refuses a history that breaks a rule of its format, as the provider would. */
  isStrict = false;
  #turns: Script[] = [];
  #calls = 0;
  readonly #events = new EventEmitter();
  readonly #server = createServer((request, response) => void this.#answer(request, response));

  static async start() {
    const server = new ModelServer();
    await once(server.#server.listen(0, '127.0.0.1'), 'listening');
    return server;
  }

  get url() {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  get last() {
    return this.requests.at(-1) as ModelRequest;
  }

  /** The environment in which a chat talks to this server. */
  env(format: Format = 'anthropic') {
    return {
      PHARO_AGENT_MODEL: `${format}/${MODELS[format]}`,
      PHARO_AGENT_BASE_URL: `${this.url}/v1`,
      [KEY_VARIABLES[format]]: KEY,
    };
  }

  script(...turns: Script[]) {
    this.#turns.push(...turns);
  }

  reset() {
    this.#turns = [];
    this.requests.length = 0;
  }

  /** Waits until that many requests have come. */
  async received(count: number) {
    while (this.requests.length < count) await once(this.#events, 'request');
  }

  async close() {
    this.#server.closeAllConnections();
    await once(this.#server.close(), 'close');
  }

  async #answer(incoming: IncomingMessage, response: ServerResponse) {
    const { url: path = '', headers } = incoming;
    const text = await readAll(incoming).catch(() => '');
    const format = FORMATS.find((each) => PATHS[each].test(path));
    if (!format || !text) return void response.writeHead(404).end();
    const body = JSON.parse(text);
    const request = { format, path, headers, body, system: systemOf(format, body), text };
    this.requests.push(request);
    this.#events.emit('request');
    const fault = this.isStrict && faultIn(format, body);
    const script = fault ? { error: { status: 400, message: fault } } : (this.#turns.shift() ?? this.fallback);
    const turn: Turn = typeof script === 'function' ? await script(request) : script;
    if (!turn.error) return this.#stream(format, turn, response);
    const { status, message, headers: more } = turn.error;
    response.writeHead(status, { 'content-type': 'application/json', ...more });
    response.end(JSON.stringify(errorOf(format, status, message)));
  }

  async #stream(format: Format, turn: Turn, response: ServerResponse) {
    const { text = '', usage = { input: 100, output: 10 }, end, delayMs } = turn;
    const calls = (turn.calls ?? []).map(({ name, arguments: args = {}, id = `call_${++this.#calls}` }) => ({
      id,
      name,
      json: typeof args === 'string' ? args : JSON.stringify(args),
    }));
    const { events, closing } = eventsOf(format, { ...turn, text, calls, usage });
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of end ? events.slice(0, -closing) : events) {
      response.write(event);
      if (delayMs) await sleep(delayMs);
    }
    if (end === 'drop') response.socket?.end();
    else if (end !== 'hang') response.end();
  }
}
