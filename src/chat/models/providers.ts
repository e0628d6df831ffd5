import type { OpenAICompatibleProviderSettings } from '@ai-sdk/openai-compatible';
import type { LanguageModelV3, LanguageModelV3CallOptions } from '@ai-sdk/provider';
import { KEY_VARIABLES } from '../../support/api-keys.ts';

export interface Connection {
  baseURL: string;
  apiKey?: string;
  fetch: typeof fetch;
}

export interface Provider {
  keyVariables: string[];
  /** A company's own service, which needs a key. */
  isHosted?: boolean;
  urlVariable?: string;
  url?: string;
  /** In tokens, where the user gives none. A server that says it is too much corrects it. */
  window: number;
  options?: Partial<LanguageModelV3CallOptions>;
  /** For a server that has refused reasoning which was written under another system prompt. Older models reject it. */
  droppingStaleReasoning?: Partial<LanguageModelV3CallOptions>;
  /** It cuts a request that is too long, with no error. */
  adviceOnCutting?: string;
  /** Its schemas have no object of any shape, so such an argument goes as JSON text, which every tool accepts. */
  lacksOpenObjects?: boolean;
  open(name: string, connection: Connection): Promise<LanguageModelV3>;
}

/** These packages insist on a key, which a server of the user's own may not. */
const NO_KEY = 'none';

/** Any server that speaks OpenAI's chat completions. It has no address until the user gives one. */
export const COMPATIBLE: Provider = {
  keyVariables: KEY_VARIABLES.compatible,
  window: 32_768,
  open: openCompatible,
};

async function openCompatible(
  name: string,
  settings: Connection & Pick<OpenAICompatibleProviderSettings, 'transformRequestBody'>,
): Promise<LanguageModelV3> {
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  // The package sends a thought signature back only under this name.
  return createOpenAICompatible({ name: 'google', includeUsage: true, ...settings }).chatModel(name);
}

/** Ollama ignores the usual `reasoning_content`, so a model would lose its thoughts between tool calls. */
function withOllamaReasoning(body: Record<string, unknown>): Record<string, unknown> {
  const messages = body.messages as Record<string, unknown>[];
  return { ...body, messages: messages.map(({ reasoning_content: reasoning, ...rest }) => ({ ...rest, reasoning })) };
}

export const PROVIDERS = new Map<string, Provider>([
  [
    'anthropic',
    {
      keyVariables: KEY_VARIABLES.anthropic,
      isHosted: true,
      urlVariable: 'ANTHROPIC_BASE_URL',
      url: 'https://api.anthropic.com/v1',
      window: 200_000,
      // Reasoning counts towards it.
      options: { maxOutputTokens: 32_000 },
      droppingStaleReasoning: {
        providerOptions: { anthropic: { thinking: { blockBinding: { prefixMismatchBehavior: 'drop_block' } } } },
      },
      async open(name, { apiKey = NO_KEY, baseURL, fetch }) {
        const { createAnthropic } = await import('@ai-sdk/anthropic');
        // Anthropic's own clients take this address without the version, so users have it set that way.
        return createAnthropic({ apiKey, fetch, baseURL: baseURL.replace(/(\/v1)?$/, '/v1') })(name);
      },
    },
  ],
  [
    'openai',
    {
      keyVariables: KEY_VARIABLES.openai,
      isHosted: true,
      urlVariable: 'OPENAI_BASE_URL',
      url: 'https://api.openai.com/v1',
      window: 128_000,
      // Our file is the whole history: nothing may depend on what the provider keeps.
      options: { providerOptions: { openai: { store: false } } },
      async open(name, { apiKey = NO_KEY, ...connection }) {
        return (await import('@ai-sdk/openai')).createOpenAI({ apiKey, ...connection }).responses(name);
      },
    },
  ],
  [
    'google',
    {
      keyVariables: KEY_VARIABLES.google,
      isHosted: true,
      url: 'https://generativelanguage.googleapis.com/v1beta',
      window: 1_000_000,
      lacksOpenObjects: true,
      async open(name, { apiKey = NO_KEY, ...connection }) {
        return (await import('@ai-sdk/google')).createGoogleGenerativeAI({ apiKey, ...connection })(name);
      },
    },
  ],
  [
    'ollama',
    {
      ...COMPATIBLE,
      url: 'http://127.0.0.1:11434/v1',
      adviceOnCutting: 'Start Ollama with OLLAMA_CONTEXT_LENGTH=32768, or name its window with --window.',
      open: (name, connection) => openCompatible(name, { ...connection, transformRequestBody: withOllamaReasoning }),
    },
  ],
  ['llamacpp', { ...COMPATIBLE, url: 'http://127.0.0.1:8080/v1' }],
  ['compatible', COMPATIBLE],
]);
