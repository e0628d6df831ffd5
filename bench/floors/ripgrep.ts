import { execFileSync, spawnSync } from 'node:child_process';
import { time } from '../timing.ts';

export const hasRipgrep = (): boolean => spawnSync('rg', ['--version']).status === 0;

/** How long ripgrep takes to count a text in the Tonel files of a folder. */
export function timeRipgrep(text: string, folder: string): Promise<number> {
  return time(() => execFileSync('rg', ['--no-config', '--count', '--fixed-strings', '--glob=*.st', text, folder]));
}
