import { once } from 'node:events';
import { createConnection } from 'node:net';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Channel, GREETING_LIMIT } from '../../src/bridge/framing.ts';
import { openDialIn } from '../../src/keeper/dial-in.ts';

function frame(json: string) {
  const header = Buffer.alloc(4);
  header.writeUInt32BE(Buffer.byteLength(json));
  return Buffer.concat([header, Buffer.from(json)]);
}

function bytesOf(messages: object[]) {
  const frames = [];
  const channel = new Channel({ on() {}, write: (bytes) => frames.push(bytes) } as never);
  for (const message of messages) channel.send(message);
  return Buffer.concat(frames);
}

function receive(bytes: Buffer, cuts: number[] = [], limit?: number) {
  const stream = new PassThrough();
  const messages = [];
  new Channel(stream as never, limit).onMessage = (message) => messages.push(message);
  const ends = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  for (let index = 1; index < ends.length; index++) stream.emit('data', bytes.subarray(ends[index - 1], ends[index]));
  return { messages, isClosed: stream.destroyed };
}

describe('framing', () => {
  const cuts = fc.array(fc.nat());

  test('messages arrive whole and in order, wherever the bytes are cut', () => {
    const message = fc.record({ id: fc.nat(), text: fc.string({ unit: 'binary' }), more: fc.array(fc.string()) });
    const property = fc.property(fc.array(message), cuts, (messages, at) => {
      expect(receive(bytesOf(messages), at)).toEqual({ messages, isClosed: false });
    });
    fc.assert(property, { seed: 1 });
  });

  test('after any frame that is not a JSON object, nothing more is delivered', () => {
    const junk = fc.oneof(
      fc.string().map((each) => `?${each}`),
      fc.constantFrom('', 'null', '7', '"text"', '{"open":'),
    );
    const property = fc.property(junk, cuts, (json, at) => {
      const bytes = Buffer.concat([frame('{"n":1}'), frame(json), frame('{"n":2}')]);
      expect(receive(bytes, at)).toEqual({ messages: [{ n: 1 }], isClosed: true });
    });
    fc.assert(property, { seed: 2 });
  });

  test('any damage to the bytes delivers what came before it, and then only objects', () => {
    const damage = fc.tuple(fc.nat(), fc.nat(8), fc.uint8Array({ maxLength: 8 }));
    const property = fc.property(
      fc.array(fc.object(), { maxLength: 4 }),
      damage,
      cuts,
      (later, [at, cut, put], ends) => {
        const rest = bytesOf(later);
        const place = at % (rest.length + 1);
        const bytes = Buffer.concat([frame('{"n":1}'), rest.subarray(0, place), put, rest.subarray(place + cut)]);

        const { messages } = receive(bytes, ends);

        expect(messages[0]).toEqual({ n: 1 });
        expect(messages.filter((each) => typeof each !== 'object' || each === null)).toEqual([]);
        expect(receive(bytes).messages).toEqual(messages);
      },
    );
    fc.assert(property, { seed: 3, numRuns: 500 });
  });

  test('a message at the limit arrives', () => {
    expect(receive(frame(`{"a":"${'x'.repeat(88)}"}`), [], 100).messages).toHaveLength(1);
  });

  test('a size past the limit closes the socket before the message is sent', () => {
    expect(receive(frame('x'.repeat(101)).subarray(0, 4), [], 100).isClosed).toBe(true);
  });

  test('half of a surrogate pair is replaced, and text that only spells one is kept', () => {
    const { messages } = receive(bytesOf([{ text: 'a\ud800b \\ud800 \\\udc00 😀' }]));

    expect(messages).toEqual([{ text: 'a\ufffdb \\ud800 \\\ufffd 😀' }]);
  });
});

describe('the port that a bridge dials', () => {
  const dial = (port: number) => createConnection(port, '127.0.0.1');

  test.each([
    ['a wrong token', (token) => frame(JSON.stringify({ token: [...token].reverse().join('') }))],
    ['the start of the token', (token) => frame(JSON.stringify({ token: token.slice(0, -1) }))],
    ['no token', () => frame('{}')],
    ['a token that is not text', () => frame('{"token":{"toString":1}}')],
    ['an HTTP request', () => 'GET / HTTP/1.1\r\n\r\n'],
    ['a long greeting', (token) => frame(JSON.stringify({ token, more: 'x'.repeat(GREETING_LIMIT) }))],
  ])('gives nothing for %s, and still takes the bridge', async (_, greeting) => {
    let accepted = 0;
    const { port, token } = await openDialIn((channel) => {
      accepted++;
      channel.socket.end('welcome');
    });

    const stranger = dial(port);
    stranger.write(greeting(token));
    expect(await text(stranger)).toBe('');
    const bridge = dial(port);
    bridge.write(frame(JSON.stringify({ token })));

    expect(await text(bridge)).toBe('welcome');
    expect(accepted).toBe(1);
  });

  test('closes once the token has been used, and drops those who wait', async () => {
    const { port, token } = await openDialIn((channel) => channel.socket.end());
    const silent = dial(port);
    await once(silent, 'connect');

    await text(dial(port).end(frame(JSON.stringify({ token }))));

    expect(await text(silent)).toBe('');
    await expect(once(dial(port), 'connect')).rejects.toThrow('ECONNREFUSED');
  });
});
