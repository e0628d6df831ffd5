import { type Command, CommanderError } from 'commander';
import { codeOf, Refusal, UsageError } from './errors.ts';

/** By how a call ended. */
export const EXIT_STATUS = { done: 0, failed: 1, refused: 1, misused: 2 };

export type Ending = keyof typeof EXIT_STATUS;

/** Parses the command line and runs it. A refusal becomes a message and an exit status. */
export async function runProgram(program: Command): Promise<void> {
  // A reader such as `head` may go away before the answer ends.
  process.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_STATUS.misused;
    else if (error instanceof Refusal) report(error);
    else throw error;
  }
}

function report(refusal: Refusal): void {
  const outcome = refusal instanceof UsageError ? 'misused' : 'refused';
  if (process.argv.includes('--json'))
    process.stdout.write(`${JSON.stringify({ outcome, error: refusal.message }, null, 2)}\n`);
  else process.stderr.write(`${refusal.message}\n`);
  process.exitCode = EXIT_STATUS[outcome];
}
