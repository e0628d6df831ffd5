import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { isWindows } from '../support/platform.ts';
import { Sandbox } from '../support/sandbox.ts';
import { Served } from './served.ts';

const addressFile = (sandbox: Sandbox) => join(sandbox.stateDirectory, 'console.json');

describe('a running console', () => {
  let sandbox: Sandbox;
  let served: Served;
  beforeAll(async () => {
    sandbox = await Sandbox.create();
    served = await Served.start(sandbox);
  });
  afterAll(async () => {
    await served.stop();
    await sandbox.dispose();
  });

  async function send(path: string, headers: Record<string, string>, body?: string) {
    const sent = request(served.origin + path, { method: body === undefined ? 'GET' : 'POST', headers });
    const [response] = await once(sent.on('error', () => {}).end(body), 'response');
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }
  const withToken = (more = {}) => ({ authorization: `Bearer ${served.token}`, ...more });

  test('listens on loopback, and keeps its token outside the project', () => {
    expect(served.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=\w{48}$/);
    expect(sandbox.git('status', '--short', '--ignored')).toBe('');
    if (!isWindows) expect(statSync(addressFile(sandbox)).mode & 0o777).toBe(0o600);
  });

  test('tells nothing of the project without the token', async () => {
    const wrong = [
      {},
      { authorization: 'Bearer ' },
      { authorization: `Bearer ${served.token}x` },
      { cookie: `token=${served.token}` },
    ];
    for (const headers of wrong as Record<string, string>[]) {
      expect((await send('/api/project', headers, '{}')).status).toBe(401);
      expect((await send(`/api/news?token=${served.token}`, headers)).status).toBe(401);
    }
    expect((await send('/', {})).text).not.toMatch(new RegExp(`shop|${served.token}`));
    expect(JSON.parse((await send('/api/project', withToken(), '{}')).text)).toMatchObject({ root: sandbox.root });
  });

  test('refuses a foreign Host or Origin, even with the token', async () => {
    const { port } = new URL(served.origin);
    const foreign = [
      { host: `console.example:${port}` },
      { host: `localhost.example:${port}` },
      { origin: 'http://console.example' },
      { origin: 'null' },
      { origin: `http://127.0.0.1:${Number(port) - 1}` },
    ];
    for (const headers of foreign) {
      expect((await send('/api/project', withToken(headers), '{}')).status).toBe(403);
      expect((await send('/', headers as Record<string, string>)).status).toBe(403);
    }
    const own = { host: `localhost:${port}`, origin: `http://localhost:${port}` };
    expect((await send('/api/project', withToken(own), '{}')).status).toBe(200);
  });

  test('sends a policy that allows no other source, no inline script and no frame', async () => {
    const { headers } = await send('/', {});
    expect(headers['content-security-policy']).toBe(
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; " +
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    );
    expect(headers['access-control-allow-origin']).toBeUndefined();
    expect(headers['set-cookie']).toBeUndefined();
  });

  test('names what is wrong with a request, and goes on', async () => {
    expect(await send('/api/look', withToken(), '{')).toMatchObject({
      status: 400,
      text: expect.stringContaining('not JSON'),
    });
    expect((await send('/api/look', withToken({ 'content-length': '3000000', connection: 'close' }), '')).status).toBe(
      413,
    );
    expect((await send('/api/look', withToken(), '{"tool": "image_list"}'.padEnd(2 * 2 ** 20))).status).toBe(200);
    expect((await send('/api/constructor', withToken(), '{}')).status).toBe(404);
    expect((await send('/page.js/../../package.json', {})).status).toBe(404);
    expect((await served.ask('look', { tool: 'undo' })).error).toContain('Invalid option');
    expect((await served.ask('act', { tool: 'evaluate', args: { code: '1' } })).error).toContain('Invalid option');
    expect((await served.ask('chat', { id: '../config', limit: 1 })).error).toContain('There is no chat ../config');
  });

  test('a second one, even in a subfolder, points to the first', async () => {
    const cwd = join(sandbox.root, 'src');
    const second = await sandbox.run(['console', '--no-open', '--model', 'ollama/other'], { cwd });
    expect(second.status).toBe(0);
    expect(second.stdout).toContain(`A console already runs for ${sandbox.root}, at\n  ${served.url}\n`);
    expect(second.stdout).toContain('It keeps its own port and model');
  });
});

describe('its address', () => {
  let sandbox: Sandbox;
  let first: Served;
  beforeAll(async () => {
    sandbox = await Sandbox.create();
    first = await Served.start(sandbox);
    await first.stop('SIGKILL');
  });
  afterAll(() => sandbox.dispose());

  test('survives a kill, and two that start at once share it', async () => {
    const both = await Promise.all([Served.start(sandbox), Served.start(sandbox)]);
    await Promise.all(both.map((each) => each.stop()));
    expect(both.map(({ url }) => url)).toEqual([first.url, first.url]);
  });

  test('moves, with a new token, when another program has the port', async () => {
    const other = createServer((_, response) => response.end('{}'));
    await once(other.listen(Number(new URL(first.origin).port), '127.0.0.1'), 'listening');
    onTestFinished(() => void other.close());
    const { port } = other.address() as AddressInfo;

    const insisting = await sandbox.cli('console', '--no-open', '--port', String(port));
    const moved = await Served.start(sandbox);
    await moved.stop();

    expect(insisting).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`port ${port}: another program has it`),
    });
    expect(moved.origin).not.toBe(first.origin);
    expect(moved.token).not.toBe(first.token);
    expect(moved.notes).toEqual([`Another program has taken port ${port}, so the address is new.`]);
  });

  test.each([
    ['{"version": 2}', 'from a newer pharo-agent'],
    ['{"version": 1, "port": 4000, "token": ""}', 'does not hold a port and a token'],
    ['{"port', 'Mend the file, or move it away'],
  ])('a stored %s is named and kept', async (content, message) => {
    writeFileSync(addressFile(sandbox), content);
    expect(await sandbox.cli('console', '--no-open')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
    expect(readFileSync(addressFile(sandbox), 'utf8')).toBe(content);
  });

  test('a port that is no port is bad usage', async () => {
    expect(await sandbox.cli('console', '--port', '70000')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('1 to 65535'),
    });
  });
});
