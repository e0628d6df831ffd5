import { spawnSync } from 'node:child_process';
import type { ChatSettings } from '../../project/chat-settings.ts';
import { configPaths, readConfigFile } from '../../project/config-file.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { didYouMean } from '../../support/nearest.ts';
import { COMPATIBLE, PROVIDERS, type Provider } from './providers.ts';

const HOW_TO_SET_UP = `No model is set up. Name one as provider/name, with its key in the environment:

  --model anthropic/claude-sonnet-5-5    ANTHROPIC_API_KEY
  --model openai/gpt-5.6                 OPENAI_API_KEY
  --model google/gemini-pro-latest       GEMINI_API_KEY
  --model ollama/qwen3-coder             a local Ollama; llamacpp/<name> for llama.cpp
  --model compatible/<name> --base-url <url>
                                         any OpenAI-compatible server; PHARO_AGENT_API_KEY if it wants a key

To keep the choice, set PHARO_AGENT_MODEL, or run: pharo-agent config set chat.model <provider/name>`;

export interface Model {
  /** As `provider/name`. */
  id: string;
  name: string;
  provider: Provider;
  baseUrl: string;
  key?: string;
  window: number;
}

/** Where a model can be named, strongest first. `flags` is the command line, or the console's choice. */
export class ModelChoice {
  readonly #root: string;
  readonly #flags: ChatSettings;

  constructor(root: string, flags: ChatSettings) {
    this.#root = root;
    this.#flags = flags;
  }

  setting<Key extends Exclude<keyof ChatSettings, 'baseUrl'>>(key: Key): ChatSettings[Key] {
    const sources = [...this.#own(), readConfigFile(configPaths(this.#root).shared).settings.chat];
    return sources.find((each) => each?.[key] !== undefined)?.[key];
  }

  /** Refuses, with what to do, where the model cannot be used. */
  resolve(id: string | undefined): Model {
    if (id === undefined) throw new Refusal(HOW_TO_SET_UP);
    const [, providerName = '', name] = /^([^/\s]+)\/(\S+)$/.exec(id) ?? [];
    const known = [...PROVIDERS.keys()];
    if (!name)
      throw new UsageError(`Name the model as provider/name, not ${id}. The providers are ${known.join(', ')}.`);
    const provider = PROVIDERS.get(providerName) ?? COMPATIBLE;
    const given = this.#baseUrl(providerName, provider);
    const baseUrl = given ?? provider.url;
    if (baseUrl === undefined) {
      const meant = PROVIDERS.has(providerName) ? '' : didYouMean(providerName, known);
      throw new Refusal(`${id} has no server.${meant} For an OpenAI-compatible one, give --base-url.`);
    }
    const key = keyOf(provider);
    if (!key && provider.isHosted && !given)
      throw new Refusal(`${id} needs a key. Set ${provider.keyVariables[0]}, or choose another model with --model.`);
    return { id, name, provider, baseUrl: checkedUrl(baseUrl), key, window: this.setting('window') ?? provider.window };
  }

  /** What the user said themselves, as opposed to what came with the repository. */
  #own(): [flags: ChatSettings, environment: ChatSettings, local: ChatSettings] {
    const { PHARO_AGENT_MODEL, PHARO_AGENT_BASE_URL } = process.env;
    const environment = { model: PHARO_AGENT_MODEL || undefined, baseUrl: PHARO_AGENT_BASE_URL || undefined };
    return [this.#flags, environment, readConfigFile(configPaths(this.#root).local).settings.chat ?? {}];
  }

  /** An address serves only the provider that was named beside it, so that no change of model sends a key astray. */
  #baseUrl(providerName: string, { isHosted, urlVariable }: Provider): string | undefined {
    const { shared, local: localPath } = configPaths(this.#root);
    if (readConfigFile(shared).settings.chat?.baseUrl !== undefined)
      throw new Refusal(`${shared} sets chat.baseUrl. Keys are sent there, so it belongs in ${localPath}. Move it.`);
    const [flags, environment, local] = this.#own();
    if (flags.baseUrl && !flags.model && isHosted)
      throw new UsageError(`--base-url would get the key for ${providerName}. If that is meant, give --model too.`);
    const urlIn = ({ model, baseUrl }: ChatSettings): string | undefined =>
      (model ? model.startsWith(`${providerName}/`) : !isHosted) ? baseUrl : undefined;
    const url = urlIn(flags) ?? urlIn(environment) ?? (urlVariable && process.env[urlVariable]);
    if (url || !urlIn(local)) return url || undefined;
    if (isLocalFileTracked(this.#root))
      throw new Refusal(
        `${localPath} is committed, so its chat.baseUrl may be someone else's. If it is yours, untrack the file with git rm --cached.`,
      );
    return local.baseUrl;
  }
}

/** Without regard to case, and with its folder, which could be a link or a submodule. */
function isLocalFileTracked(root: string): boolean {
  const options = { cwd: root, encoding: 'utf8', windowsHide: true } as const;
  const tracked = spawnSync('git', ['ls-files', '--', ':(icase).pharo-agent'], options).stdout ?? '';
  return /^\.pharo-agent(\/config\.local\.json)?$/im.test(tracked);
}

function keyOf({ keyVariables }: Provider): string | undefined {
  const variable = keyVariables.find((each) => process.env[each]?.trim());
  const key = variable && process.env[variable]?.trim();
  if (key && /[^!-~]/.test(key)) throw new Refusal(`${variable} holds a character that no key has. Set it again.`);
  return key;
}

function checkedUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)
    throw new UsageError('The base URL must look like http://localhost:11434/v1, with no password or query in it.');
  return url.href.replace(/\/+$/, '');
}
