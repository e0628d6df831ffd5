import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { vet } from '../../src/extensions/vetting.ts';
import { objectIn } from '../debug/debugging.ts';
import { says, toolCode } from '../extensions/definitions.ts';
import { onPharo } from '../tools/shop.ts';

const MB = 2 ** 20;

onPharo(
  'just under and far over each limit in an image',
  (shop) => {
    test('a printed value is whole at 5,000 characters, and cut past them', async () => {
      const printing = (length: number) => shop.evaluate(`String new: ${length - 2} withAll: $é`);

      expect(await printing(5000)).toBe(`'${'é'.repeat(4998)}'  "ByteString"`);
      for (const length of [5001, 100 * MB]) expect(await printing(length)).toMatch(/^'é{4999}… \[cut after 5000/);
    });

    test('the Transcript is whole at 4,000 characters, and cut past them', async () => {
      const showing = (length: number) => shop.evaluate(`Transcript show: (String new: ${length} withAll: $x). 1`);

      expect(await showing(4000)).toMatch(/Transcript:\n {2}x{4000}$/);
      for (const length of [4001, 50 * MB]) expect(await showing(length)).toMatch(/cut after 4000.*\n {2}x{4000}$/);
    });

    test('a recursion of 490,000 frames ends by itself, and one of 50 million is stopped', async () => {
      await shop.edit(
        'Cart >> dive: depth [ depth = 0 ifTrue: [ (Delay forMilliseconds: 300) wait. ^ 0 ]. ^ 1 + (self dive: depth - 1) ]',
      );

      expect(await shop.agent.value('Cart new dive: 490000')).toBe('490000');
      expect(await shop.evaluate('Cart new dive: 50000000')).toContain('the recursion is probably endless');
    });

    test('brackets 1,000 deep are evaluated and compiled', async () => {
      const nested = `${'('.repeat(1000)}0${') abs'.repeat(1000)}`;

      expect(await shop.agent.value(nested)).toBe('0');
      expect(await shop.edit(`Cart >> price [ ^ ${nested} + 3 ]`)).toMatch(/^Changed Cart>>price/);
      expect(await shop.agent.value('Cart new price')).toBe('3');
    });

    test('code of 16 MB is evaluated', async () => {
      const length = 16 * MB - "'' size".length;

      expect(await shop.evaluate(`'${'a'.repeat(length)}' size`, 80)).toMatch(`${length}  "SmallInteger"`);
    });

    test('an edit has 200 definitions critiqued, and says so where there are more', async () => {
      const methods = (count: number, body: string) =>
        Array.from({ length: count }, (_, index) => `Cart >> entry${index} [ ${body} ]`).join('\n');

      expect(await shop.edit(methods(200, '| unused | ^ 1'))).toMatch(/^(?!.*Only the first).*not read/s);
      expect(await shop.edit(methods(201, '^ 2'))).toContain('Only the first 200 definitions were critiqued');
      expect(await shop.agent.value('Cart new entry200')).toBe('2');
    });

    test("a tool's name has up to 128 characters", async () => {
      for (const length of [128, 129])
        await shop.agent.value(`McpServer default addTool: ${toolCode('n'.repeat(length), says('here'))}`);

      expect(await shop.hidden('n'.repeat(128))).toMatch(/^here/);
      expect(await shop.agent.text('tool_search', { query: 'unicorn' })).toContain('1 to 128 characters');
    });

    test("a handler's answer has strings of up to 16 MB, nested up to 50 deep", async () => {
      const answering = async (value: string) => {
        await shop.agent.value(`McpServer default addTool: ${toolCode('large', value)}`);
        return shop.hidden('large');
      };
      const text = (length: number) => `McpToolResult successText: (String new: ${length} withAll: $x)`;
      const nested = (depth: number) =>
        `McpToolResult success: { { 'type' -> 'text'. 'text' -> 'deep'. 'more' -> ((1 to: ${depth}) inject: 0 into: [ :inner :each | { inner } ]) } asDictionary }`;

      expect(await answering(nested(45))).toMatch(/^deep/);
      expect(await answering(text(16 * MB))).toMatch(/^x{1000}.*\[Cut: /s);
      expect(await answering(text(200 * MB))).toContain('16 MB');
      expect(await answering(nested(100_000))).toContain('50 deep');
    });

    test('an inspected object is kept among the newest 500, and no longer', async () => {
      const inspectAnother = async () => objectIn(await shop.hidden('inspect', { code: 'Object new' }));
      const [oldest, next] = [await inspectAnother(), await inspectAnother()];
      for (let count = 2; count < 501; count++) await inspectAnother();

      expect(await shop.hidden('inspect', { handle: oldest })).toContain('is stale');
      expect(await shop.hidden('inspect', { handle: next })).toContain('an Object');
    });

    test('an Epicea log of 3 GB is refused unread', async () => {
      const path = join(shop.sandbox.directory, 'huge.ombu');
      writeFileSync(path, '');
      truncateSync(path, 3 * 2 ** 30);

      expect((await shop.sandbox.cli('recover', path)).text).toContain('larger than the limit of 400 MB');
    });
  },
  {
    env: { NODE_OPTIONS: '--max-old-space-size=512' },
    prepare: (sandbox) => sandbox.configure({ memoryLimitMb: 1024 }),
  },
);

test('an image offers up to 2,000 definitions', () => {
  const offers = (count: number) =>
    Array.from({ length: count }, (_, index) => ({
      kind: 'prompt' as const,
      origin: 'a server',
      definition: { name: `p${index}` },
    }));

  expect(vet(offers(2000))).toMatchObject({ offers: { length: 2000 }, faults: [] });
  expect(vet(offers(200_000))).toMatchObject({
    offers: { length: 2000 },
    faults: [expect.stringContaining('first 2000')],
  });
});
