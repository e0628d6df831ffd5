import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';

const SCRIPT = readFileSync(new URL('listener.st', import.meta.url), 'utf8');
const DIAL_MS = 30_000;

/** Our end of listener.st. */
export class Listener {
  readonly #socket: Socket;
  readonly #answers: AsyncIterator<string>;

  /** `evaluate` has an image run the script that it is given. */
  static async start(evaluate: (script: string) => unknown): Promise<Listener> {
    const server = createServer({ noDelay: true });
    try {
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const [[socket]] = await Promise.all([
        once(server, 'connection', { signal: AbortSignal.timeout(DIAL_MS) }),
        evaluate(`${SCRIPT} value: ${(server.address() as AddressInfo).port}`),
      ]);
      return new Listener(socket);
    } finally {
      server.close();
    }
  }

  private constructor(socket: Socket) {
    this.#socket = socket;
    this.#answers = createInterface({ input: socket })[Symbol.asyncIterator]();
  }

  async value(line: string): Promise<string> {
    this.#socket.write(`${line}\n`);
    const { value, done } = await this.#answers.next();
    if (done || value.startsWith('Error: ')) throw new Error(`The bare listener failed: ${value ?? 'it hung up'}`);
    return value;
  }

  close(): void {
    this.#socket.destroy();
  }
}
