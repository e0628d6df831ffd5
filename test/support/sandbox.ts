import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { installedPath } from '../../src/installation.ts';
import { Agent } from './agent.ts';
import { FileServer } from './file-server.ts';
import { put, removeFolder, temporaryFolder } from './files.ts';
import { pharo } from './pharo.ts';
import { isWindows } from './platform.ts';

export type { Agent };

export const CLI = installedPath('dist/pharo-agent.js');

/** The path is set again under one spelling, since Windows may call it `Path`. */
const NOT_INHERITED = /^(PHARO_AGENT_|XDG_|GIT_|PATH$)|_proxy$/i;

/** In place of the system's, which on Windows converts line ends. Git's upkeep would outlive its command. */
const GIT_CONFIG = '[maintenance]\n\tauto = false\n';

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
    // Iceberg's libgit2 reads the system's settings whatever the environment says.
    if (image) sandbox.git('config', 'core.autocrlf', 'false');
    sandbox.commit('Start');
    if (image === 'running') await sandbox.must('image', 'start');
    return sandbox;
  }

  private constructor(mirror: FileServer, { image, folderName = 'work', env }: SandboxOptions) {
    this.mirror = mirror;
    this.directory = temporaryFolder();
    this.root = join(this.directory, folderName, 'shop');
    this.home = join(this.directory, folderName, 'home');
    const user = join(this.directory, 'user');
    for (const folder of [this.root, user]) mkdirSync(folder, { recursive: true });
    const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
    this.env = {
      ...(Object.fromEntries(inherited) as Record<string, string>),
      PATH: process.env.PATH ?? '',
      GIT_CONFIG_SYSTEM: put(join(this.directory, 'gitconfig'), GIT_CONFIG),
      HOME: user,
      USERPROFILE: user,
      ...(isWindows && { APPDATA: user, LOCALAPPDATA: user }),
      PHARO_AGENT_HOME: this.home,
      PHARO_AGENT_MIRROR: mirror.url,
      ...(image && pharo && { PHARO_AGENT_VM: pharo.vm }),
      ...env,
    };
  }

  /** Where the project's journal, index and images are, once a call has made that folder. */
  get stateDirectory() {
    const projects = join(this.home, 'projects');
    return join(projects, readdirSync(projects)[0] as string);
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
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
    return execFileSync('git', [...identity, ...args], {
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
    put(join(this.root, path), content);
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
    removeFolder(this.directory);
  }
}
