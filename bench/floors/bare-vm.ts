import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createImageFolder } from '../../src/launcher/image-folder.ts';
import { pharo } from '../../test/support/pharo.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';
import { Listener } from './listener.ts';

/** A stock image on the same VM, with the bare listener and nothing of pharo-agent. */
export class BareVm {
  readonly folder: string;
  readonly #sandbox: Sandbox;
  #child: ChildProcess | undefined;
  #listener: Listener | undefined;

  static async create(sandbox: Sandbox): Promise<BareVm> {
    const bare = new BareVm(sandbox);
    await createImageFolder({ from: pharo?.image }, bare.folder);
    return bare;
  }

  constructor(sandbox: Sandbox) {
    this.folder = join(mkdtempSync(join(sandbox.directory, 'bare-')), 'image');
    this.#sandbox = sandbox;
  }

  async start(): Promise<void> {
    this.#listener = await Listener.start((script) => {
      writeFileSync(join(this.folder, 'listener.st'), script);
      const args = ['--headless', 'Pharo.image', '--no-default-preferences', 'st', 'listener.st'];
      this.#child = spawn(pharo?.vm ?? '', args, { cwd: this.folder, env: this.#sandbox.env, stdio: 'ignore' });
    });
  }

  /** Loads packages of the sandbox's project with Pharo's own loader. */
  async load(...packages: string[]): Promise<void> {
    cpSync(join(this.#sandbox.root, 'src'), join(this.folder, 'src'), { recursive: true });
    for (const name of packages) {
      await this.value(
        `(TonelReader on: FileLocator imageDirectory resolve / 'src' fileName: '${name}') version load. 0`,
      );
    }
  }

  value(line: string): Promise<string> {
    return (this.#listener as Listener).value(line);
  }

  async stop(): Promise<void> {
    this.#listener?.close();
    if (this.#child?.kill('SIGKILL')) await once(this.#child, 'exit');
    this.#child = undefined;
  }
}
