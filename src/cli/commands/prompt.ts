import type { Command } from 'commander';
import type { Prompt, PromptMessage } from '../../prompts/prompt.ts';
import { UsageError } from '../../support/errors.ts';
import { indent, lines } from '../../support/text.ts';
import { Call } from '../../workspace/call.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { printResult } from '../print-result.ts';
import { withStandardInput } from '../tool-command.ts';

const GET_HELP = `
Values with no flag fill the arguments in order. A value of - is read from standard input.

Example:
  pharo-agent prompt get review-class --className Cart --focus naming`;

export function addPromptCommand(program: Command): void {
  const prompt = program.command('prompt').summary('List the prompts, or print one with its facts');
  prompt
    .command('list', { isDefault: true })
    .description('List the prompts: built in, in Markdown files and in images. No image is started.')
    .option('--json', 'Print the facts as JSON')
    .action(({ json }) =>
      withCall(json, async (call) => {
        const prompts = await (await import('../../prompts/catalog.ts')).listPrompts(call);
        return { facts: { prompts }, text: lines(prompts.map(renderPrompt)) };
      }),
    );
  prompt
    .command('get')
    .description('Print the messages of a prompt.')
    .argument('<name>', "The prompt's name")
    .argument('[arguments...]', 'Its arguments, each as --argument value')
    .option('--json', 'Print the messages as JSON')
    // The flags are the prompt's own, and are known only once it is found.
    .allowUnknownOption()
    .addHelpText('after', GET_HELP)
    .action((name, words, { json }) =>
      withCall(json, async (call) => {
        const { findPrompt, runPrompt } = await import('../../prompts/catalog.ts');
        const found = await findPrompt(call, name);
        const args = (await withStandardInput(argumentsOf(found, words))) as Record<string, string>;
        const result = await runPrompt(call, found, args);
        return { facts: result, text: renderMessages(result.messages) };
      }),
    );
}

/** Notices go to standard error, so that a prompt can be piped to a model as it is. */
async function withCall(json: boolean, work: (call: Call) => Promise<{ facts: object; text: string }>): Promise<void> {
  const call = new Call(new Workspace({ directory: process.cwd() }), {});
  const { facts, text } = await work(call).finally(() => call.workspace.close());
  const { notices } = call;
  printResult(json, { ...facts, ...(notices.length > 0 && { notices }) }, text);
  if (!json) for (const notice of notices) process.stderr.write(`Note: ${notice}\n`);
}

function argumentsOf(prompt: Prompt, given: string[]): Record<string, string> {
  const names = prompt.arguments.map(({ name }) => name);
  const plain = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();
  const args = new Map<string, string>();
  const bare: string[] = [];
  const words = given.values();
  for (const word of words) {
    const [, flag, attached] = /^--([a-z][\w-]*)(?:=(.*))?$/is.exec(word) ?? [];
    const value = flag ? (attached ?? words.next().value) : word;
    if (value === undefined) throw new UsageError(`${word} needs a value.`);
    if (flag)
      args.set(names.find((name) => name === flag) ?? names.find((name) => plain(name) === plain(flag)) ?? flag, value);
    else bare.push(value);
  }
  for (const name of names) if (bare.length > 0 && !args.has(name)) args.set(name, bare.shift() as string);
  if (bare.length > 0)
    throw new UsageError(`${prompt.name} has no use for "${bare[0]}". Put a value with spaces in quotes.`);
  return Object.fromEntries(args);
}

function renderPrompt({ name, description, arguments: args, origin }: Prompt): string {
  const usage = args.map(({ name: flag, required, choices }) => {
    const text = `--${flag} <${choices?.join('|') ?? 'text'}>`;
    return required ? text : `[${text}]`;
  });
  return lines([name, ...usage].join(' '), indent(`${description} (${origin})`));
}

/** One message needs no heading. Several get those of a prompt file. */
function renderMessages(messages: PromptMessage[]): string {
  const texts = messages.map(({ role, content }) => {
    const text = content.type === 'text' ? content.text : `[Content of type ${content.type}, which --json prints.]`;
    return messages.length === 1 ? text : `# ${role === 'user' ? 'User' : 'Assistant'}\n\n${text}`;
  });
  return texts.join('\n\n');
}
