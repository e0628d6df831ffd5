import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createImageFolder } from '../../src/launcher/image-folder.ts';
import { patience } from '../../src/launcher/transfer/http.ts';
import { listDownloads } from '../../src/launcher/vm.ts';
import { FileServer, imagePath, imageZip, sendFile, sendHalf, sendStatus } from '../support/file-server.ts';
import { filesUnder, put } from '../support/files.ts';
import { isWindows } from '../support/platform.ts';
import { eventually, until } from '../support/waiting.ts';
import { useEmptyHome } from './empty-home.ts';

const box = useEmptyHome();
const path = imagePath();
const url = `https://files.pharo.org${path}`;
const [A, B] = ['aaaaaaa', 'bbbbbbb'].map((hash) => `Pharo13.0-SNAPSHOT-64bit-${hash}`);
const zip = await imageZip('aaaaaaa');
let count = 0;
const create = (declaration = {}, watch = {}) =>
  createImageFolder({ url, ...declaration }, box.path(`${count++}`), watch);

const usual = { ...patience };
afterEach(() => void Object.assign(patience, usual));

async function secondServer() {
  const server = await FileServer.start();
  onTestFinished(() => server.close());
  return server;
}

/** Creates an image folder in a process of its own, started by `wrapper`, and answers what it printed. */
function createInProcess(folder, wrapper = []) {
  const script = join(import.meta.dirname, 'create-folder.ts');
  const [command, ...rest] = [...wrapper, process.execPath, '--import=tsx', script, JSON.stringify({ url }), folder];
  return promisify(execFile)(command, rest, { env: { ...process.env, TSX_DISABLE_CACHE: '1' } });
}

describe('the cache', () => {
  test('`latest` is revalidated, and a recorded build needs no request', async () => {
    box.server.serve(path, zip);
    await create();
    await create();
    box.server.serve(path, await imageZip('bbbbbbb'));
    expect((await create()).build).toBe(B);
    expect(await create({ build: A })).toMatchObject({ build: A, notes: [] });
    expect(box.server.answers(path)).toEqual([200, 304, 200]);
  });

  test('Last-Modified serves where there is no ETag', async () => {
    const date = 'Mon, 01 Jan 2024 00:00:00 GMT';
    box.server.handle(path, (_, response) => response.setHeader('last-modified', date).end(zip), sendStatus(304));
    await create();
    expect(await create()).toMatchObject({ build: A, notes: [] });
    expect(box.server.requests[1].headers['if-modified-since']).toBe(date);
  });

  test('a teammate who gets another build is told', async () => {
    box.server.serve(path, zip);
    expect((await create({ build: B })).notes).toEqual([
      expect.stringMatching(`records build ${B}.* gives build ${A}`),
    ]);
  });

  test('it serves when the server is gone or gives a sign-in page', async () => {
    box.server.handle(path, sendFile(zip), sendFile('<html>Sign in</html>'));
    await create();
    expect(await create()).toMatchObject({ build: A, notes: [expect.stringMatching(/minutes old.*web page/)] });
    await box.server.close();
    expect(await create()).toMatchObject({ build: A, notes: [expect.stringMatching(/minutes old.*refused/)] });
  });

  test.each([{}, { build: A }])('a zip that went bad on disk is fetched again for %j', async (declaration) => {
    box.server.serve(path, zip);
    await create();
    writeFileSync(listDownloads()[0].path, 'rot');
    expect(await create(declaration)).toMatchObject({ build: A, notes: [] });
    expect(readFileSync(listDownloads()[0].path)).toEqual(zip);
  });

  test('two processes at once download once', async () => {
    const asked = new Promise<Parameters<RequestListener>>((resolve) =>
      box.server.handle(path, (...exchange) => resolve(exchange), sendFile(zip)),
    );
    const theirs = createInProcess(box.path('theirs'));
    const exchange = await asked;
    const onProgress = vi.fn();
    const ours = create({}, { onProgress });
    await until(() => onProgress.mock.calls.some(([{ message }]) => message.startsWith('Waiting for another')));
    sendFile(zip)(...exchange);
    expect([await theirs, (await ours).build]).toEqual([{ stdout: `${A}\n`, stderr: '' }, A]);
    expect(box.server.answers(path).filter((status) => status === 200)).toHaveLength(1);
  });

  test('what a killed process left is swept away', async () => {
    const { pid } = spawnSync(process.execPath, ['--version']);
    const leftover = put(box.path('home', 'downloads', `.partial-${pid}-abc`, 'download.zip'), 'half');
    expect(listDownloads()).toMatchObject([{ kind: 'leftover', bytes: 4 }]);
    box.server.serve(path, zip);
    await create();
    expect(existsSync(leftover)).toBe(false);
  });
});

