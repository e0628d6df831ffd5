import { join } from 'node:path';
import type { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { moveFile } from '../../src/support/replace-file.ts';
import { isWindows } from '../support/platform.ts';
import type { Agent, Sandbox } from '../support/sandbox.ts';
import { IN_CHECKOUT, type Losses, OUTSIDE, Stamp } from './stamp.ts';

export const IMAGES = ['dev', 'second'];

/** What a call may say in place of its result, when a kill lands in it. On Windows a kill is an exit status. */
const CUT_SHORT = isWindows ? /was not run again|The VM exited with status 1\b/ : /was not run again|The VM was killed/;

export interface Tally extends Losses {
  calls: number;
  acknowledged: number;
  cutShort: number;
  slowestMs: number;
  unanswered: string[];
  /** Answers that are neither right nor explained by a kill. */
  wrong: string[];
}

/** An agent with changes of its own to follow, in classes and files that it shares with the others. */
export class StressClient {
  readonly image: string;
  readonly #agent: Agent;
  readonly #sandbox: Sandbox;
  readonly #tally: Tally;
  readonly #stamps: Record<'edit' | 'compile' | 'compileOutside' | 'saveFile', Stamp>;

  constructor(number: number, agent: Agent, sandbox: Sandbox, tally: Tally) {
    this.image = IMAGES[number % IMAGES.length];
    this.#agent = agent;
    this.#sandbox = sandbox;
    this.#tally = tally;
    const expecting = (pattern: RegExp) => ({ text: (name, args) => this.#call(name, args, pattern) });
    this.#stamps = {
      edit: Stamp.byEdit(expecting(/^(Added|Changed) /), `edited${number}`, IN_CHECKOUT),
      compile: Stamp.byEvaluation(expecting(/^\d+ /), `compiled${number}`, ['Cart']),
      compileOutside: Stamp.byEvaluation(expecting(/^\d+ /), `outside${number}`, OUTSIDE.slice(0, 1)),
      saveFile: new Stamp('saved', [`Saved${number}`], async (next) => this.#saveFile(`Saved${number}`, next)),
    };
  }

  get serverPid(): number {
    return (this.#agent.client.transport as StdioClientTransport).pid;
  }

  async change(kind: 'edit' | 'compile' | 'compileOutside' | 'saveFile'): Promise<void> {
    if (await this.#stamps[kind].advance()) this.#tally.acknowledged++;
  }

  /** The number is this call's own, so an answer that went to the wrong client shows. */
  async evaluate(): Promise<void> {
    const number = this.#tally.calls;
    await this.#call('evaluate', { code: `Cart new total + ${number}` }, new RegExp(`^${number} `));
  }

  async read(): Promise<void> {
    await this.#call('read', { targets: ['Cart>>total', 'Object>>yourself'] }, /inject:.*yourself/s);
  }

  async search(): Promise<void> {
    await this.#call('search', { query: 'lineFor:', kind: 'senders', scope: 'Shop-Core' }, /Cart>>add:quantity:/);
  }

  async test(): Promise<void> {
    await this.#call('test', { targets: ['CartTest>>testTotalCountsQuantities'] }, /^1 test: /);
  }

  async saveImage(): Promise<void> {
    await this.#call('tool_call', { name: 'image_save', arguments: { image: this.image } }, /was saved/);
  }

  /** Looks for this client's changes in both images and in the files. */
  async audit(): Promise<void> {
    for (const stamp of Object.values(this.#stamps)) {
      const isOutside = stamp === this.#stamps.compileOutside;
      for (const image of isOutside ? [this.image] : IMAGES) {
        const numbers = Stamp.numbersIn(await this.#call('evaluate', { code: stamp.query, image }, /^#\(/));
        if (numbers) stamp.judge(numbers, `Image ${image}`, this.#tally);
      }
      if (!isOutside) stamp.judge(stamp.inFiles(this.#sandbox), 'The files', this.#tally);
    }
  }

  /** Editors save in place, or by renaming. */
  #saveFile(name: string, number: number): boolean {
    const path = `src/Shop-Core/${name}.class.st`;
    const written = number % 2 === 0 ? path : `${path}.tmp`;
    const header = `Class { #name : '${name}', #superclass : 'Object', #package : 'Shop-Core' }`;
    this.#sandbox.write(written, `${header}\n\n{ #category : 'accessing' }\n${name} >> saved [\n\t^ ${number}\n]\n`);
    moveFile(join(this.#sandbox.root, written), join(this.#sandbox.root, path));
    return true;
  }

  /** The MCP client gives up on a call after a minute. */
  async #call(name: string, args: Record<string, unknown>, expected: RegExp): Promise<string> {
    const tally = this.#tally;
    const asked = `${name} ${JSON.stringify(args)} on ${args.image ?? this.image}`;
    const startedAt = performance.now();
    tally.calls++;
    try {
      const text = await this.#agent.text(name, name === 'tool_call' ? args : { image: this.image, ...args });
      tally.slowestMs = Math.max(tally.slowestMs, performance.now() - startedAt);
      if (expected.test(text)) return text;
      if (CUT_SHORT.test(text.split('\nNote: ')[0])) tally.cutShort++;
      else tally.wrong.push(`${asked}: ${text}`);
    } catch (error) {
      tally.unanswered.push(`${asked}: ${error}`);
    }
    return '';
  }
}
