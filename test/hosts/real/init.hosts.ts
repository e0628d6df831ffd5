import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../../support/pharo.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { chat, claude, codex, opencode, serverStatus, trustProject } from './drivers.ts';

const CART = 'src/Shop-Core/Cart.class.st';
const FIXED = '\t^ lines inject: 0 into: [ :sum :line | sum + line price ]';
const FIX = { replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }] };

const times = (text: string | undefined, part: string) => (text ?? '').split(part).length - 1;

describe.each([claude, codex, opencode])('$name, after a plain init', (host) => {
  let sandbox: Sandbox;
  let subfolder: string;

  beforeAll(async () => {
    sandbox = await Sandbox.create({
      image: pharo && 'declared',
      folderName: "it's a shop (v2) été",
      prepare: (each) => each.write('AGENTS.md', 'Prices are in cents.\n'),
    });
    subfolder = join(sandbox.root, 'src', 'Shop-Core');
    await sandbox.must('init', '--host', host.name);
    trustProject(sandbox);
    sandbox.commit('Set up');
  });
  afterAll(() => sandbox.dispose());

  test('the server connects, with no step left but trusting the project', async () => {
    expect(await serverStatus(sandbox, host)).toMatch(/pharo.*(connected|"status":"ready")/i);
  });

  test("the model's edit call fixes the example, from a subfolder", async () => {
    const steps = [host.call('edit', pharo ? { ...FIX, test: ['CartTest'] } : FIX)];

    const [first, second] = await chat(sandbox, host, 'Fix the total.', { cwd: subfolder, steps });

    expect(first).toContain('Prices are in cents.');
    expect(times(first, '.pharo-agent/guide/README.md` in')).toBe(1);
    expect(second).toContain('Changed Cart>>total.');
    expect(second?.includes('4 tests: 4 passed')).toBe(Boolean(pharo));
    expect(sandbox.git('status', '--short')).toBe(` M ${CART}\n`);
    expect(sandbox.read(CART)).toContain(FIXED);
  });

  test.each(['.', 'src/Shop-Core'])(
    "a broken file edit brings the hook's message back once, started in %s",
    async (folder) => {
      const steps = host.editFile(join(sandbox.root, CART), FIXED, FIXED.replace('price ]', 'price ) ]'));

      const requests = await chat(sandbox, host, 'Go on.', { cwd: join(sandbox.root, folder), steps });
      sandbox.replace(CART, 'price ) ]', 'price ]');

      expect(requests.slice(-2).map((request) => times(request, `${CART}:77:`))).toEqual([0, 1]);
    },
  );

  test.skipIf(!pharo)('the next request tells of a branch switch, a new window and a compiled method', async () => {
    await sandbox.must('image', 'start');
    sandbox.git('switch', '--quiet', '--create', 'gift-vouchers');
    await sandbox.must(
      'evaluate',
      "(SystemWindow labelled: 'Voucher desk') openInWorld. Cart compile: 'voucherCount ^ 0' classified: 'accessing'",
    );

    const [request] = await chat(sandbox, host, 'Why does my Pharo test fail?');

    for (const fact of ['gift-vouchers', 'Voucher desk', 'Cart>>voucherCount']) expect(request).toContain(fact);
    expect(times(request, 'Voucher desk')).toBe(1);
  });

  test.runIf(host === claude)('a slash command sends a prompt of the server', async () => {
    const [request] = await chat(sandbox, host, '/mcp__pharo__review-class Cart');

    expect(request).toContain('lines inject: 0 into:');
  });

  test('after --remove, the host has nothing of ours', async () => {
    await sandbox.must('init', '--remove');

    const [request] = await chat(sandbox, host, 'Why does my test fail?');

    expect(request).toContain('Prices are in cents.');
    expect(request).not.toMatch(/mcp__pharo|pharo_edit|\.pharo-agent\/guide\/README\.md` in|Voucher desk/);
  });
});
