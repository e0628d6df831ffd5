import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import type { Sandbox } from '../../support/sandbox.ts';
import { PROGRAMS } from './programs.ts';
import { type Step, startModel } from './scripted-model.ts';

/** What differs between the hosts, for a test that drives them all. */
export interface Driver {
  name: keyof typeof PROGRAMS;
  /** The prompt follows them. */
  chatArguments(url: string): string[];
  /** What makes that go on with the last chat. */
  resumption: string[];
  call(tool: string, input: object): Step;
  /** Replaces one line with the host's own file tools. */
  editFile(path: string, line: string, replacement: string): Step[];
}

export const claude: Driver = {
  name: 'claude',
  chatArguments: () => ['--allowedTools=mcp__pharo,Read,Edit,ListMcpResourcesTool,ReadMcpResourceTool', '--print'],
  resumption: ['--continue'],
  call: (tool, input) => ({ name: `mcp__pharo__${tool}`, input }),
  editFile: (file_path, old_string, new_string) => [
    { name: 'Read', input: { file_path } },
    { name: 'Edit', input: { file_path, old_string, new_string } },
  ],
};

const codexProvider = (url: string) => [
  '--config=model_provider="mock"',
  `--config=model_providers.mock={name="mock",base_url="${url}/v1",wire_api="responses"}`,
];

const patchOf = (path: string, line: string, replacement: string) =>
  `*** Begin Patch\n*** Update File: ${path}\n@@\n-${line}\n+${replacement}\n*** End Patch\n`;

/** With its default model, which calls tools from JavaScript. */
export const codexInCodeMode: Driver = {
  name: 'codex',
  // The last option stands for the user's review in /hooks.
  chatArguments: (url) => [
    'exec',
    ...codexProvider(url),
    '--sandbox=workspace-write',
    '--dangerously-bypass-hook-trust',
  ],
  resumption: ['resume', '--last'],
  call: (tool, input) => ({ name: 'exec', text: `text(await tools.mcp__pharo__${tool}(${JSON.stringify(input)}))` }),
  editFile: (...edit) => [{ name: 'exec', text: `text(await tools.apply_patch(${JSON.stringify(patchOf(...edit))}))` }],
};

export const codex: Driver = {
  ...codexInCodeMode,
  chatArguments: (url) => [...codexInCodeMode.chatArguments(url), '--model=gpt-5.5'],
  call: (tool, input) => ({ name: tool, namespace: 'mcp__pharo', input }),
  editFile: (...edit) => [{ name: 'apply_patch', text: patchOf(...edit) }],
};

export const opencode: Driver = {
  name: 'opencode',
  chatArguments: () => ['run'],
  resumption: ['--continue'],
  call: (tool, input) => ({ name: `pharo_${tool}`, input }),
  editFile: (filePath, oldString, newString) => [
    { name: 'read', input: { filePath } },
    { name: 'edit', input: { filePath, oldString, newString } },
  ],
};

/** For a model with such a name, its file tool takes patches. */
export const opencodeWithPatches: Driver = {
  ...opencode,
  chatArguments: () => ['run', '--model=mock/gpt-5'],
  editFile: (...edit) => [{ name: 'apply_patch', input: { patchText: patchOf(...edit) } }],
};

/** Nothing of the developer's own accounts or settings, and every endpoint and proxy at `url`. */
function environmentOf(sandbox: Sandbox, url: string) {
  const kept = Object.entries(sandbox.env).filter(([name]) =>
    /^(PATH|PATHEXT|HOME|USERPROFILE|SYSTEMROOT|COMSPEC|TEMP|TMPDIR|PHARO_AGENT_\w+|npm_config_prefix)$/i.test(name),
  );
  const folders = { CLAUDE_CONFIG_DIR: userFolder(sandbox, '.claude'), CODEX_HOME: userFolder(sandbox, '.codex') };
  const provider = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: `${url}/v1`, apiKey: 'none' },
    models: { m: { limit: { context: 200_000, output: 1000 } }, 'gpt-5': {} },
  };
  return {
    ...Object.fromEntries(kept),
    ...folders,
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1',
    npm_config_registry: url,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'none',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    OPENCODE_CONFIG_CONTENT: JSON.stringify({ model: 'mock/m', provider: { mock: provider } }),
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
  };
}

