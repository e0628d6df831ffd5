import { createWriteStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dispatcher, errors, interceptors, request } from 'undici';
import { codeOf, messageOf, Refusal } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { proxyAwareAgent } from '../../support/proxy.ts';
import { DiskRefusal, explainDiskError } from './disk.ts';
import { isWebUrl, mirrored, redacted } from './urls.ts';

/** In milliseconds. There is one more attempt than there are pauses. */
export const patience = { connect: 3000, answer: 10_000, stall: 30_000, pauses: [250, 750] };

const LARGEST_PAGE = 16 * 1024 * 1024;
const DROPPED = [
  'ECONNRESET',
  'EPIPE',
  'UND_ERR_SOCKET',
  'UND_ERR_BODY_TIMEOUT',
  'UND_ERR_RES_CONTENT_LENGTH_MISMATCH',
];
const CAUSES: Record<string, string> = {
  ENOTFOUND: 'the host name was not found',
  EAI_AGAIN: 'the host name could not be looked up',
  ECONNREFUSED: 'the connection was refused',
  ENETUNREACH: 'the network is unreachable',
  EHOSTUNREACH: 'the host is unreachable',
  UND_ERR_CONNECT_TIMEOUT: 'the host did not answer',
  UND_ERR_BODY_TIMEOUT: 'the download stalled',
};

export interface Login {
  username: string;
  password: string;
}

/** What a server said of a file, to ask it later whether the file has changed. */
export interface Validators {
  etag?: string;
  lastModified?: string;
}

interface RequestOptions extends Watch {
  login?: Login;
  unlessStill?: Validators;
}

export class DownloadRefusal extends Refusal {
  /** The server's answer, where there was one. */
  readonly status: number | undefined;
  /** The URL and the cause, without advice. */
  readonly summary: string;

  constructor(url: string, cause: string, status?: number) {
    const summary = `Cannot download ${redacted(url)}: ${cause}.`;
    super(
      `${summary} Check the URL, the network and HTTPS_PROXY, and try again. PHARO_AGENT_MIRROR names another file ` +
        'server, and `pharo-agent image add <id> --from <file>` uses an image that you already have.',
    );
    this.summary = summary;
    this.status = status;
  }
}

export function fetchText(url: string, options: RequestOptions): Promise<string> {
  return get(url, options, async ({ body }) => {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of body) {
      size += chunk.length;
      if (size > LARGEST_PAGE) throw new DownloadRefusal(mirrored(url), 'it is over 16 MB, too large for a list');
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  });
}

/** Writes `url` to `path`. Answers nothing, and writes nothing, where `unlessStill` still describes it. */
export function fetchFile(url: string, path: string, options: RequestOptions): Promise<Validators | undefined> {
  return get(url, options, async ({ statusCode, headers, body }) => {
    if (statusCode === 304) return undefined;
    const message = `Downloading ${redacted(mirrored(url))}`;
    const total = Number(headers['content-length']) || undefined;
    async function* counted(source: Readable): AsyncGenerator<Buffer> {
      let [done, reportedAt] = [0, 0];
      for await (const chunk of source) {
        done += chunk.length;
        yield chunk;
        if (done !== total && Date.now() - reportedAt < 100) continue;
        reportedAt = Date.now();
        options.onProgress?.({ message, done, total, unit: 'bytes' });
      }
    }
    await pipeline(body, counted, createWriteStream(path)).catch((error) => {
      throw explainDiskError(error, path);
    });
    return { etag: headers.etag?.toString(), lastModified: headers['last-modified']?.toString() };
  });
}

type Reader<T> = (response: Dispatcher.ResponseData) => Promise<T>;

/** Hosts that kept us waiting in vain, and when. One command asks for several files, and should wait only once. */
const silentSince = new Map<string, number>();

