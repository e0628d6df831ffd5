#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { VERSION } from '../installation.ts';
import { codeOf, UsageError } from '../support/errors.ts';
import { TOOLS } from '../tools/catalog.ts';
import type { Tool } from '../tools/tool.ts';
import { describeCommand, EXIT_STATUS } from './tool-command.ts';

const DEFAULT_PATIENCE_SECONDS = 45;

const MORE_HELP = `
Every command takes --help, and all but mcp take --json.
Exit status: 0 done, 1 the tool refused or found a failure, 2 bad usage.

Example:
  pharo-agent edit 'Cart >> isEmpty [ ^ lines isEmpty ]' --test CartTest`;

function createProgram(): Command {
  const program = new Command('pharo-agent')
    .description('Read, edit and test a Tonel project inside live Pharo images, from a shell or over MCP.')
    .version(VERSION)
    .enablePositionalOptions()
    .exitOverride()
    .addHelpText('after', MORE_HELP);
  program
    .command('mcp')
    .summary('Serve the tools to a coding agent')
    .description('Serve the tools to a coding agent, over MCP on standard input and output.')
    .option('--read-only', 'Offer only the tools that change nothing, and start no image')
    .option(
      '--patience <seconds>',
      'How long a call may take before it goes on as a job',
      parseSeconds,
      DEFAULT_PATIENCE_SECONDS,
    )
    .addHelpText('after', '\nExample:\n  claude mcp add pharo -- pharo-agent mcp')
    .action(async ({ readOnly, patience }) =>
      (await import('../mcp/server.ts')).serveMcp({ readOnly, patienceMs: patience * 1000 }),
    );
  const imageTools = TOOLS.filter(({ name }) => name.startsWith('image_'));
  for (const tool of TOOLS) addTool(program, tool.name, tool, imageTools.includes(tool));
  const image = program
    .command('image')
    .summary('Add, start, stop, copy and remove images')
    .addHelpText('after', '\nExample:\n  pharo-agent image add dev --template 13');
  for (const tool of imageTools) addTool(image, tool.name.slice('image_'.length), tool, false);
  return program;
}

/** Only the command that is called is built in full, since turning every schema into options would slow each start. */
function addTool(parent: Command, name: string, tool: Tool, hidden: boolean): void {
  const summary = tool.description.split(/[.:](?: |$)/)[0] ?? '';
  const command = parent.command(name, { hidden }).summary(summary).description(tool.description);
  if (process.argv.includes(name)) describeCommand(command, tool);
}

function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds, up to 86400.');
}

// A reader such as `head` may go away before the answer ends.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof UsageError && process.argv.includes('--json'))
    process.stdout.write(`${JSON.stringify({ outcome: 'misused', error: error.message }, null, 2)}\n`);
  else if (error instanceof UsageError) process.stderr.write(`${error.message}\n`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_STATUS.misused;
}
