import type { Command } from 'commander';
import { findProjectRoot } from '../../checkout/layout.ts';
import { Refusal } from '../../support/errors.ts';
import { lines } from '../../support/text.ts';
import { printResult } from '../print-result.ts';
import type { Setting } from '../setting-values.ts';

interface Options {
  local?: boolean;
  json?: boolean;
}

const MORE_HELP = `
Settings go in .pharo-agent/config.json, which is meant to be committed. With --local they go in config.local.json,
as an absolute path and chat.baseUrl always do. user.name, user.organisation and user.experience are kept outside
the project, and hold in all of yours.

Example:
  pharo-agent config set context.session.budget 800
  pharo-agent config set context.workflow off --local
  pharo-agent config set user.experience 'New to Pharo, ten years of Java'`;

/** The others are read anew for each call. */
const READ_AT_START = ['images', 'memoryLimitMb', 'idleMinutes', 'mounts', 'mountRoot', 'baseline', 'dependencies'];

export function addConfigCommand(program: Command): void {
  const config = program
    .command('config')
    .summary("Read and change settings, such as the context's switches and budgets")
    .addHelpText('after', MORE_HELP);
  const add = (name: string, description: string, local: string): Command =>
    config
      .command(name, { isDefault: name === 'list' })
      .description(description)
      .option('--local', local)
      .option('--json', 'Print the facts as JSON');
  add('list', 'Show every setting, with where its value comes from', "Only those in this machine's file")
    .argument('[group]', 'Only those under this key, such as context')
    .action(list);
  add('get', 'Print the value of one setting', "The value in this machine's file")
    .argument('<key>', 'Such as context.memory.budget')
    .action(get);
  add('set', 'Change one setting', 'For this machine only')
    .argument('<key>', 'Such as context.memory.budget')
    .argument('<value...>', 'Text, a number, on or off, or the items of a list')
    .action(set);
  add('unset', 'Remove a setting, or a group of them', "From this machine's file")
    .argument('<key>', 'Such as context.memory')
    .action(unset);
}

/** Loaded on demand, so that no other command pays for it. */
async function open(key: string | undefined) {
  const keys = await import('../setting-keys.ts');
  const values = await import('../setting-values.ts');
  return {
    ...keys,
    ...values,
    root: findProjectRoot(process.cwd()),
    path: key === undefined ? [] : keys.parseKey(key),
  };
}

async function list(group: string | undefined, { local, json }: Options): Promise<void> {
  const { readSettings, root, path } = await open(group);
  const settings = readSettings(root, path, local ? 'local' : undefined);
  printResult(json, { settings }, table(settings) || 'Nothing is set there.');
}

async function get(key: string, { local, json }: Options): Promise<void> {
  const { readSettings, root, path } = await open(key);
  const settings = readSettings(root, path, local ? 'local' : undefined);
  const setting = settings.find((each) => each.key === path.join('.'));
  if (!setting && settings.length > 0) return printResult(json, { settings }, table(settings));
  if (!setting || setting.value === null) throw new Refusal(`${key} is not set${local ? ' on this machine' : ''}.`);
  printResult(json, setting, typeof setting.value === 'string' ? setting.value : JSON.stringify(setting.value));
}

async function set(key: string, words: string[], { local = false, json }: Options): Promise<void> {
  const { parseValue, readSettings, writeSetting, root, path: given } = await open(key);
  const { path, value } = parseValue(given, words);
  const file = await writeSetting(root, path, value, local);
  const [setting] = readSettings(root, path) as [Setting];
  const isHidden = setting.source === 'local' && !file.endsWith('.local.json');
  const text = lines(
    isHidden
      ? `Set in ${file}, but config.local.json overrides it with ${shown(setting)}. See config unset --local.`
      : `${setting.key} is now ${shown(setting)}, in ${file}`,
    whenItHolds(path),
  );
  printResult(json, { ...setting, file }, text);
}

async function unset(key: string, { local = false, json }: Options): Promise<void> {
  const { readSettings, removeSetting, root, path } = await open(key);
  const file = await removeSetting(root, path, local);
  const settings = readSettings(root, path);
  const text = file ? lines(`Removed ${key} from ${file}`, table(settings), whenItHolds(path)) : `${key} was not set.`;
  printResult(json, { file: file ?? null, settings }, text);
}

function whenItHolds([group = '', name = '']: string[]): string | false {
  if (group === 'context' && name !== name.toLowerCase())
    return `It holds for a subclass of AgentContextLayer whose name is ${name}.`;
  return READ_AT_START.includes(group) && 'A running image takes it up at: pharo-agent image restart';
}

function shown({ value }: Setting): string {
  return value === null ? 'not set' : JSON.stringify(value);
}

function table(settings: Setting[]): string {
  const width = Math.max(...settings.map(({ key }) => key.length));
  return lines(
    settings.map(
      (each) => `${each.key.padEnd(width)}  ${shown(each)}${each.value === null ? '' : `  (${each.source})`}`,
    ),
  );
}
