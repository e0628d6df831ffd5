import type { Dispatcher } from 'undici';

let proxy: Dispatcher | undefined;

/** It follows no redirect, which would carry a header such as x-api-key along to the other host. */
export const fetchForModel: typeof fetch = async (url, options) => {
  const request = { ...options, redirect: 'error' } as const;
  // A local server speaks plain HTTP, and no proxy could reach it.
  if (!String(url).startsWith('https:') || !(process.env.https_proxy || process.env.HTTPS_PROXY))
    return fetch(url, request);
  const undici = await import('undici');
  proxy ??= (await import('../../support/proxy.ts')).proxyAwareAgent();
  return undici.fetch(String(url), { ...(request as object), dispatcher: proxy }) as unknown as Response;
};
