import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { Channel, GREETING_LIMIT, MESSAGE_LIMIT } from '../bridge/framing.ts';
import { isToken, newToken } from '../support/token.ts';

const GREETING_WAIT_MS = 10_000;

/** Calls `onAccepted` once the peer's first message holds the token. Any other peer is dropped without a word. */
export function awaitToken<In, Out>(
  socket: Socket,
  token: string,
  onAccepted: (channel: Channel<In, Out>) => void,
): void {
  const channel = new Channel<In, Out>(socket, GREETING_LIMIT);
  socket.setTimeout(GREETING_WAIT_MS, () => socket.destroy());
  channel.onMessage = (greeting) => {
    if (!isToken((greeting as { token?: unknown }).token, token)) return void socket.destroy();
    socket.setTimeout(0);
    channel.limit = MESSAGE_LIMIT;
    onAccepted(channel);
  };
}

export interface DialIn {
  port: number;
  token: string;
  close(): void;
}

/** A loopback port that takes one caller who knows the token, and then closes. */
export async function openDialIn<In, Out>(onConnected: (channel: Channel<In, Out>) => void): Promise<DialIn> {
  const token = newToken();
  const strangers = new Set<Socket>();
  const close = (): void => {
    server.close();
    for (const socket of strangers) socket.destroy();
  };
  const server = createServer({ noDelay: true }, (socket) => {
    strangers.add(socket);
    awaitToken<In, Out>(socket, token, (channel) => {
      strangers.delete(socket);
      close();
      onConnected(channel);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, token, close };
}
