// `pharo-agent hook <name>`. A host runs it after every edit or prompt, so it loads little, and it never fails:
// a host takes any other status than 0 for a fault, or for an order to stop.
import { readStandardInput } from '../support/standard-input.ts';
import { type Hook, parseInput } from './input.ts';

/** When a hook is told to answer with what it has, and how much later it is ended without an answer. */
const PATIENCE_MS = 4000;
const GRACE_MS = 1000;
/** Past 10,000 bytes, Codex gives the model only the two ends of a hook's text, and a file with the rest. */
const MAXIMUM_TEXT = 9000;
/** A host may send an edited file several times over. */
const INPUT_LIMIT = 128 * 2 ** 20;

interface Entry {
  event: string;
  load(): Promise<Hook>;
}

const HOOKS: Record<string, Entry> = {
  edit: { event: 'PostToolUse', load: async () => (await import('./edit.ts')).editHook },
  prompt: { event: 'UserPromptSubmit', load: async () => (await import('./prompt.ts')).promptHook },
};

const USAGE = `Usage: pharo-agent hook <edit|prompt>

Run by an agent host, with the host's hook JSON on standard input. \`pharo-agent init\` sets that up.
A hook starts no image, answers within ${(PATIENCE_MS + GRACE_MS) / 1000} seconds and always ends with status 0.

Hooks:
  edit    After a .st file is edited, tell the model of compile errors and new critiques
  prompt  Before a prompt is sent, add what the model should know of the project
`;

async function answer({ event, load }: Entry): Promise<string> {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PATIENCE_MS);
  const input = parseInput(String(await readStandardInput(INPUT_LIMIT)));
  const text = await (await load())(input, controller.signal);
  if (!text) return '';
  const additionalContext = text.length > MAXIMUM_TEXT ? `${text.slice(0, MAXIMUM_TEXT)}\n(Cut here.)` : text;
  return `${JSON.stringify({ hookSpecificOutput: { hookEventName: input.hook_event_name ?? event, additionalContext } })}\n`;
}

function end(stream?: NodeJS.WriteStream, text = ''): void {
  if (stream) stream.on('error', () => end()).write(text, () => end());
  else process.exit(0);
}

function giveUp(error: unknown): void {
  end(process.stderr, `pharo-agent hook: ${error instanceof Error ? error.message : error}\n`);
}

const [name, ...rest] = process.argv.slice(3);
process.on('uncaughtException', giveUp);
setTimeout(end, PATIENCE_MS + GRACE_MS);
if (name === undefined || [name, ...rest].some((each) => each === '--help' || each === '-h'))
  end(process.stdout, USAGE);
else if (!Object.hasOwn(HOOKS, name)) giveUp(`There is no hook ${name}.\n\n${USAGE}`);
else answer(HOOKS[name] as Entry).then((text) => (text ? end(process.stdout, text) : end()), giveUp);
