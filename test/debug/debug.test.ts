import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { objectIn, positionIn, stackIn, use } from './debugging.ts';

const FAILING = 'CartTest>>testTotalCountsQuantities';
const FIXTURES = `
Class { #name : 'TillTest', #superclass : 'TestCase', #instVars : [ 'till' ], #package : 'Shop-Tests' }
TillTest >> setUp [ super setUp. till := OrderedCollection with: 5. Transcript show: 'up;' ]
TillTest >> tearDown [ Transcript show: 'down;'. super tearDown ]
TillTest >> testA [ self assert: (till first / 0) equals: 1 ]
TillTest >> testB [ self assert: till size equals: 1 ]
Cart >> firstDear [ lines do: [ :line | (self isDear: line) ifTrue: [ ^ line product ] ]. ^ nil ]
Cart >> share: parts [
	| whole |
	whole := 12.
	^ whole / parts
]
Cart >> spin [ | turns | turns := 0. [ true ] whileTrue: [ turns := turns + 1 ] ]
Cart >> sink [ ^ self sink + 1 ]`;

describe.skipIf(!pharo)('the debugger, on real Pharo', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  const debug = (action?: string, args = {}) => use(agent, 'debug', { action, ...args });
  const fail = async (code: string) => stackIn(await agent.text('evaluate', { code }));
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'running' });
    agent = await sandbox.agent();
    expect(await agent.call('edit', { source: FIXTURES })).toMatchObject({ isError: false });
    sandbox.commit('Add fixtures');
  });
  afterAll(() => sandbox.dispose());

  test('an error in evaluate keeps its frames, with their places and variables', async () => {
    const handle = await fail('Cart new share: 0');

    const shown = await debug('show', { handle });
    const line = sandbox.read('src/Shop-Core/Cart.class.st').split('\n').indexOf('\t^ whole / parts') + 1;

    expect(shown).toContain(`${handle} stopped with ZeroDivide`);
    expect(shown).toContain(`> 2 Cart>>share: src/Shop-Core/Cart.class.st:${line}  whole / parts`);
    expect(shown).toContain(`> ${line}| \t^ whole / parts`);
    expect(shown).toMatch(/parts = 0\n {2}whole = 12\n {2}self = a Cart .*\n {4}lines = an OrderedCollection\(\)/);
    expect(await use(agent, 'inspect', { handle: objectIn(shown, 'self') })).toContain('customer = nil');
    expect(positionIn(await debug('show', { frame: 1 }))).toMatch(/^SmallInteger>>\/: /);
    expect(await debug('show', { frame: 9 })).toBe('There is no frame 9. The stack has frames 1 to 3.');
  });

  test("a receiver's variables that are not shown are counted", async () => {
    const names = Array.from({ length: 15 }, (_, index) => `'v${index}'`).join(', ');
    await agent.text('edit', {
      source: `Class { #name : 'Wide', #instVars : [ ${names} ], #package : 'Shop-Core' } Wide >> fail [ ^ 1 / 0 ]`,
    });

    const shown = await debug('show', { handle: await fail('Wide new fail') });

    expect(shown).toContain(`v11 = nil\n    … and 3 more: inspect ${objectIn(shown, 'self')} with raw`);
    await use(agent, 'undo');
  });

  test('code in a frame reads and writes its variables, and a slip in it leaves the stack alone', async () => {
    const handle = await fail('Cart new share: 0');

    expect(await debug(undefined, { code: 'whole + lines size' })).toBe('12  "SmallInteger"');
    expect(await debug('evaluate', { code: 'wole' })).toContain('There is no variable or class wole');
    expect(await debug('evaluate', { code: 'whole foo' })).toContain('does not understand #foo');
    await debug('evaluate', { code: 'whole := 7. rescued := self' });

    expect(await debug()).toMatch(new RegExp(`^${handle} [^]*whole = 7`));
    expect(await agent.value('rescued')).toBe('a Cart');
  });

  test('a failed send is given a value, or a frame returns one', async () => {
    await fail('(Cart new share: 0) + 1');
    expect(await debug('resume', { code: 'whole * 2' })).toBe('Finished: 25  "SmallInteger"');

    const handle = await fail('(Cart new share: 0) + 1');
    expect(positionIn(await debug('return', { code: '41' }))).toBe('your code: (Cart new share: 0) + 1');
    expect(await debug('resume')).toBe('Finished: 42  "SmallInteger"');
    expect(await debug('show', { handle })).toContain(`${handle} is stale`);
  });

  test('a missing method is defined, and the block that sent it still returns from its method', async () => {
    await fail("Cart new add: (Product named: 'Tea' price: 250); firstDear");

    await agent.text('edit', { source: 'Cart >> isDear: line [ ^ line price > 100 ]' });

    expect(await debug('resume')).toMatch(/^Finished: a Product/);
    sandbox.commit('Define');
  });

  test('a failing test is stepped through by statements, past the methods of Pharo', async () => {
    const positions = [await debug('start', { test: FAILING }), await debug('over'), await debug('into', { times: 2 })];
    const out = await debug('out');

    expect(positions.map(positionIn)).toEqual([
      `${FAILING}: cart add: tea quantity: 3`,
      `${FAILING}: cart total`,
      '[] in Cart>>total: line product',
    ]);
    expect(out).toContain('Returned 250');
    expect(await debug('over', { times: 5 })).toContain('stopped with TestFailure: Got 250 instead of 750.');
    expect(positionIn(await debug('restart'))).toBe(`${FAILING}: cart add: tea quantity: 3`);
  });

  test('a restarted frame stands at its first statement, also where a block shares its temporaries', async () => {
    await fail('| n |\nn := 0.\n#(1) do: [ :each | n := n + each ].\nn / 0');

    expect(positionIn(await debug('restart', { frame: 2 }))).toBe('your code: n := 0');
    expect(positionIn(await debug('over'))).toBe('your code: #(1) do: [ :each | n := n + each ]');
  });

  test('a call that is cancelled leaves its stack paused', async () => {
    const controller = new AbortController();
    await agent.value('isSpinning := false');
    const call = {
      name: 'tool_call',
      arguments: { name: 'debug', arguments: { action: 'run', code: 'isSpinning := true. Cart new spin' } },
    };
    const running = agent.client.callTool(call, { signal: controller.signal });
    await expect.poll(() => agent.value('isSpinning'), { timeout: 10_000 }).toBe('true');

    controller.abort();

    await expect(running).rejects.toThrow();
    await expect.poll(() => debug(), { timeout: 10_000 }).toMatch(/is paused\.\n> 1 Cart>>spin/);
  });

  test("library lets a step enter Pharo's own method", async () => {
    await debug('start', { code: '#(3 1) sorted' });

    expect(positionIn(await debug('into', { library: true }))).toMatch(/^\w+>>sorted: /);
    expect(await debug('over', { times: 9 })).toMatch(/^Finished: #\(1 3\)/);
  });

  test.each(['over', 'into'])('an error stops a step %s, and one that the code handles does not', async (action) => {
    await debug('start', { code: '[ #() first ] on: Error do: [ :e | 0 ].\nWarning signal.\nnil foo.\n3' });

    const stop = await debug(action, { times: 20 });

    expect(stop).toContain('UndefinedObject does not understand #foo');
    expect(positionIn(stop)).toBe('your code: nil foo');
    expect(await debug('resume', { code: '0' })).toBe('Finished: 3  "SmallInteger"');
  });

  test('a method is mended with edit, and its frame goes on with the new code', async () => {
    await debug('start', { test: FAILING });
    await debug('over');
    await debug('into', { times: 2 });

    await agent.text('edit', { replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }] });

    expect(await debug()).toMatch(/\[\] in Cart>>total \(edited since\)[\s\S]*Next: retry/);
    expect(await debug('retry')).toBe(`${FAILING} passed.`);
    expect(sandbox.changedLines()).toHaveLength(2);
    await use(agent, 'undo');
  });

  test.each([
    ['only answers a constant', '^ 6'],
    ['needs a larger frame', `^ { ${'parts. '.repeat(30)} { ${'1. '.repeat(6)} } } last size`],
  ])('a frame restarts on a method that %s', async (_, body) => {
    await fail('(Cart new share: 0) + 1');
    await agent.text('edit', { source: `Cart >> share: parts [ ${body} ]` });

    expect(await debug('retry')).toBe('Finished: 7  "SmallInteger"');
    await use(agent, 'undo');
  });

  test.each([
    ['^ lines', 'an OrderedCollection()'],
    ['^ self', 'a Cart'],
    ['^ nil', 'nil'],
    ["<primitive: 111> ^ 'failed'", 'Cart'],
  ])('a frame that restarts on %s, a primitive, returns at once', async (body, value) => {
    const mend = async () => {
      await agent.text('edit', { source: 'Cart >> peek [ ^ lines foo ]' });
      await fail('Cart new peek printString');
      await agent.text('edit', { source: `Cart >> peek [ ${body} ]` });
    };

    await mend();
    expect(await debug('retry')).toBe(`Finished: '${value}'  "ByteString"`);

    await mend();
    const stop = await debug('restart');
    expect(stop).toContain(`Returned ${value}`);
    expect(positionIn(stop)).toBe('your code: Cart new peek printString');
    await debug('drop');
    await agent.text('edit', { remove: ['Cart>>peek'] });
  });

  test.each(['start', 'run'])('%s answers a script that is only a constant', async (action) => {
    expect(await debug(action, { code: '1' })).toBe('Finished: 1  "SmallInteger"');
  });

  test('retry runs a test again whose tearDown met the same fault as its body', async () => {
    await agent.text('edit', {
      source: `Class { #name : 'TwiceTest', #superclass : 'TestCase', #package : 'Shop-Tests' }
        TwiceTest >> check [ ^ 1 / 0 ]
        TwiceTest >> tearDown [ self check. super tearDown ]
        TwiceTest >> testIt [ self assert: self check equals: 1 ]`,
    });
    await agent.text('test', { targets: ['TwiceTest'] });
    expect(await debug()).toContain('TwiceTest>>tearDown');
    await agent.text('edit', { source: 'TwiceTest >> check [ ^ 1 / 1 ]' });

    expect(await debug('retry')).toBe('TwiceTest>>testIt passed.');
    await agent.text('edit', { remove: ['TwiceTest'] });
  });

  test('a test run goes on past a failure, tears it down once, and keeps what it saw', async () => {
    const run = await agent.text('test', { targets: ['TillTest'] });
    const shown = await debug('show', { handle: stackIn(run) });

    expect(run).toMatch(/^2 tests: 1 passed, 1 error[\s\S]*up;down;up;down;$/);
    expect(shown).toContain('till = an OrderedCollection(5)');
    expect(shown).toContain('tearDown has run already');
    expect(await debug('resume', { code: '1' })).toMatch(
      /^TillTest>>testA ran to its end with no further failure[^\n]*$/,
    );
  });

  test('a test that debug starts is torn down when it is dropped', async () => {
    expect(await debug('run', { test: 'TillTest>>testA' })).toMatch(/ZeroDivide[\s\S]*Transcript:\n {2}up;$/);
    expect(await debug('drop')).toMatch(/^Dropped .*\nTranscript:\n {2}down;$/);
  });

  test('an error releases its locks at once, and a halt holds them until it is dropped', async () => {
    await fail('log := OrderedCollection new. [ 1 / 0 ] ensure: [ log add: #error ]');
    await debug('drop');
    const handle = await fail('[ self halt ] ensure: [ log add: #halt ]');
    expect(await agent.value('log asArray')).toBe('#(#error)');

    await debug('drop', { handle });

    expect(await agent.value('log asArray')).toBe('#(#error #halt)');
  });

  test('resumed code has its Transcript captured and its changes written', async () => {
    await fail("self halt. Transcript show: 'on'. Cart compile: 'size ^ lines size' classified: 'accessing'");

    expect(await debug('resume')).toMatch(/Transcript:\n {2}on\nCode changed .*Cart>>size; written to/);
    expect(sandbox.read('src/Shop-Core/Cart.class.st')).toContain('Cart >> size');
    await use(agent, 'undo');
  });

  test.each(['resume', 'over'])(
    'the timeout pauses an endless loop under %s, which can then be left',
    async (action) => {
      await debug('start', { code: '(Cart new spin) + 1' });

      const paused = await debug(action, { timeout: 0.3 });

      expect(paused).toMatch(/still running at its timeout[\s\S]*> 1 Cart>>spin[\s\S]*turns = \d{3}/);
      await debug('return', { code: '1' });
      expect(await debug('resume')).toBe('Finished: 2  "SmallInteger"');
    },
  );

  describe("a stack never keeps the lock of Pharo's symbol table", () => {
    // Nearly all of this loop's time is spent under the lock.
    const INTERNING = '| text | text := String new: 3000 withAll: $a. [ text asSymbol = text ] whileTrue';
    const PAUSED = /still running.*your code line 1/s;
    afterEach(async () => {
      expect(await agent.text('evaluate', { code: '#unheardOf size', timeout: 5 })).toBe('9  "SmallInteger"');
      await debug('drop');
    });

    test.each(['resume', 'out'])('at the timeout of %s', async (action) => {
      await debug('start', { code: INTERNING });

      expect(await debug(action, { timeout: 0.2 })).toMatch(PAUSED);
      expect(await debug('resume', { timeout: 0.2 })).toMatch(PAUSED);
    });

    test('wherever the timeout finds it, as in the return that gives the lock back', async () => {
      await debug('start', { code: "[ 'abc' asSymbol = 'abc' ] whileTrue" });

      for (let each = 0; each < 40; each++) expect(await debug('resume', { timeout: 0.02 })).toMatch(PAUSED);
    });

    test('when stepped into', async () => {
      await debug('start', { code: "'abc' asSymbol size + 1" });
      await debug('into', { library: true });

      expect(positionIn(await debug('into', { library: true }))).not.toContain('intern:');
    });

    test('at an error', async () => {
      expect(await debug('run', { code: 'Symbol intern: 3' })).toContain('stopped with MessageNotUnderstood');
    });
  });

  test('code that is paused while it waits goes on waiting', async () => {
    await debug('run', { code: 'gate := Semaphore new. gate wait. 5', timeout: 0.1 });
    expect(await debug('resume', { timeout: 0.1 })).toContain('still running');

    await agent.value('gate signal');

    expect(await debug('resume')).toBe('Finished: 5  "SmallInteger"');
  });

  test('an endless recursion, a dialog and a process that ends itself each get an answer', async () => {
    expect(await debug('run', { code: 'Cart new sink' })).toContain('recursion is probably endless');
    expect(await debug('run', { code: "UIManager default request: 'Coupon?'" })).toContain('asked for a dialog');
    expect(await debug('run', { code: 'Processor activeProcess terminate' })).toContain('its process was terminated');
  });

  test('only the newest stacks are kept, and the oldest is unwound', async () => {
    const oldest = await fail('isUnwound := false. [ self halt ] ensure: [ isUnwound := true ]');
    for (let each = 0; each < 20; each++) await fail('1 / 0');

    expect((await debug('list')).split('\n')).toHaveLength(20);
    expect(await debug('show', { handle: oldest })).toContain('is stale');
    expect(await agent.value('isUnwound')).toBe('true');
  });

  test('no stack is saved with the image, and a handle from before a restart says so', async () => {
    const handle = await fail('| big | big := ByteArray new: 50000000. [ self halt ] ensure: [ isUnwound := 1 ]. big');

    await sandbox.must('image', 'save');
    expect(await debug('show', { handle })).toContain('is stale');
    expect(await agent.value('{ isUnwound. Smalltalk imageFile size // 50000000 }')).toMatch(/^#\(1 [01]\)$/);
    await sandbox.must('image', 'restart');
    await fail('1 / 0');

    expect(await debug('show', { handle })).toContain('is stale: it is from before the image restarted');
    expect(await agent.value('PhADebuggee allInstances size')).toBe('1');
  });

  test('code that was running when the image was saved does not run in the saved image', async () => {
    await agent.value('turns := 0');
    const running = debug('run', { code: '[ turns := turns + 1. (Delay forMilliseconds: 1) wait ] repeat' });
    await expect.poll(() => agent.value('turns > 0'), { timeout: 10_000 }).toBe('true');

    await sandbox.must('image', 'restart');
    await running;

    expect(await agent.value('| before | before := turns. (Delay forMilliseconds: 50) wait. turns - before')).toBe('0');
  });

  test.each([
    [{ action: 'start' }, 'start needs either code or test.'],
    [{ action: 'over', code: '3' }, 'over takes no code.'],
    [{ test: 'CartTest' }, 'Name one test method'],
    [{ handle: 's1' }, 's1 is not a handle of this kind.'],
    [{ action: 'start', code: '3 +' }, 'Nothing was run.'],
  ])('%j is refused', async (args, message) => {
    expect(await agent.call('tool_call', { name: 'debug', arguments: args })).toEqual({
      isError: true,
      text: expect.stringContaining(message),
    });
  });
});
