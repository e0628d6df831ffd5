import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { installedPath } from '../../src/installation.ts';
import { FileServer } from './file-server.ts';
import { pharo } from './pharo.ts';

export const CLI = installedPath('dist/pharo-agent.js');

export interface SandboxOptions {
  /** Declares the image `dev` from the Pharo at hand. `running` also starts it. */
  image?: 'declared' | 'running';
  /** The folder to copy as the project. Null gives an empty one. */
  project?: string | null;
  /** The folder that holds the project and the home. */
  folderName?: string;
  env?: Record<string, string>;
  /** Projecting all of Pharo takes a while, so it is off unless a test is about it. */
  mounts?: boolean;
  /** Changes the project before its first commit. */
  prepare?(sandbox: Sandbox): void;
}

/** A git repository with a copy of the example, a home of its own, and an empty loopback server in place of Pharo's. */
export class Sandbox {
  readonly root: string;
  readonly home: string;
  readonly env: Record<string, string>;
  readonly directory: string;
  readonly mirror: FileServer;
  readonly #clients: Client[] = [];

  static async create(options: SandboxOptions = {}) {
    const { image, project = installedPath('examples/shop'), prepare } = options;
    const sandbox = new Sandbox(await FileServer.start(), options);
    if (project) cpSync(project, sandbox.root, { recursive: true, filter: (path) => !path.endsWith('.git') });
    if (image && !options.mounts) sandbox.write('.pharo-agent/config.local.json', '{ "mounts": false }\n');
    prepare?.(sandbox);
    if (image) await sandbox.must('image', 'add', 'dev', '--from', pharo?.image ?? '');
    sandbox.git('init', '--quiet', '--initial-branch=main');
    sandbox.commit('Start');
    if (image === 'running') await sandbox.must('image', 'start');
    return sandbox;
  }

  private constructor(mirror: FileServer, { image, folderName = 'work', env }: SandboxOptions) {
    this.mirror = mirror;
    this.directory = realpathSync.native(mkdtempSync(join(tmpdir(), 'pharo-agent-test-')));
    this.root = join(this.directory, folderName, 'shop');
    this.home = join(this.directory, folderName, 'home');
    const user = join(this.directory, 'user');
    for (const folder of [this.root, user]) mkdirSync(folder, { recursive: true });
    const inherited = Object.entries(process.env).filter(([name]) => !/^(PHARO_AGENT_|XDG_|GIT_)|_proxy$/i.test(name));
    this.env = {
      ...(Object.fromEntries(inherited) as Record<string, string>),
      HOME: user,
      USERPROFILE: user,
      ...(process.platform === 'win32' && { APPDATA: user, LOCALAPPDATA: user }),
      PHARO_AGENT_HOME: this.home,
      PHARO_AGENT_MIRROR: mirror.url,
      ...(image && pharo && { PHARO_AGENT_VM: pharo.vm }),
      ...env,
    };
  }

  /** Runs the real CLI. `text` is both of its output streams. */
  async run(args: string[], { input = '', cwd = this.root, env = {} } = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...this.env, ...env } });
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { status: status as number, stdout, stderr, text: stdout + stderr };
  }

  cli(...args: string[]) {
    return this.run(args);
  }

  /** For a step that has to work before the test proper can begin. */
  async must(...args: string[]) {
    const { status, text: output } = await this.run(args);
    if (status !== 0) throw new Error(`pharo-agent ${args.join(' ')} exited with ${status}:\n${output}`);
    return output;
  }

  async json(...args: string[]) {
    return JSON.parse((await this.run([...args, '--json'])).stdout);
  }

  /** Connects a real MCP client to `pharo-agent mcp`. */
  async agent({ args = [] as string[], cwd = this.root } = {}) {
    const client = new Client({ name: 'test', version: '0' });
    this.#clients.push(client);
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...args], cwd, env: this.env }),
    );
    return new Agent(client);
  }

  git(...args: string[]) {
    const settings = ['user.name=Test', 'user.email=test@example.invalid', 'core.autocrlf=false'].flatMap((each) => [
      '-c',
      each,
    ]);
    return execFileSync('git', [...settings, ...args], {
      cwd: this.root,
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  commit(message: string) {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
  }

  /** The added and removed lines of `git diff`. */
  changedLines() {
    return this.git('diff', '--unified=0')
      .split('\n')
      .filter((line) => /^[+-](?![+-]{2} )/.test(line));
  }

  read(path: string) {
    return readFileSync(join(this.root, path), 'utf8');
  }

  write(path: string, content: string | Buffer) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), content);
  }

  replace(path: string, old: string, replacement: string) {
    if (!this.read(path).includes(old)) throw new Error(`${path} does not hold ${old}`);
    this.write(
      path,
      this.read(path).replace(old, () => replacement),
    );
  }

  /** Sets this machine's own settings, which an image takes up at its next start. */
  configure(settings: Record<string, unknown>) {
    const path = '.pharo-agent/config.local.json';
    const earlier = existsSync(join(this.root, path)) ? JSON.parse(this.read(path)) : {};
    this.write(path, JSON.stringify({ ...earlier, ...settings }));
  }

  /** An image's row of `image list`, with its `pid`, `keeperPid` and `folder`. */
  async image(id = 'dev') {
    return (await this.json('image', 'list', id)).images[0];
  }

  async dispose() {
    await Promise.all(this.#clients.map((client) => client.close()));
    const { images = [] } = await this.json('image', 'list');
    for (const { id, keeperPid } of images) if (keeperPid) await this.cli('image', 'stop', id, '--no-save');
    await this.mirror.close();
    rmSync(this.directory, { recursive: true, force: true, maxRetries: 5 });
  }
}

export class Agent {
  readonly client: Client;

  constructor(client: Client) {
    this.client = client;
  }

  async call(name: string, args: Record<string, unknown> = {}) {
    const { content, isError = false } = await this.client.callTool({ name, arguments: args });
    return { text: content.map((item) => (item.type === 'text' ? item.text : '')).join(''), isError };
  }

  async text(name: string, args: Record<string, unknown> = {}) {
    return (await this.call(name, args)).text;
  }

  /** Calls a tool that is not advertised, as a host has to. */
  tool(name: string, args: Record<string, unknown> = {}) {
    return this.text('tool_call', { name, arguments: args });
  }

  /** The printed value of some code. Any other answer is an error. */
  async value(code: string, image?: string) {
    const answer = await this.text('evaluate', { code, image });
    const value = /^(.*?) {2}"[\w ]+"$/ms.exec(answer)?.[1];
    if (value === undefined) throw new Error(`${code} gave no value:\n${answer}`);
    return value;
  }
}

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // A process that has ended keeps its id until its parent, or init, collects it. Its files close with its last thread.
    return (
      process.platform !== 'linux' || !/^State:\tZ.*^Threads:\t1$/ms.test(readFileSync(`/proc/${pid}/status`, 'utf8'))
    );
  } catch {
    return false;
  }
}

/** Kills a process that the sandbox started, and waits until it is gone. */
export async function kill(pid: number) {
  process.kill(pid, 'SIGKILL');
  while (isAlive(pid)) await sleep(5);
}
