import { execFileSync, spawn } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Client, type ContentBlock } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { installedPath, VERSION } from '../../src/installation.ts';
import { projectAt } from '../../src/project/project.ts';
import { showAnswer, showCommand, showToolCall } from './screen.ts';

const CLI = installedPath('dist/pharo-agent.js');
const HAS_SIGNALS = process.platform !== 'win32';

export interface Step {
  title: string;
  play(stage: Stage): Promise<void>;
}

interface Showing {
  expected?: 'done' | 'refused';
  /** Where the part of a long answer starts that the step is about. */
  from?: string;
}

/** A copy of the example in a temporary git repository, and an MCP client. It shows what is done to them. */
export class Stage {
  readonly #root = join(mkdtempSync(join(tmpdir(), 'pharo-agent-tour-')), 'shop');
  readonly #client = new Client({ name: 'tour', version: VERSION });
  readonly #env: Record<string, string>;
  readonly #signal: AbortSignal;

  constructor(vm: string | undefined, signal: AbortSignal) {
    cpSync(installedPath('examples/shop'), this.#root, { recursive: true });
    // The user's git settings, such as hooks or a diff tool, have no place in this repository.
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
    this.#env = {
      ...(Object.fromEntries(inherited) as Record<string, string>),
      GIT_CONFIG_GLOBAL: join(dirname(this.#root), 'gitconfig'),
      GIT_CONFIG_NOSYSTEM: '1',
      ...(vm && { PHARO_AGENT_VM: vm }),
    };
    this.#signal = signal;
  }

  async open(): Promise<void> {
    this.#git('init', '--quiet');
    this.commit();
    const server = { command: process.execPath, args: [CLI, 'mcp'], cwd: this.#root, env: this.#env };
    await this.#client.connect(new StdioClientTransport(server));
  }

  /** Calls a tool over MCP. An answer of the other kind than expected ends the tour. */
  async call(
    name: string,
    args: Record<string, unknown> = {},
    { expected = 'done', from }: Showing = {},
  ): Promise<void> {
    this.#signal.throwIfAborted();
    showToolCall(name, args);
    const start = performance.now();
    const { content, isError } = await this.#client.callTool({ name, arguments: args }, { signal: this.#signal });
    showAnswer(textOf(content, from), performance.now() - start);
    if ((isError ? 'refused' : 'done') !== expected) throw new Error(`${name} should have been ${expected}.`);
  }

  async getPrompt(name: string, args: Record<string, string>, { from }: Showing): Promise<void> {
    showToolCall(`/${name}`, args);
    const start = performance.now();
    const { messages } = await this.#client.getPrompt({ name, arguments: args }, { signal: this.#signal });
    const contents = messages.map(({ content }) => content);
    showAnswer(textOf(contents, from), performance.now() - start);
  }

  /** Runs the CLI for its facts. Its progress bar goes straight to the terminal. */
  cli<Facts>(...args: string[]): Promise<Facts & { error?: string }> {
    this.#signal.throwIfAborted();
    return this.#runCli(args, this.#signal);
  }

  showGit(...args: string[]): void {
    showCommand(`git ${args.join(' ')}`);
    showAnswer(this.#git(...args).replace(/^(diff --git|index|---) .*\n/gm, '') || '(nothing)');
  }

  commit(): void {
    this.#git('add', '--all');
    this.#git(
      '-c',
      'user.name=Tour',
      '-c',
      'user.email=tour@example.invalid',
      'commit',
      '--allow-empty',
      '-qm',
      'Tour',
    );
  }

  replaceInFile(path: string, old: string, replacement: string): void {
    showCommand(`in ${path}, replace "${old}" with "${replacement}"`);
    const file = join(this.#root, path);
    writeFileSync(file, readFileSync(file, 'utf8').replace(old, replacement));
  }

  /** The shell commands that open the console on this project. */
  get consoleCommands(): string[] {
    return [`cd "${this.#root}"`, `node "${CLI}" console`];
  }

  /** Stops and removes the image. A project that is kept keeps its history, and can make its image again. */
  async close({ keepsProject }: { keepsProject: boolean }): Promise<void> {
    await this.#client.close();
    await this.#runCli(['image', 'stop', '--no-save']);
    const { stateDirectory } = projectAt(this.#root);
    for (const folder of keepsProject ? [join(stateDirectory, 'images')] : [stateDirectory, dirname(this.#root)]) {
      rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    }
  }

  async #runCli<Facts>(args: string[], signal?: AbortSignal): Promise<Facts> {
    // In a group of its own, it hears of Ctrl-C only once, from here, and so finishes what it must.
    const child = spawn(process.execPath, [CLI, ...args, '--json'], {
      cwd: this.#root,
      env: this.#env,
      stdio: ['ignore', 'pipe', 'inherit'],
      detached: HAS_SIGNALS,
    });
    signal?.addEventListener('abort', () => HAS_SIGNALS && child.kill('SIGINT'));
    const output = await text(child.stdout);
    signal?.throwIfAborted();
    return JSON.parse(output);
  }

  #git(...args: string[]): string {
    return execFileSync('git', args, { cwd: this.#root, env: this.#env, encoding: 'utf8', stdio: 'pipe' });
  }
}

function textOf(content: ContentBlock[], from = ''): string {
  const whole = content.map((item) => (item.type === 'text' ? item.text : '')).join('');
  const start = whole.indexOf(from);
  return start > 0 ? `[…]\n${whole.slice(start)}` : whole;
}
