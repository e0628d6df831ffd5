import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { positionIn, use } from './debugging.ts';

const CART = `cart := Cart new.
1 to: 3 do: [ :n | cart add: (Product named: n printString price: n * 100) quantity: n ]`;

describe.skipIf(!pharo)('breakpoints and watches, on real Pharo', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  const breakpoint = (args = {}) => use(agent, 'breakpoint', args);
  const evaluate = (code: string) => agent.text('evaluate', { code });
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'running' });
    agent = await sandbox.agent();
    await agent.value(CART);
  });
  afterEach(() => breakpoint({ remove: 'all' }));
  afterAll(() => sandbox.dispose());

  test('one with a condition stops there alone, and leaves source, files and journal untouched', async () => {
    const history = await use(agent, 'history');
    await breakpoint({ target: 'Cart>>total', at: 'sum +', condition: 'line quantity = 2 and: [ lines size = 3 ]' });

    const answer = await evaluate('cart total');

    expect(answer).toMatch(/^Stopped at breakpoint b\d+\.\n {2}\[\] in Cart>>total src\/Shop-Core\/Cart.class.st:77 /);
    expect(await use(agent, 'debug')).toContain('sum = 100');
    expect(await use(agent, 'debug', { action: 'resume' })).toBe('Finished: 600  "SmallInteger"');
    expect(await breakpoint({ remove: 'all' })).toMatch(/^Removed b\d+ .*\n {2}1 hit$/);
    expect(await agent.value('cart total')).toBe('600');
    expect(sandbox.git('status', '--short')).toBe('');
    expect(await use(agent, 'history')).toBe(history);
  });

  test('one is refused in a method that names an undeclared variable, and a test like that says why it runs on', async () => {
    await agent.text('edit', { source: "Class { #name : 'Coupon', #package : 'Shop-Core' }" });
    await agent.text('edit', { source: 'CartTest >> testCoupon [ self assert: Coupon new notNil ]' });
    await agent.value('Coupon removeFromSystem');

    expect(await breakpoint({ target: 'CartTest>>testCoupon' })).toContain('uses Coupon, which is not declared');
    expect(await use(agent, 'debug', { action: 'start', test: 'CartTest>>testCoupon' })).toContain(
      'The test uses Coupon, which is not declared, so Pharo cannot pause at its start',
    );

    await agent.text('undo');
    expect(await breakpoint({ target: 'CartTest>>testCoupon' })).toMatch(/^Set b/);
    expect(await agent.text('test', { targets: ['CartTest>>testCoupon'] })).toContain('Stopped at breakpoint');
    await agent.text('edit', { remove: ['CartTest>>testCoupon', 'Coupon'] });
  });

  test('a line of the file names the statement, and a step stops at it', async () => {
    const line = sandbox.read('src/Shop-Core/CartLine.class.st').split('\n').indexOf('\tquantity := 0') + 1;
    await breakpoint({ target: 'CartLine>>setProduct:', line });
    await use(agent, 'debug', { action: 'start', code: 'CartLine for: 7' });

    const stop = await use(agent, 'debug', { action: 'over' });

    expect(positionIn(stop)).toBe('CartLine>>setProduct:: quantity := 0');
    expect(stop).toMatch(/is at breakpoint[\s\S]*product = 7\n {4}quantity = nil/);
  });

  test('a paused frame keeps its place and its variables while breakpoints come and go', async () => {
    await agent.text('edit', {
      source: 'Cart >> tally [ | n | n := 1. #(2) do: [ :each | n := n + each. n := n * each. n := n - 1 ]. ^ n ]',
    });
    await breakpoint({ target: 'Cart>>tally', at: 'n + each' });
    await evaluate('cart tally');
    const over = () => use(agent, 'debug', { action: 'over' });

    await breakpoint({ remove: 'all' });
    expect(positionIn(await over())).toBe('[] in Cart>>tally: n * each');
    await breakpoint({ target: 'Cart>>tally', at: 'n := 1' });
    const last = await over();

    expect(positionIn(last)).toBe('[] in Cart>>tally: n - 1');
    expect(last).toMatch(/n = 6\n.*each = 2/);
    expect(await use(agent, 'debug', { action: 'resume' })).toMatch(/^Finished: 5 /);
    await agent.text('undo');
  });

  test('watches record without stopping, several to a method, and keep only the last values', async () => {
    await breakpoint({ target: 'Cart>>total', at: 'sum +', watch: '{ sum. line quantity }' });
    await breakpoint({ target: 'Cart>>total', watch: 'customer name' });
    expect(await evaluate('cart total')).toMatch(/^600 .*\nTranscript:\n.*failed.*\n {2}b\d+: #\(0 1\)\n/);

    const listed = await breakpoint();
    await agent.value('10 timesRepeat: [ cart total ]');

    expect(listed).toContain('3 hits: #(0 1) | #(100 2) | #(300 3)');
    expect(listed).toMatch(/1 hit: failed with .*name/);
    expect(await breakpoint()).toContain('33 hits, the last 20: ');
  });

  test.each([
    '^ self bump',
    'count := self bump',
    'self bump + self bump',
    'self bump; bump',
    '{ self bump. 2 }',
    '3 + self bump',
    '#(1) at: self bump',
    'super yourself bump',
    'Smalltalk hash + self bump',
    'self bump > 0 ifTrue: [ self bump ]',
    'count ifNotNil: [ self bump ]',
    '1 to: self bump do: [ :n | n ]',
    '[ self bump > 5 ] whileTrue',
    '[ self bump ] ensure: [ ]',
    '^ [ self bump ]',
    '^ true',
    '^ count',
  ])('one stops before any part of %s has run, and the code then goes on', async (statement) => {
    await agent.text('edit', {
      source: `Class { #name : 'Tally', #superclass : 'Object', #instVars : [ 'count' ], #package : 'Shop-Core' }
        Tally >> initialize [ count := 0 ]
        Tally >> bump [ ^ count := count + 1 ]
        Tally >> run [ ${statement} ]`,
    });
    const code = '| tally | tally := Tally new. tally run. tally bump';
    const expected = await evaluate(code);
    await breakpoint({ target: 'Tally>>run' });

    expect(await use(agent, 'debug', { action: 'run', code })).toMatch(/at breakpoint[\s\S]* {4}count = 0\n/);
    expect(await use(agent, 'debug', { action: 'resume' })).toBe(`Finished: ${expected}`);
  });

  test("one in a trait's method stops a test, and the run goes on", async () => {
    await breakpoint({ target: 'Cart>>discount:' });

    const run = await agent.text('test', { targets: ['CartTest'] });

    expect(run).toMatch(/^4 tests: 2 passed[\s\S]*ERROR CartTest>>testDiscount\n {2}Stopped at breakpoint/);
  });

  test("one in a trait's method stops under each of its aliases", async () => {
    const edited = await agent.call('edit', {
      source: `Trait { #name : 'TGate', #package : 'Shop-Core' }
        Trait { #name : 'TLatch', #package : 'Shop-Core' }
        Trait { #name : 'TDoor', #traits : 'TGate @ {#bar:->#block:}', #classTraits : 'TGate classTrait', #package : 'Shop-Core' }
        Class { #name : 'Door', #traits : 'TDoor', #classTraits : 'TDoor classTrait', #package : 'Shop-Core' }
        Class { #name : 'Gate', #traits : 'TLatch + (TGate @ {#blockUnderAMuchLongerName:->#block:})', #classTraits : 'TLatch classTrait + TGate classTrait', #package : 'Shop-Core' }
        TGate >> block: n [ | m | m := n. m := m + 1. ^ m ]
        TGate class >> sample [ ^ self new ]
        Gate >> block: n [ ^ (self blockUnderAMuchLongerName: n) * 2 ]`,
    });
    expect(edited.isError, edited.text).toBe(false);

    expect(await breakpoint({ target: 'Gate>>blockUnderAMuchLongerName:', at: 'm + 1', condition: 'n > 0' })).toMatch(
      /^Set b\d+ in TGate>>block: src.*before m := m \+ 1/,
    );
    await breakpoint({ target: 'Door>>bar:', at: '^ m', watch: 'm' });
    await breakpoint({ target: 'Door class>>sample' });

    for (const code of ['Gate new block: 1', 'Door new bar: 1', 'Door new block: 1']) {
      expect(positionIn(await use(agent, 'debug', { action: 'run', code }))).toMatch(/: m \+ 1$/);
      expect(await use(agent, 'debug', { action: 'resume' })).toMatch(/^Finished[\s\S]*b\d+: 2/);
    }
    expect(await evaluate('Door sample')).toContain('Stopped at breakpoint');
    await breakpoint({ remove: 'all' });
    expect(await agent.value('Gate new block: 1')).toBe('4');
    await agent.text('undo');
  });

  test("one in Pharo's own code stops neither the bridge nor a background process", async () => {
    await breakpoint({ target: 'Dictionary>>at:put:' });

    expect(await evaluate('3 + 4')).toBe('7  "SmallInteger"');
    expect(
      await agent.value('done := Semaphore new. [ Dictionary new at: 1 put: 2. done signal ] fork. done wait. 1'),
    ).toBe('1');
    expect(await evaluate('Dictionary new at: 1 put: 2')).toContain('Stopped at breakpoint');
  });

  test('a condition that fails stops the code, and says why', async () => {
    await breakpoint({ target: 'Cart>>total', condition: 'lines size' });

    expect(await evaluate('cart total')).toContain('since its condition gave 3, not a Boolean');
  });

  test('an edit ends one, and removing it then does not bring the old method back', async () => {
    await breakpoint({ target: 'Cart>>total' });
    await agent.text('edit', { replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }] });

    expect(await breakpoint()).toContain('Lapsed');
    await breakpoint({ remove: 'all' });
    expect(await agent.value('cart total')).toBe('1400');
    expect(sandbox.read('src/Shop-Core/Cart.class.st')).toContain('sum + line price');
  });

  test('one outlasts a save, and is not in the saved image', async () => {
    await breakpoint({ target: 'Cart>>lines' });

    await sandbox.must('image', 'save');
    expect(await evaluate('cart lines')).toContain('Stopped at breakpoint');
    await sandbox.must('image', 'restart');

    expect(await agent.value('{ cart lines size. (Cart >> #lines) reflectiveMethod }')).toBe('#(3 nil)');
    expect(await breakpoint()).toBe('There are no breakpoints or watches.');
  });

  test.each([
    [{ target: 'Cart>>total', condition: 'line isNil' }, 'There is no variable or class line here.'],
    [{ target: 'Cart>>total', at: 'nowhere' }, 'The method does not hold the text nowhere'],
    [{ target: 'Cart>>total', line: 2 }, 'That line is not in the method.'],
    [{ target: 'Cart' }, 'A breakpoint goes in a method'],
    [{ target: 'SmallInteger>>+' }, 'A primitive'],
    [{ remove: 'b99' }, 'There is no breakpoint or watch b99.'],
  ])('%j is refused, and sets nothing', async (args, message) => {
    expect(await breakpoint(args)).toContain(message);
    expect(await breakpoint()).toBe('There are no breakpoints or watches.');
  });
});
