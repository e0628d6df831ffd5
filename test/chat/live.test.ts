import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { promptCode, RED_PNG } from '../extensions/definitions.ts';
import { CART } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { Chatting, FIX, READ } from './chatting.ts';
import { FORMATS, KEY } from './model-server.ts';

const DONE = { text: 'Done.' };
const tool = (name: string, args: object = {}) => ({ name: 'tool_call', arguments: { name, arguments: args } });
const evaluate = (code: string) => ({ name: 'evaluate', arguments: { code } });

describe.skipIf(!pharo)('a chat on real Pharo', () => {
  const chatting = new Chatting({ image: 'declared' });

  test('sees the failing test of the example, and fixes it', async () => {
    const { model, sandbox } = chatting;
    const fix = { ...FIX, arguments: { ...FIX.arguments, test: ['CartTest'] } };
    const leak = evaluate("OSEnvironment current at: 'ANTHROPIC_API_KEY'");
    model.script({ calls: [{ name: 'test' }] }, { calls: [READ, leak] }, { calls: [fix] }, { text: 'It passes.' });

    const { status, stdout, stderr } = await chatting.run(['--yes', 'Make the tests pass']);

    expect({ status, stdout }).toEqual({ status: 0, stdout: 'It passes.\n' });
    expect(model.requests[1].text).toContain('Expected 750, got 250');
    expect(model.last.text).toContain('4 tests: 4 passed');
    expect(model.last.system).toContain('4 of 4 tests passed');
    expect(sandbox.changedLines()).toHaveLength(2);
    expect(model.last.text).toContain('[ANTHROPIC_API_KEY]');
    expect(model.last.text + stderr + JSON.stringify(chatting.stored())).not.toContain(KEY);
  });

  test("sends an image's prompt, with its turns and its picture, in every format", async () => {
    const picture = (role: string) =>
      `(McpPromptMessage role: '${role}' content: (McpContentItem image: ${RED_PNG} mimeType: 'image/png'))`;
    const turns = `McpPromptMessage user: 'Is it red?'. ${picture('assistant')}. McpPromptMessage user: 'Look:'. ${picture('user')}`;
    const prompt = promptCode('colour', `{ 'messages' -> { ${turns} } } asDictionary`);
    await chatting.sandbox.must('evaluate', `McpServer default addPrompt: ${prompt}`);

    for (const format of FORMATS) {
      chatting.model.script(DONE);
      const user = chatting.open({ transient: true }, format);
      expect(await user.say('/colour')).toBe('done');
      expect(chatting.model.last.text).toMatch(/Is it red\?.*image\/png is left out.*Look:.*iVBORw0KGgo/);
      expect(user.texts('notice')).toContainEqual(
        expect.stringContaining("cannot send image/png in the assistant's turn"),
      );
    }
  });

  test('shows the diff of each tool that changes code, and a refusal leaves the image as it was', async () => {
    const { model, sandbox } = chatting;
    await sandbox.must('edit', 'Cart >> isBare [ customer = nil ifTrue: [ ^ true ]. ^ lines size = 0 ]');
    const before = sandbox.changedLines();
    const calls = [
      { name: 'refactor', arguments: { kind: 'rename', target: 'Cart>>isBare', to: 'isVoid', force: true } },
      tool('rewrite', { pattern: '`@list size = 0', to: '`@list isEmpty' }),
      tool('organize', { targets: ['Cart>>isBare'], protocol: 'testing' }),
      tool('fix', { targets: ['Cart>>isBare'] }),
      tool('discard'),
      tool('undo'),
    ];
    model.script({ calls }, DONE);
    const user = chatting.open();

    await user.say('Tidy up');

    expect(user.results.map(({ text }) => text)).toEqual(calls.map(() => expect.stringMatching(/^The user refused/)));
    expect(user.asked.map(({ diff }) => diff)).toEqual(calls.map(() => expect.stringContaining('=== Cart>>isBare')));
    expect(sandbox.changedLines()).toEqual(before);
    expect(await sandbox.must('evaluate', '(Cart >> #isBare) sourceCode')).toContain('size = 0');
  });

  test('shows which version the end of a conflict drops', async () => {
    const { model, sandbox } = chatting;
    await sandbox.must('sync');
    // While git holds its lock, the image's edit has to wait, and the file can change under it.
    sandbox.write('.git/index.lock', '');
    await sandbox.cli('evaluate', "Cart compile: 'total ^ 1' classified: 'pricing'");
    sandbox.replace(CART, 'line product price', 'line price');
    rmSync(join(sandbox.root, '.git/index.lock'));
    await sandbox.cli('sync');
    const calls = ['image', 'file'].map((keep) => tool('resolve', { target: 'Cart', keep }));
    model.script({ calls }, DONE);
    const user = chatting.open();

    await user.say('End the conflict', { verdict: 'refuse' }, { verdict: 'once' });

    expect(user.asked.map(({ diff }) => diff)).toEqual([
      expect.stringMatching(/^\+.*\^ 1$/m),
      expect.stringMatching(/^-.*\^ 1$/m),
    ]);
    expect(user.results.at(-1)?.text).toContain("Kept the file's version");
  });

  test('asks before an edit that changes nothing runs its tests', async () => {
    const same = { target: 'Cart>>total', old: 'inject:', new: 'inject:' };
    chatting.model.script({ calls: [{ name: 'edit', arguments: { replace: [same], test: ['CartTest'] } }] }, DONE);
    const user = chatting.open();

    await user.say('Test it');

    expect(user.asked).toMatchObject([{ tool: 'edit', details: expect.stringContaining('CartTest') }]);
    expect(user.results[0].outcome).toBe('declined');
  });

  test('does not overwrite a method that changed in the image while the user was asked', async () => {
    const { model, sandbox } = chatting;
    const compile = (value: number) => sandbox.must('evaluate', `Point compile: 'probe ^ ${value}' classified: 'x'`);
    await compile(1);
    model.script({ calls: [{ name: 'edit', arguments: { source: 'Point >> probe [ ^ 2 ]' } }] }, DONE);
    const user = chatting.open();

    await user.say('Change it', async () => {
      await compile(3);
      return { verdict: 'once' };
    });

    expect(user.results[0].text).toContain('Point>>probe changed while the user was asked');
    expect(await sandbox.must('evaluate', '(0@0) probe')).toMatch(/^3 /);
  });

  test('goes on after a kill in the middle of a call, with a new image and another provider', async () => {
    const { model, sandbox } = chatting;
    const mark = join(sandbox.directory, 'running');
    const slow = evaluate(`'${mark}' asFileReference ensureCreateFile. 20 seconds wait`);
    model.script({ calls: [READ, slow] }, { calls: [evaluate('3 + 4')] }, DONE);
    const { child, exited } = chatting.start(['--yes', 'Take your time']);
    await vi.waitUntil(() => existsSync(mark), { timeout: 30_000 });
    child.kill('SIGKILL');
    await exited;
    await sandbox.must('image', 'stop', '--no-save');
    await sandbox.must('image', 'reset', 'dev', '--force');

    const { status, stderr } = await chatting.run(['-c', '-y', ...chatting.modelFlags('google'), 'Go on'], 'google');

    expect(status).toBe(0);
    expect(stderr).toMatch(/^evaluate .*: The chat was interrupted before this call answered/);
    expect(model.last.text).toMatch(/sum \+ line product price.*may or may not have taken effect.*Go on.*"7 /);
  });
});

describe.skipIf(!pharo)('a chat about code that only the image has, on real Pharo', () => {
  const chatting = new Chatting({ image: 'declared', mounts: true });

  test('shows what an adoption would write, and what a confirmed removal would take away', async () => {
    const { model, sandbox } = chatting;
    await sandbox.must('evaluate', "(Object << #Idea package: #Ideas) install compile: 'worth ^ 99' classified: 'x'");
    await sandbox.must('sync', '--wait-for-mount');
    rmSync(join(sandbox.root, '.pharo-agent/mounts/dev/tonel/Ideas/Idea.class.st'));
    model.script({ calls: [tool('adopt', { package: 'Ideas' }), tool('confirm_removal')] }, DONE);
    const user = chatting.open();

    await user.say('Decide about the idea');

    expect(user.asked.map(({ diff }) => diff)).toEqual([
      expect.stringMatching(/^\+.*\^ 99$/m),
      expect.stringMatching(/^-.*\^ 99$/m),
    ]);
    expect(await sandbox.must('evaluate', 'Idea new worth')).toMatch(/^99 /);
  }, 300_000);
});
