import { resolve } from 'node:path';

/** What a host tells a hook. Claude Code and Codex send this JSON, and the OpenCode plugin sends the same. */
export interface HookInput {
  /** An absolute path: the host's, or else this process's. */
  cwd: string;
  session_id?: string;
  hook_event_name?: string;
  transcript_path?: string;
  source?: string;
  prompt?: string;
  tool_name?: string;
  tool_input?: unknown;
}

/** Answers the text for the model, if there is any. `signal` is aborted when the hook must answer at once. */
export type Hook = (input: HookInput, signal: AbortSignal) => Promise<string | undefined>;

/** Fields of the wrong type are left out. Throws where the text is not JSON. */
export function parseInput(json: string): HookInput {
  const fields = JSON.parse(json);
  const text = (name: string): string | undefined => (typeof fields[name] === 'string' ? fields[name] : undefined);
  return {
    cwd: resolve(text('cwd') ?? ''),
    session_id: text('session_id'),
    hook_event_name: text('hook_event_name'),
    transcript_path: text('transcript_path'),
    source: text('source'),
    prompt: text('prompt'),
    tool_name: text('tool_name'),
    tool_input: fields.tool_input,
  };
}
