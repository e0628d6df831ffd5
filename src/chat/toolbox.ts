import { readFileSync } from 'node:fs';
import type { LanguageModelV3FunctionTool } from '@ai-sdk/provider';
import type { Caller } from '../activity/caller.ts';
import type { Change } from '../code/change.ts';
import { Refusal } from '../support/errors.ts';
import type { JsonSchema } from '../support/json-schema.ts';
import type { Progress } from '../support/progress.ts';
import { lines } from '../support/text.ts';
import { parseArguments, schemaOf } from '../tools/arguments.ts';
import { findTool, toolsOnOffer } from '../tools/catalog.ts';
import { diffOf } from '../tools/history/diff.ts';
import { runTool } from '../tools/pipeline.ts';
import type { Tool } from '../tools/tool.ts';
import { Call } from '../workspace/call.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { ToolCall, ToolResult } from './chat.ts';
import { detailsOf, oneLine } from './describe.ts';
import type { Approval, Audience } from './events.ts';
import { guide } from './guide-tool.ts';
import type { Provider } from './models/providers.ts';

const SHOWN_BY_DIFF = new Set(['source', 'replace', 'remove']);

/** Why a change may not be made, or undefined where it may. */
export type Gate = (approval: Approval) => Promise<string | undefined>;

export function advertisedTools({ lacksOpenObjects }: Provider): LanguageModelV3FunctionTool[] {
  return [...toolsOnOffer().filter(({ advertised }) => advertised), guide].map((tool) => ({
    type: 'function',
    name: tool.name,
    description: tool.description,
    inputSchema: (lacksOpenObjects
      ? withObjectsAsText(schemaOf(tool))
      : schemaOf(tool)) as LanguageModelV3FunctionTool['inputSchema'],
    // Left open, OpenAI may make every optional argument a required one.
    strict: false,
  }));
}

function withObjectsAsText({ properties = {}, ...schema }: JsonSchema): JsonSchema {
  const entries = Object.entries(properties).map(([name, each]) => {
    const isOpen = each.type === 'object' && !each.properties;
    return [name, isOpen ? { type: 'string', description: `${each.description}, as a JSON object` } : each];
  });
  return { ...schema, properties: Object.fromEntries(entries) };
}

/** Runs a model's call through the same pipeline as any other door's, with the gate before whatever it changes. */
export async function runCall(
  workspace: Workspace,
  { id, name, arguments: given, malformed }: ToolCall,
  { gate, caller, signal, onEvent }: Audience & { gate: Gate; caller: Caller },
): Promise<ToolResult> {
  if (malformed !== undefined) {
    const text = `The arguments of ${name} are not a JSON object, so it did not run. Call it again. They were: ${oneLine(malformed, 300)}`;
    return { outcome: 'misused', text };
  }
  let found: Awaited<ReturnType<typeof unwrap>>;
  try {
    found = await unwrap(new Call(workspace, { signal }), name, given);
  } catch (error) {
    if (error instanceof Refusal) return { outcome: 'misused', text: error.message };
    throw error;
  }
  const { tool, args } = found;
  let diff: string | undefined;
  let objection: string | undefined;
  const ask = async (changes: Change[]): Promise<void> => {
    diff = lines(changes.map(diffOf)) || undefined;
    const rest = Object.entries(args).filter(([key]) => !diff || !SHOWN_BY_DIFF.has(key));
    objection = await gate({ callId: id, tool: tool.name, diff, details: detailsOf(Object.fromEntries(rest)) });
    if (objection) throw new Refusal(objection);
  };
  try {
    if (!tool.commits && changesAnything(tool, args))
      await ask(await foresee(tool, args, new Call(workspace, { signal })));
  } catch (error) {
    if (error instanceof Refusal) return { outcome: 'declined', text: error.message };
    throw error;
  }
  const onProgress = (progress: Progress): void => onEvent({ type: 'progress', progress });
  const watch = { signal, onProgress, caller, confirm: tool.commits ? ask : undefined };
  const { outcome, text, picture } = await runTool(workspace, () => tool, args, watch);
  return {
    outcome: objection ? 'declined' : outcome,
    text,
    diff,
    picture: picture ? { type: 'picture', mediaType: 'image/png', base64: readFileSync(picture, 'base64') } : undefined,
  };
}

/** The tool that would really run. Its arguments are checked here, so that nobody is asked about a call that cannot. */
async function unwrap(
  call: Call,
  name: string,
  args: Record<string, unknown>,
): Promise<{ tool: Tool; args: Record<string, unknown> }> {
  const tool = name === guide.name ? guide : await findTool(call, name);
  const parsed = parseArguments(tool, args);
  if (name !== 'tool_call') return { tool, args };
  return unwrap(call, parsed.name as string, parsed.arguments as Record<string, unknown>);
}

async function foresee(tool: Tool, args: Record<string, unknown>, call: Call): Promise<Change[]> {
  try {
    return (await tool.foresee?.(parseArguments(tool, args), call)) ?? [];
  } catch (error) {
    // The tool names the cause when it runs.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function changesAnything({ name, effect }: Tool, args: Record<string, unknown>): boolean {
  return effect !== 'reads' || (name === 'job' && Boolean(args.cancel));
}
