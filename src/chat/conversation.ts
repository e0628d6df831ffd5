import type { ChatSettings } from '../project/chat-settings.ts';
import { withoutKeys } from '../support/api-keys.ts';
import { Refusal, UsageError } from '../support/errors.ts';
import { Call } from '../workspace/call.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { Answer } from './answer.ts';
import { type Briefing, briefingFor } from './briefing.ts';
import type { Chat } from './chat.ts';
import { isCommand, runCommand } from './commands.ts';
import { callsOf, INTERRUPTED, labelOf, textOf } from './describe.ts';
import type { Approval, Audience, Ending } from './events.ts';
import { ModelCaller } from './models/caller.ts';
import { ModelChoice } from './models/choice.ts';
import type { Spoken } from './models/history.ts';
import { Permissions } from './permissions.ts';
import { PLANNING_TOOLS, planObjection, presentPlan } from './plan-mode.ts';
import { ChatStore, newChat, titleFrom } from './store.ts';
import { type Gate, runCall } from './toolbox.ts';
import { stamp, Transcript } from './transcript.ts';

const DEFAULT_MAX_STEPS = 30;
export const MESSAGE_LIMIT = 4 * 2 ** 20;

export interface ConversationOptions extends ChatSettings {
  /** Of the stored chat to go on with. */
  id?: string;
  /** Nothing of it is written to disk. With an id, that chat is read and stays as it is. */
  transient?: boolean;
  planMode?: boolean;
  /** Changes are made without asking. */
  yes?: boolean;
}

/** A chat that is open, with its model and what the user has allowed. The terminal and the console both drive this. */
export class Conversation {
  readonly workspace: Workspace;
  readonly isTransient: boolean;
  readonly #transcript: Transcript;
  readonly #choice: ModelChoice;
  readonly #permissions: Permissions;
  /** What was asked for here, which outranks what the file says. */
  readonly #chosen: Pick<Chat, 'model' | 'planMode'>;
  #caller: ModelCaller | undefined;
  #isBusy = false;

  constructor(workspace: Workspace, options: ConversationOptions = {}) {
    const { id, transient = false, planMode, yes = false, ...flags } = options;
    const store = new ChatStore(workspace.project.root);
    this.workspace = workspace;
    this.isTransient = transient;
    this.#transcript = new Transcript(id === undefined ? newChat() : store.read(id), transient ? undefined : store);
    this.#choice = new ModelChoice(workspace.project.root, flags);
    this.#permissions = new Permissions(yes);
    this.#chosen = { model: flags.model, planMode };
  }

  get chat(): Chat {
    return this.#transcript.chat;
  }

  get isBusy(): boolean {
    return this.#isBusy;
  }

  get planMode(): boolean {
    return this.#chosen.planMode ?? this.chat.planMode ?? false;
  }

  /** A chat keeps its model until another is named, so that a local one never goes to a company unasked. */
  get modelName(): string | undefined {
    return this.#chosen.model ?? this.chat.model ?? this.#choice.setting('model');
  }

  /** Why no question can be asked yet, and what to do about it. */
  modelProblem(): string | undefined {
    try {
      this.#choice.resolve(this.modelName);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }

  async setModel(model: string): Promise<void> {
    this.#choice.resolve(model);
    await this.#transcript.set({ model });
    this.#chosen.model = model;
  }

  async setPlanMode(planMode: boolean): Promise<void> {
    await this.#transcript.set({ planMode });
    this.#chosen.planMode = planMode;
  }

  rename(title: string): Promise<void> {
    return this.#transcript.set({ title: titleFrom(withoutKeys(title)) });
  }

  /** The system prompt of a request about `question`. Every request is built by this very method. */
  preview(question: string, signal?: AbortSignal): Promise<Briefing> {
    return briefingFor(new Call(this.workspace, { signal }), question, this.planMode, this.#permissions.allowsAll);
  }

  /**
   * Answers a message, or runs a slash command. It throws a Refusal only where the message could not be stored;
   * whatever goes wrong after that is a note in the chat.
   */
  async send(text: string, audience: Audience): Promise<Ending> {
    if (this.#isBusy) throw new Refusal('This chat is still answering. Wait for it, or cancel.');
    if (text.trim() === '') throw new UsageError('The message is empty.');
    if (text.length > MESSAGE_LIMIT) throw new UsageError('The message is longer than the limit of 4 MB. Send a part.');
    this.#isBusy = true;
    try {
      this.#transcript.catchUp();
      const said: Spoken[] | undefined = isCommand(text)
        ? await runCommand(text, this, audience)
        : [{ ...stamp(), role: 'user', parts: [{ type: 'text', text }] }];
      return said ? await this.#answer(said, audience) : 'done';
    } catch (error) {
      if (audience.signal?.aborted && isCommand(text)) return 'cancelled';
      throw error;
    } finally {
      this.#isBusy = false;
    }
  }

  async #answer(said: Spoken[], audience: Audience): Promise<Ending> {
    const transcript = this.#transcript;
    const caller = this.#currentCaller();
    const model = caller.model.id;
    if (this.planMode !== (this.chat.planMode ?? false)) await this.setPlanMode(this.planMode);
    const unanswered = transcript.spoken
      .slice(-1)
      .flatMap(callsOf)
      .find(({ result }) => !result);
    if (unanswered) audience.onEvent({ type: 'notice', text: `${labelOf(unanswered)}: ${INTERRUPTED}` });
    // A prompt may end on the assistant's turn, and then the next word is the user's.
    const closing = said.at(-1)?.role === 'assistant' ? said.at(-1) : undefined;
    for (const each of said) {
      if (each === closing) audience.onEvent({ type: 'text', delta: textOf(each) });
      audience.onEvent({ type: 'message', message: await transcript.put(each, model) });
    }
    if (closing) return 'done';
    const asked = transcript.spoken.findLast(({ role }) => role === 'user');
    const question = asked ? (asked.command ?? textOf(asked)) : '';
    const { project } = this.workspace;
    let hasProposed = false;
    const gate: Gate = async (approval) => {
      hasProposed ||= approval.tool === 'plan_propose';
      return PLANNING_TOOLS.has(approval.tool) ? undefined : this.#objectionTo(approval, audience);
    };
    const who = { door: 'chat', client: model, isUnlogged: this.isTransient } as const;
    const ending = await new Answer(
      {
        transcript,
        caller,
        maxSteps: this.#choice.setting('maxSteps') ?? DEFAULT_MAX_STEPS,
        system: async () => (await this.preview(question, audience.signal)).system,
        run: (call) => runCall(this.workspace, call, { ...audience, gate, caller: who }),
      },
      audience,
    ).give();
    const plan = hasProposed && (await presentPlan(project));
    if (plan) audience.onEvent({ type: 'plan', text: plan });
    return ending;
  }

  /** The plan is asked again after the user, since a step can be rejected elsewhere meanwhile. */
  async #objectionTo(approval: Approval, audience: Audience): Promise<string | undefined> {
    const ofPlan = (): string | undefined =>
      this.planMode ? planObjection(this.workspace.project, approval.tool) : undefined;
    return ofPlan() ?? (await this.#permissions.objectionTo(approval, audience)) ?? ofPlan();
  }

  /** It is kept while the model stays the same, since it has learnt what the server takes. */
  #currentCaller(): ModelCaller {
    const model = this.#choice.resolve(this.modelName);
    if (JSON.stringify(model) !== JSON.stringify(this.#caller?.model)) this.#caller = new ModelCaller(model);
    return this.#caller as ModelCaller;
  }
}
