import { describeProgress } from '../../support/progress.ts';
import { count, indent, lines } from '../../support/text.ts';
import type { Message, ToolCall } from '../chat.ts';
import { callsOf, INTERRUPTED, isUnanswered, labelOf, oneLine, textOf, UNANSWERED } from '../describe.ts';
import type { Approval, ChatEvent } from '../events.ts';
import { Prose } from './prose.ts';
import { type Paint, paintDiff, painterFor, printable, type Style } from './style.ts';

const CLEAR_LINE = '\r\x1b[K';
const WIDEST = 110;
const RESULT_LINES = 4;
const REPLAYED = 12;
/** Their answers are for the model. One line of them tells a person enough. */
const QUIET_TOOLS = new Set(['read', 'search', 'tool_search', 'guide', 'context', 'plan_propose', 'plan_progress']);
const MARKS: Record<string, [Style, string]> = { done: ['green', '●'], declined: ['yellow', '○'] };

/** Shows a chat. Answers go to standard output and all else to standard error, so that a script gets just the answer. */
export class Screen {
  readonly paint: Paint = painterFor(process.stderr);
  readonly #showsAnswers: boolean;
  /** The answer that is streaming in. */
  #text: Pick<Prose, 'add' | 'end'> | undefined;
  #hasStatus = false;
  #running = '';
  #shownDiff: string | undefined;
  /** Calls are numbered through the chat, for /show. */
  calls = 0;

  constructor({ showsAnswers = true } = {}) {
    this.#showsAnswers = showsAnswers;
  }

  get #width(): number {
    return Math.min(process.stderr.columns || 80, WIDEST) - 1;
  }

  say(text: string, style?: Style): void {
    this.#print(style ? this.paint(style, text) : printable(text));
  }

  show(event: ChatEvent): void {
    if (event.type === 'text') this.#stream(event.delta);
    else if (event.type === 'request') this.#status('waiting for the model');
    else if (event.type === 'reasoning') this.#status('thinking');
    else if (event.type === 'progress') this.#status(`${describeProgress(event.progress)}  ${this.#running}`);
    else if (event.type === 'notice') this.say(event.text, 'yellow');
    else if (event.type === 'output' || event.type === 'plan') this.#output(event.text);
    else if (event.type === 'tool-start') this.#start(event.call);
    else if (event.type === 'tool-end') this.#call(event.call, event.call.result?.diff !== this.#shownDiff);
    else if (event.type === 'message') this.#arrived(event.message);
  }

  showApproval({ tool, diff, details }: Approval): void {
    this.#shownDiff = diff;
    const body = lines(diff && paintDiff(diff, this.paint), this.paint('cyan', details).replaceAll('\t', '    '));
    this.#print(
      lines(this.paint('bold', `${tool} wants to ${diff ? 'make this change' : 'run'}${body && ':'}`), indent(body)),
    );
  }

  /** The end of a chat that is taken up again. */
  replay(messages: Message[]): void {
    const earlier = messages.slice(0, -REPLAYED);
    this.calls = earlier.flatMap(callsOf).length;
    if (earlier.length > 0) this.say(`… ${count(earlier.length, 'earlier message')}`, 'dim');
    let command: string | undefined;
    for (const message of messages.slice(-REPLAYED)) {
      const previous = command;
      command = message.role === 'note' ? undefined : message.command;
      if (command && command === previous) continue;
      if (command || message.role === 'user') this.say(`\n› ${oneLine(command ?? textOf(message), 400)}`, 'bold');
      else if (message.role === 'assistant') this.#stream(textOf(message));
      this.#stored(message);
      for (const call of callsOf(message)) this.#call(call, false);
    }
    if (isUnanswered(messages.at(-1))) this.say(`${UNANSWERED} /retry goes on.`, 'yellow');
  }

  /** Ends what is half written, so that something else can be. */
  settle(): void {
    if (this.#hasStatus) process.stderr.write(CLEAR_LINE);
    this.#hasStatus = false;
    this.#text?.end();
    this.#text = undefined;
  }

  /** What the user typed and what was streamed are on the screen already. A prompt's turns are not. */
  #arrived(message: Message): void {
    if (message.role !== 'note' && message.command && process.stderr.isTTY)
      this.say(
        oneLine(`${message.role === 'user' ? '›' : '‹'} ${textOf(message) || '(a picture)'}`, this.#width),
        'dim',
      );
    this.#stored(message);
  }

  #stored(message: Message): void {
    this.settle();
    if (message.role === 'note') this.say(message.text, 'red');
  }

  #start(call: ToolCall): void {
    this.#shownDiff = undefined;
    this.#running = labelOf(call);
    this.#status(this.#running);
  }

  #call(call: ToolCall, withDiff: boolean): void {
    const { outcome = 'interrupted', text = INTERRUPTED, diff } = call.result ?? {};
    const [style, mark] = MARKS[outcome] ?? ['red', '✗'];
    const all = text.split('\n').filter((line) => line.trim() !== '');
    const shown = all.slice(
      0,
      outcome === 'done' && QUIET_TOOLS.has(String(call.name === 'tool_call' ? call.arguments.name : call.name))
        ? 0
        : RESULT_LINES,
    );
    const more = all.length > shown.length ? `  ${count(all.length, 'line')}, /show ${this.calls + 1}` : '';
    const limit = outcome === 'done' || outcome === 'failed' ? this.#width - 6 : 400;
    this.calls++;
    this.#running = '';
    this.#print(
      lines(
        `${this.paint(style, mark)} ${printable(labelOf(call))}${this.paint('dim', more)}`,
        withDiff && diff && indent(paintDiff(diff, this.paint)),
        shown.map((line) => (/^\s/.test(line) ? '    ' : '  ') + this.paint('dim', oneLine(line, limit))),
      ),
    );
  }

  #stream(delta: string): void {
    if (!this.#showsAnswers || (!this.#text && delta.trim() === '')) return;
    if (this.#text) return void this.#text.add(delta);
    this.settle();
    const write = (text: string): void => void process.stdout.write(text);
    this.#text = process.stdout.isTTY
      ? new Prose(write, painterFor(process.stdout), this.#width)
      : { add: (text) => write(printable(text)), end: () => write('\n') };
    this.#text.add(delta.trimStart());
  }

  #output(text: string): void {
    this.settle();
    if (this.#showsAnswers) process.stdout.write(`${printable(text)}\n`);
  }

  #status(text: string): void {
    if (!process.stderr.isTTY || this.#text) return;
    this.#hasStatus = true;
    process.stderr.write(CLEAR_LINE + this.paint('dim', oneLine(`… ${text}`, this.#width)));
  }

  #print(painted: string): void {
    this.settle();
    process.stderr.write(`${painted}\n`);
  }
}
