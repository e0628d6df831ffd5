import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { editedFiles } from '../../src/hooks/edited-files.ts';
import { CART, RECEIPT } from '../support/example.ts';
import { newSandbox } from '../support/fixtures.ts';
import { CLI } from '../support/sandbox.ts';
import { afterEdit, edit, patch, placeOf, runHook } from './host.ts';

describe('the files of an edit', () => {
  const cwd = join(process.cwd(), 'project');
  const filesOf = (input: unknown) => editedFiles({ cwd, tool_input: input });

  test('are every one that a patch names, and none that its content does', () => {
    const { command } = patch(
      '*** Add File: src/A b/A.class.st',
      '+*** Add File: Quoted.class.st',
      '*** Update File: B.class.st',
      '*** Move to: C.class.st',
      '*** Delete File: D.class.st',
      '*** Update File: README.md',
    );
    const expected = ['src/A b/A.class.st', 'B.class.st', 'C.class.st', 'D.class.st'].map((path) => join(cwd, path));

    for (const input of [{ command }, command, { command: ['apply_patch', command.replaceAll('\n', '\r\n')] }])
      expect(filesOf(input)).toEqual(expected);
  });

  test.each([null, 3, [], { file_path: 3 }, { file_path: 'a.rst' }])('are none for %j', (input) => {
    expect(filesOf(input)).toEqual([]);
  });
});

describe('a hook', () => {
  test('ends with status 0 and no answer, whatever it is given', async () => {
    const sandbox = await newSandbox();
    const runs = await Promise.all([
      ...['', 'not JSON', 'null', '{"cwd": 3}'].map((input) => sandbox.run(['hook', 'edit'], { input })),
      sandbox.run(['hook', 'other']),
    ]);

    for (const run of runs) expect(run).toMatchObject({ status: 0, stdout: '' });
    expect(runs.at(-1)?.stderr).toContain('There is no hook other');
    expect(await sandbox.must('hook', '--help')).toContain('Usage: pharo-agent hook <edit|prompt>');
  });

  test('ends by itself where the host never closes its input', async () => {
    const child = spawn(process.execPath, [CLI, 'hook', 'edit']);
    expect(await once(child, 'exit')).toEqual([0, null]);
  });
});

