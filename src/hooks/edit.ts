import { editedFiles } from './edited-files.ts';
import type { HookInput } from './input.ts';

/** Tells the model what its edit of Tonel files broke. Most edits are of other files, and load nothing more. */
export async function editHook(input: HookInput, signal: AbortSignal): Promise<string | undefined> {
  const paths = editedFiles(input);
  if (paths.length === 0) return undefined;
  return (await import('./edit-route.ts')).reportEdits(paths, input.cwd, signal);
}
