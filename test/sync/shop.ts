import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { kill } from '../support/processes.ts';
import { type Agent, Sandbox, type SandboxOptions } from '../support/sandbox.ts';
import { header, quoted } from '../support/smalltalk.ts';
import { eventually } from '../support/waiting.ts';

/** The example, with an agent connected to it. */
export class Shop {
  sandbox!: Sandbox;
  agent!: Agent;

  /** One running shop for a group of tests. Git puts it back after each, and the image has to follow. */
  static shared(options: SandboxOptions = {}) {
    const shop = new Shop();
    let start = '';
    beforeAll(async () => {
      await shop.open(options);
      start = shop.git('rev-parse', 'HEAD').trim();
    });
    afterEach(async () => {
      shop.git('checkout', '--force', '-B', 'main', start);
      shop.git('clean', '--force', '-d');
      expect(await shop.tool('sync')).toContain('is in step');
    });
    afterAll(() => shop.sandbox.dispose());
    return shop;
  }

  /** A shop for one test, whose image the first call starts. */
  static async using(options: SandboxOptions, work: (shop: Shop) => Promise<unknown>) {
    const shop = await new Shop().open({ image: 'declared', ...options });
    await work(shop).finally(() => shop.sandbox.dispose());
  }

  async open(options: SandboxOptions) {
    this.sandbox = await Sandbox.create({ image: 'running', ...options });
    this.agent = await this.sandbox.agent();
    return this;
  }

  git(...args: string[]) {
    return this.sandbox.git(...args);
  }

  status() {
    return this.git('status', '--short', '--untracked-files=all').split('\n').filter(Boolean);
  }

  changedLines() {
    return this.sandbox.changedLines();
  }

  /** Changes several files under git's lock, so that the image takes them in together however slow the machine is. */
  together(change: () => void) {
    this.sandbox.write('.git/index.lock', '');
    change();
    rmSync(join(this.sandbox.root, '.git/index.lock'));
  }

  append(path: string, text: string) {
    this.sandbox.write(path, this.sandbox.read(path) + text);
  }

  addClass(name: string, fields: Record<string, string | string[]> = {}, ...methods: string[]) {
    this.sandbox.write(
      `src/${fields.package ?? 'Shop-Core'}/${name}.class.st`,
      header(name, fields) + methods.join(''),
    );
  }

  addPackage(name: string) {
    this.sandbox.write(`src/${name}/package.st`, `Package { #name : '${name}' }\n`);
  }

  tool(name: string, args: Record<string, unknown> = {}) {
    return this.agent.text('tool_call', { name, arguments: args });
  }

  evaluate(code: string) {
    return this.agent.text('evaluate', { code });
  }

  value(code: string, image?: string) {
    return this.agent.value(code, image);
  }

  has(className: string) {
    return this.value(`Smalltalk globals includesKey: #${className}`).then((value) => value === 'true');
  }

  async crash() {
    await kill((await this.sandbox.image()).pid);
    await eventually(async () => (await this.sandbox.image()).pid).toBeUndefined();
  }

  /** How many entries the journal has. */
  entries() {
    const projects = join(this.sandbox.home, 'projects');
    const files = readdirSync(projects, { recursive: true, encoding: 'utf8' });
    return files.filter((path) => /journal.\d+\.json$/.test(path)).length;
  }

  /** Pharo's own writer, given the image, must write exactly the files of the checkout. */
  async expectPharoToWriteTheSame() {
    const sources = join(this.sandbox.root, 'src');
    const exported = mkdtempSync(join(this.sandbox.directory, 'export-'));
    const packages = readdirSync(sources).filter((name) => !name.startsWith('.'));
    await this.value(
      `#(${packages.map(quoted).join(' ')}) do: [ :each | TonelWriter fileOut: (MCVersion new
        setPackage: (MCPackage named: each) info: MCVersionInfo new snapshot: (MCPackage named: each) snapshot dependencies: #())
        on: ${quoted(exported)} asFileReference ]`,
    );
    expect(tonelIn(sources)).toEqual(tonelIn(exported));
  }
}

function tonelIn(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.st'));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8').replaceAll('\r', '')]));
}
