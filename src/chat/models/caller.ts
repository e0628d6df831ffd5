import { setTimeout as sleep } from 'node:timers/promises';
import type { LanguageModelV3FunctionTool } from '@ai-sdk/provider';
import { count, duration } from '../../support/text.ts';
import type { Audience } from '../events.ts';
import type { Model } from './choice.ts';
import type { Concession } from './concessions.ts';
import { ModelFailure } from './failure.ts';
import { type Fitted, fitHistory, tokensIn, tokensOf } from './fit.ts';
import { type Spoken, toPrompt } from './history.ts';
import type { Provider } from './providers.ts';
import { type Reply, requestReply } from './request.ts';
import { tailor } from './tailor.ts';

/** There is one more attempt than there are pauses. */
const PAUSES_MS = [1000, 4000, 15_000];
const LONGEST_PAUSE_MS = 60_000;
const MOST_SHORTENINGS = 6;
const ANSWER_TOKENS = 16_000;

export interface Question {
  /** Called anew for each attempt, so that the context is never stale. */
  system(): Promise<string>;
  messages: Spoken[];
  tools: LanguageModelV3FunctionTool[];
}

/** Asks one model: it fits the chat to the window, waits out what passes, and remembers what the server refused. */
export class ModelCaller {
  readonly model: Model;
  #window: number;
  readonly #concessions = new Set<Concession>();
  #hasToldOfFitting = false;
  #hasToldOfCutting = false;

  constructor(model: Model) {
    this.model = model;
    this.#window = model.window;
  }

  async ask({ system: buildSystem, messages, tools }: Question, audience: Audience): Promise<Reply> {
    const { signal, onEvent } = audience;
    const pauses = [...PAUSES_MS];
    for (let shortenings = 0; ; ) {
      const system = await buildSystem();
      const fixed = tokensIn(system + JSON.stringify(tools));
      const room = this.#window - Math.min(ANSWER_TOKENS, this.#window / 8) - fixed;
      const fitted = fitHistory(tailor(messages, this.model.id, this.#concessions), room);
      if (!fitted) return { parts: [], failure: this.#giveUpFitting(fixed) };
      this.#tellOfFitting(fitted, audience);
      onEvent({ type: 'request' });
      const prompt = toPrompt(system, fitted.messages);
      const reply = await requestReply(this.model, { ...this.#options(), prompt, tools }, audience);
      const sent = fixed + tokensOf(fitted.messages);
      this.#tellOfCutting(reply, sent, audience);
      const { failure } = reply;
      if (!failure || reply.parts.length > 0 || signal?.aborted) return reply;

      const concession = failure.concessions?.find(
        (each) => !this.#concessions.has(each) && (each !== 'no-pictures' || hasPictures(prompt)),
      );
      if (failure.remedy === 'shorten' && shortenings++ < MOST_SHORTENINGS) {
        const isStatedSmaller = failure.window !== undefined && failure.window < Math.min(sent, this.#window);
        this.#window = isStatedSmaller ? failure.window : Math.floor(fixed * 1.15 + (sent - fixed) * 0.6);
        onEvent({ type: 'notice', text: `${failure.message} Sending less.` });
      } else if (concession) {
        this.#concessions.add(concession);
        if (concession === 'no-pictures')
          onEvent({ type: 'notice', text: `${failure.message} Sending it without pictures.` });
      } else {
        const pause = failure.remedy === 'wait' ? pauses.shift() : undefined;
        const waitMs = pause && (failure.waitMs ?? pause);
        if (waitMs === undefined || waitMs > LONGEST_PAUSE_MS) return reply;
        onEvent({ type: 'notice', text: `${failure.message} Trying again in ${duration(waitMs)}.` });
        await sleep(waitMs, undefined, { signal });
      }
    }
  }

  #options(): Provider['options'] {
    const { options, droppingStaleReasoning } = this.model.provider;
    const drops = this.#concessions.has('drop-stale-reasoning') && !this.#concessions.has('no-reasoning');
    return { ...options, ...(drops && droppingStaleReasoning) };
  }

  /** Our estimate is high, but never twice the truth. */
  #tellOfCutting({ usage }: Reply, sent: number, { onEvent }: Audience): void {
    const { id, provider } = this.model;
    if (this.#hasToldOfCutting || !provider.adviceOnCutting || !usage || usage.input * 2 > sent) return;
    this.#hasToldOfCutting = true;
    const text = `${id} read only ${usage.input.toLocaleString('en-US')} of about ${count(sent, 'token')}, so its window is too small. ${provider.adviceOnCutting}`;
    onEvent({ type: 'notice', text });
  }

  /** A window that was only guessed from one oversized message must not hold for the next. */
  #giveUpFitting(fixed: number): ModelFailure {
    const window = count(this.#window, 'token');
    this.#window = this.model.window;
    return new ModelFailure(
      `The last message does not fit the window of ${this.model.id}: about ${window}, of which the instructions and tools take ${fixed.toLocaleString('en-US')}. Send a shorter one, or give the model a larger window and name it with --window.`,
    );
  }

  #tellOfFitting({ leftOut, shortened }: Fitted, { onEvent }: Audience): void {
    if (this.#hasToldOfFitting || leftOut + shortened === 0) return;
    this.#hasToldOfFitting = true;
    const text = `The chat is longer than a window of ${count(this.#window, 'token')}, so the model gets less of its oldest part.`;
    onEvent({ type: 'notice', text });
  }
}

function hasPictures(prompt: ReturnType<typeof toPrompt>): boolean {
  return prompt.some(({ role, content }) => role === 'user' && content.some(({ type }) => type === 'file'));
}
