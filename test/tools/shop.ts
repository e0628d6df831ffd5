import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { type Agent, Sandbox, type SandboxOptions } from '../support/sandbox.ts';

/** The example project and an agent, shared by the tests of one `describe`. Each test starts from its first commit. */
export class Shop {
  sandbox!: Sandbox;
  agent!: Agent;
  readonly isLive: boolean;

  constructor(isLive: boolean, options: SandboxOptions = {}) {
    this.isLive = isLive;
    beforeAll(async () => {
      this.sandbox = await Sandbox.create({ image: isLive ? 'running' : undefined, ...options });
      this.agent = await this.sandbox.agent();
    });
    afterEach(async () => {
      if (this.sandbox.git('status', '--porcelain') === '') return;
      this.sandbox.git('checkout', '--', '.');
      this.sandbox.git('clean', '-fdq', '--', 'src');
      await this.read('Shop-Core');
    });
    afterAll(() => this.sandbox.dispose());
  }

  read(...targets: string[]) {
    return this.agent.text('read', { targets });
  }

  search(kind: string | undefined, query: string, more = {}) {
    return this.agent.text('search', { kind, query, ...more });
  }

  edit(source: string, more = {}) {
    return this.agent.text('edit', { source, ...more });
  }

  replace(target: string, old: string, replacement: string) {
    return this.agent.text('edit', { replace: [{ target, old, new: replacement }] });
  }

  remove(...targets: string[]) {
    return this.agent.text('edit', { remove: targets });
  }

  evaluate(code: string, timeout?: number) {
    return this.agent.text('evaluate', { code, timeout });
  }

  hidden(name: string, args = {}) {
    return this.agent.text('tool_call', { name, arguments: args });
  }

  /** What the image makes of some code, where there is an image. */
  async expectValue(code: string, value: string) {
    if (this.isLive) expect(await this.agent.value(code)).toBe(value);
  }

  has(path: string) {
    return existsSync(join(this.sandbox.root, path));
  }

  get status() {
    return this.sandbox.git('status', '--porcelain', '--untracked-files=all');
  }

  /** `file:line` of the first line that holds some text. */
  at(path: string, text: string) {
    return this.columnAt(path, text).replace(/:\d+$/, '');
  }

  /** `file:line:column` of some text. */
  columnAt(path: string, text: string) {
    const content = this.sandbox.read(path);
    if (!content.includes(text)) throw new Error(`${path} does not hold ${text}`);
    const before = content.slice(0, content.indexOf(text)).split('\n');
    return `${path}:${before.length}:${[...(before.at(-1) ?? '')].length + 1}`;
  }
}

export function onCheckout(title: string, tests: (shop: Shop) => void, options?: SandboxOptions) {
  describe(`${title}, on the checkout alone`, () => tests(new Shop(false, options)));
}

export function onPharo(title: string, tests: (shop: Shop) => void, options?: SandboxOptions) {
  describe.skipIf(!pharo)(`${title}, on real Pharo`, () => tests(new Shop(true, options)));
}

export function inBothModes(title: string, tests: (shop: Shop) => void, options?: SandboxOptions) {
  onCheckout(title, tests, options);
  onPharo(title, tests, options);
}

/** The journal entry that an answer names. */
export const entryOf = (answer: string) => Number(/entry (\d+)\)/.exec(answer)?.[1]);

/** A Tonel file's text. `keys` go inside the definition, and each method is what follows the class's name. */
export function classFile(name: string, keys: string, methods: string[] = [], packageName = 'Shop-Core') {
  const superclass = keys.includes('#superclass') || name.startsWith('T') ? '' : "#superclass : 'Object'";
  const fields = [`#name : '${name}'`, superclass, keys, `#category : '${packageName}'`, `#package : '${packageName}'`];
  const header = `${name.startsWith('T') ? 'Trait' : 'Class'} {\n\t${fields.filter(Boolean).join(',\n\t')}\n}\n`;
  return header + methods.map((method) => `\n{ #category : 'accessing' }\n${name} ${method}\n`).join('');
}
