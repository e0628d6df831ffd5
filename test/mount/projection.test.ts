import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { kill } from '../support/processes.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { quoted } from '../support/smalltalk.ts';

const MOUNT = '.pharo-agent/mounts/dev';
const STACK = `${MOUNT}/tonel/Collections-Stack/Stack.class.st`;
const TOOL = `${MOUNT}/tonel/Workshop/Tool.class.st`;
const method = (owner: string, selector: string, body: string) =>
  `\n{ #category : 'extras' }\n${owner} >> ${selector} [\n\t${body}\n]\n`;

describe.skipIf(!pharo)('the projection, on real Pharo', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  const path = (file: string) => join(sandbox.root, file);
  const settle = () => agent.text('sync', { waitForMount: true });
  const makeTool = (methods: number) =>
    agent.value(`| tool | tool := (Object << #Tool package: #Workshop) install.
      1 to: ${methods} do: [ :n | tool compile: 'use' , n printString , ' ^ ' , n printString classified: 'using' ]`);

  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'running', mounts: true });
    agent = await sandbox.agent();
  });
  afterAll(() => sandbox.dispose());

  test('calls are answered while it is written, and it ends with every package but the linked ones', async () => {
    expect(await agent.value('3 + 4')).toBe('7');
    expect(existsSync(path(STACK))).toBe(false);

    await sandbox.must('sync', '--wait-for-mount');

    const folders = readdirSync(path(`${MOUNT}/tonel`));
    expect(folders).toContain('Kernel');
    expect(folders).not.toContain('Shop-Core');
    expect(folders.length).toBeGreaterThan(Number(await agent.value('PackageOrganizer default packages size')) - 10);
    expect(sandbox.git('status', '--short')).toBe('');
  }, 300_000);

  test("a file is what Pharo's own writer gives", async () => {
    const same = await agent.value(
      `(TonelWriter sourceCodeOf: Stack) withUnixLineEndings = '${path(STACK)}' asFileReference contents`,
    );
    expect(same).toBe('true');
  });

  test('a saved file is live at the next call, is journalled, and survives a crash', async () => {
    const edited = sandbox.read(STACK) + method('Stack', 'answer', '^ 42');
    sandbox.write(STACK, edited);

    expect(await agent.value('Stack new answer')).toBe('42');
    expect(await agent.text('history', { limit: 1 })).toContain('saved file: added Stack>>answer');
    await kill((await sandbox.image()).pid);
    expect(await agent.value('Stack new answer')).toBe('42');
  });

  test.runIf(process.platform === 'linux')('a save is seen although the kernel dropped its event', async () => {
    await settle();
    const { keeperPid } = await sandbox.image();
    const queueLength = Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'));
    const noise = (n: number) => `${MOUNT}/tonel/Kernel/.noise-${n % 2}`;
    process.kill(keeperPid, 'SIGSTOP');
    try {
      for (let n = 0; n <= queueLength; n++) appendFileSync(path(noise(n)), 'x');
      sandbox.write(STACK, sandbox.read(STACK) + method('Stack', 'unheard', '^ 1'));
      sandbox.write(CART, sandbox.read(CART) + method('Cart', 'unheard', '^ 2'));
    } finally {
      process.kill(keeperPid, 'SIGCONT');
    }

    expect(await agent.value('Stack new unheard + Cart new unheard')).toBe('3');
    for (const n of [0, 1]) rmSync(path(noise(n)));
    sandbox.git('checkout', '--', CART);
  });

  test('a change in the image reaches its file, and an undo leaves it again', async () => {
    await agent.text('edit', { source: 'Stack >> question [ ^ 6 * 7 ]' });
    await settle();
    expect(sandbox.read(STACK)).toContain('Stack >> question [');

    await agent.text('undo');
    await settle();
    expect(sandbox.read(STACK)).not.toContain('Stack >> question [');
  });

  test('a broken file changes nothing, is not overwritten, and its entry in errors goes when it is mended', async () => {
    const sound = sandbox.read(STACK);
    const broken = sound + method('Stack', 'oops', '^ (1 + ');
    sandbox.write(STACK, broken);

    expect(await agent.text('evaluate', { code: "Stack compile: 'meanwhile ^ 1'" })).toMatch(
      /Stack\.class\.st:\d+:\d+: /,
    );
    expect((await sandbox.cli('sync', '--wait-for-mount')).status).toBe(1);
    expect(sandbox.read(STACK)).toBe(broken);
    expect(sandbox.read(`${MOUNT}/errors/Collections-Stack.Stack.class.st.txt`)).toContain(`${STACK}:`);

    sandbox.write(STACK, sound + method('Stack', 'oops', '^ 2'));
    expect(await agent.value('Stack new oops + Stack new meanwhile')).toBe('3');
    await settle();
    expect(sandbox.read(STACK)).toContain('Stack >> meanwhile [');
    expect(readdirSync(path(`${MOUNT}/errors`))).toEqual([]);
  });

  test("errors also says why one of the project's files was not taken in", async () => {
    const file = 'src/Shop-Core/Customer.class.st';
    sandbox.replace(file, "'Object'", "'Person'");
    await settle();
    expect(sandbox.read(`${MOUNT}/errors/Shop-Core.Customer.class.st.txt`)).toContain(
      'The superclass Person is not in the image',
    );

    sandbox.git('checkout', '--', file);
    await settle();
    expect(readdirSync(path(`${MOUNT}/errors`))).toEqual([]);
  });

  test("critiques are current for the project's classes and for edited ones", async () => {
    await agent.text('edit', { source: 'Customer >> idle [ | unused | ^ 1 ] Stack >> idle [ | unused | ^ 1 ]' });
    await settle();
    expect(sandbox.read(`${MOUNT}/critiques/Customer.txt`)).toMatch(
      /^Customer>>idle: .*\(src\/Shop-Core\/Customer.class.st:\d+\)$/m,
    );
    expect(sandbox.read(`${MOUNT}/critiques/Stack.txt`)).toContain('Stack>>idle: ');

    await agent.text('undo');
    await settle();
    expect(existsSync(path(`${MOUNT}/critiques/Customer.txt`))).toBe(false);
  });

  test("repositories gives each one's branch, packages and changes", async ({ skip }) => {
    if ((await settle()).includes('Iceberg does not know')) skip('Iceberg cannot use git with this VM');
    await agent.text('edit', { source: 'Customer >> isKnown [ ^ name notNil ]' });
    await settle();
    const report = () => sandbox.read(`${MOUNT}/repositories/shop.txt`);
    expect(report()).toMatch(
      /Branch: main\nPackages:\n( {2}.*\n)* {2}Shop-Core\n[\s\S]*Changes:\n {2}added Customer>>isKnown\n/,
    );

    sandbox.git('switch', '--quiet', '--create', 'feature');
    sandbox.commit('Know customers');
    await expect
      .poll(async () => (await settle()) && report(), { timeout: 20_000 })
      .toMatch(/Branch: feature\n[\s\S]*No changes/);
  });

  test('a few methods can be removed, but many wait for a yes or a no', async () => {
    await makeTool(14);
    await settle();
    const whole = sandbox.read(TOOL);
    const keeping = (count: number) =>
      whole
        .split(/(?=\n\{ #category)/)
        .slice(0, count + 1)
        .join('');

    sandbox.write(TOOL, keeping(12));
    expect(await agent.value('Tool selectors size')).toBe('12');

    sandbox.write(TOOL, keeping(1) + method('Tool', 'zest', '^ 0'));
    expect(await agent.text('evaluate', { code: 'Tool selectors size' })).toMatch(
      /^12 [\s\S]*11 definitions.*confirm_removal/,
    );
    await agent.text('confirm_removal', { remove: false });
    await settle();
    expect(sandbox.read(TOOL)).toBe(keeping(12) + method('Tool', 'zest', '^ 0'));

    sandbox.write(TOOL, keeping(1));
    await agent.text('tool_call', { name: 'confirm_removal' });
    expect(await agent.value('Tool selectors size')).toBe('1');
  });

  test('renaming a file changes no code, and deleting one waits for a yes', async () => {
    const renamed = TOOL.replace('Tool.class', 'Other.class');
    renameSync(path(TOOL), path(renamed));
    expect(await settle()).not.toContain('confirm_removal');

    rmSync(path(renamed));
    expect(await agent.value('Smalltalk includesKey: #Tool')).toBe('true');
    await agent.text('confirm_removal');
    expect(await agent.value('Smalltalk includesKey: #Tool')).toBe('false');
  });

  test('a new folder and file make a package and a class', async () => {
    sandbox.write(`${MOUNT}/tonel/Garage/package.st`, "Package { #name : 'Garage' }\n");
    sandbox.write(
      `${MOUNT}/tonel/Garage/Van.class.st`,
      `Class { #name : 'Van', #superclass : 'Object', #package : 'Garage' }\n${method('Van', 'wheels', '^ 4')}`,
    );
    expect(await agent.value('{ Van package name. Van new wheels }')).toBe('#(#Garage 4)');
  });

  test('a file that is saved while another is being taken in is taken in too', async () => {
    const [van, lorry] = ['Van', 'Lorry'].map((name) => `${MOUNT}/tonel/Garage/${name}.class.st`);
    const text = quoted("Class { #name : 'Lorry', #superclass : 'Object', #package : 'Garage' }");
    const save = `${quoted(path(lorry))} asFileReference writeStreamDo: [ :stream | stream << ${text} ]`;
    await settle();

    sandbox.write(van, sandbox.read(van) + method('Van class', 'initialize', save));
    await settle();

    expect(await agent.value('Smalltalk includesKey: #Lorry')).toBe('true');
  });

  test('a method with no source gets a stand-in, and any other fault ends the wait', async () => {
    const sourceOfLost = (answer: string) =>
      agent.value(`CompiledMethod compile: 'sourceCode
        self selector = #lost ifTrue: [ ^ ${answer} ].
        ^ self sourceCodeOrNil ifNil: [ self codeForNoSource ]'`);
    await agent.value("Van compile: 'lost ^ 1'");
    await settle();

    await sourceOfLost('Error signal: #Broken');
    await agent.value("Van compile: 'doors ^ 3'");
    expect(await settle()).toMatch(/^The mount is not complete.*Broken/s);

    await sourceOfLost('nil');
    await settle();
    expect(sandbox.read(`${MOUNT}/tonel/Garage/Van.class.st`)).toMatch(/Van >> doors.*Van >> lost \[\s+self error:/s);
    expect(await agent.text('read', { targets: ['Van>>lost'] })).toMatch(
      /Van >> lost \[\s+self error: 'The image has lost/,
    );
    expect(await agent.text('search', { query: '^ 3', kind: 'source', scope: 'Van' })).toContain('Van>>doors');
    expect(await agent.text('check', { targets: ['Van'] })).toMatch(/^0 errors/);

    await sourceOfLost('self sourceCodeOrNil');
  });

  test('an adopted package leaves the mount', async () => {
    await agent.text('adopt', { package: 'Garage' });
    await settle();
    expect(existsSync(path(`${MOUNT}/tonel/Garage`))).toBe(false);
    expect(sandbox.read('src/Garage/Van.class.st')).toContain('Van >> wheels [');
  });

  test('a later start rewrites nothing, and takes in what was saved while the image was stopped', async () => {
    const untouched = path(`${MOUNT}/tonel/Kernel/Object.class.st`);
    const before = statSync(untouched).mtimeMs;
    await sandbox.must('image', 'stop');
    sandbox.replace(STACK, '^ 42', '^ 43');

    expect(await agent.value('Stack new answer')).toBe('43');
    await settle();
    expect(statSync(untouched).mtimeMs).toBe(before);
  });

  test('a file that was broken across a restart does not revert what the image changed meanwhile', async () => {
    const sound = sandbox.read(STACK);
    sandbox.write(STACK, `${sound}]`);
    await agent.text('edit', { source: 'Stack >> oops [ ^ 5 ]' });
    await sandbox.must('image', 'restart');

    sandbox.write(STACK, sound + method('Stack', 'mended', '^ 1'));

    expect(await agent.value('Stack new oops + Stack new mended')).toBe('6');
  });

  test('files that were only touched, as by a copy, do not bring back what the image has since lost', async () => {
    // No journal entry tells of this method, as none does of another Pharo's code.
    await agent.value("Stack compileSilently: 'passing ^ 1' classified: 'extras'");
    await agent.text('edit', { source: 'Stack >> lasting [ ^ 1 ]' });
    await settle();
    expect(sandbox.read(STACK)).toContain('passing');
    await sandbox.must('image', 'stop', '--no-save');
    const tonel = path(`${MOUNT}/tonel`);
    for (const file of readdirSync(tonel, { recursive: true, encoding: 'utf8' }))
      utimesSync(join(tonel, file), new Date(), new Date());

    await settle();

    expect(await agent.value('Stack includesSelector: #passing')).toBe('false');
    expect(sandbox.read(STACK)).not.toContain('passing');
  });

  test('deleting a package folder, or the whole mount, removes no code', async () => {
    const entries = await agent.text('history', { limit: 1 });
    rmSync(path(`${MOUNT}/tonel/Collections-Stack`), { recursive: true });
    await settle();
    expect(sandbox.read(STACK)).toContain('^ 43');

    rmSync(path(MOUNT), { recursive: true, maxRetries: 5 });
    expect(await agent.text('evaluate', { code: 'Stack new answer' })).toMatch(
      /^43 {2}"SmallInteger"(\nNote: Only in the image.*)?$/,
    );
    expect((await agent.text('history', { limit: 1 })).split(' ')[0]).toBe(entries.split(' ')[0]);
    await expect.poll(() => existsSync(path(`${MOUNT}/tonel/AST-Core/package.st`)), { timeout: 60_000 }).toBe(true);
  });
});

describe.skipIf(!pharo)('the mount root, on real Pharo', () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'declared', mounts: true });
  });
  afterAll(() => sandbox.dispose());

  test('one that cannot be written never stops the image', async () => {
    sandbox.write('blocked', 'a file, where a folder would have to be');

    const started = await sandbox.cli('image', 'start', '--mount-root', 'blocked');

    expect(started).toMatchObject({ status: 0, text: expect.stringContaining('The image is not projected') });
    expect(await sandbox.must('evaluate', '3 + 4')).toBe('7  "SmallInteger"\n');
  });

  test("a folder that holds somebody's files is left alone", async () => {
    await sandbox.must('image', 'stop', '--no-save');
    sandbox.write('notes/dev/ideas.md', 'Mine');

    expect(await sandbox.must('image', 'start', '--mount-root', 'notes')).toContain('it already holds ideas.md');
    expect(readdirSync(join(sandbox.root, 'notes/dev'))).toEqual(['ideas.md']);
  });

  test('--mount-root moves the projection, is remembered, and git ignores the folder', async () => {
    await sandbox.must('image', 'stop', '--no-save');
    await sandbox.must('image', 'start', '--mount-root', 'pharo files');
    await sandbox.must('image', 'restart', '--no-save');

    await expect
      .poll(() => existsSync(join(sandbox.root, 'pharo files/dev/tonel/AST-Core/package.st')), { timeout: 60_000 })
      .toBe(true);
    expect(sandbox.git('status', '--short')).not.toContain('pharo files');
  });
});
