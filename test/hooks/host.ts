import { join } from 'node:path';
import { expect } from 'vitest';
import type { Agent, Sandbox } from '../support/sandbox.ts';
import { unhurried } from '../support/waiting.ts';

/** Runs the edit hook as a host does, and answers what the model gets. */
export async function runHook(sandbox: Sandbox, toolInput: unknown, cwd = sandbox.root) {
  const input = JSON.stringify({ hook_event_name: 'PostToolUse', cwd, tool_input: toolInput });
  const { status, stdout, stderr } = await sandbox.run(['hook', 'edit'], { input, cwd: sandbox.directory });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  if (stdout === '') return '';
  const { hookEventName, additionalContext } = JSON.parse(stdout).hookSpecificOutput;
  expect(hookEventName).toBe('PostToolUse');
  return additionalContext as string;
}

export function afterEdit(sandbox: Sandbox, file: string) {
  return unhurried(() => runHook(sandbox, { file_path: join(sandbox.root, file) }), /is busy|did not judge/);
}

export function edit(sandbox: Sandbox, file: string, old: string, replacement: string) {
  sandbox.replace(file, old, replacement);
  return afterEdit(sandbox, file);
}

export async function revertEdits(sandbox: Sandbox, agent: Agent) {
  sandbox.git('checkout', '--quiet', '.');
  sandbox.git('clean', '--quiet', '-df', 'src');
  await agent.tool('sync');
}

/** `file:line` of the first line that holds a text. */
export function placeOf(sandbox: Sandbox, file: string, text: string) {
  const lines = sandbox.read(file).split('\n');
  return `${file}:${lines.findIndex((line) => line.includes(text)) + 1}`;
}

export function patch(...lines: string[]) {
  return { command: ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n') };
}

/** What the prompt hook adds for a host, or nothing. */
export async function promptHook(sandbox: Sandbox, fields: Record<string, string>) {
  const input = JSON.stringify({ cwd: sandbox.root, hook_event_name: 'UserPromptSubmit', ...fields });
  const { status, stdout, stderr } = await sandbox.run(['hook', 'prompt'], { input });
  if (status !== 0 || stderr) throw new Error(`The hook ended with ${status}: ${stderr}`);
  return stdout && (JSON.parse(stdout).hookSpecificOutput.additionalContext as string);
}