function userFolder(sandbox: Sandbox, name: string) {
  const folder = join(sandbox.env.HOME as string, name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** What answering the trust prompts of Claude Code and Codex does. */
export function trustProject(sandbox: Sandbox) {
  const projects = { [sandbox.root]: { hasTrustDialogAccepted: true } };
  writeFileSync(join(userFolder(sandbox, '.claude'), '.claude.json'), JSON.stringify({ projects }));
  const entry = `\n[projects.${JSON.stringify(sandbox.root)}]\ntrust_level = "trusted"\n`;
  appendFileSync(join(userFolder(sandbox, '.codex'), 'config.toml'), entry);
}

/** Runs a host with a scripted model. Answers what the host printed, and the requests that the model got. */
export async function runHost(
  sandbox: Sandbox,
  { name }: Driver,
  argumentsFor: string[] | ((url: string) => string[]),
  { cwd = sandbox.root, steps = [] as Step[], isFull = false } = {},
) {
  const model = await startModel(steps, isFull);
  try {
    const [program, ...args] = [
      ...PROGRAMS[name],
      ...(Array.isArray(argumentsFor) ? argumentsFor : argumentsFor(model.url)),
    ];
    const env = { ...environmentOf(sandbox, model.url), PWD: cwd };
    const child = spawn(program as string, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'], timeout: 200_000 });
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    if (status !== 0) throw new Error(`${name} ${args.join(' ')} exited with ${status}:\n${stdout}${stderr}`);
    return { output: stdout + stderr, requests: model.requests };
  } finally {
    model.close();
  }
}

export async function chat(
  sandbox: Sandbox,
  driver: Driver,
  prompt: string,
  { resumes = false, ...options }: Parameters<typeof runHost>[3] & { resumes?: boolean } = {},
) {
  const argumentsFor = (url: string) => [...driver.chatArguments(url), ...(resumes ? driver.resumption : []), prompt];
  return (await runHost(sandbox, driver, argumentsFor, options)).requests;
}

/** The host's own word on whether its server has connected. Only its app server tells that of Codex. */
export async function serverStatus(sandbox: Sandbox, driver: Driver) {
  if (driver.name !== 'codex') return (await runHost(sandbox, driver, ['mcp', 'list'])).output;
  const request = { method: 'thread/start', params: { cwd: sandbox.root } };
  return askCodex(sandbox, request, /startupStatus.*"status":"(ready|failed)"/);
}

/** What the user's review in /hooks does. */
export async function trustCodexHooks(sandbox: Sandbox) {
  const answer = await askCodex(sandbox, { method: 'hooks/list', params: { cwds: [sandbox.root] } }, /^\{"id":2,/);
  for (const { key, currentHash } of JSON.parse(answer).result.data[0].hooks) {
    const entry = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    appendFileSync(join(userFolder(sandbox, '.codex'), 'config.toml'), entry);
  }
}

/** Sends one request to Codex's app server, and answers the line that matches. */
async function askCodex(sandbox: Sandbox, request: object, awaited: RegExp) {
  const model = await startModel([]);
  const [program, ...args] = [...PROGRAMS.codex, 'app-server', ...codexProvider(model.url)];
  const env = environmentOf(sandbox, model.url);
  const child = spawn(program as string, args, {
    cwd: sandbox.root,
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: 60_000,
  });
  const messages = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '0' } } },
    { method: 'initialized' },
    { id: 2, ...request },
  ];
  child.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  let answer = '';
  for await (const line of createInterface(child.stdout)) {
    if (!awaited.test(line)) continue;
    answer = line;
    child.stdin.end();
  }
  model.close();
  return answer;
}
