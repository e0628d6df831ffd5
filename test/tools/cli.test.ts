import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fullSchemaOf } from '../../src/tools/arguments.ts';
import { TOOLS } from '../../src/tools/catalog.ts';
import { CART } from '../support/example.ts';
import { onCheckout } from './shop.ts';

/** Enough of a shell for the examples, which use only plain quotes. */
const wordsOf = (line: string) =>
  [...line.matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map(
    ([, single, double, bare]) => (single ?? double ?? bare) as string,
  );

onCheckout('the CLI', (shop) => {
  const emptyFolder = (name: string) => {
    const folder = join(shop.sandbox.directory, name);
    mkdirSync(folder);
    return folder;
  };

  test.each([
    [['read', 'Cart'], 0, 'stdout', 'Cart >> total'],
    [['read', 'Crat'], 1, 'stderr', 'Did you mean Cart'],
    [['read', 'Cart', 'Crat'], 1, 'stdout', 'Cart >> total'],
    [['edit', 'Cart >> a [ ^ b ]'], 1, 'stderr', 'Refused'],
    [['read'], 2, 'stderr', 'targets is required'],
    [['edit'], 2, 'stderr', 'needs source, replace or remove'],
    [['raed', 'Cart'], 2, 'stderr', 'Did you mean read?'],
    [['read', 'Cart', '--outlin'], 2, 'stderr', 'Did you mean --outline?'],
    [['search', 'total', '--offset', 'ten'], 2, 'stderr', 'offset'],
    [['image', 'add', 'lab', '--groups', 'Core', 'Tests'], 2, 'stderr', 'Repeat --groups before each of its values'],
    [['search', 'total', 'price'], 2, 'stderr', 'Put a value with spaces in quotes'],
    [['edit', '--replace', 'total'], 2, 'stderr', 'takes JSON'],
    [['search', '->', '--kind', 'senders'], 0, 'stdout', '0 senders of ->'],
    [['tool_call', 'history', '{"limit": 1}'], 0, 'stdout', 'journal'],
  ] as const)('%j exits with %i', async (args, status, stream, text) => {
    const result = await shop.sandbox.cli(...args);

    expect(result).toMatchObject({ status, [stream]: expect.stringContaining(text) });
    expect(result[stream === 'stdout' ? 'stderr' : 'stdout']).toBe('');
  });

  test('--json gives the facts, of a refusal and of bad usage too', async () => {
    expect(await shop.sandbox.json('search', 'lineFor:', '--kind', 'senders')).toMatchObject({
      outcome: 'done',
      found: { total: 1, hits: [{ method: 'Cart>>add:quantity:', file: CART }] },
    });
    expect(await shop.sandbox.json('edit', 'Cart >> a [ ^ b ]')).toMatchObject({
      outcome: 'refused',
      objections: [{ subject: 'Cart>>a', line: 1, column: 15 }],
    });
    expect(await shop.sandbox.json('read')).toMatchObject({ outcome: 'misused' });
    expect(await shop.sandbox.json('read', 'Cart', '--outlin')).toMatchObject({ outcome: 'misused' });
  });

  test('- reads a text or a list from standard input, which must be UTF-8', async () => {
    await shop.sandbox.run(['edit', '-'], { input: "\uFEFFCart >> label [\r\n\t^ 'é'\r\n]\r\n" });
    const { stdout } = await shop.sandbox.run(['read', '-'], { input: 'Cart>>label\nCart class>>for:\n' });
    const latin = Buffer.from("Cart >> label [ ^ 'è' ]", 'latin1') as unknown as string;

    expect(stdout).toMatch(/\^ 'é'.*Cart class >> for:/s);
    expect(await shop.sandbox.run(['edit', '-'], { input: latin })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not UTF-8'),
    });
  });

  test('finds the project from a subfolder, and needs no init', async () => {
    const cwd = join(shop.sandbox.root, 'src', 'Shop-Tests');

    expect((await shop.sandbox.run(['edit', 'Cart >> price [ ^ 1 ]'], { cwd })).stdout).toContain(`Wrote ${CART}`);
    expect(shop.status).toBe(` M ${CART}\n`);
  });

  test('writes nothing in a folder with no project, and says that there is none', async () => {
    const cwd = emptyFolder('nothing');

    for (const args of [['read', 'Cart'], ['search', 'Cart'], ['check'], ['edit', 'Cart >> a [ ^ 1 ]']])
      expect((await shop.sandbox.run(args, { cwd })).text).toContain('holds no Tonel package');
    for (const args of [['history'], ['undo'], ['image', 'list'], ['--help']])
      expect((await shop.sandbox.run(args, { cwd })).text).not.toMatch(/\bbug\b/);
    expect(readdirSync(cwd)).toEqual([]);
  });

  test.each(TOOLS.map((tool) => [tool.name, tool] as const))(
    '%s has help with its options, their defaults and an example that is valid',
    async (name, tool) => {
      const cwd = emptyFolder(name);
      const { status, stdout } = await shop.sandbox.run([name, '--help'], { cwd });
      const example = /^Example:\n {2}pharo-agent (.*)/m.exec(stdout)?.[1] ?? '';

      expect(status).toBe(0);
      for (const [key, { default: value, type }] of Object.entries(fullSchemaOf(tool).properties ?? {})) {
        expect(stdout.replaceAll('-', '').toLowerCase()).toContain(key.toLowerCase());
        if (type === 'number' || type === 'integer')
          expect(value === undefined || stdout.replace(/\s+/g, ' ').includes(`Default: ${value}`)).toBe(true);
      }
      // An empty folder and a mirror that has nothing leave an example nothing to act on, so it can only be refused.
      const tried = await shop.sandbox.run(wordsOf(example), { cwd });
      expect(example).not.toBe('');
      expect(tried.status, tried.text).toBeOneOf([0, 1]);
      expect(tried.text).not.toMatch(/^ +at .*:\d+:\d+/m);
    },
  );
});
