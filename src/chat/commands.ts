import { listPrompts } from '../prompts/catalog.ts';
import { Refusal, UsageError } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import type { Progress } from '../support/progress.ts';
import { lines } from '../support/text.ts';
import { Call } from '../workspace/call.ts';
import type { Conversation } from './conversation.ts';
import { callsOf, describeUsage, detailsOf, INTERRUPTED, labelOf, oneLine, usageOf } from './describe.ts';
import type { Audience } from './events.ts';
import type { Spoken } from './models/history.ts';
import { PLAN_COMMANDS } from './plan-mode.ts';
import { completeValues, PROMPT_PREFIX, promptNamed, turnsOf } from './prompt-commands.ts';
import { usageOfPrompt } from './prompt-line.ts';

const USAGE_WIDTH = 28;
/** What is left of 80 columns, or one longer word. */
const DESCRIPTION_LINE = /\S.{0,51}(?= |$)|\S+/gu;
const TERMINAL_COMMANDS = ['new', 'exit', 'quit'];

export interface CommandSummary {
  name: string;
  usage: string;
  description: string;
}

export interface Command extends CommandSummary {
  /** Answers a text to print, or messages for the model to answer. With none, the model goes on from the chat's end. */
  run(rest: string, conversation: Conversation, audience: Audience): Promise<string | Spoken[]>;
}

const COMMANDS: Command[] = [
  {
    name: 'help',
    usage: '/help',
    description: 'List the commands and prompts',
    async run(_, { workspace }, { signal }) {
      const call = new Call(workspace, { signal });
      const all = await listCommands(call);
      const padded = (usage: string): string =>
        usage.length < USAGE_WIDTH ? usage.padEnd(USAGE_WIDTH) : `${usage}\n${' '.repeat(USAGE_WIDTH)}`;
      const wrapped = (text: string): string =>
        (oneLine(text, 200).match(DESCRIPTION_LINE) ?? []).join(`\n${' '.repeat(USAGE_WIDTH)}`);
      return lines(
        all.map(({ usage, description }) => padded(usage) + wrapped(description)),
        call.notices,
      );
    },
  },
  {
    name: 'model',
    usage: '/model [provider/name]',
    description: 'Show the model, or go on with another',
    async run(rest, conversation) {
      if (rest) await conversation.setModel(rest);
      const problem = conversation.modelProblem();
      if (problem) throw new Refusal(problem);
      return `The model is ${conversation.modelName}.`;
    },
  },
  {
    name: 'context',
    usage: '/context [question]',
    description: 'Show the context that such a question would carry',
    run: async (rest, conversation, { signal }) => (await conversation.preview(rest, signal)).context,
  },
  {
    name: 'system',
    usage: '/system [question]',
    description: 'Show the whole system prompt, context included',
    run: async (rest, conversation, { signal }) => (await conversation.preview(rest, signal)).system,
  },
  ...PLAN_COMMANDS,
  {
    name: 'show',
    usage: '/show [number]',
    description: 'Unfold the last tool call, or the one with that number',
    async run(rest, { chat }) {
      const calls = chat.messages.flatMap(callsOf);
      const call = rest ? calls[Number(rest) - 1] : calls.at(-1);
      if (!call) throw new UsageError(`There is no such tool call: this chat has ${calls.length}.`);
      const { result, malformed } = call;
      return lines(labelOf(call), malformed ?? detailsOf(call.arguments), result?.diff, result?.text ?? INTERRUPTED);
    },
  },
  {
    name: 'retry',
    usage: '/retry',
    description: 'Go on with an answer that was cut short',
    async run(_, { chat }) {
      if (chat.messages.length === 0) throw new UsageError('There is nothing to go on with yet.');
      return [];
    },
  },
  {
    name: 'tokens',
    usage: '/tokens',
    description: 'Show the tokens that this chat has used',
    run: async (_, { chat }) => `This chat has used ${describeUsage(usageOf(chat))}.`,
  },
  {
    name: 'rename',
    usage: '/rename <title>',
    description: 'Give this chat a title',
    async run(rest, conversation) {
      await conversation.rename(rest);
      return `This chat is now "${conversation.chat.title}".`;
    },
  },
];

/** A path such as /tmp/x, or the selector //, starts an ordinary message. */
export function isCommand(text: string): boolean {
  return /^\/[\p{L}\d][^\s/]*(\s|$)/u.test(text);
}

export async function listCommands(call: Call): Promise<CommandSummary[]> {
  const ofPrompts = (await listPrompts(call)).map((prompt) => {
    const isTaken = ownCommand(prompt.name) || TERMINAL_COMMANDS.includes(prompt.name);
    const name = isTaken ? PROMPT_PREFIX + prompt.name : prompt.name;
    return { name, usage: usageOfPrompt(name, prompt), description: prompt.description };
  });
  return [...COMMANDS.map(({ run: _, ...summary }) => summary), ...ofPrompts];
}

/** The whole lines that a partly typed command may become. */
export async function completeCommand(call: Call, line: string): Promise<string[]> {
  const [, name, rest] = /^\/(\S*)(?:\s(.*))?$/s.exec(line) ?? [];
  if (name === undefined) return [];
  if (rest === undefined)
    return (await listCommands(call)).flatMap((each) => (each.name.startsWith(name) ? `/${each.name} ` : []));
  if (ownCommand(name)) return [];
  try {
    const { typed, values } = await completeValues(call, name, rest);
    return values.map((value) => line.slice(0, line.length - typed.length) + value);
  } catch (error) {
    // Sending the line names the cause.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** Answers what the model is to get, or undefined where the command only prints. */
export async function runCommand(
  line: string,
  conversation: Conversation,
  audience: Audience,
): Promise<Spoken[] | undefined> {
  const [, name = '', rest = ''] = /^\/(\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
  const { signal, onEvent } = audience;
  const result = await ownCommand(name)?.run(rest, conversation, audience);
  if (typeof result === 'string') return void onEvent({ type: 'output', text: result });
  if (result) return result;
  const onProgress = (progress: Progress): void => onEvent({ type: 'progress', progress });
  const call = new Call(conversation.workspace, { signal, onProgress });
  const prompt = await promptNamed(call, name);
  if (!prompt) {
    const names = (await listCommands(call)).map((each) => each.name);
    throw new UsageError(
      lines(`There is no command /${name}.${didYouMean(name, names)} /help lists them.`, call.notices),
    );
  }
  // Some prompts run tests, which is in vain with no model to read the result.
  const problem = conversation.modelProblem();
  if (problem) throw new Refusal(problem);
  const turns = await turnsOf(call, prompt, rest, line.trim());
  for (const text of call.notices) onEvent({ type: 'notice', text });
  return turns;
}

function ownCommand(name: string): Command | undefined {
  return COMMANDS.find((each) => each.name === name);
}
