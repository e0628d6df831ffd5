import { Refusal } from '../../support/errors.ts';
import { readStandardInput } from '../../support/standard-input.ts';
import { Call } from '../../workspace/call.ts';
import { Workspace } from '../../workspace/workspace.ts';
import type { Message } from '../chat.ts';
import { completeCommand } from '../commands.ts';
import { Conversation, type ConversationOptions, MESSAGE_LIMIT } from '../conversation.ts';
import { callsOf, describeUsage, textOf, usageOf } from '../describe.ts';
import type { Approval, ChatEvent, Decision, Ending } from '../events.ts';
import { Keyboard } from './keyboard.ts';
import { Screen } from './screen.ts';
import { printableJson } from './style.ts';

const EXIT_STATUS: Record<Ending, number> = { done: 0, failed: 1, cancelled: 130 };
const KEYS = `
/new starts another chat, and /exit or Ctrl-D leaves. Ctrl-C or Escape stops an answer.
Tab completes, Up recalls, and a \\ at the end of a line goes on to the next.`;

interface Exchange {
  ending: Ending;
  /** What the exchange added to the chat. */
  messages: Message[];
  output?: string;
  plan?: string;
}

/** Answers one question where there is one, and else talks until the user leaves. */
export async function runSession(words: string[], options: ConversationOptions, json: boolean): Promise<void> {
  const question = words.filter((word) => word !== '-').join(' ');
  const isPiped = words.includes('-') || (question === '' && !process.stdin.isTTY);
  const workspace = new Workspace({ directory: process.cwd(), watch: question === '' && !isPiped });
  let session: Session | undefined;
  try {
    const conversation = new Conversation(workspace, options);
    const problem = !question.startsWith('/') && conversation.modelProblem();
    if (problem) throw new Refusal(problem);
    const text = isPiped ? `${question}\n\n${await readStandardInput(MESSAGE_LIMIT)}`.trim() : question;
    session = new Session(conversation, options, { hasKeyboard: !isPiped && process.stdin.isTTY, json });
    await (text === '' && !isPiped ? session.talk() : session.answerOnce(text));
  } finally {
    session?.close();
    workspace.close();
  }
}

class Session {
  #conversation: Conversation;
  readonly #options: ConversationOptions;
  readonly #json: boolean;
  readonly #screen: Screen;
  readonly #keyboard: Keyboard | undefined;

  constructor(
    conversation: Conversation,
    options: ConversationOptions,
    { hasKeyboard, json }: { hasKeyboard: boolean; json: boolean },
  ) {
    this.#conversation = conversation;
    this.#options = options;
    this.#json = json;
    this.#screen = new Screen({ showsAnswers: !json });
    if (hasKeyboard && process.stderr.isTTY) this.#keyboard = new Keyboard();
  }

  async answerOnce(question: string): Promise<void> {
    const { ending, messages, output, plan } = await this.#exchange(question);
    // A script must learn that the work was not done.
    const isRefused = !this.#keyboard && messages.flatMap(callsOf).some(({ result }) => result?.outcome === 'declined');
    process.exitCode = EXIT_STATUS[ending] || Number(isRefused);
    if (!this.#json) return this.#sayHowToContinue();
    const { chat, isTransient } = this.#conversation;
    const last = (role: Message['role']): string | undefined =>
      messages
        .filter((each) => each.role === role)
        .map(textOf)
        .at(-1);
    const result = {
      outcome: ending === 'done' && isRefused ? 'refused' : ending,
      id: isTransient ? undefined : chat.id,
      text: output ?? last('assistant'),
      plan,
      error: last('note'),
      usage: usageOf({ messages }),
      messages,
    };
    process.stdout.write(`${printableJson(result)}\n`);
  }

  async talk(): Promise<void> {
    const keyboard = this.#keyboard;
    if (!keyboard) throw new Refusal('There is no terminal to chat in. Give the question as an argument.');
    const { workspace, chat } = this.#conversation;
    const asked = chat.messages.flatMap((each) => (each.role === 'user' ? (each.command ?? textOf(each)) : []));
    const history = [...new Set(asked.reverse())].filter((line) => !/\p{Cc}/u.test(line));
    const complete = (line: string): Promise<string[]> => completeCommand(new Call(workspace, {}), line);
    this.#greet();
    for (;;) {
      this.#screen.say('');
      const prompt = this.#screen.paint('bold', this.#conversation.planMode ? 'plan › ' : '› ');
      const line = (await keyboard.read(prompt, { history, complete }))?.trim();
      if (line === undefined || line === '/exit' || line === '/quit') return this.#sayHowToContinue();
      if (line === '/new') this.#startAfresh();
      else if (line !== '') await this.#take(line);
    }
  }

  close(): void {
    this.#screen.settle();
    this.#keyboard?.close();
  }

  async #take(line: string): Promise<void> {
    try {
      const { ending } = await this.#exchange(line);
      if (ending !== 'done') this.#screen.say('/retry goes on from here.', 'dim');
      if (line === '/help') this.#screen.say(KEYS);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#screen.say(error.message, 'red');
    }
  }

