import { Command, InvalidArgumentError, Option } from 'commander';
import { findProjectRoot } from '../checkout/layout.ts';
import { Refusal } from '../support/errors.ts';
import { runProgram } from '../support/program.ts';
import { lines, minuteOf } from '../support/text.ts';
import type { ChatSummary } from './chat-file.ts';
import type { ConversationOptions } from './conversation.ts';
import { toMarkdown } from './markdown.ts';
import { ChatStore } from './store.ts';
import { printable, printableJson } from './terminal/style.ts';

const LISTED = 30;

const MORE_HELP = `
Keys come from ANTHROPIC_API_KEY, OPENAI_API_KEY, GEMINI_API_KEY or PHARO_AGENT_API_KEY, and are never stored.

Examples:
  pharo-agent chat --model ollama/qwen3-coder
  pharo-agent chat --continue
  pharo-agent chat --yes "Make CartTest pass"
  pharo-agent chat --transient "/review-class Cart"`;

interface Flags extends Omit<ConversationOptions, 'id' | 'planMode'> {
  continue?: boolean;
  resume?: string;
  plan?: boolean;
  json?: boolean;
}

function createProgram(): Command {
  const program = new Command('pharo-agent').enablePositionalOptions().exitOverride();
  const chat = program
    .command('chat')
    .description('Chat with a model that works in the image. Given a question, it answers once.')
    .enablePositionalOptions()
    .argument('[question...]', 'A question or a /command; - adds standard input to it')
    .option('-m, --model <provider/name>', 'anthropic, openai, google, ollama, llamacpp or compatible, and a model')
    .option('--base-url <url>', "The address of that model's server")
    .addOption(new Option('-c, --continue', 'Go on with the newest chat').conflicts('resume'))
    .option('-r, --resume <id>', 'Go on with this chat')
    .option('--transient', 'Write nothing of the chat to disk')
    .option('--plan', 'Refuse changes until you have approved their step of a plan')
    .option('-y, --yes', 'Make changes and run code without asking')
    .option('--window <tokens>', "The model's context window", parseCount)
    .option('--max-steps <number>', 'The most model requests in one answer (default: 30)', parseCount)
    .option('--json', 'Print the answer and its messages as JSON')
    .addHelpText('after', MORE_HELP)
    .action(talk);
  const subcommand = (usage: string, description: string): Command =>
    chat.command(usage).description(description).option('--json', 'Print the facts as JSON');
  subcommand('list', 'List the chats, newest first')
    .option('--all', `More than the newest ${LISTED}`)
    .action(({ all, json }) => {
      const listing = store().list();
      if (!json) warn(listing.problems);
      print(json, listing, () => renderList(listing.chats, all ? Infinity : LISTED));
    });
  subcommand('rename <id> <title...>', 'Give a chat another title').action(async (start, words, { json }) => {
    const { id, title } = await store().rename(start, words.join(' '));
    print(json, { id, title }, () => `Chat ${id} is now "${title}".`);
  });
  subcommand('delete <id>', 'Delete a chat for good').action(async (start, { json }) => {
    const { id, title } = await store().remove(start);
    print(json, { id, title }, () => `Deleted chat ${id}, "${title}".`);
  });
  subcommand('export <id>', 'Print a chat as Markdown').action((id, { json }) => {
    const found = store().read(id);
    print(json, found, () => toMarkdown(found).trimEnd());
  });
  return program;
}

async function talk(words: string[], flags: Flags): Promise<void> {
  const { continue: isContinued, resume, plan, json = false, ...options } = flags;
  const id = isContinued ? newestId() : resume;
  // The tools and the models' libraries are loaded only now, so that the other commands start at once.
  const { runSession } = await import('./terminal/session.ts');
  await runSession(words, { ...options, id, planMode: plan }, json);
}

function newestId(): string {
  const { chats, problems } = store().list();
  warn(problems);
  if (chats[0]) return chats[0].id;
  throw new Refusal('There is no chat to continue. Start one with pharo-agent chat.');
}

function renderList(chats: ChatSummary[], limit: number): string {
  if (chats.length === 0) return 'There are no chats. Start one with pharo-agent chat.';
  const rows = chats.slice(0, limit).map(({ id, updatedAt, messageCount, title }) => {
    const size = `${String(messageCount).padStart(4)} ${messageCount === 1 ? 'message ' : 'messages'}`;
    return `${id}  ${minuteOf(new Date(updatedAt))}  ${size}  ${title}`;
  });
  return lines(rows, chats.length > limit && `… and ${chats.length - limit} more; --all lists them.`);
}

function store(): ChatStore {
  return new ChatStore(findProjectRoot(process.cwd()));
}

function print(json: boolean | undefined, facts: object, render: () => string): void {
  process.stdout.write(`${json ? printableJson(facts) : printable(render())}\n`);
}

function warn(problems: string[]): void {
  for (const problem of problems) process.stderr.write(`${printable(problem)}\n`);
}

function parseCount(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

const program = createProgram();
const parse = program.parseAsync.bind(program);
// A refusal may quote a file, or a prompt of the image's.
program.parseAsync = () =>
  parse().catch((error: unknown) => {
    if (error instanceof Refusal) error.message = printable(error.message);
    throw error;
  });
await runProgram(program);
