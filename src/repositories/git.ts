import { execFile } from 'node:child_process';
import { codeOf, Refusal } from '../support/errors.ts';

const TIMEOUT_MS = 10 * 60_000;

export interface GitOptions {
  input?: string;
  signal?: AbortSignal;
  /** In place of this process's. */
  env?: NodeJS.ProcessEnv;
}

/** Runs the system's git in a folder. It never asks for a password, since nobody could answer. */
export function gitBytes(
  directory: string,
  args: string[],
  { input = '', signal, env: inherited = process.env }: GitOptions = {},
): Promise<Buffer> {
  const options = {
    cwd: directory,
    signal,
    encoding: 'buffer',
    maxBuffer: Infinity,
    windowsHide: true,
    timeout: TIMEOUT_MS,
  } as const;
  const env = {
    ...inherited,
    GIT_TERMINAL_PROMPT: '0',
    SSH_ASKPASS_REQUIRE: 'force',
    SSH_ASKPASS: 'false',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_OPTIONAL_LOCKS: '0',
  };
  return new Promise((resolve, reject) => {
    const child = execFile('git', args, { ...options, env }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (codeOf(error) === 'ENOENT')
        reject(new Refusal(`This needs git, and the folder ${directory}. One of them is missing.`));
      else
        reject(
          signal?.aborted
            ? error
            : new Refusal(`git ${args[0]} failed: ${`${stderr}`.trim() || `${stdout}`.trim() || error.message}`),
        );
    });
    child.stdin?.on('error', () => {}).end(input);
  });
}

export async function git(directory: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(directory, args, options)).toString('utf8');
}

/** The texts of some objects, in one run of git. Each comes after a line that ends with its size. */
export async function readObjects(directory: string, ids: string[]): Promise<string[]> {
  const bytes = await gitBytes(directory, ['cat-file', '--batch'], { input: ids.map((id) => `${id}\n`).join('') });
  let offset = 0;
  return ids.map(() => {
    const start = bytes.indexOf('\n', offset) + 1;
    const end = start + Number(bytes.toString('utf8', offset, start).trim().split(' ').at(-1));
    offset = end + 1;
    return bytes.toString('utf8', start, end);
  });
}
