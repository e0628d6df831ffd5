import { afterAll, beforeAll } from 'vitest';
import { type Agent, Sandbox, type SandboxOptions } from '../support/sandbox.ts';

/** One sandbox with no image, and an agent, for all the tests of a block. */
export function useCheckout(options: SandboxOptions = {}) {
  const shop = { sandbox: undefined as Sandbox, agent: undefined as Agent };
  beforeAll(async () => {
    shop.sandbox = await Sandbox.create(options);
    shop.agent = await shop.sandbox.agent();
  });
  afterAll(() => shop.sandbox.dispose());
  return shop;
}

/** The text of all of a prompt's messages. */
export async function promptText({ client }: Agent, name: string, args = {}) {
  const { messages } = await client.getPrompt({ name, arguments: args });
  return messages.map(({ content }) => content.text).join('\n');
}

/** The code block below a heading. */
export function factIn(text: string, title: string) {
  return new RegExp(`^## ${title}\\n(\`{3,})\\w+\\n(.*?)\\n\\1$`, 'ms').exec(text)?.[2];
}

export async function completions({ client }: Agent, prompt: string, name: string, value: string, others = {}) {
  const ref = { type: 'ref/prompt' as const, name: prompt };
  return (await client.complete({ ref, argument: { name, value }, context: { arguments: others } })).completion;
}
