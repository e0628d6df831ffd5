import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, vi } from 'vitest';
import { Conversation, type ConversationOptions } from '../../src/chat/conversation.ts';
import type { Approval, ChatEvent, Decision } from '../../src/chat/events.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import { CLI, Sandbox, type SandboxOptions } from '../support/sandbox.ts';
import { type Format, ModelServer } from './model-server.ts';

export const READ = { name: 'read', arguments: { targets: ['Cart>>total'] } };
export const FIX = {
  name: 'edit',
  arguments: { replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }] },
};

/** A developer's own settings must not reach a test, least of all send it to a real provider. */
const UNSET = Object.fromEntries(
  Object.keys(process.env).flatMap((name) =>
    /^(ANTHROPIC|OPENAI|GEMINI|GOOGLE|PHARO_AGENT)_/.test(name) ? [[name, '']] : [],
  ),
);

/** The example project and a strict model server, shared by a file's tests and cleared between them. */
export class Chatting {
  sandbox!: Sandbox;
  model!: ModelServer;
  #workspace: Workspace | undefined;

  constructor(options: SandboxOptions = {}) {
    beforeAll(async () => {
      const env = Object.fromEntries(Object.entries(UNSET).filter(([name]) => !name.startsWith('PHARO_AGENT_')));
      [this.sandbox, this.model] = await Promise.all([Sandbox.create({ ...options, env }), ModelServer.start()]);
      this.model.isStrict = true;
    });
    beforeEach(() => {
      this.model.reset();
      vi.unstubAllEnvs();
      this.sandbox.git('checkout', '--quiet', '--', '.');
      if (!options.image) rmSync(join(this.sandbox.root, '.pharo-agent'), { recursive: true, force: true });
    });
    afterAll(async () => {
      this.#workspace?.close();
      vi.unstubAllEnvs();
      await this.model.close();
      await this.sandbox.dispose();
    });
  }

  run(args: string[], format: Format = 'anthropic', more: { input?: string; env?: Record<string, string> } = {}) {
    return this.sandbox.run(['chat', ...args], { ...more, env: { ...this.model.env(format), ...more.env } });
  }

  /** The CLI as a process that a test can signal. */
  start(args: string[], format: Format = 'anthropic') {
    const env = { ...this.sandbox.env, ...this.model.env(format) };
    const child = spawn(process.execPath, [CLI, 'chat', ...args], { cwd: this.sandbox.root, env, stdio: 'pipe' });
    return { child, exited: once(child, 'exit') };
  }

  /** The flags that move a chat to that format's model. */
  modelFlags(format: Format) {
    return ['--model', this.model.env(format).PHARO_AGENT_MODEL];
  }

  get ids() {
    const names = readdirSync(join(this.sandbox.root, '.pharo-agent/chats'));
    return names.flatMap((name) => /^(.*)\.json$/.exec(name)?.[1] ?? []);
  }

  stored(id = this.ids[0]) {
    return JSON.parse(this.sandbox.read(`.pharo-agent/chats/${id}.json`));
  }

  /** The engine in this process, as the console uses it. */
  open(options: ConversationOptions = {}, format: Format = 'anthropic') {
    const { PHARO_AGENT_HOME, PHARO_AGENT_MIRROR, PHARO_AGENT_VM } = this.sandbox.env;
    const env = { ...UNSET, PHARO_AGENT_HOME, PHARO_AGENT_MIRROR, PHARO_AGENT_VM, ...this.model.env(format) };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    this.#workspace ??= new Workspace({ directory: this.sandbox.root });
    return new User(new Conversation(this.#workspace, options));
  }
}

type Reaction = Decision | ((approval: Approval) => Decision | Promise<Decision>);

/** Someone in front of a conversation, who answers its questions from a list. */
export class User {
  readonly conversation: Conversation;
  readonly events: ChatEvent[] = [];
  readonly asked: Approval[] = [];
  controller = new AbortController();

  constructor(conversation: Conversation) {
    this.conversation = conversation;
  }

  say(text: string, ...reactions: Reaction[]) {
    this.controller = new AbortController();
    return this.conversation.send(text, {
      signal: this.controller.signal,
      onEvent: (event) => this.events.push(event),
      approve: async (approval) => {
        this.asked.push(approval);
        const reaction = reactions.shift() ?? { verdict: 'refuse', reason: 'nobody expected this question' };
        return typeof reaction === 'function' ? reaction(approval) : reaction;
      },
    });
  }

  /** What a slash command prints. */
  async command(line: string) {
    await this.say(line);
    return this.texts('output').at(-1) as string;
  }

  texts(type: 'output' | 'notice' | 'plan') {
    return this.events.flatMap((event) => (event.type === type ? event.text : []));
  }

  get results() {
    return this.events.flatMap((event) => (event.type === 'tool-end' && event.call.result) || []);
  }

  get note() {
    return this.conversation.chat.messages.findLast((message) => message.role === 'note')?.text;
  }
}
