import { Refusal } from '../support/errors.ts';
import { count } from '../support/text.ts';
import type { AssistantMessage, Message, ToolCall, ToolResult } from './chat.ts';
import { callsOf, textOf } from './describe.ts';
import type { Audience, Ending } from './events.ts';
import type { ModelCaller } from './models/caller.ts';
import { advertisedTools } from './toolbox.ts';
import { stamp, type Transcript } from './transcript.ts';

const CANCELLED = 'Cancelled.';

export interface AnswerParts {
  transcript: Transcript;
  caller: ModelCaller;
  maxSteps: number;
  system(): Promise<string>;
  run(call: ToolCall): Promise<ToolResult>;
}

/** One answer: model requests and their tool calls in turn, each stored before the next begins. */
export class Answer {
  readonly #parts: AnswerParts;
  readonly #audience: Audience;

  constructor(parts: AnswerParts, audience: Audience) {
    this.#parts = parts;
    this.#audience = audience;
  }

  async give(): Promise<Ending> {
    const { signal } = this.#audience;
    let cause: string | undefined;
    try {
      cause = await this.#steps();
    } catch (error) {
      cause = error instanceof Refusal ? error.message : `The answer failed: ${(error as Error).stack ?? error}`;
    }
    if (cause === undefined) return 'done';
    await this.#put({ ...stamp(), role: 'note', text: signal?.aborted ? CANCELLED : cause });
    return signal?.aborted ? 'cancelled' : 'failed';
  }

  /** Answers why it ended early, if it did. */
  async #steps(): Promise<string | undefined> {
    const { transcript, caller, maxSteps, system } = this.#parts;
    const model = caller.model.id;
    const tools = advertisedTools(caller.model.provider);
    for (let step = 0; step < maxSteps; step++) {
      const { failure, ...reply } = await caller.ask({ system, messages: transcript.spoken, tools }, this.#audience);
      const message: AssistantMessage = { ...stamp(), role: 'assistant', model, ...reply };
      // Even an empty one is stored, since it shows that the answer has ended.
      if (message.parts.length > 0 || message.usage || !failure) await this.#put(message);
      if (failure) return failure.message;
      const calls = callsOf(message);
      // After a tool's result, a model may rightly have nothing to add.
      if (calls.length === 0) return step > 0 || textOf(message).trim() ? undefined : `${model} gave an empty answer.`;
      for (const call of calls) await this.#run(call, message);
      if (this.#audience.signal?.aborted) return CANCELLED;
    }
    return `The answer was stopped after ${count(maxSteps, 'step')}. --max-steps allows more.`;
  }

  async #run(call: ToolCall, message: AssistantMessage): Promise<void> {
    const { signal, onEvent } = this.#audience;
    onEvent({ type: 'tool-start', call: { ...call } });
    call.result = signal?.aborted
      ? { outcome: 'declined', text: `The user cancelled, so ${call.name} did not run.` }
      : await this.#parts.run(call);
    const stored = await this.#put(message);
    onEvent({ type: 'tool-end', call: callsOf(stored)[callsOf(message).indexOf(call)] as ToolCall });
  }

  async #put(given: Message): Promise<Message> {
    const message = await this.#parts.transcript.put(given, this.#parts.caller.model.id);
    this.#audience.onEvent({ type: 'message', message });
    return message;
  }
}
