import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Checkout } from '../../src/checkout/checkout.ts';
import { ProjectWriter } from '../../src/sync/writer.ts';
import { CART_FILE, makeProject, REPORT_FILE } from '../checkout/project.ts';

function addition(selector: string, packageName = 'Shop-Core') {
  const protocol = packageName === 'Shop-Core' ? 'accessing' : `*${packageName}`;
  const where = { package: packageName, className: 'Cart', side: 'instance' };
  return { before: null, after: { kind: 'method', ...where, selector, protocol, source: `${selector}\n\t^ 1` } };
}

const draftOf = (...changes) => ({ origin: 'edit', changes, checkoutPackages: ['Shop-Core', 'Shop-Reports'] });
const TWO_FILES = draftOf(addition('one'), addition('two', 'Shop-Reports'));

async function setUp() {
  const project = makeProject();
  const newWriter = () => new ProjectWriter({ root: project.root, stateDirectory: project.cacheDirectory });
  const git = (args: string[], input = '') => execFileSync('git', args, { cwd: project.root, input, encoding: 'utf8' });
  git(['init', '--quiet']);
  return { project, newWriter, git, writer: newWriter(), checkout: await project.open() };
}

/** Leaves what a writer leaves that is killed after it has written some of its files. */
async function killedAfter(written: number) {
  const parts = await setUp();
  const { project, writer, checkout } = parts;
  const edits = await writer.check(checkout, TWO_FILES);
  mkdirSync(writer.journal.directory, { recursive: true });
  const intent = { version: 1, number: 1, draft: TWO_FILES, edits };
  writeFileSync(join(writer.journal.directory, 'intent.json'), JSON.stringify(intent));
  for (const { path, after } of edits.slice(0, written)) project.save(path, after);
  return parts;
}

describe('a write that was killed', () => {
  test('half way is finished and journalled, once', async () => {
    const { project, newWriter, writer } = await killedAfter(1);

    await Promise.all([newWriter().recover(), newWriter().recover()]);

    expect(project.read(CART_FILE) + project.read(REPORT_FILE)).toMatch(/Cart >> one.*Cart >> two/s);
    expect(writer.journal.position).toBe(1);
  });

  test('before its first file is dropped', async () => {
    const { project, writer } = await killedAfter(0);
    const before = project.contents();

    await writer.recover();

    expect([project.read(CART_FILE), writer.journal.position]).toEqual([before[CART_FILE], 0]);
  });

  test('leaves a file that has moved on since', async () => {
    const { project, writer } = await killedAfter(1);
    project.save(REPORT_FILE, "Extension { #name : 'Cart' }\n");

    await writer.recover();

    expect(project.read(REPORT_FILE)).toBe("Extension { #name : 'Cart' }\n");
  });
});

test('a change outside the checkout is journalled without reading it', async () => {
  const { project, writer } = await setUp();

  const { entry, files } = await writer.write(new Checkout(project), { ...TWO_FILES, checkoutPackages: [] });

  expect([entry.number, files]).toEqual([1, []]);
});

describe('two writers', () => {
  test('of different methods in one file lose none', async () => {
    const { project, newWriter, writer } = await setUp();
    const selectors = ['one', 'two', 'three', 'four'];

    await Promise.all(selectors.map(async (each) => newWriter().write(await project.open(), draftOf(addition(each)))));

    for (const each of selectors) expect(project.read(CART_FILE)).toContain(`Cart >> ${each} [`);
    expect(writer.journal.position).toBe(4);
  });

  test('of different methods: one that comes between a refresh and a check refuses nothing', async () => {
    const { project, newWriter, writer, checkout } = await setUp();
    await newWriter().write(await project.open(), draftOf(addition('one')));

    const [{ after }] = await writer.check(checkout, draftOf(addition('two')), { isRefreshed: true });

    expect(after).toMatch(/Cart >> one \[.*Cart >> two \[/s);
  });

  test('of one method: the second is refused', async () => {
    const { project, newWriter, writer, checkout } = await setUp();
    const other = { before: null, after: { ...addition('one').after, source: 'one\n\t^ 2' } };
    const checked = await writer.check(checkout, draftOf(other));
    await newWriter().write(await project.open(), draftOf(addition('one')));

    await expect(writer.write(checkout, draftOf(other), checked)).rejects.toThrow(/changed under this edit.*Cart>>one/);
    expect(writer.journal.position).toBe(1);
  });
});

describe('git goes first', () => {
  test('a write waits for index.lock to go', async () => {
    const { project, writer, checkout } = await setUp();
    project.save('.git/index.lock', '');
    let atRelease = '';
    setTimeout(() => {
      atRelease = project.read(CART_FILE);
      project.remove('.git/index.lock');
    }, 100);

    await writer.write(checkout, TWO_FILES);

    expect([atRelease, project.read(CART_FILE)].map((text) => text.includes('Cart >> one'))).toEqual([false, true]);
  });

  test('a lock that stays is named', async () => {
    const { project, writer, checkout } = await setUp();
    project.save('.git/index.lock', '');

    await expect(writer.write(checkout, TWO_FILES)).rejects.toThrow(/index.lock exists\), so no file was written/);
    expect(writer.journal.position).toBe(0);
  });

  test('an unmerged file stops the whole write', async () => {
    const { project, writer, checkout, git } = await setUp();
    const blob = git(['hash-object', '-w', REPORT_FILE]).trim();
    git(['update-index', '--index-info'], `100644 ${blob} 2\t${REPORT_FILE}\n100644 ${blob} 3\t${REPORT_FILE}\n`);

    await expect(writer.write(checkout, TWO_FILES)).rejects.toThrow(`${REPORT_FILE} is unmerged in git`);
    expect(project.read(CART_FILE)).not.toContain('Cart >> one');
  });
});
