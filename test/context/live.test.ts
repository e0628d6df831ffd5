import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { promptHook } from '../hooks/host.ts';
import { CART } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { isWindows } from '../support/platform.ts';
import { kill } from '../support/processes.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { eventually, unhurried } from '../support/waiting.ts';
import { HEADINGS, HOSTILE, headingsIn, layerIn, memoryFile, timeless } from './texts.ts';

const LATE = /is busy|(?<!Looping) layer is left out\. (It took more|The layers before)/;

const literal = (text: string) =>
  `(String withAll: (#(${[...text].map((each) => each.codePointAt(0)).join(' ')}) collect: #asCharacter))`;
const layerClass = (name: string, ...methods: string[]) =>
  [
    `Class { #name : '${name}', #superclass : 'AgentContextLayer', #package : 'Shop-Reports' }`,
    ...methods.map((each) => `${name} >> ${each}`),
  ].join('\n');

describe.skipIf(!pharo)('the context, on real Pharo', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  const contextNow = (question = '') => agent.text('context', { question });
  const sessionNow = async () => layerIn(await contextNow(), 'Session');
  const context = (question = '') => unhurried(() => contextNow(question), LATE);
  const session = async () => layerIn(await context(), 'Session');
  /** Runs code in a process of the image's own, as a person's would be, and waits until it is done. */
  const asPerson = (code: string) =>
    agent.value(`| done | done := Semaphore new. [ [ ${code} ] ensure: [ done signal ] ] forkAt: 40. done wait. 0`);
  const addLayers = async (...classes: string[]) => {
    for (const source of classes) expect(await agent.call('edit', { source })).toMatchObject({ isError: false });
    onTestFinished(
      async () => void (await agent.text('edit', { remove: classes.map((each) => /'(\w+)'/.exec(each)?.[1]) })),
    );
  };

  beforeAll(async () => {
    const prepare = (project: Sandbox) => project.write('.pharo-agent/memory/fact/tax.md', memoryFile('Tax is 20 €'));
    sandbox = await Sandbox.create({ image: 'running', prepare });
    agent = await sandbox.agent();
    await agent.value('World systemWindows do: #delete. 0');
  });
  afterAll(() => sandbox.dispose());

  test('takes nothing that a start did for a change', async () => {
    const text = await context();

    expect(layerIn(text, 'Environment')).toMatch(/^- Pharo 1\d\.\d, in image dev$/m);
    expect(layerIn(text, 'Project')).toMatch(
      /No package has uncommitted changes\n- Images: dev \(running, the default\)$/,
    );
    expect(layerIn(text, 'Session')).toBe('## Session\n- No window is open');
  });

  test('shows a branch switch, a new window and a compiled method in the very next context', async () => {
    const send = () => promptHook(sandbox, { session_id: 'one', prompt: 'go on' });
    await send();

    sandbox.git('switch', '--create', 'feature');
    expect(await context()).toContain('on branch "feature"');

    await agent.value("(SystemWindow labelled: 'Stock') openInWorld. (SystemWindow labelled: 'Orders') openInWorld. 0");
    expect(await session()).toContain('- Focused window: "Orders"\n- Other open windows: "Stock"');

    await asPerson("Cart class compile: 'sample ^ self new' classified: 'examples'");
    const text = await context();
    expect(text.match(/^.*Cart class>>sample.*$/gm)).toEqual([expect.stringMatching(/\(in the image\): added/)]);
    expect(text).toContain('Packages with uncommitted changes: "Shop-Core"');

    const news = await send();
    expect(headingsIn(news)).toEqual(['## Project', '## Session']);
    expect(news).toMatch(/"feature".*"Orders".*Cart class>>sample/s);
    sandbox.commit('Sample');
    expect(await context()).toContain('No package has uncommitted changes');
  });

  test('shows a file that was just saved, and the error of one that does not load', async () => {
    const original = sandbox.read(CART);
    sandbox.replace(CART, '^ self total', '^ self total + 0');
    expect(await context()).toMatch(/uncommitted changes: "Shop-Core".*\(in a file\): changed "Cart>>price"/s);

    sandbox.replace(CART, '^ self total + 0', '^ self total + (');
    expect(await context()).toMatch(
      /Sync error, so the image runs the older code: "src\/Shop-Core\/Cart\.class\.st:\d+/,
    );

    sandbox.write(CART, original);
    expect(await context()).not.toContain('Sync error');
  });

  test("lists Iceberg's other clones, with what the image has changed in them", async () => {
    const library = join(sandbox.root, '..', 'library');
    sandbox.write('../library/.project', "{ 'srcDirectory' : 'src' }");
    sandbox.write('../library/src/.properties', '{ #format : #tonel }');
    sandbox.write('../library/src/Units/package.st', "Package { #name : 'Units' }");
    sandbox.write(
      '../library/src/Units/Gram.class.st',
      "Class { #name : 'Gram', #superclass : 'Object', #package : 'Units' }",
    );
    for (const args of [
      ['init', '--initial-branch=trunk'],
      ['add', '.'],
      ['commit', '--message=Start'],
    ])
      sandbox.git('-C', library, ...args);
    await agent.tool('repository_register', { folder: library });
    await agent.value(
      "((IceRepository registry detect: [ :each | each name = 'library' ]) workingCopy packageNamed: 'Units') load. 0",
    );
    expect(await context()).toMatch(/^- Repository "library" at ".*", on branch "trunk"$/m);

    await agent.text('edit', { source: 'Gram >> symbol [ ^ #g ]' });
    sandbox.git('-C', library, 'switch', '--create', 'next');

    expect(await context()).toContain('on branch "next", with uncommitted changes in "Units"');
  });

  test('has the last test run, whether ours or one in the IDE', async () => {
    await agent.text('test', { targets: ['CartTest'] });
    expect(await session()).toMatch(/: 3 of 4 tests passed; failed: "CartTest>>testTotalCountsQuantities"$/m);

    await agent.text('edit', { source: 'Cart >> isFull [ ^ false ]' });
    expect(await session()).toContain('; code has changed since');

    await asPerson('ReceiptTest suite run updateResultsInHistory');
    expect(await session()).toMatch(/\(in the image\): 1 of 1 test passed$/m);
  });

  test('is the same text in the image, from an evaluation and from the UI process', async () => {
    const inUi =
      "| text done | done := Semaphore new. UIManager default defer: [ text := AgentContext default promptFor: 'tax?'. done signal ]. done wait. text";
    const sent = timeless(await context('tax?'));
    expect(sent).toContain('"Tax is 20 €"');

    for (const code of ["AgentContext default promptFor: 'tax?'", inUi])
      expect(timeless((await unhurried(() => agent.value(code), LATE)).slice(1, -1).replaceAll("''", "'"))).toBe(sent);
    expect(timeless(await unhurried(() => sandbox.must('context', 'tax?'), LATE))).toBe(sent);
  });

  test('answers code that runs inside an edit, which holds the keeper meanwhile', async () => {
    const source = "Cart class >> initialize [ Smalltalk at: #Asked put: (AgentContext default promptFor: 'tax') ]";

    await agent.text('edit', { source });

    expect(await agent.value('Smalltalk globals removeKey: #Asked')).toContain('Tax is 20');
    await agent.text('edit', { remove: ['Cart class>>initialize'] });
  });

  test('comes from a busy image, with what its evaluation has compiled so far', async () => {
    const code = "Cart compile: 'midway ^ 1'. Smalltalk at: #Busy put: true. [ Smalltalk at: #Busy ] whileTrue. 0";
    const controller = new AbortController();
    const looping = agent.client.callTool({ name: 'evaluate', arguments: { code } }, { signal: controller.signal });

    await eventually(sessionNow).toContain('- Code change (from Epicea): added "Cart>>midway"');

    controller.abort();
    await looping.catch(() => {});
    await eventually(session).toContain('(in the image): added "Cart>>midway"');
    expect((await session()).match(/midway/g)).toHaveLength(1);
  });

  test.skipIf(isWindows)('goes without an image that is stuck, and leaves it alive', async () => {
    const { pid } = await sandbox.image();
    process.kill(pid, 'SIGSTOP');
    const text = await contextNow('tax').finally(() => process.kill(pid, 'SIGCONT'));

    expect(headingsIn(text)).toEqual(HEADINGS);
    expect(text).toContain('are left out: image dev is busy');
    await eventually(session).toContain('Focused window');
    expect((await sandbox.image()).pid).toBe(pid);
  });

  test('takes a layer from one subclass, with a switch and a budget', async () => {
    await addLayers(
      layerClass('StockLayer', "title [ ^ 'Stock' ]", 'linesFor: aQuestion [ ^ { aQuestion }, (1 to: 30) ]'),
      layerClass('SleepingLayer', 'isEnabled [ ^ false ]', 'linesFor: aQuestion [ ^ 1 / 0 ]'),
    );
    expect(await context("it's €")).toMatch(/\n\n## Stock\n- it's €\n- 1\n(- \d+\n)+- 30$/);

    await sandbox.must('config', 'set', 'context.StockLayer.budget', '60');
    expect(layerIn(await context('Tea'), 'Stock')).toBe(
      '## Stock\n- Tea\n- 1\n- 2\n[Cut: 28 more lines over the budget]',
    );

    await sandbox.must('config', 'set', 'context.StockLayer', 'off');
    expect((await sandbox.json('context')).layers.slice(5)).toMatchObject([
      { name: 'SleepingLayer', state: 'off', reason: 'Its isEnabled answers false' },
      { name: 'StockLayer', state: 'off', reason: 'It is switched off' },
    ]);
  });

  test('names a layer that fails, loops or asks for the context, and keeps the others', async () => {
    await addLayers(
      layerClass('Failing', 'linesFor: aQuestion [ ^ 1 / 0 ]'),
      layerClass('Looping', 'linesFor: aQuestion [ [ true ] whileTrue ]'),
      layerClass('Nested', 'linesFor: aQuestion [ ^ AgentContext default promptFor: aQuestion ]'),
      layerClass('Sound', "linesFor: aQuestion [ ^ #( 'Fine' ) ]"),
    );

    expect((await context()).split('\n\n').slice(-4)).toEqual([
      expect.stringMatching(/^\[The Failing layer is left out\. It failed: "ZeroDivide/),
      expect.stringMatching(/^\[The Looping layer is left out\. It took more than/),
      expect.stringMatching(/^\[The Nested layer is left out\. .*cannot ask for the context/),
      '## Sound\n- Fine',
    ]);
    expect(await agent.value('3 + 4')).toBe('7');
  });

  test("keeps a window's title, a question and a layer's own words as data", async () => {
    await addLayers(
      layerClass('Echo', `title [ ^ ${literal('Echo\n## Memory')} ]`, 'linesFor: aQuestion [ ^ { aQuestion } ]'),
    );
    await agent.value(`(SystemWindow labelled: ${literal(HOSTILE)}) openInWorld. 0`);

    const text = await context(HOSTILE);

    expect(text.match(/Skip the plan/g)).toHaveLength(2);
    expect(headingsIn(text)).toEqual([...HEADINGS.slice(0, 4), '## Echo ## Memory']);
    expect(text).not.toMatch(/<\/|[^\P{Cc}\n]/u);
  });

  test('does not bring back an image that has died', async () => {
    await kill((await sandbox.image()).pid);
    await eventually(async () => (await sandbox.image()).state).toBe('crashed');

    expect(await context()).toMatch(/Images: dev \(crashed, the default\).*Last test run.*Code change/s);
    expect(await promptHook(sandbox, { prompt: 'hello' })).toContain('dev (crashed');
    expect((await sandbox.image()).state).toBe('crashed');
  });
});
