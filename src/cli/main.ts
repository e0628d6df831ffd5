#!/usr/bin/env node
import { Command, InvalidArgumentError } from 'commander';
import { VERSION } from '../installation.ts';
import { runProgram } from '../support/program.ts';
import { TOOLS } from '../tools/catalog.ts';
import type { Tool } from '../tools/tool.ts';
import { addConfigCommand } from './commands/config.ts';
import { addInitCommand } from './commands/init.ts';
import { addPlanCommand } from './commands/plan.ts';
import { addPromptCommand } from './commands/prompt.ts';
import { describeCommand } from './tool-command.ts';

const DEFAULT_PATIENCE_SECONDS = 45;
const SELF_TEST = /^--self-test(=|$)/;

/** The starter runs these from bundles of their own, so that their libraries slow no other command. */
const OTHER_BUNDLES = {
  chat: 'Chat with a model that works in the image',
  console: 'Watch and steer the work in a web page',
  hook: "Answer an agent host's hook",
};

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
  addInitCommand(program);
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
  for (const [name, summary] of Object.entries(OTHER_BUNDLES))
    program.command(name).summary(summary).description(`${summary}. See pharo-agent ${name} --help.`);
  addPromptCommand(program);
  addPlanCommand(program);
  addConfigCommand(program);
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
  if (name === 'doctor')
    command.option('--self-test [pharo]', 'Instead, find what works in a copy of an image: see self_test --help');
  if (process.argv.includes(name)) describeCommand(command, tool);
}

function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds, up to 86400.');
}

// The doctor only reads, so hosts call it unasked. The self-test runs an image, and so is a tool of its own.
if (process.argv[2] === 'doctor' && process.argv.some((word) => SELF_TEST.test(word)))
  process.argv = process.argv.with(2, 'self_test').flatMap((word) => word.replace(SELF_TEST, '') || []);

await runProgram(createProgram());
