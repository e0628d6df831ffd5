import type { Command } from 'commander';

export function addConfigCommand(_program: Command): void {}
