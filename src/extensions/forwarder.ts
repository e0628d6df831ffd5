import { setTimeout as sleep } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import * as z from 'zod';
import type { OfferKind, RawOffer } from '../bridge/extension-operations.ts';
import type { ParamsOf } from '../bridge/operations.ts';
import { codeOf, messageOf } from '../support/errors.ts';
import { type RawOffers, SCRIPT_ORIGIN } from './offer.ts';

const LISTEN_WAIT_MS = 5000;
const REQUEST_TIMEOUT_MS = 10_000;
const PAGE_LIMIT = 100;
const METHOD_NOT_FOUND = -32601;

const LISTS: [kind: OfferKind, capability: 'tools' | 'prompts' | 'resources', method: string, field: string][] = [
  ['tool', 'tools', 'tools/list', 'tools'],
  ['prompt', 'prompts', 'prompts/list', 'prompts'],
  ['resource', 'resources', 'resources/list', 'resources'],
  ['template', 'resources', 'resources/templates/list', 'resourceTemplates'],
];

/** Results are vetted as those of the image's own definitions are, so that one bad item hides no other. */
const anything = z.looseObject({});

/**
 * An MCP client of the server that an image's script has started on loopback. Its library would double the keeper,
 * so this is a bundle of its own, which shares no class with its caller.
 */
export class Forwarder {
  readonly #client: Client;
  readonly #lists = new Map<OfferKind, RawOffer[]>();

  /** A script can fork its server, so the port is given a moment to open. */
  static async connect(port: number, token: string, version: string, onChange: () => void): Promise<Forwarder> {
    const url = new URL(`http://127.0.0.1:${port}/mcp`);
    // A redirect could lead off this machine, with the token.
    const requestInit: RequestInit = { headers: { Authorization: `Bearer ${token}` }, redirect: 'error' };
    for (const deadline = Date.now() + LISTEN_WAIT_MS; ; await sleep(100)) {
      const client = new Client({ name: 'pharo-agent', version });
      client.fallbackNotificationHandler = async ({ method }) => void (method.endsWith('/list_changed') && onChange());
      try {
        const transport = new StreamableHTTPClientTransport(url, { requestInit, fetch: fetchFromImage });
        await Promise.race([client.connect(transport), silence()]);
        return new Forwarder(client);
      } catch (error) {
        client.close().catch(() => {});
        if (!isRefused(error))
          throw new Error(`What it started does not answer as an MCP server at /mcp: ${describeError(error)}`);
        if (Date.now() > deadline)
          throw new Error(
            'It ran, but nothing listens on its port. Start the server on the variable port, at 127.0.0.1.',
          );
      }
    }
  }

  private constructor(client: Client) {
    this.#client = client;
  }

  /** Undefined where the server has stopped, or forgotten us. A list that fails stays as it last was. */
  async list(): Promise<RawOffers | undefined> {
    const faults: string[] = [];
    for (const [kind, capability, method, field] of LISTS) {
      if (!this.#client.getServerCapabilities()?.[capability]) continue;
      try {
        const definitions = await this.#pages(method, field);
        this.#lists.set(
          kind,
          definitions.map((definition) => ({ kind, origin: SCRIPT_ORIGIN, definition })),
        );
      } catch (error) {
        const { code, status } = error as { code?: unknown; status?: unknown };
        if (isRefused(error) || (status === 404 && this.#client.transport?.sessionId)) return undefined;
        if (code !== METHOD_NOT_FOUND)
          faults.push(`The server of its script failed at ${method}: ${describeError(error)}`);
      }
    }
    return { offers: [...this.#lists.values()].flat(), faults };
  }

  use({ kind, key, uri, arguments: args }: ParamsOf<'useOffer'>, signal: AbortSignal): Promise<unknown> {
    const request =
      kind === 'tool' || kind === 'prompt'
        ? { method: kind === 'tool' ? 'tools/call' : 'prompts/get', params: { name: key, arguments: args } }
        : { method: 'resources/read', params: { uri: uri ?? key } };
    // The signal carries the time limit.
    return this.#client.request(request, anything, { signal, timeout: 2 ** 31 - 1 }).catch((error: unknown) => {
      throw new Error(`The server of the image's script failed: ${describeError(error)}`);
    });
  }

  close(): void {
    this.#client.close().catch(() => {});
  }

  /** An empty cursor is a cursor too. A server that means the end by it starts again, so repeats are dropped. */
  async #pages(method: string, field: string): Promise<unknown[]> {
    const items = new Map<string, unknown>();
    const cursors = new Set<unknown>();
    for (let cursor: unknown; !cursors.has(cursor) && cursors.size < PAGE_LIMIT; ) {
      cursors.add(cursor);
      const params = cursor === undefined ? {} : { cursor };
      const result = await this.#client.request({ method, params }, anything, { timeout: REQUEST_TIMEOUT_MS });
      for (const item of [result[field] ?? []].flat()) items.set(JSON.stringify(item), item);
      cursor = result.nextCursor ?? undefined;
    }
    return [...items.values()];
  }
}

/** Zinc gives "accepted" no length and keeps the connection open, so its empty body would be waited for. */
async function fetchFromImage(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (response.status !== 202) return response;
  await response.body?.cancel();
  return new Response(null, response);
}

/** The client's own time limit leaves out the notification that ends the handshake. */
async function silence(): Promise<never> {
  await sleep(REQUEST_TIMEOUT_MS, undefined, { ref: false });
  throw new Error(`no answer in ${REQUEST_TIMEOUT_MS / 1000} s.`);
}

function isRefused(error: unknown): boolean {
  return codeOf((error as Error).cause) === 'ECONNREFUSED';
}

function describeError(error: unknown): string {
  const { cause } = error as Error;
  return `${messageOf(error)}${cause ? ` (${messageOf(cause)})` : ''}`.trim().slice(0, 1000);
}
