import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { CLI, type Sandbox } from '../support/sandbox.ts';

/** A real `pharo-agent console`. */
export class Served {
  readonly url: string;
  readonly notes: string[];
  readonly #child: ChildProcess;

  static async start(sandbox: Sandbox, { args = [] as string[], env = {}, cli = CLI } = {}) {
    const child = spawn(process.execPath, [cli, 'console', '--no-open', '--json', ...args], {
      cwd: sandbox.root,
      env: { ...sandbox.env, ...env },
    });
    const errors = text(child.stderr);
    for await (const line of createInterface(child.stdout)) {
      if (line.startsWith('{"outcome":"done"')) return new Served(child, JSON.parse(line));
    }
    throw new Error(`The console did not start:\n${await errors}`);
  }

  private constructor(child: ChildProcess, { url, notes }: { url: string; notes: string[] }) {
    this.#child = child;
    this.url = url;
    this.notes = notes;
  }

  get origin() {
    return new URL(this.url).origin;
  }

  get token() {
    return this.url.split('#token=')[1] as string;
  }

  /** One request, as the page makes it. */
  async ask(name: string, input: object = {}) {
    const response = await fetch(`${this.origin}/api/${name}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.token}` },
      body: JSON.stringify(input),
    });
    return JSON.parse(await response.text());
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (this.#child.exitCode !== null || this.#child.signalCode) return;
    this.#child.kill(signal);
    await once(this.#child, 'exit');
  }
}
