import { expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { onCheckout, onPharo } from './shop.ts';

const ODD = 'src/Shop-Tests/OddTest.class.st';
const testClass = (name: string, keys = "#superclass : 'TestCase'") =>
  `Class { #name : '${name}', ${keys}, #package : 'Shop-Tests' }\n`;

onCheckout('test', (shop) => {
  test('says why it has no image, and is no pass', async () => {
    const { status, stderr } = await shop.sandbox.cli('test');

    expect(stderr).toMatch(/Cannot download .*image add/s);
    expect(status).toBe(1);
  });
});

onPharo('test', (shop) => {
  const run = async (...args: string[]) => {
    const { status, text } = await shop.sandbox.cli('test', ...args);
    return { status, text: text.replace(/ \([\d.]+ m?s\)/, '') };
  };
  const define = (...methods: string[]) =>
    shop.edit(testClass('OddTest') + methods.map((each) => `OddTest >> ${each}`).join('\n'));

  test("runs the project's tests by default, and gives a failure's values and frame", async () => {
    const place = shop.at('src/Shop-Tests/CartTest.class.st', '750');

    const { status, text } = await run();

    expect({ status, text: text.replace(/s\d+-[a-z]+/, 's1') }).toEqual({
      status: 1,
      text: `5 tests: 4 passed, 1 failed.
FAILED CartTest>>testTotalCountsQuantities
  Expected 750, got 250
    CartTest>>testTotalCountsQuantities ${place}  self assert: cart total equals: 750
  Stack s1 is kept for the debug tool.\n`,
    });
  });

  test('runs each test once, whatever names it', async () => {
    expect(await run('ReceiptTest', 'CartTest>>testDiscount', 'CartTest >> #testDiscount')).toEqual({
      status: 0,
      text: '2 tests: 2 passed.\n',
    });
  });

  test.each(['Shop-Core', 'Cart', 'CartTest>>setUp'])('is no pass where %s holds no test', async (target) => {
    expect(await run(target)).toEqual({ status: 1, text: expect.stringMatching(/^No test was run/) });
  });

  test('names the nearest test for a misspelt one', async () => {
    expect((await run('CartTest>>testDiscont')).text).toContain('Did you mean CartTest>>testDiscount?');
  });

  test("gives an error with the project's own frames", async () => {
    await define('testSum [ Cart new add: 3; total ]');

    const { text } = await run('OddTest');

    expect(text).toContain(`does not understand #price`);
    expect(text).toContain(`Cart>>total ${shop.at(CART, 'inject:')}`);
    expect(text).not.toMatch(/runCase|performTest/);
  });

  test('tells skips, expected failures and unexpected passes apart', async () => {
    await define(
      "testLater [ self skip: 'no till yet' ]",
      'testKnown [ <expectedFailure> self assert: false ]',
      'testMended [ <expectedFailure> self assert: true ]',
    );

    expect((await run('OddTest')).text).toMatch(
      /^3 tests: 0 passed, 1 passed unexpectedly, 1 expected failure, 1 skipped\.\nPASSED UNEXPECTEDLY OddTest>>testMended.*\nSkipped: OddTest>>testLater \(no till yet\)/,
    );
    expect((await run('OddTest>>testMended')).status).toBe(1);
    expect((await run('OddTest>>testKnown', 'OddTest>>testLater')).status).toBe(0);
    expect(await run('OddTest>>testLater')).toEqual({ status: 1, text: expect.stringContaining('No test was run.') });
  });

  test('runs a parameterised test for each parameter, and names the one that fails', async () => {
    await shop.edit(`${testClass('SizeTest', "#superclass : 'ParametrizedTestCase', #instVars : [ 'n' ]")}
      SizeTest class >> testParameters [ ^ ParametrizedTestMatrix new forSelector: #n addOptions: #( 1 2 3 ); yourself ]
      SizeTest >> n: aNumber [ n := aNumber ]
      SizeTest >> testOdd [ self assert: n odd ]`);

    expect((await run('SizeTest>>testOdd')).text).toMatch(
      /^3 tests: 2 passed, 1 failed\.\nFAILED SizeTest>>testOdd \(.*2\)/,
    );
  });

  test("runs a trait's tests in the classes that use it", async () => {
    await shop.edit(`Trait { #name : 'TChecks', #package : 'Shop-Tests' } TChecks >> testShared [ self assert: 1 equals: 2 ]
      ${testClass('OddTest', "#superclass : 'TestCase', #traits : 'TChecks'")}`);

    for (const target of ['TChecks', 'OddTest>>testShared'])
      expect((await run(target)).text).toMatch(/FAILED OddTest>>testShared\n.*\n.*TChecks.trait.st:\d+/);
  });

  test('ends tests that hang, recurse, halt or fail in a forked process, and still runs the others', async () => {
    await define(
      'testA [ [ true ] whileTrue ]',
      'testB [ [ [ Semaphore new wait ] on: Exception do: [ :e | e return ] ] repeat ]',
      'testC [ self testC ]',
      'testD [ [ 1 / 0 ] fork. (Delay forMilliseconds: 20) wait ]',
      'testE [ self halt ]',
      'testF [ Processor activeProcess terminate ]',
      'testG [ self assert: true ]',
    );

    const { text } = await run('OddTest', '--timeout', '0.4');

    expect(text).toMatch(/^7 tests: 1 passed, 6 errors\./);
    expect(text).toContain(
      `time limit. Pass a longer timeout to test if it needs one.\n    OddTest>>testA ${shop.at(ODD, 'whileTrue')}`,
    );
    expect(text).toMatch(/ERROR OddTest>>testB\n {2}Interrupted/);
    expect(text).toMatch(/OddTest>>testC \(×many\)/);
    expect(text).toMatch(/ERROR OddTest>>testD\n {2}ZeroDivide/);
    expect(text).toMatch(/ERROR OddTest>>testE\n {2}Stopped at a halt/);
    expect(await shop.agent.value('TestCase defaultTimeLimit asSeconds > 1')).toBe('true');
  });

  test('sets a resource up once and releases it, and reports one that cannot be set up', async () => {
    await shop.edit(`${testClass('Stock', "#superclass : 'TestResource'")}
      Stock >> setUp [ Transcript show: 'up ' ] Stock >> tearDown [ Transcript show: 'down' ]
      ${testClass('OddTest')} OddTest class >> resources [ ^ { Stock } ]
      OddTest >> testA [ self assert: true ] OddTest >> testB [ self assert: true ]`);

    expect((await run('OddTest')).text).toBe('2 tests: 2 passed.\nTranscript:\n  up down\n');
    await shop.edit("Stock >> setUp [ self error: 'no warehouse' ]");
    expect(await run('OddTest')).toEqual({ status: 1, text: expect.stringContaining('no warehouse') });
  });

  test('shows where long values differ, and says that a dialog got no answer', async () => {
    await define(
      "testLong [ | text | text := String new: 900 withAll: $a. self assert: text , 'got' equals: text , 'wanted' ]",
      "testAsk [ self assert: (UIManager default request: 'Coupon?') equals: 'yes' ]",
    );

    const { text } = await run('OddTest');

    expect(text).toMatch(/Expected \.\.\.a+wanted', got \.\.\.a+got'/);
    expect(text).toContain('A test opened a dialog, and got no answer: Coupon?');
  });

  test("tests that fail at one line share one stack, which shows the project's own doesNotUnderstand:", async () => {
    await define(
      'doesNotUnderstand: aMessage [ ^ nil forward ]',
      'testA [ self one ]',
      'testB [ self two ]',
      'testC [ self one ]',
    );

    const { text } = await run('OddTest');

    expect(text).toMatch(/3 errors\.\nERROR OddTest>>testA\n.*#forward.*\n {4}OddTest>>doesNotUnderstand: src/);
    expect(text.match(/^ERROR/gm)).toHaveLength(1);
    expect(text).toContain('  The same in: OddTest>>testB, OddTest>>testC');
  });

  test('details the first failures and names the rest', async () => {
    await define(...Array.from({ length: 12 }, (_, index) => `test${index + 10} [ self assert: false ]`));

    const { text } = await run('OddTest');

    expect(text.match(/^FAILED/gm)).toHaveLength(8);
    expect(text).toContain('Also failing: OddTest>>test18, OddTest>>test19, OddTest>>test20, OddTest>>test21');
  });
});
