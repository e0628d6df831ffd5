import { type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { Refusal } from './errors.ts';

/** Goes through HTTP_PROXY or HTTPS_PROXY, where they are set. */
export function proxyAwareAgent(options?: EnvHttpProxyAgent.Options): Dispatcher {
  // undici announces this class as experimental on stderr, which is nothing that a user can act on.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return new EnvHttpProxyAgent(options);
  } catch {
    throw new Refusal('HTTP_PROXY or HTTPS_PROXY is not a URL. Write it like http://proxy.example.org:3128');
  } finally {
    process.emitWarning = emitWarning;
  }
}