describe('the transfer', () => {
  test('progress is in bytes, up to the whole', async () => {
    box.server.serve(path, zip);
    const onProgress = vi.fn();
    await create({}, { onProgress });
    const message = `Downloading ${box.server.url}${path}`;
    expect(onProgress).toHaveBeenCalledWith({ message, done: zip.length, total: zip.length, unit: 'bytes' });
  });

  test('a dropped connection and a 503 are tried again', async () => {
    box.server.handle(path, sendHalf(zip), sendStatus(503), sendFile(zip));
    expect((await create()).build).toBe(A);
  });

  test('a server that keeps dropping fails clearly and caches nothing, and the next try works', async () => {
    box.server.handle(path, sendHalf(zip), sendHalf(zip), sendHalf(zip), sendFile(zip));
    await expect(create()).rejects.toThrow(/the connection was cut off \(tried 3 times\)/);
    expect(filesUnder(box.root)).toEqual([]);
    expect((await create()).build).toBe(A);
  });

  test('a missing file is asked for once', async () => {
    await expect(create()).rejects.toThrow(/latest-64\.zip: the server answered 404.*PHARO_AGENT_MIRROR.*--from/);
    expect(box.server.requests).toHaveLength(1);
  });

  test('a stall and a silent server both end', async () => {
    Object.assign(patience, { stall: 50, pauses: [] });
    box.server.handle(path, sendHalf(zip, 'stall'), () => {});
    await expect(create()).rejects.toThrow(/the download stalled/);
    patience.answer = 50;
    await expect(create()).rejects.toThrow(/the host did not answer/);
  });

  test('cancelling ends it and leaves nothing', async () => {
    box.server.handle(path, sendHalf(zip, 'stall'));
    const controller = new AbortController();
    const watch = { signal: controller.signal, onProgress: () => controller.abort(new Error('enough')) };
    await expect(create({}, watch)).rejects.toThrow('enough');
    expect([filesUnder(box.root), box.server.requests.length]).toEqual([[], 1]);
  });

  test('redirects and long headers are followed, and secrets go no further than their host', async () => {
    const other = await secondServer();
    other.serve('/asset', zip);
    box.server.handle('/a.zip', sendStatus(302, { location: `${other.url}/asset`, policy: 'x'.repeat(40_000) }));
    const secretUrl = `${box.server.url.replace('//', '//ann:hunter%402@')}/a.zip?token=hunter3`;
    const { source } = await create({ url: secretUrl });
    expect(box.server.requests[0].headers.authorization).toBe(`Basic ${btoa('ann:hunter@2')}`);
    expect(other.requests[0].headers.authorization).toBeUndefined();
    expect(JSON.stringify([source, listDownloads()])).not.toContain('hunter');
    await expect(create({ url: secretUrl.replace('a.zip', 'b.zip') })).rejects.not.toThrow(/hunter/);
  });

  test('a redirect loop ends', async () => {
    box.server.handle(path, sendStatus(302, { location: path }));
    await expect(create()).rejects.toThrow(/too many redirects/);
  });

  test('HTTP_PROXY is used, except for NO_PROXY', async () => {
    const proxy = await secondServer();
    proxy.serve(box.server.url + path, await imageZip('bbbbbbb'));
    box.server.serve(path, zip);
    vi.stubEnv('HTTP_PROXY', proxy.url);
    expect((await create()).build).toBe(B);
    vi.stubEnv('NO_PROXY', '127.0.0.1');
    expect((await create()).build).toBe(A);
  });

  test('HTTPS_PROXY is asked for a tunnel, and one that stays silent is given up', async () => {
    const heard = [];
    const proxy = createServer((socket) => socket.on('data', (data) => heard.push(`${data}`)).on('error', () => {}));
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    vi.stubEnv('HTTPS_PROXY', `http://127.0.0.1:${proxy.address().port}`);
    vi.stubEnv('PHARO_AGENT_MIRROR', box.server.url.replace('http', 'https'));
    patience.answer = 1000;
    await expect(create()).rejects.toThrow(/the host did not answer/);
    await eventually(() => heard.join('')).toContain(`CONNECT ${new URL(box.server.url).host}`);
  });

  test('a malformed proxy or mirror is named', async () => {
    vi.stubEnv('HTTP_PROXY', 'not a URL');
    await expect(create()).rejects.toThrow(/HTTP_PROXY or HTTPS_PROXY is not a URL/);
    vi.stubEnv('PHARO_AGENT_MIRROR', 'not a URL');
    await expect(create()).rejects.toThrow(/PHARO_AGENT_MIRROR is not an http or https URL/);
  });

  test.skipIf(isWindows)('no room to write is named, and leaves nothing', async () => {
    box.server.serve(path, await imageZip('aaaaaaa', 'x'.repeat(1_000_000)));
    const { stdout } = await createInProcess(box.path('dev'), ['sh', '-c', 'ulimit -f 100; exec "$@"', 'sh']);
    expect(stdout).toMatch(/^Refusal: The disk is full/);
    expect(filesUnder(box.root)).toEqual([]);
  });
});
