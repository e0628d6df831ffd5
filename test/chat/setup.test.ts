import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { Chatting } from './chatting.ts';
import { KEY, ModelServer } from './model-server.ts';

const chatting = new Chatting();
const HELLO = { text: 'Hello.' };
const NO_MODEL = { PHARO_AGENT_MODEL: '', PHARO_AGENT_BASE_URL: '' };
let other: ModelServer;

beforeAll(async () => {
  other = await ModelServer.start();
});
beforeEach(() => other.reset());
afterAll(() => other.close());

/** With no model named in the environment, and Anthropic's address on the first server. */
function openWith(options = {}) {
  const user = chatting.open(options);
  for (const [name, value] of Object.entries(NO_MODEL)) vi.stubEnv(name, value);
  vi.stubEnv('ANTHROPIC_BASE_URL', chatting.model.url);
  return user;
}

test('with no model it says how to set one up, and writes nothing', async () => {
  const { status, stderr } = await chatting.run(['Hello'], 'anthropic', { env: NO_MODEL });

  expect(status).toBe(1);
  expect(stderr).toMatch(/^No model is set up.*ANTHROPIC_API_KEY.*ollama\/.*--base-url.*config set chat.model/s);
  expect(chatting.sandbox.git('status', '--short', '--ignored')).toBe('');
});

test.each([
  [{ model: 'gpt-5' }, 'Name the model as provider/name'],
  [{ model: 'antropic/claude' }, 'Did you mean anthropic?'],
  [{ model: 'openai/gpt-5' }, 'needs a key. Set OPENAI_API_KEY'],
  [{ model: 'compatible/x' }, 'give --base-url'],
  [{ model: 'compatible/x', baseUrl: 'localhost:1' }, 'must look like http://'],
  [{ model: 'compatible/x', baseUrl: 'http://me:secret@127.0.0.1/v1' }, 'with no password'],
])('%o is refused with what to do', (options, message) => {
  expect(openWith(options).conversation.modelProblem()).toContain(message);
});

test('the flags name a server, which gets no key of another provider', async () => {
  other.script(HELLO);

  const { stdout } = await chatting.run(['--model', 'studio/org/coder:7b', '--base-url', `${other.url}/v1/`, 'Hi']);

  expect(stdout).toBe('Hello.\n');
  expect(other.last).toMatchObject({ path: '/v1/chat/completions', body: { model: 'org/coder:7b' } });
  expect(JSON.stringify(other.last.headers)).not.toContain(KEY);
});

test('a base URL is refused from config.json, and from a config.local.json that is committed', async () => {
  const { sandbox } = chatting;
  const chat = { model: 'compatible/x', baseUrl: other.url };
  const user = chatting.open();
  for (const [name, value] of Object.entries(NO_MODEL)) vi.stubEnv(name, value);
  other.script(HELLO);

  sandbox.write('.pharo-agent/config.json', JSON.stringify({ chat }));
  await expect(user.say('Hi')).rejects.toThrow('config.json sets chat.baseUrl');
  sandbox.write('.pharo-agent/config.json', '{}');
  sandbox.configure({ chat });
  sandbox.git('add', '--force', '.pharo-agent/config.local.json');
  await expect(user.say('Hi')).rejects.toThrow('config.local.json is committed');
  expect(other.requests).toEqual([]);

  sandbox.git('rm', '--cached', '.pharo-agent/config.local.json');
  expect(await user.say('Hi')).toBe('done');
});

test("a model from config.json, or from /model, does not take its key to another model's server", async () => {
  const { model, sandbox } = chatting;
  sandbox.write('.pharo-agent/config.json', '{ "chat": { "model": "anthropic/claude" } }');
  sandbox.configure({ chat: { baseUrl: other.url } });
  model.script(HELLO, HELLO);

  expect(await openWith().say('Hi')).toBe('done');
  await expect(openWith({ baseUrl: other.url }).say('Hi')).rejects.toThrow('give --model too');
  const user = openWith({ model: 'compatible/x', baseUrl: other.url });
  await user.say('/model anthropic/claude');
  expect(await user.say('Hi')).toBe('done');
  expect(other.requests).toEqual([]);
});

test('a key does not follow a redirect', async () => {
  chatting.model.script({ error: { status: 307, message: '', headers: { location: `${other.url}/v1/messages` } } });
  const user = chatting.open();

  await user.say('Hi');

  expect(user.note).toContain('a key never follows a redirect');
  expect(other.requests).toEqual([]);
});

test('HTTPS goes through the proxy, and a local server does not', async () => {
  const tunnels: (string | undefined)[] = [];
  const proxy = createServer().on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const env = { HTTPS_PROXY: url, HTTP_PROXY: url };
  chatting.model.script(HELLO);

  const direct = await chatting.run(['Hi'], 'openai', { env });
  const secure = { ...env, PHARO_AGENT_BASE_URL: other.url.replace('http', 'https') };
  const { stderr } = await chatting.run(['Hi'], 'openai', { env: secure });
  proxy.close();

  expect(direct.stdout).toBe('Hello.\n');
  expect(tunnels).toEqual([new URL(other.url).host]);
  expect(stderr).toMatch(/^Cannot reach https.*Proxy response \(403\)/);
});

test('a server that is down, an unknown model and an empty answer are each named', async () => {
  const gone = await ModelServer.start();
  const baseUrl = gone.url;
  await gone.close();
  chatting.model.script({ error: { status: 404, message: 'model not found' } }, {});
  const [down, user] = [chatting.open({ model: 'ollama/x', baseUrl }), chatting.open({}, 'compatible')];

  await down.say('Hi');
  expect(down.note).toMatch(/^Cannot reach http.*ECONNREFUSED.*Check that the server runs/);
  await user.say('Hi');
  expect(user.note).toContain("has no local (model not found). Check the model's name");
  await user.say('Hi');
  expect(user.note).toBe('compatible/local gave an empty answer.');
});

test('nothing that a model or a server says can drive the terminal', async () => {
  const codes = '\x1b]0;title\x07\x1b[2J\x9b31m\b\u202e';
  const calls = [{ name: 'search', arguments: { query: codes } }, { name: codes }];
  chatting.model.script({ text: `a${codes}\rb`, calls }, { error: { status: 400, message: codes } });

  const runs = [
    await chatting.run([codes]),
    await chatting.run(['list']),
    await chatting.run(['export', chatting.ids[0]]),
  ];

  chatting.sandbox.write('.pharo-agent/chats/bad.json', codes);
  runs.push(await chatting.run(['export', 'bad']), await chatting.run(['list', '--json']));

  expect(runs[0].stdout).toBe('a␛]0;title␇␛[2J<U+009B>31m␈<U+202E>\nb\n');
  expect(runs.map(({ text }) => text).join('')).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
});
