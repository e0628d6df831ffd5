import { Refusal, UsageError } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import { lines } from '../support/text.ts';
import type { Call } from '../workspace/call.ts';
import { BUILT_IN_PROMPTS } from './built-in/catalog.ts';
import { type PromptFolder, readPromptFolder } from './files/folder.ts';
import { findImagePrompt, imagePrompts } from './from-images.ts';
import type { Prompt, PromptResult } from './prompt.ts';

/** An image's prompt replaces a file's of the same name, and that a built-in one. What is broken becomes a notice. */
export async function listPrompts(call: Call): Promise<Prompt[]> {
  return promptsWith(call, await readPromptFolder(call.workspace.project.root));
}

async function promptsWith(call: Call, { prompts, faults }: PromptFolder): Promise<Prompt[]> {
  for (const fault of faults.values()) call.notify(fault);
  const all = [...BUILT_IN_PROMPTS, ...prompts, ...(await imagePrompts(call))];
  return [...new Map(all.map((prompt) => [prompt.name, prompt])).values()];
}

/** For a name that no list holds, it starts an image whose code may define it. */
export async function findPrompt(call: Call, name: string): Promise<Prompt> {
  const folder = await readPromptFolder(call.workspace.project.root);
  const fault = folder.faults.get(name);
  if (fault) throw new Refusal(fault);
  const listed = await promptsWith(call, folder);
  const prompt = listed.find((each) => each.name === name) ?? (await findImagePrompt(call, name));
  if (prompt) return prompt;
  const names = listed.map((each) => each.name);
  const next = didYouMean(name, names) || ` There are: ${names.join(', ')}.`;
  throw new UsageError(lines(`There is no prompt ${name}.${next}`, call.notices));
}

export async function getPrompt(call: Call, name: string, args: Record<string, string>): Promise<PromptResult> {
  return runPrompt(call, await findPrompt(call, name), args);
}

/** Hosts send an empty text for an argument that was left out, so that counts as none. */
export function runPrompt(call: Call, prompt: Prompt, given: Record<string, string>): Promise<PromptResult> {
  const args = Object.fromEntries(Object.entries(given).filter(([, value]) => value.trim() !== ''));
  const names = prompt.arguments.map(({ name }) => name);
  const unknown = Object.keys(args).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const next = didYouMean(unknown, names) || ` It takes ${names.join(', ') || 'none'}.`;
    throw new UsageError(`${prompt.name} has no argument ${unknown}.${next}`);
  }
  for (const { name, description, required, choices } of prompt.arguments) {
    const value = Object.hasOwn(args, name) ? args[name] : undefined;
    if (required && value === undefined)
      throw new UsageError(`${prompt.name} needs the argument ${name}${description ? ` (${description})` : ''}.`);
    if (choices && value !== undefined && !choices.includes(value))
      throw new UsageError(`${name} of ${prompt.name} is one of: ${choices.join(', ')}.`);
  }
  return prompt.get(args, call);
}
