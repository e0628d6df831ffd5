import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { CLI } from '../support/sandbox.ts';
import { classFile, onCheckout } from '../tools/shop.ts';

const MB = 2 ** 20;
const COUPON = 'src/Shop-Core/Coupon.class.st';
/** Whatever reads far past a limit runs out of memory, and fails its test. */
const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=512' } };

onCheckout(
  'just under and far over each limit of size',
  (shop) => {
    const padded = (source: string, length: number) => source.padEnd(length, ' ');

    /** Runs a command whose standard input never ends. */
    async function flooded(...args: string[]) {
      const child = spawn(process.execPath, [CLI, ...args], { cwd: shop.sandbox.root, env: shop.sandbox.env });
      const flood = new Readable({ read: () => flood.push(Buffer.alloc(MB, 'a')) });
      flood.pipe(child.stdin.on('error', () => {}));
      const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
      flood.destroy();
      return { stderr, status };
    }

    test('a Tonel file of 16 MB is read, and no edit takes it past that', async () => {
      shop.sandbox.write(COUPON, padded(classFile('Coupon', '', ['>> code [\n\t^ 7\n]']), 16 * MB));

      expect(await shop.read('Coupon>>code')).toContain('^ 7');
      expect(await shop.edit('Coupon >> code [\n\t^ 777\n]')).toContain('It would be larger than 16 MB');
    });

    test('a Tonel file of 3 GB is named, and not read', async () => {
      shop.sandbox.write(COUPON, '');
      truncateSync(join(shop.sandbox.root, COUPON), 3 * 2 ** 30);

      expect(await shop.read('Cart>>price')).toMatch(/\^ self total.*Coupon\.class\.st.*larger than 16 MB/s);
    });

    test('an argument of 16 MB is taken, by MCP and by CLI', async () => {
      expect(await shop.edit(padded('Cart >> price [ ^ 1 ]', 16 * MB))).toMatch(/^Changed Cart>>price/);
      const { stdout } = await shop.sandbox.run(['edit', '-'], { input: padded('Cart >> price [ ^ 2 ]', 16 * MB) });
      expect(stdout).toMatch(/^Changed Cart>>price/);
    });

    test('a message of almost 128 MB arrives, its argument is refused, and the server goes on', async () => {
      expect(await shop.edit(padded('Cart >> price [ ^ 1 ]', 128 * MB - 1000))).toContain(
        'longer than the limit of 16 MB',
      );
      expect(await shop.read('Cart>>price')).toContain('^ self total');
    });

    test.each([
      [['edit', '-'], 'limit of 16 MB', 2],
      [['chat', '--model', 'compatible/none', '--base-url', 'MIRROR', '-'], 'limit of 4 MB', 2],
      [['mcp'], 'maximum size', 0],
    ])('%j gives up an input that never ends', async (args, reason, status) => {
      const words = args.map((word) => word.replace('MIRROR', shop.sandbox.mirror.url));

      expect(await flooded(...words)).toEqual({ stderr: expect.stringContaining(reason), status });
    });

    test('a hook gives up an input that never ends, and fails no host', async () => {
      expect((await flooded('hook', 'edit')).status).toBe(0);
    });

    test('brackets 1,000 deep are written, read and checked', async () => {
      const nested = `${'['.repeat(1000)} 1 ${']'.repeat(1000)}`;

      expect(await shop.edit(`Cart >> price [ ^ ${nested} ]`)).toMatch(/^Changed Cart>>price/);
      expect(await shop.read('Cart>>price')).toContain(nested);
      expect((await shop.sandbox.cli('check', 'Cart')).status).toBe(0);
    });

    test.each([
      ['read', (word) => ({ targets: [word] })],
      ['read', (word) => ({ targets: [`Cart>>${word}`] })],
      ['search', (word) => ({ query: word })],
      ['search', (word) => ({ query: word, kind: 'senders' })],
      ['search', (word) => ({ query: word, kind: 'source' })],
      ['edit', (word) => ({ source: word })],
      ['edit', (word) => ({ source: `Cart >> price [ ^ ${word} ]` })],
      ['edit', (word) => ({ replace: [{ target: 'Cart>>price', old: word, new: '' }] })],
      [
        'edit',
        (word) => ({
          replace: [{ target: 'Cart>>price', old: word.slice(0, 200_000).replaceAll('aa', 'a '), new: '' }],
        }),
      ],
      ['tool_search', (word) => ({ query: word })],
      ['tool_call', (word) => ({ name: word })],
      ['tool_call', (word) => ({ name: 'recall', arguments: { query: word } })],
      ['context', (word) => ({ question: word })],
      ['image_list', (word) => ({ image: word })],
    ])('%s answers within 10,000 characters for one word of 9 MB (%#)', async (tool, argumentsOf) => {
      const answer = await shop.agent.text(tool, argumentsOf(`${'a'.repeat(9 * MB)}ж`));

      expect(answer.length).toBeLessThanOrEqual(10_000);
      expect(answer.slice(0, 500)).not.toMatch(/has a bug|^Job /);
    });

    test('a replace finds a long text, exactly and with other spaces', async () => {
      const items = (separator: string) => Array.from({ length: 20_000 }, (_, index) => index).join(separator);
      await shop.edit(`Cart >> price [ ^ #( first  ${items('  ')}  last ) ]`);

      expect(await shop.replace('Cart>>price', items('  '), items('\t'))).toMatch(/^Changed/);
      expect(await shop.replace('Cart>>price', items(' '), 'middle')).toMatch(/^Changed/);
      expect(await shop.read('Cart>>price')).toContain('#( first  middle  last )');
    });

    const steps = (count: number) => Array.from({ length: count }, (_, index) => `Step ${index}`);
    test.each([
      ['a query', 'search', (size) => ({ query: 'é'.repeat(size), kind: 'source' }), 2000, '2,000'],
      ["a tool's query", 'tool_search', (size) => ({ query: 'é'.repeat(size) }), 2000, '2,000'],
      ['a memory', 'remember', (size) => ({ text: 'x'.repeat(size) }), 4000, '4,000'],
      ["a plan's steps", 'plan_propose', (size) => ({ steps: steps(size) }), 50, '50 steps'],
      ['a step', 'plan_propose', (size) => ({ steps: ['x'.repeat(size)] }), 500, '500'],
      ['an image id', 'image_add', (size) => ({ image: 'x'.repeat(size), from: shop.sandbox.mirror.url }), 64, '64'],
    ])('%s is taken at its limit, and refused past it', async (_, name, argumentsOf, limit, reason) => {
      const call = (size: number) => shop.agent.call('tool_call', { name, arguments: argumentsOf(size) });

      expect(await call(limit)).toMatchObject({ isError: false });
      for (const size of [limit + 1, limit * 1000])
        expect(await call(size)).toEqual({ isError: true, text: expect.stringContaining(reason) });
    });

    test('a prompt file of 100 kB is served, and one of 3 GB is named', async () => {
      shop.sandbox.write('.pharo-agent/prompts/long.md', 'Explain the cart.\n'.padEnd(100_000, '.'));
      shop.sandbox.write('.pharo-agent/prompts/huge.md', '');
      truncateSync(join(shop.sandbox.root, '.pharo-agent/prompts/huge.md'), 3 * 2 ** 30);

      expect((await shop.sandbox.must('prompt', 'get', 'long')).length).toBeGreaterThanOrEqual(100_000);
      expect((await shop.sandbox.cli('prompt', 'list')).text).toMatch(/huge.*more than 100 kB/);
      rmSync(join(shop.sandbox.root, '.pharo-agent/prompts'), { recursive: true });
    });

    test('a chat message of 4 MB is held only against the window of its model', async () => {
      const chat = ['chat', '--transient', '--model', 'compatible/none', '--base-url', shop.sandbox.mirror.url, '-'];

      expect((await shop.sandbox.run(chat, { input: 'a'.repeat(4 * MB) })).stderr).toContain('window');
    });

    test("init edits a host's file of 1 MB, and refuses one of 3 GB", async () => {
      shop.sandbox.write('.mcp.json', '');
      truncateSync(join(shop.sandbox.root, '.mcp.json'), 3 * 2 ** 30);
      expect((await shop.sandbox.cli('init', '--host', 'claude')).text).toContain('larger than 1 MB');

      shop.sandbox.write('.mcp.json', padded('{}', MB - 1000));
      await shop.sandbox.must('init', '--host', 'claude');
      expect(shop.sandbox.read('.mcp.json')).toContain('mcpServers');
    });
  },
  CAPPED,
);
