import type { Command } from 'commander';

export function addPromptCommand(_program: Command): void {}
