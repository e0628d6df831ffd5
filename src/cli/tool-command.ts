import { isUtf8 } from 'node:buffer';
import { type Command, Option } from 'commander';
import { UsageError } from '../support/errors.ts';
import type { JsonSchema } from '../support/json-schema.ts';
import { didYouMean } from '../support/nearest.ts';
import { EXIT_STATUS } from '../support/program.ts';
import { readStandardInput } from '../support/standard-input.ts';
import { fullSchemaOf, TEXT_LIMIT } from '../tools/arguments.ts';
import { callTool } from '../tools/catalog.ts';
import type { Tool } from '../tools/tool.ts';
import { Workspace } from '../workspace/workspace.ts';
import { ProgressDisplay } from './progress.ts';

/** Makes `command` call a tool. Its arguments, options and help all come from the tool's schema. */
export function describeCommand(command: Command, tool: Tool): void {
  const { properties = {}, required = [] } = fullSchemaOf(tool);
  const bare = tool.bare ?? [];
  for (const name of bare) {
    const schema = properties[name] as JsonSchema;
    command.argument(
      `[${name}${schema.type === 'array' ? '...' : ''}]`,
      `${helpFor(schema)}${required.includes(name) ? ' (required)' : ''}`,
    );
  }
  for (const [name, schema] of Object.entries(properties)) {
    for (const option of optionsFor(
      name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
      schema,
    ))
      command.addOption(option.hideHelp(option.hidden || bare.includes(name)));
  }
  const path = tool.name.replace(/^image_/, 'image ');
  command
    .option('--json', 'Print the facts as JSON')
    // Smalltalk may start with a minus, so words that are not ours arrive as values, and are sorted out there.
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText(
      'after',
      `\nA value of - is read from standard input.\n\nExample:\n  pharo-agent ${path} ${tool.example}`.trimEnd(),
    )
    .action(() => run(command, tool));
}

function helpFor({ description = '', default: value }: JsonSchema): string {
  const goesWithoutSaying = value === undefined || value === '' || description.includes('Default');
  return goesWithoutSaying ? description : `${description}. Default: ${JSON.stringify(value)}`;
}

function optionsFor(name: string, schema: JsonSchema): Option[] {
  const { type, enum: choices, items } = schema;
  const description = helpFor(schema);
  if (type === 'boolean') {
    const isUsual = description.includes('Default: true');
    return [
      new Option(`--${name}`, description).hideHelp(isUsual),
      new Option(`--no-${name}`, description.replace(/^false (.*?)\. Default.*/, 'It $1')).hideHelp(!isUsual),
    ];
  }
  const isJson = (items?.type ?? type) === 'object';
  const option = new Option(
    `--${name} <${choices?.join('|') ?? (isJson ? 'json' : type === 'string' || type === 'array' ? 'text' : 'number')}>`,
    description,
  );
  if (type !== 'array') return [option];
  option.description += '. Can be repeated';
  return [option.argParser((value: string, earlier: string[] | undefined) => [...(earlier ?? []), value])];
}

async function run(command: Command, tool: Tool): Promise<void> {
  const { json, ...options } = command.opts();
  const args = await withStandardInput({ ...options, ...bareArguments(command, tool) });
  const controller = new AbortController();
  // The first Ctrl-C interrupts the work and waits for its answer. A second ends this process.
  process.once('SIGINT', () => controller.abort());
  const workspace = new Workspace({ directory: process.cwd() });
  const display = new ProgressDisplay();
  const answer = await callTool(workspace, tool.name, args, {
    signal: controller.signal,
    onProgress: (progress) => display.show(progress),
  });
  display.end();
  const isComplaint = !json && (answer.outcome === 'refused' || answer.outcome === 'misused');
  (isComplaint ? process.stderr : process.stdout).write(
    `${json ? JSON.stringify(answer.data, null, 2) : answer.text}\n`,
  );
  process.exitCode = EXIT_STATUS[answer.outcome];
  workspace.close();
}

function bareArguments(command: Command, tool: Tool): Record<string, string | string[]> {
  const values = [...command.args];
  const stray = values.find((value) => /^--?[a-z][\w-]*(=|$)/i.test(value));
  if (stray) {
    const flags = command.options.flatMap(({ long }) => long ?? []);
    throw new UsageError(`${command.name()} has no option ${stray}.${didYouMean(stray, flags)} See --help.`);
  }
  const args: Record<string, string | string[]> = {};
  for (const name of (tool.bare ?? []).filter((each) => command.opts()[each] === undefined)) {
    if (values.length > 0)
      args[name] =
        fullSchemaOf(tool).properties?.[name]?.type === 'array' ? values.splice(0) : (values.shift() as string);
  }
  if (values.length === 0) return args;
  const lists = command.options.filter((option) => Array.isArray(command.opts()[option.attributeName()]));
  const repeat = lists.map(({ long }) => `Repeat ${long} before each of its values. `).join('');
  throw new UsageError(
    `${command.name()} has no use for "${values[0]}". ${repeat}Put a value with spaces in quotes, and see --help.`,
  );
}

export async function withStandardInput(args: Record<string, unknown>): Promise<Record<string, unknown>> {
  const names = Object.keys(args).filter((name) => [args[name]].flat().includes('-'));
  const [name, second] = names;
  if (second) throw new UsageError(`Only one value can be read from standard input, not both ${name} and ${second}.`);
  if (!name) return args;
  const bytes = await readStandardInput(TEXT_LIMIT);
  if (!isUtf8(bytes)) throw new UsageError('Standard input is not UTF-8. Convert it, and try again.');
  const input = new TextDecoder().decode(bytes);
  const value = args[name];
  const items = /^\s*[[{]/.test(input) ? [input] : input.split(/\r?\n/).filter(Boolean);
  return {
    ...args,
    [name]: Array.isArray(value) ? value.flatMap((each) => (each === '-' ? items : each)) : input.replace(/\r?\n$/, ''),
  };
}
