import type { Socket } from 'node:net';
import { codeOf } from '../support/errors.ts';

const HEADER_BYTES = 4;
/** `JSON.stringify` escapes no other surrogate. An escaped backslash is matched too, so that it starts no escape. */
const LONE_SURROGATE = /\\\\|\\ud[89a-f]\w\w/g;

/** Until a peer has shown its token, it cannot make us buffer more than this. */
export const GREETING_LIMIT = 4096;
export const MESSAGE_LIMIT = 256 * 2 ** 20;

/** JSON objects over a socket, each after its size in four bytes. Anything else closes the socket. */
export class Channel<Incoming, Outgoing> {
  limit: number;
  onMessage: (message: Incoming) => void = () => {};
  readonly socket: Socket;
  /** The peer ended with bytes unread, so it never acted on the last message. Windows cannot tell. */
  isLastUnread = false;
  #chunks: Buffer[] = [];
  #buffered = 0;
  #needed = HEADER_BYTES;

  constructor(socket: Socket, limit = MESSAGE_LIMIT) {
    this.socket = socket;
    this.limit = limit;
    socket.on('data', (chunk: Buffer) => this.#receive(chunk));
    // A 'close' always follows, and that is what the owners act on.
    socket.on('error', (error) => {
      this.isLastUnread ||= process.platform !== 'win32' && ['ECONNRESET', 'EPIPE'].includes(codeOf(error) ?? '');
    });
  }

  send(message: Outgoing): void {
    // Half of a surrogate pair is valid in JSON, but Pharo's reader gives up on it.
    const json = JSON.stringify(message).replace(LONE_SURROGATE, (found) => (found.length === 2 ? found : '\uFFFD'));
    const frame = Buffer.allocUnsafe(HEADER_BYTES + Buffer.byteLength(json));
    frame.writeUInt32BE(frame.write(json, HEADER_BYTES));
    this.socket.write(frame);
  }

  #receive(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#buffered < this.#needed) return;
    let bytes = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks);
    while (!this.socket.destroyed) {
      this.#needed = HEADER_BYTES + (bytes.length < HEADER_BYTES ? 0 : bytes.readUInt32BE());
      if (this.#needed > this.limit) this.socket.destroy();
      else if (bytes.length < this.#needed) break;
      else this.#deliver(bytes.toString('utf8', HEADER_BYTES, this.#needed));
      bytes = bytes.subarray(this.#needed);
    }
    this.#chunks = bytes.length > 0 ? [bytes] : [];
    this.#buffered = bytes.length;
  }

  #deliver(json: string): void {
    let message: unknown;
    try {
      message = JSON.parse(json);
    } catch {
      // Handled below, like any other frame that is not an object.
    }
    if (typeof message === 'object' && message !== null) this.onMessage(message as Incoming);
    else this.socket.destroy();
  }
}
