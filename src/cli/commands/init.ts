import { type Command, InvalidArgumentError, Option } from 'commander';
import { findProjectRoot } from '../../checkout/layout.ts';
import { projectAt } from '../../project/project.ts';
import { resolveGiven } from '../../support/paths.ts';

interface InitOptions {
  host?: string[];
  mountRoot?: string;
  remove?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .summary('Set the project up for Claude Code, Codex or OpenCode')
    .description(
      'Set the project up for an agent host: the MCP server, a guide to Pharo, and hooks for edits and prompts. ' +
        'Run it again to refresh those. It writes everything or nothing.',
    )
    .option('--host <name>', 'claude, codex or opencode; may be repeated. Default: those that it finds', addHosts)
    .option('--mount-root <folder>', 'Where images are projected as files. Default: as it is', parseFolder)
    .addOption(
      new Option('--remove', 'Take out what init put in, for the given hosts or for all').conflicts('mountRoot'),
    )
    .option('--dry-run', 'Show the diff and write nothing')
    .option('--json', 'Print the result as JSON')
    .addHelpText('after', '\nExample:\n  pharo-agent init --host claude --host codex')
    .action(runInit);
}

function addHosts(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim().toLowerCase())];
}

function parseFolder(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('Give a folder.');
  return resolveGiven('', text);
}

async function runInit({ host: hosts = [], json, ...options }: InitOptions): Promise<void> {
  const { init } = await import('../../hosts/init.ts');
  const { reportData, reportText } = await import('../../hosts/report.ts');
  const request = { ...options, hosts, root: projectAt(findProjectRoot(process.cwd())).root };
  const result = init(request);
  process.stdout.write(
    `${json ? JSON.stringify(reportData(request, result), null, 2) : reportText(request, result)}\n`,
  );
}
