import { APICallError } from '@ai-sdk/provider';
import { withoutKeys } from '../../support/api-keys.ts';
import { oneLine } from '../describe.ts';
import type { Model } from './choice.ts';
import { type Concession, concessionsFor } from './concessions.ts';

const TOO_LONG =
  /context[ _-]?(length|window|size|limit)|(prompt|input|request) (is )?too long|too many tokens|maximum prompt length|reduce the length of the messages|model token limit|exceeds the maximum (number of tokens|size)|request.too.large/i;
const STATED_WINDOW =
  /(?:> |maximum (?:context|prompt) length is |token limit: |allowed \(?|configured limit of |n_ctx"?: ?|context size \(|context length of (?:only )?)(\d{3,})/i;
/** Ollama's words for a model, and llama.cpp's for a server. */
const NO_TOOLS = /does not support tools|requires --jinja/;
const UNREACHABLE =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|CONNECT_TIMEOUT|bad port|Proxy response|certificate/;

/** A request that failed: the cause and the next step, and what might mend it without the user. */
export class ModelFailure extends Error {
  readonly remedy?: 'wait' | 'shorten';
  /** Changes to the request that might make the server take it. */
  readonly concessions?: Concession[];
  /** What the server asked for, or said that it has. */
  readonly waitMs?: number;
  readonly window?: number;

  constructor(message: string, details: Pick<ModelFailure, 'remedy' | 'concessions' | 'waitMs' | 'window'> = {}) {
    super(message);
    ({ remedy: this.remedy, concessions: this.concessions, waitMs: this.waitMs, window: this.window } = details);
  }
}

export function droppedStream({ id }: Model, cause = 'it ended early'): ModelFailure {
  return new ModelFailure(`The stream from ${id} was dropped (${cause}).`, { remedy: 'wait' });
}

/** `error` is what a provider package threw, or the error that it found in the stream. */
export function explainFailure(error: unknown, model: Model): ModelFailure {
  if (error instanceof ModelFailure) return error;
  const { id, baseUrl, key, provider } = model;
  const { statusCode: status = 0, responseHeaders, responseBody = '' } = APICallError.isInstance(error) ? error : {};
  const causes = causesOf(error);
  const reason = causes.at(-1)?.message || responseBody || 'no reason given';
  const said = oneLine(withoutKeys(reason), 300).replace(/\.$/, '');
  const all = `${causes.map(({ message, code, type }) => `${message} ${code} ${type}`).join(' ')} ${responseBody}`;

  // The key is good, but its project lacks the model, or the service is closed to the region.
  if (status === 403 && key && !/\bkey\b/i.test(reason))
    return new ModelFailure(`${id} is not allowed (${said}). Check the account's access, or choose another model.`);
  if (status === 401 || status === 403 || /API.key.(not.valid|invalid)/i.test(all)) {
    const variable = provider.keyVariables.find((each) => process.env[each]) ?? provider.keyVariables[0];
    return new ModelFailure(
      `${id} ${key ? 'refused the key' : 'wants a key'} (${said}). Set ${variable} to a valid one.`,
    );
  }
  if (status === 402 || /insufficient_quota|credit balance/i.test(all))
    return new ModelFailure(`The account behind ${id} is out of credit (${said}).`);
  // No wait helps a request that is larger than a minute's whole allowance.
  if ((status === 429 || /rate.?limit/i.test(all)) && !/request too large/i.test(all))
    return new ModelFailure(`${id} hit a rate limit (${said}).`, {
      remedy: 'wait',
      waitMs: waitIn(responseHeaders, all),
    });
  if (status === 413 || TOO_LONG.test(all)) {
    const window = Number(STATED_WINDOW.exec(all)?.[1]) || undefined;
    return new ModelFailure(`The chat is too long for ${id} (${said}).`, { remedy: 'shorten', window });
  }
  if (UNREACHABLE.test(all))
    return new ModelFailure(
      `Cannot reach ${baseUrl} (${said}). Check that the server runs, the network and HTTPS_PROXY.`,
    );
  if (/unexpected redirect/.test(all))
    return new ModelFailure(`${baseUrl} redirects, and a key never follows a redirect. Give the final address.`);
  if (NO_TOOLS.test(all))
    return new ModelFailure(`${id} cannot call tools (${said}). Use a model and a server that can.`);
  const concessions = status >= 400 ? concessionsFor(`${reason} ${responseBody}`) : [];
  if (status === 404)
    return new ModelFailure(`${baseUrl} has no ${model.name} (${said}). Check the model's name and the base URL.`, {
      concessions,
    });
  // An error in the middle of a stream has a type, but no status.
  if (status >= 500 || /overloaded|server_error/i.test(all) || (!status && /\b(api|timeout)_error/.test(all)))
    return new ModelFailure(`${id} is not available (${said}).`, {
      remedy: 'wait',
      concessions,
      waitMs: waitIn(responseHeaders, all),
    });
  if (status >= 400) return new ModelFailure(`${id} refused the request (${said}).`, { concessions });
  if (/terminated|UND_ERR|ECONNRESET|without a finish reason/.test(all)) return droppedStream(model, said);
  return new ModelFailure(`${id} failed (${said}).`);
}

type Cause = { message?: string; code?: string; type?: string; cause?: unknown; error?: unknown };

/** Outermost first. The last is the most precise. */
function causesOf(error: unknown): Cause[] {
  const causes: Cause[] = [];
  for (let each = error; each && causes.length < 5; ) {
    const cause: Cause = typeof each === 'object' ? each : { message: String(each) };
    if (cause.message || cause.code) causes.push({ ...cause, message: String(cause.message || cause.code) });
    each = cause.cause ?? cause.error;
  }
  return causes;
}

/** Google gives the delay in the body, and so does OpenAI once its stream has begun. */
function waitIn(headers: Record<string, string> | undefined, body: string): number | undefined {
  const [, amount, unit] = /(?:"retryDelay": ?"|try again in )([\d.]+)(m?s)\b/.exec(body) ?? [];
  const delays = [
    Number(headers?.['retry-after-ms']),
    Number(headers?.['retry-after']) * 1000,
    Number(amount) * (unit === 's' ? 1000 : 1),
  ];
  return delays.find((each) => each >= 0);
}
