import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CART } from '../../support/example.ts';
import { pharo } from '../../support/pharo.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { projectWith } from '../project.ts';
import {
  chat,
  claude,
  codex,
  codexInCodeMode,
  opencode,
  opencodeWithPatches,
  runHost,
  serverStatus,
  trustCodexHooks,
  trustProject,
} from './drivers.ts';

const FIXED = '\t^ lines inject: 0 into: [ :sum :line | sum + line price ]';
const BUGGY = FIXED.replace('line price', 'line product price');
const POINTER = '.pharo-agent/guide/README.md` in';
const FIX = { replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }] };

const times = (text: string | undefined, part: string) => (text ?? '').split(part).length - 1;

describe.each(Object.entries({ claude, codex, codexInCodeMode, opencode }))('%s, after a plain init', (_, host) => {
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
    // On a busy machine, a first start would go on as a job. The host's server still has to start the image.
    if (pharo) for (const verb of ['start', 'stop']) await sandbox.must('image', verb);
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
    expect(times(first, POINTER)).toBe(1);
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

  test('a chat gets the context once, and again after it is compacted', async () => {
    const goOn = (prompt: string, isFull = false) => chat(sandbox, host, prompt, { resumes: true, isFull });
    const contextsAround = (prompt: string, requests: string[]) =>
      requests
        .at(-1)
        ?.split(prompt)
        .map((part) => times(part, '## Project\\n- Repository'));

    await chat(sandbox, host, 'Hello.');
    const second = await goOn('The first question.');
    await (host === claude ? goOn('/compact') : goOn('Fill the window.', true));
    const third = await goOn('The second question.');

    expect(contextsAround('The first question.', second)).toEqual([1, 0]);
    expect(contextsAround('The second question.', third)).toEqual([0, 1]);
  });

  test('after --remove, the host has nothing of ours', async () => {
    await sandbox.must('init', '--remove');

    const [request] = await chat(sandbox, host, 'Why does my test fail?');

    expect(request).toContain('Prices are in cents.');
    expect(request).not.toMatch(/mcp__pharo|pharo_edit|\.pharo-agent\/guide\/README\.md` in|Voucher desk/);
  });
});

test("OpenCode's patch tool brings the hook's message back too", async () => {
  const sandbox = await projectWith();
  await sandbox.must('init', '--host', 'opencode');
  const steps = opencodeWithPatches.editFile(CART, BUGGY, `${BUGGY} )`);

  expect((await chat(sandbox, opencodeWithPatches, 'Go on.', { steps }))[1]).toContain(`${CART}:77:`);
});

test("Claude Code sends the server's prompt for a slash command, and lists its resources", async () => {
  const sandbox = await projectWith();
  await sandbox.must('init', '--host', 'claude');
  const steps = [{ name: 'ListMcpResourcesTool', input: {} }];

  const [first, second] = await chat(sandbox, claude, '/mcp__pharo__review-class Cart', { steps });

  expect(first).toContain('lines inject: 0 into:');
  expect([first, second].map((request) => request?.includes('pharo://guide/syntax'))).toEqual([false, true]);
});

test.each([
  { host: claude, path: '.claude/AGENTS.md', rest: '' },
  { host: claude, path: '../AGENTS.md', rest: '' },
  { host: codex, path: 'AGENTS.md', rest: 'And so on.\n'.repeat(4000) },
])("$host.name gets our line and still the user's $path", async ({ host, path, rest }) => {
  const sandbox = await projectWith({ [path]: `Prices are in cents.\n${rest}` });
  await sandbox.must('init', '--host', host.name);
  trustProject(sandbox);

  const [request] = await chat(sandbox, host, 'Hello.');

  expect([times(request, 'Prices are in cents.'), times(request, POINTER)]).toEqual([1, 1]);
});

test('Codex skips the hooks for as long as init says that they are to be trusted', async () => {
  const sandbox = await projectWith();
  const state = async () => {
    const { steps } = await sandbox.json('init', '--host', 'codex');
    const unaided = (url: string) => [...codex.chatArguments(url).filter((each) => !each.includes('trust')), 'Hello.'];
    const { requests } = await runHost(sandbox, codex, unaided);
    return { isAsked: steps.join().includes('/hooks'), hasRun: requests[0]?.includes('# Pharo context') };
  };
  trustProject(sandbox);
  expect(await state()).toEqual({ isAsked: true, hasRun: false });

  await trustCodexHooks(sandbox);

  expect(await state()).toEqual({ isAsked: false, hasRun: true });
});
