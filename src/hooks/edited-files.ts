import { resolve } from 'node:path';
import type { HookInput } from './input.ts';

/** A line of a file's content starts with `+`, `-` or a blank, so none is taken for one of these. */
const PATCH_HEADER = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** The `.st` files that a host's tool wrote, moved or deleted, as absolute paths. */
export function editedFiles({ cwd, tool_input: input }: HookInput): string[] {
  const fields = (typeof input === 'string' ? { command: input } : (input ?? {})) as Record<string, unknown>;
  const texts = (...values: unknown[]): string[] => values.flat().filter((each) => typeof each === 'string');
  const patched = texts(fields.command, fields.patchText).flatMap((patch) =>
    [...patch.matchAll(PATCH_HEADER)].map(([, path = '']) => path.trim()),
  );
  const paths = [...texts(fields.file_path, fields.filePath), ...patched].filter((path) => path.endsWith('.st'));
  return [...new Set(paths.map((path) => resolve(cwd, path)))];
}
