import type { Agent } from '../support/sandbox.ts';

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
