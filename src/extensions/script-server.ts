import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { resolve } from 'node:path';
import { offsetOfPosition, type ParamsOf } from '../bridge/operations.ts';
import { installedPath, VERSION } from '../installation.ts';
import type { Session } from '../keeper/session.ts';
import { positionAt } from '../smalltalk/syntax/position.ts';
import { codeOf, messageOf, Refusal } from '../support/errors.ts';
import { lines, toLf } from '../support/text.ts';
import { newToken } from '../support/token.ts';
import type { Forwarder } from './forwarder.ts';
import type { RawOffers } from './offer.ts';
import { describeFailure } from './survey.ts';

const SCRIPT_TIMEOUT_MS = 60_000;
/** How long the image's other work may be starved by a handler that nobody waits for. */
const HOG_TIMEOUT_MS = 500;

interface Run {
  session: Session;
  code: string;
  forwarder?: Forwarder;
  faults: string[];
  /** It took the VM down, so the same text is not run in the next one. */
  isFatal?: boolean;
  /** Nothing ran, so it can be tried again: what it names may have been loaded since. */
  isUncompiled?: boolean;
}

/** The server of an image's script, which runs once in each VM, and again when its file changes or its server stops. */
export class ScriptServer {
  readonly #root: string;
  readonly #script: string;
  readonly #onChange: () => void;
  #run: Run | undefined;

  constructor(root: string, script: string, onChange: () => void) {
    this.#root = root;
    this.#script = script;
    this.#onChange = onChange;
  }

  /** Its owner makes one such call at a time. */
  async list(session: Session): Promise<RawOffers> {
    let code: string;
    try {
      code = toLf(new TextDecoder().decode(await readFile(resolve(this.#root, this.#script))));
    } catch (error) {
      const why = codeOf(error) === 'ENOENT' ? 'There is no such file in the project.' : messageOf(error);
      return { offers: [], faults: [this.#failed(why)] };
    }
    const last = this.#run;
    const stands = last?.code === code && !last.isUncompiled && (last.session === session || last.isFatal);
    const stopped = { offers: [], faults: [this.#failed('Its server stopped at once.')] };
    return (stands && (await offersOf(last))) || ((await offersOf(await this.#start(session, code))) ?? stopped);
  }

  hasRunIn(session: Session): boolean {
    return this.#run?.session === session && this.#run.forwarder !== undefined;
  }

  async use(params: ParamsOf<'useOffer'>, timeoutMs: number, cancelled?: AbortSignal): Promise<unknown> {
    const { forwarder, session, faults } = this.#run ?? {};
    if (!forwarder || !session) throw new Refusal(lines(faults) || "The server of the image's script does not run.");
    const timedOut = AbortSignal.timeout(timeoutMs);
    const signal = AbortSignal.any(cancelled ? [cancelled, timedOut] : [timedOut]);
    try {
      return await forwarder.use(params, signal);
    } catch (error) {
      if (!signal.aborted) throw new Refusal(messageOf(error));
      // A web server's handlers outrank our jobs. The watchdog ends one that keeps this request from running.
      const { notes } = await session.vm.bridge.request('describe', {}, { timeoutMs: HOG_TIMEOUT_MS });
      throw new Refusal(
        lines(timedOut.aborted ? `No answer came in ${timeoutMs / 1000} s.` : 'It was cancelled.', notes),
      );
    }
  }

  async #start(session: Session, code: string): Promise<Run> {
    this.#run?.forwarder?.close();
    const run: Run = { session, code, faults: [] };
    this.#run = run;
    try {
      const [port, token] = [await freePort(), newToken()];
      await this.#evaluate(run, port, token);
      const { Forwarder } = loadForwarder();
      run.forwarder = await Forwarder.connect(port, token, VERSION, this.#onChange);
    } catch (error) {
      run.faults.push(this.#failed(messageOf(error)));
    }
    return run;
  }

  async #evaluate(run: Run, port: number, token: string): Promise<void> {
    const { code, session } = run;
    const options = { timeoutMs: SCRIPT_TIMEOUT_MS, own: [...session.sync.link.packages] };
    const { result, failure } = await session.vm.bridge.request('runServerScript', { code, port, token }, options);
    if (failure) {
      run.isFatal = failure.kind === 'hung' || (failure.kind === 'died' && !failure.isKilled);
      const advice = failure.kind === 'timeout' && `A script has ${SCRIPT_TIMEOUT_MS / 1000} s; fork what goes on.`;
      throw new Refusal(lines(describeFailure(failure), advice));
    }
    if ('problems' in result) {
      run.isUncompiled = true;
      const [{ message, position = 1, undeclared } = { message: '' }] = result.problems;
      const { line, column } = positionAt(code, offsetOfPosition(code, position));
      throw new Refusal(`${line}:${column}: ${undeclared ? `${undeclared} is not defined in the image.` : message}`);
    }
    if (result.isOnEveryInterface)
      run.faults.push(
        `The server of its script ${this.#script} can be reached from other machines. Send it bindingAddress: #[127 0 0 1] before start.`,
      );
  }

  #failed(why: string): string {
    return `Its script ${this.#script} failed, so only pharo-agent's own tools are served. ${why}`;
  }
}

/** Undefined where its server is gone. */
async function offersOf({ forwarder, faults }: Run): Promise<RawOffers | undefined> {
  const listed = forwarder ? await forwarder.list() : { offers: [], faults: [] };
  return listed && { offers: listed.offers, faults: [...faults, ...listed.faults] };
}

function loadForwarder(): typeof import('./forwarder.ts') {
  return createRequire(import.meta.url)(installedPath('dist/forwarder.js'));
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
