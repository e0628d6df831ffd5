/** By provider, the variables that may hold its key. No provider ever gets another's. */
export const KEY_VARIABLES = {
  anthropic: ['ANTHROPIC_API_KEY'],
  openai: ['OPENAI_API_KEY'],
  google: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
  compatible: ['PHARO_AGENT_API_KEY'],
};

/** Shorter ones are placeholders such as "ollama", which ordinary text holds too. */
const SHORTEST_KEY = 12;

/** Code in the image can read the environment, and a provider's error may quote the key. */
export function withoutKeys(text: string): string {
  let hidden = text;
  for (const variable of Object.values(KEY_VARIABLES).flat()) {
    const key = process.env[variable]?.trim() ?? '';
    if (key.length >= SHORTEST_KEY) hidden = hidden.replaceAll(key, `[${variable}]`);
  }
  return hidden;
}
