import type { Progress } from '../support/progress.ts';
import type { Message, ToolCall } from './chat.ts';

/** What happens during one answer, in order. Every event is plain JSON. */
export type ChatEvent =
  /** A message was added, or one with this id has changed. It replaces the text that was streamed before it. */
  | { type: 'message'; message: Message }
  /** A request has gone to the model. */
  | { type: 'request' }
  | { type: 'text' | 'reasoning'; delta: string }
  | { type: 'tool-start' | 'tool-end'; call: ToolCall }
  | { type: 'progress'; progress: Progress }
  /** Something to know that is not stored, such as a wait for a rate limit. */
  | { type: 'notice'; text: string }
  /** What a slash command prints. It is not stored. */
  | { type: 'output'; text: string }
  /** The plan that the answer has proposed, for a door that has no other view of it. */
  | { type: 'plan'; text: string };

/** Any ending but `done` leaves a note in the chat that names the cause. */
export type Ending = 'done' | 'failed' | 'cancelled';

/** What the user is asked before a tool changes anything. */
export interface Approval {
  callId: string;
  /** The tool that would run, which is never `tool_call`. */
  tool: string;
  /** The change, where it is one to code. */
  diff?: string;
  /** The arguments that the diff does not show, such as code to run, as text. */
  details: string;
}

/** `always` holds for that tool until the conversation is closed. */
export type Decision = { verdict: 'once' | 'always' } | { verdict: 'refuse'; reason?: string };

/** Whoever follows an answer: the terminal, or the console. */
export interface Audience {
  signal?: AbortSignal;
  onEvent(event: ChatEvent): void;
  /** Where there is nobody to ask, changes are refused. It need not settle after a cancel. */
  approve?(approval: Approval): Promise<Decision>;
}
