import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { BASELINE, CART, RECEIPT } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { kill } from '../support/processes.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { eventually } from '../support/waiting.ts';
import { afterEdit, edit, placeOf, revertEdits, runHook } from './host.ts';

describe.skipIf(!pharo)('the edit hook, with a running image', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  const mountRoot = () => join(sandbox.directory, 'mounts');

  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'running' });
    agent = await sandbox.agent();
  });
  afterEach(() => revertEdits(sandbox, agent));
  afterAll(() => sandbox.dispose());

  test('is silent after a clean edit of a method that had a critique, and the edit is live', async () => {
    expect(await agent.text('check', { targets: ['Receipt>>text'] })).toContain('cascaded nextPutAll:');

    expect(await edit(sandbox, RECEIPT, "'Total: '", "'Sum: '")).toBe('');
    expect(await agent.value('(Receipt for: Cart new) text')).toBe("'Sum: 0.00'");
  });

  test('gives the same new critique whether or not the image took the save in first, and only once', async () => {
    const faulty = 'lines size = 0 ifTrue: [ ^ 0 ]. ^ self total';
    const atOnce = await edit(sandbox, CART, '^ self total', faulty);
    expect(atOnce).toContain(`${placeOf(sandbox, CART, faulty)}:2: warning: Cart>>price: Checks for empty collection`);

    await edit(sandbox, CART, faulty, '^ self total');
    sandbox.replace(CART, '^ self total', faulty);
    await agent.tool('sync');
    expect(await afterEdit(sandbox, CART)).toBe(atOnce);

    expect(await edit(sandbox, CART, '[ ^ 0 ]', '[ ^ 1 ]')).toBe('');
  });

  test('does not blame an edit for what an earlier save brought, which no hook was told of', async () => {
    sandbox.replace(CART, '^ customer', '| unused | ^ customer');
    await agent.tool('sync');
    // A file's time is a little coarse.
    await sleep(20);

    expect(await edit(sandbox, CART, '^ self total', '^ self total max: 0')).toBe('');
  });

  test('names undeclared variables, unknown classes and invented selectors, with what was likely meant', async () => {
    const report = await edit(
      sandbox,
      CART,
      '^ customer',
      '^ OrderedColection with: (custmer detect: #a ifAbsent: [ ])',
    );

    const place = placeOf(sandbox, CART, 'custmer');
    expect(report).toContain(
      `${place}:4: error: Cart>>customer: There is no class or global OrderedColection. Did you mean OrderedCollection`,
    );
    expect(report).toContain(`${place}:28: error: Cart>>customer: Undeclared variable custmer. Did you mean customer?`);
    expect(report).toMatch(/Nothing implements #detect:ifAbsent:\. Did you mean .*detect:ifNone:/);
    expect(report).not.toContain('Loaded with warnings');
  });

  test("hints at another language's selector that only an unrelated class has, unless the project has it", async () => {
    expect(await edit(sandbox, CART, '^ customer', '^ lines map: #price')).toContain(
      'hint: Cart>>customer: Collection has no #map:. If that is the receiver, send collect: instead.',
    );
    await agent.text('edit', { source: 'Customer >> length [ ^ 1 ]' });
    expect(await edit(sandbox, CART, '^ lines map: #price', '^ customer length')).toBe('');
  });

  test('gives what only Pharo refuses, and then what came with the mended file', async () => {
    sandbox.replace(CART, '^ customer', '| unused | ^ customer');
    expect(await edit(sandbox, CART, "'Object'", "'Objct'")).toContain(
      `still runs the older code:\n  ${CART}:4:1: The superclass Objct is not in the image`,
    );
    expect(await edit(sandbox, CART, "'Objct'", "'Object'")).toContain(
      `${placeOf(sandbox, CART, 'unused')}:4: warning`,
    );
  });

  test('tells of a new variable that nothing uses, and of a removed one that something does', async () => {
    expect(await edit(sandbox, CART, "'lines',", "'lines', 'first',")).toContain('[first] Unused instance variable');

    const report = await edit(sandbox, CART, "'customer'\n", "'buyer'\n");
    expect(report).toContain('removed the variable customer of Cart, which is still used in 2 methods');
    expect(report).not.toContain('[first]');
  });

  test("refuses a new file that would replace one of Pharo's classes, which outlives that file", async () => {
    const file = 'src/Shop-Core/Bag.class.st';
    sandbox.write(
      file,
      "Class { #name : 'Bag', #superclass : 'Object', #package : 'Shop-Core' }\nBag >> size [ ^ 0 ]\n",
    );

    expect(await afterEdit(sandbox, file)).toContain(`${file}:1:1: Bag is a class of Collections-Unordered already`);
    rmSync(join(sandbox.root, file));
    expect(await afterEdit(sandbox, file)).toBe('');
    expect(await agent.value('#(1 1) asBag size')).toBe('2');
  });

  test('tells of the users of a deleted class', async () => {
    const file = 'src/Shop-Core/CartLine.class.st';
    rmSync(join(sandbox.root, file));

    expect(await afterEdit(sandbox, file)).toContain(`${placeOf(sandbox, CART, 'CartLine for:')}: Cart>>lineFor:`);
  });

  test('passes on that a class-side initialize failed', async () => {
    sandbox.write(
      CART,
      `${sandbox.read(CART)}\n{ #category : 'class initialization' }\nCart class >> initialize [ 1 / 0 ]\n`,
    );

    expect(await afterEdit(sandbox, CART)).toMatch(/Cart class>>initialize failed.*ZeroDivide/);
  });

  test('says where the baseline leaves a package out, and goes by the files', async () => {
    sandbox.write('src/Shop-Tax/package.st', "Package { #name : 'Shop-Tax' }\n");
    const file = 'src/Shop-Tax/Tax.class.st';
    sandbox.write(
      file,
      "Class { #name : 'Tax', #superclass : 'Object', #package : 'Shop-Tax' }\nTax >> rate [ ^ rate ]\n",
    );

    const report = await afterEdit(sandbox, file);
    expect(report).toContain('Undeclared variable rate');
    expect(report).toContain('the baseline does not load it');
  });

  test('answers while a slow baseline loads, and lets the load finish', async () => {
    const slow = 'spec for: #common do: [ Smalltalk at: #Loaded ifAbsentPut: [ (Delay forSeconds: 4) wait. true ].';

    expect(await edit(sandbox, BASELINE, 'spec for: #common do: [', slow)).toContain('is loading the baseline');
    expect(await agent.value('Smalltalk at: #Loaded')).toBe('true');
  });

  test('does not restart an image that crashed', async () => {
    await kill((await sandbox.image()).pid);

    expect(await edit(sandbox, CART, '^ customer', '^ custmer')).toMatch(
      /Undeclared variable custmer.*From the files alone/s,
    );
    expect((await sandbox.image()).pid).toBeUndefined();
  });

  test('what was saved and committed while the image was stopped is journalled at its start', async () => {
    await sandbox.must('image', 'start');
    await sandbox.must('image', 'stop');
    sandbox.replace(RECEIPT, '>= 10', '>= 12');
    sandbox.commit('Raise the limit');
    await sandbox.must('image', 'start');

    expect(await sandbox.must('history', '--limit', '1')).toContain('saved file: changed Receipt>>firstBulkLine');
  });

  test('judges a file of a mount that lies outside the project', async () => {
    sandbox.configure({ mounts: true, mountRoot: mountRoot() });
    await sandbox.must('image', 'restart');
    const source = join(mountRoot(), 'dev', 'tonel');
    const path = join(source, 'Announcements-Core', 'Announcer.class.st');
    await eventually(() => existsSync(path)).toBe(true);
    const text = readFileSync(path, 'utf8');
    const line = text.split('\n').length + 3;
    const save = (body: string) => {
      writeFileSync(path, `${text}\n{ #category : 'extras' }\nAnnouncer >> extra [\n\t${body}\n]\n`);
      return runHook(sandbox, { file_path: path });
    };

    expect(await save('^ (1')).toContain(`Announcer.class.st:${line}:4: The ( opened here is never closed`);
    expect(await save('^ 1 + missing')).toContain(
      `Announcer.class.st:${line}:8: error: Announcer>>extra: Undeclared variable missing`,
    );
    expect(await save('^ 1')).toBe('');
    expect(await save('^ 1 + missing')).toContain('Undeclared variable missing');
    writeFileSync(path, text);
    expect(await agent.value('Announcer includesSelector: #extra')).toBe('false');

    await save('| unused |');
    // The projection takes its turn when no call runs, and must leave the file as it was saved.
    await sleep(500);
    expect(readFileSync(path, 'utf8')).toMatch(/unused \|\n]\n$/);
    expect(await runHook(sandbox, { file_path: path })).toContain(`Announcer.class.st:${line}:4: warning`);
  });
});
