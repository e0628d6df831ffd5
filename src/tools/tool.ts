import * as z from 'zod';
import type { OperationName } from '../bridge/operations.ts';
import type { Change } from '../code/change.ts';
import type { Call } from '../workspace/call.ts';

/**
 * `changes` can be undone or repeated; `runs` executes the caller's code; `discards` loses something for good;
 * `forwards` has the effect of another tool, and that tool's Answer as its result.
 */
export type Effect = 'reads' | 'changes' | 'runs' | 'discards' | 'forwards';

/** `failed` means that the tool did its job and found a fault; `refused` that it did nothing. */
export type Outcome = 'done' | 'failed' | 'refused';

export interface Answer {
  outcome: Outcome | 'misused';
  text: string;
  /** The same facts for scripts, never cut. */
  data: Record<string, unknown>;
  /** A PNG file, which the text names too. */
  picture?: string;
}

/** One thing that an agent or a person can ask for. MCP and the CLI are both made from these values. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Result = unknown> {
  name: string;
  description: string;
  /** In `tools/list`. The others are found with `tool_search`. */
  advertised?: boolean;
  effect: Effect;
  /** It changes nothing but by committing a change set, so a chat asks then, when the diff is known. */
  commits?: true;
  /** Even its success misleads where the image lacks some of the project's code, so the answer begins with that. */
  judgesCode?: true;
  /** The bridge operation that it cannot do without. An image that lacks it is not offered the tool. */
  needs?: OperationName;
  input: Input;
  /** The arguments that the CLI takes with no flag, in order. */
  bare?: (keyof Input['shape'] & string)[];
  /** The arguments that `tools/list` has no room for. `tool_search` and `--help` show them. */
  unlisted?: (keyof Input['shape'] & string)[];
  /** Arguments as typed in a shell, for `--help`. */
  example: string;
  /** Other words for the need, for `tool_search`. */
  keywords?: string;
  /** The diff for a chat to ask with, where the tool decides about code but makes no change set of its own. */
  foresee?(args: z.output<Input>, call: Call): Promise<Change[]>;
  /** Reports facts. They are what `--json` prints. */
  run(args: z.output<Input>, call: Call): Promise<Result>;
  render(result: Result, args: z.output<Input>): string;
  outcome?(result: Result): Outcome;
  /** The PNG file that goes with the answer. */
  picture?(result: Result): string | undefined;
  /** How to go on where the answer was cut. A tool that takes `offsetArgument` needs none. */
  whenCut?(): string;
}

export function defineTool<Input extends z.ZodObject, Result>(tool: Tool<Input, Result>): Tool {
  return tool as unknown as Tool;
}

export const imageArgument = z.string().optional().describe('Id, if not the default');

/** For a tool that can be asked the same again. The pipeline does the skipping. */
export const offsetArgument = z.int().min(0).optional().describe('To go on after a cut');

export function targetsArgument(description: string): z.ZodArray<z.ZodString> {
  return z.array(z.string()).describe(description);
}

/** What an answer says where it had no image. */
export function renderSource({ isLive, libraries }: { isLive: boolean; libraries: string[] }): string | false {
  const from = libraries.length > 0 ? `the checkout and ${libraries.join(', ')}` : 'the checkout alone';
  return !isLive && `(No image is running, so this is from ${from}.)`;
}