describe('the edit hook, with no image', () => {
  test('is silent and writes nothing for other files, other kinds of .st file among them', async () => {
    const sandbox = await newSandbox({ project: null });
    const files = ['README.md', 'src/templates/page.st', 'script.st'];
    for (const file of files) sandbox.write(file, '<name> ( ] ');

    for (const file of files) expect(await afterEdit(sandbox, file)).toBe('');
    expect(existsSync(sandbox.home)).toBe(false);
  });

  test('gives a syntax error with its line until it is mended, and starts no image', async () => {
    const sandbox = await newSandbox();
    const report = await edit(sandbox, CART, '^ customer', '^ (customer');

    expect(report).toContain(`${placeOf(sandbox, CART, '(customer')}:4: The ( opened here is never closed`);
    expect(report).toContain('| ^ (customer');
    expect(await edit(sandbox, CART, '^ self total', '^ self total + 0')).toBe(report);
    expect(await edit(sandbox, RECEIPT, '>= 10', '>= 12')).toBe('');
    expect(await edit(sandbox, CART, '^ (customer', '^ customer')).toBe('');
    expect(sandbox.mirror.requests).toEqual([]);
    expect(readdirSync(sandbox.home, { recursive: true }).filter((path) => path.includes('images'))).toEqual([]);
  });

  test('gives what an edit brought, and neither what was committed nor what an earlier edit brought', async () => {
    const sandbox = await newSandbox({ prepare: (each) => each.replace(CART, '^ self total', '| old | ^ self total') });

    const first = await edit(sandbox, CART, '^ customer', '^ custmer');
    expect(first).toContain(
      `${placeOf(sandbox, CART, 'custmer')}:4: error: Cart>>customer: Undeclared variable custmer. Did you mean customer?`,
    );
    expect(first).not.toContain('old');

    const second = await edit(sandbox, CART, '| old |', '| old young |');
    expect(second).toContain('The temporary young is never used');
    expect(second).not.toMatch(/custmer|temporary old/);
    expect(await afterEdit(sandbox, CART)).toBe(second);
  });

  test("follows Codex's patch from a subfolder: an added, a moved and a deleted file", async () => {
    const sandbox = await newSandbox();
    const source = join(sandbox.root, 'src');
    sandbox.write(
      'src/Shop-Core/Coupon.class.st',
      "Class { #name : 'Coupon', #superclass : 'Object', #package : 'Shop-Core' }\n\nCoupon >> code [ ^ code ]\n",
    );
    renameSync(join(source, 'Shop-Core/Customer.class.st'), join(source, 'Shop-Core/Buyer.class.st'));
    rmSync(join(source, 'Shop-Core/CartLine.class.st'));

    const changes = patch(
      '*** Add File: Shop-Core/Coupon.class.st',
      '*** Update File: Shop-Core/Customer.class.st',
      '*** Move to: Shop-Core/Buyer.class.st',
      '*** Delete File: Shop-Core/CartLine.class.st',
    );
    const report = await runHook(sandbox, changes, source);

    expect(report).toContain('src/Shop-Core/Coupon.class.st:3:20: error: Coupon>>code: Undeclared variable code');
    expect(report).toContain(
      `removed CartLine, which is still used in 1 method:\n  ${placeOf(sandbox, CART, 'CartLine for:')}`,
    );
    expect(report).not.toContain('Customer');
  });

  test('tells of a protocol that would put a method into another package', async () => {
    const sandbox = await newSandbox();

    expect(await edit(sandbox, 'src/Shop-Core/Integer.extension.st', '*Shop-Core', 'converting')).toContain(
      "Integer.extension.st:4:12: error: Integer>>asPriceTag: With the protocol 'converting', Pharo files this under another package than Shop-Core. Write { #category : '*Shop-Core' }.",
    );
    expect(await edit(sandbox, CART, "'private'", "'*Shop-Reports'")).toContain("that package's extension file");
  });

  test('says that a new folder needs a package.st', async () => {
    const sandbox = await newSandbox();
    const file = 'src/Shop-Tax/Tax.class.st';
    sandbox.write(file, "Class { #name : 'Tax', #superclass : 'Object', #package : 'Shop-Tax' }\n");

    expect(await afterEdit(sandbox, file)).toContain("add src/Shop-Tax/package.st with Package { #name : 'Shop-Tax' }");
  });

  test('works through a link to the project, and with no git', async () => {
    const sandbox = await newSandbox();
    rmSync(join(sandbox.root, '.git'), { recursive: true });
    const link = join(sandbox.directory, 'a link');
    symlinkSync(sandbox.root, link, 'junction');
    sandbox.replace(CART, '^ customer', '^ custmer');

    expect(await runHook(sandbox, { file_path: join(link, CART) }, link)).toContain(`${CART}:38:4: error`);
  });

  test("parses a stopped image's projected file", async () => {
    const sandbox = await newSandbox();
    const file = '.pharo-agent/mounts/dev/tonel/Kernel/Object.extension.st';
    sandbox.write(file, "Extension { #name : 'Object' }\n\n{ #category : '*Kernel' }\nObject >> odd [ ^ 'open ]\n");

    expect(await afterEdit(sandbox, file)).toContain(`${file}:4:`);
  });
});

describe('saves that no image took in', () => {
  test('are in the history once the hook has seen them, and can be undone', async () => {
    const sandbox = await newSandbox();
    await edit(sandbox, CART, '^ self total', '^ self total + 1');
    await edit(sandbox, CART, '^ self total + 1', '^ self total + 2');

    expect(await sandbox.must('history', '2')).toMatch(/saved file: changed Cart>>price.*-\t\^ self total \+ 1/s);
    await sandbox.must('undo', '2');
    expect(sandbox.changedLines()).toEqual(['-\t^ self total', '+\t^ self total + 1']);
  });

  test('are in the net changes, each once, with nothing of a broken file', async () => {
    const sandbox = await newSandbox();
    await sandbox.must('edit', 'Cart >> price [ ^ 1 ]');
    sandbox.replace(CART, '^ 1', '^ 2');
    sandbox.replace(RECEIPT, '>= 10', '>= (');
    rmSync(join(sandbox.root, 'src/Shop-Core/Integer.extension.st'));

    const net = await sandbox.must('changes');
    expect(net).toMatch(/^2 definitions in entries 1 to 2: /);
    expect(net).toMatch(/-\s+\^ self total.*\+.*\^ 2/s);
    expect(net).toContain('removed Integer>>asPriceTag');
    expect(await sandbox.must('changes')).toBe(net);

    sandbox.git('checkout', '.');
    expect(await sandbox.must('changes')).toContain('No net change in entries 1 to 3');
  });

  test('are found in a project below the top of its repository', async () => {
    const sandbox = await newSandbox();
    renameSync(join(sandbox.root, '.git'), join(sandbox.root, '..', '.git'));
    sandbox.commit('Move the project down');
    sandbox.replace(RECEIPT, '>= 10', '>= 12');

    expect(await sandbox.must('changes')).toMatch(/^1 definition in entry 1: changed Receipt>>firstBulkLine/);
  });
});
