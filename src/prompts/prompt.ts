import type { ContentBlock } from '@modelcontextprotocol/server';
import type { Call } from '../workspace/call.ts';

export interface PromptArgument {
  name: string;
  description?: string;
  required: boolean;
  /** The only values that it takes. */
  choices?: string[];
}

export interface PromptMessage {
  role: 'user' | 'assistant';
  content: ContentBlock;
}

export interface PromptResult {
  description?: string;
  messages: PromptMessage[];
}

/** A conversation starter. MCP, the CLI and the chat's slash commands are all made from these values. */
export interface Prompt {
  name: string;
  description: string;
  arguments: PromptArgument[];
  /** Where it is defined, for people: `built in`, a file, or an image. */
  origin: string;
  /** Required arguments are there, and no unknown one is. It throws a Refusal that names the cause. */
  get(args: Record<string, string>, call: Call): Promise<PromptResult>;
}