  async #exchange(text: string): Promise<Exchange> {
    const [conversation, screen, keyboard] = [this.#conversation, this.#screen, this.#keyboard];
    const controller = new AbortController();
    const interrupt = (key?: string): void => {
      // The chat is stored as it goes, so a second Ctrl-C need not wait for anything.
      if (controller.signal.aborted && key !== 'escape') process.exit(EXIT_STATUS.cancelled);
      controller.abort();
    };
    const messages = new Map<string, Message>();
    const printed: Pick<Exchange, 'output' | 'plan'> = {};
    const onEvent = (event: ChatEvent): void => {
      if (event.type === 'message') messages.set(event.message.id, event.message);
      if (event.type === 'request') screen.calls = conversation.chat.messages.flatMap(callsOf).length;
      if (event.type === 'output' || event.type === 'plan') printed[event.type] = event.text;
      screen.show(event);
    };
    const approve = keyboard && ((approval: Approval) => this.#decide(approval, keyboard, controller));
    if (keyboard) keyboard.onInterrupt = interrupt;
    process.on('SIGINT', interrupt);
    try {
      const ending = await conversation.send(text, { signal: controller.signal, onEvent, approve });
      const exchange = { ending, messages: [...messages.values()], ...printed };
      const used = usageOf(exchange);
      const total = usageOf(conversation.chat);
      const inAll = total.input > used.input ? `; ${describeUsage(total)} in this chat` : '';
      if (used.input > 0 && !this.#json) screen.say(describeUsage(used) + inAll, 'dim');
      return exchange;
    } finally {
      process.off('SIGINT', interrupt);
    }
  }

  async #decide(approval: Approval, keyboard: Keyboard, controller: AbortController): Promise<Decision> {
    this.#screen.showApproval(approval);
    const prompt = this.#screen.paint('yellow', `[y]es, [a]lways for ${approval.tool}, [n]o, or say why not › `);
    for (;;) {
      const answer = (await keyboard.read(prompt))?.trim();
      if (answer === undefined) controller.abort();
      if (answer === undefined || /^no?$/i.test(answer)) return { verdict: 'refuse' };
      if (/^y(es)?$/i.test(answer)) return { verdict: 'once' };
      if (/^a(lways)?$/i.test(answer)) return { verdict: 'always' };
      if (answer !== '') return { verdict: 'refuse', reason: answer };
    }
  }

  #startAfresh(): void {
    const { workspace, modelName, planMode } = this.#conversation;
    this.#sayHowToContinue();
    this.#conversation = new Conversation(workspace, { ...this.#options, id: undefined, planMode });
    if (modelName) this.#conversation.chat.model = modelName;
    this.#greet();
  }

  #greet(): void {
    const { chat, modelName, isTransient } = this.#conversation;
    const traits = [isTransient && ', transient', this.#options.yes && ', changing things without asking'];
    this.#screen.say(chat.title || 'A new chat', 'bold');
    this.#screen.say(`With ${modelName}${traits.filter(Boolean).join('')}. /help lists the commands.`, 'dim');
    this.#screen.replay(chat.messages);
  }

  #sayHowToContinue(): void {
    const { chat, isTransient } = this.#conversation;
    if (!isTransient && chat.messages.length > 0)
      this.#screen.say(`To go on: pharo-agent chat --resume ${chat.id}`, 'dim');
  }
}