async function get<T>(canonical: string, options: RequestOptions, read: Reader<T>): Promise<T> {
  const url = mirrored(canonical);
  if (!isWebUrl(url)) throw new Refusal(`${redacted(url)} is not an http or https URL. Correct it.`);
  const { origin } = new URL(url);
  if (Date.now() - (silentSince.get(origin) ?? 0) < 2000) throw new DownloadRefusal(url, 'the host did not answer');
  for (let tries = 1; ; tries++) {
    try {
      options.signal?.throwIfAborted();
      return await attempt(new URL(url), options, read);
    } catch (error) {
      options.signal?.throwIfAborted();
      if (error instanceof DiskRefusal) throw error;
      const pause = patience.pauses[tries - 1];
      if (pause === undefined || !isPassing(error)) {
        if (codeOf(error) === 'UND_ERR_CONNECT_TIMEOUT') silentSince.set(origin, Date.now());
        if (error instanceof Refusal) throw error;
        throw new DownloadRefusal(url, causeOf(error) + (tries > 1 ? ` (tried ${tries} times)` : ''));
      }
      options.onProgress?.({ message: `Trying ${redacted(url)} again` });
      await sleep(pause);
    }
  }
}

async function attempt<T>(url: URL, options: RequestOptions, read: Reader<T>): Promise<T> {
  const agent = newAgent();
  // Destroying the agent also ends a request that is still connecting, which an abort signal does not.
  const end = (): Promise<void> => agent.destroy().catch(() => {});
  let silent = false;
  const deadline = setTimeout(() => {
    silent = true;
    void end();
  }, patience.answer);
  options.signal?.addEventListener('abort', end);
  try {
    const response = await request(`${url.origin}${url.pathname}${url.search}`, {
      dispatcher: agent.compose(interceptors.redirect({ maxRedirections: 10 })),
      headers: headersFor(url, options),
    });
    clearTimeout(deadline);
    // A body that is left unread fails when the agent ends.
    response.body.on('error', () => {});
    const status = response.statusCode;
    if (status === 200 || (status === 304 && options.unlessStill)) return await read(response);
    throw new DownloadRefusal(url.href, `the server answered ${status}${hintFor(status)}`, status);
  } catch (error) {
    throw silent ? new errors.ConnectTimeoutError() : error;
  } finally {
    clearTimeout(deadline);
    options.signal?.removeEventListener('abort', end);
    void end();
  }
}

function newAgent(): Dispatcher {
  const connect = { timeout: patience.connect };
  // GitHub's release pages send more headers than Node's default allows.
  const limits = { connect, proxyTls: connect, bodyTimeout: patience.stall, maxHeaderSize: 256 * 1024 };
  // Many proxies refuse to tunnel plain HTTP.
  return proxyAwareAgent({ ...limits, proxyTunnel: false });
}

function headersFor(url: URL, { login, unlessStill }: RequestOptions): Record<string, string> {
  const headers: Record<string, string> = { 'user-agent': 'pharo-agent' };
  const secret = url.username
    ? decodeURIComponent(`${url.username}:${url.password}`)
    : login && `${login.username}:${login.password}`;
  if (secret) headers.authorization = `Basic ${Buffer.from(secret).toString('base64')}`;
  if (unlessStill?.etag) headers['if-none-match'] = unlessStill.etag;
  if (unlessStill?.lastModified) headers['if-modified-since'] = unlessStill.lastModified;
  return headers;
}

/** A host that cannot be reached is not tried again, so that being offline costs seconds. */
function isPassing(error: unknown): boolean {
  const status = error instanceof DownloadRefusal ? (error.status ?? 0) : 0;
  return status >= 500 || status === 429 || DROPPED.includes(codeOf(error) ?? '');
}

function causeOf(error: unknown): string {
  const code = codeOf(error) ?? '';
  if (code.includes('CERT')) return `${messageOf(error)} (NODE_EXTRA_CA_CERTS adds a certificate authority)`;
  return CAUSES[code] ?? (DROPPED.includes(code) ? 'the connection was cut off' : messageOf(error) || code);
}

function hintFor(status: number): string {
  if (status === 404) return ' (not found)';
  if (status === 401 || status === 403) return ' (access denied)';
  return status >= 300 && status < 400 ? ' (too many redirects)' : '';
}
