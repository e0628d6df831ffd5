import { digest } from '../../support/digest.ts';
import { Refusal } from '../../support/errors.ts';

export const FILE_SERVER = 'https://files.pharo.org/';

/** Where to fetch `url` from. What is recorded and shown as a source stays `url` itself. */
export function mirrored(url: string): string {
  const mirror = process.env.PHARO_AGENT_MIRROR;
  const path = /^https?:\/\/files\.pharo\.org\/(.*)$/is.exec(url)?.[1];
  if (!mirror || path === undefined) return url;
  if (!isWebUrl(mirror)) {
    throw new Refusal(`PHARO_AGENT_MIRROR is not an http or https URL. Set it to a base URL like ${FILE_SERVER}`);
  }
  return `${mirror.replace(/\/+$/, '')}/${path}`;
}

export function isWebUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** A URL that is safe to show and to store: without credentials or a query, which may hold a token. */
export function redacted(url: string): string {
  return url.replace(/^([^/]*\/\/)[^/]*@/, '$1').replace(/[?#].*$/s, '');
}

/** A file name for whatever is kept about `url`. */
export function keyOf(url: string): string {
  return digest(url, 16);
}
