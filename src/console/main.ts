import { Command, InvalidArgumentError } from 'commander';
import open from 'open';
import { messageOf } from '../support/errors.ts';
import { runProgram } from '../support/program.ts';
import { ticketUrlOf, urlOf } from './server/address.ts';
import { type ConsoleOptions, startConsole } from './server/start.ts';

const MORE_HELP = `
The address holds the token that lets a browser in, so keep it to yourself. It stays the same from one start to the next.

Example:
  pharo-agent console --model ollama/qwen3-coder`;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a number from 1 to 65535.');
}

async function run(options: ConsoleOptions & { open: boolean; json?: boolean }): Promise<void> {
  const { address, root, notes, stop } = await startConsole(process.cwd(), options);
  const url = urlOf(address);
  const sentence = stop ? `The console of ${root} is at` : `A console already runs for ${root}, at`;
  const text = [`${sentence}\n  ${url}`, ...notes, ...(stop ? ['Ctrl-C stops it.'] : [])].join('\n');
  if (stop) {
    // A keeper that started this for the world menu disconnects when it ends.
    for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect'])
      process.once(event, () => void stop().finally(() => process.exit(0)));
  }
  console.log(options.json ? JSON.stringify({ outcome: 'done', url, wasRunning: !stop, notes }) : text);
  if (!options.open) return;
  await ticketUrlOf(address)
    .then(open)
    .catch((error) => console.error(`No browser was opened: ${messageOf(error)}`));
}

const program = new Command('pharo-agent').exitOverride();
program
  .command('console')
  .description("Serve a web page, on this machine only, that shows the project's images, activity, code and chats.")
  .option('--port <number>', 'The port to listen on. Default: the last one, or any that is free', parsePort)
  .option('--no-open', 'Only print the address')
  .option('--model <provider/name>', 'The model for new chats, as for pharo-agent chat')
  .option('--base-url <url>', "The address of the model's server")
  .option('--json', 'Print the address as JSON')
  .addHelpText('after', MORE_HELP)
  .action(run);
await runProgram(program);
