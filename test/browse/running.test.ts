import { expect, test } from 'vitest';
import { CART, PRICED, RECEIPT } from '../support/example.ts';
import { eventually } from '../support/waiting.ts';
import { classFile, onPharo } from '../tools/shop.ts';

const FAILING = 'CartTest>>testTotalCountsQuantities';
const PROBES =
  'Smalltalk globals allBehaviors sum: [ :each | each methodDict array count: [ :m | m class == PhACoverageProbe ] ]';

onPharo('choosing tests', (shop) => {
  const affected = (targets?: string[]) => shop.agent.text('test', { only: 'affected', targets });

  test('only the affected: all at first, then those that reach what changed since', async () => {
    expect(await affected()).toMatch(/^5 tests.*\nThese are the tests of the whole project/);
    expect(await shop.agent.call('test', { only: 'affected' })).toEqual({
      isError: false,
      text: expect.stringMatching(
        `^There is no test that a change can reach.*\nNot run, and failing when last run: ${FAILING}`,
      ),
    });

    await shop.replace('Receipt>>text', 'Total', 'Sum');
    expect(await affected()).toMatch(/^1 test: 0 passed, 1 failed.*\nThese are the tests that can reach Receipt>>text/);
    shop.sandbox.replace(PRICED, '100 - aPercentage', '99 - aPercentage');
    expect(await affected()).toMatch(/^1 test: .*\n.*\nFAILED CartTest>>testDiscount/);
  });

  test('a file that is saved while the image is stopped is not missed', async () => {
    await shop.agent.text('test');
    await shop.sandbox.must('image', 'stop');
    shop.sandbox.replace(RECEIPT, 'Total', 'Sum');

    expect(await affected()).toContain('FAILED ReceiptTest>>testTextEndsWithTheTotal');
  });

  test.each([
    ['an extension, through a trait', 'Integer>>asPriceTag', '1 test'],
    ['a method that only Pharo calls', 'CartTest>>setUp', '4 tests'],
    ['initialize', 'Cart>>initialize', '5 tests'],
    ['a class', 'Customer', '5 tests'],
    ['one test', 'CartTest>>testDiscount', '1 test'],
    ["Pharo's own code", 'Bag>>size', '5 tests'],
  ])('%s is followed to its tests', async (_, target, total) => {
    expect(await affected([target])).toMatch(new RegExp(`^${total}: `));
  });

  test('only the last failures, from a new process, until they pass', async () => {
    await shop.agent.text('test');
    await shop.agent.text('test', { targets: ['ReceiptTest'] });

    expect(await shop.sandbox.json('test', '--only', 'failed')).toMatchObject({
      total: 1,
      outcomes: [{ name: FAILING }],
    });
    await shop.agent.text('edit', {
      replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }],
      test: ['CartTest'],
    });
    expect(await shop.sandbox.cli('test', '--only', 'failed')).toMatchObject({
      status: 0,
      stdout: 'There is no test that failed last time.\n',
    });
  });

  test('the CLI writes JUnit XML, with every test and each way of not passing', async () => {
    const methods = [
      '>> testOdd [ self error: \'<a> & "b"\' , (String value: 1) ]',
      ">> testLater [ self skip: 'not yet' ]",
    ];
    shop.sandbox.write(
      'src/Shop-Tests/OddTest.class.st',
      classFile('OddTest', "#superclass : 'TestCase'", methods, 'Shop-Tests'),
    );

    const { status } = await shop.sandbox.cli('test', '--junit', '../reports/shop.xml');

    const xml = shop.sandbox.read('../reports/shop.xml');
    expect(status).toBe(1);
    expect(xml).toContain('<testsuites tests="7" failures="1" errors="1" skipped="1"');
    expect(xml).toMatch(/<testcase classname="CartTest" name="testDiscount" time="[\d.]+"\/>/);
    expect(xml).toMatch(/name="testTotalCountsQuantities".*\n +<failure message="Expected 750, got 250"/);
    expect(xml).toContain('<error message="Error: &#60;a&#62; &#38; &#34;b&#34;\uFFFD" type="Error">');
    expect(xml).toContain('<skipped message="not yet">');
    expect((await shop.sandbox.cli('test', '--junit', CART)).status).toBe(2);
  });
});

onPharo('coverage', (shop) => {
  test("lists the methods that no test calls, a trait's included, and leaves everything as it was", async () => {
    await shop.evaluate('methods := Cart methods');
    const history = await shop.sandbox.json('history');

    const text = await shop.hidden('coverage', { tests: ['CartTest'] });

    expect(text).toMatch(/^The tests call \d+ of \d+ methods \(\d+%\)\.\n4 tests: 3 passed, 1 failed/);
    expect(text).toContain('Shop-Reports: 0 of 5 methods (0%)');
    expect(text).toContain(`  TPriced>>priceTag  ${shop.at(PRICED, '>> priceTag')}`);
    expect(text).not.toMatch(/TPriced>>discount:|TPriced>>price |Cart>>total|CartTest>>/);
    expect(await shop.agent.value('Cart methods allSatisfy: [ :each | methods identityIncludes: each ]')).toBe('true');
    expect(await shop.sandbox.json('history')).toEqual(history);
    expect(shop.status).toBe('');
    expect(await shop.hidden('coverage', { targets: ['Bag'] })).toContain('Bag is not among that');
  });

  test('goes on after a test that hangs, and leaves no probe when it is cancelled', async () => {
    await shop.edit(
      'CartTest >> testAHang [ Smalltalk at: #Hanging put: true. cart customer. [ [ true ] whileTrue ] ensure: [ [ true ] whileTrue ] ]',
    );
    const text = await shop.hidden('coverage', { targets: ['Cart'], timeout: 0.5 });
    expect(text).toMatch(/^The tests call 10 of 10 methods.*\n6 tests/);

    await shop.agent.value('Smalltalk globals removeKey: #Hanging');
    const controller = new AbortController();
    const call = shop.agent.client.callTool(
      { name: 'tool_call', arguments: { name: 'coverage', arguments: { timeout: 60 } } },
      { signal: controller.signal },
    );
    await eventually(() => shop.agent.value('Smalltalk includesKey: #Hanging')).toBe('true');
    expect(await shop.agent.value(PROBES)).not.toBe('0');
    controller.abort();

    await expect(call).rejects.toThrow();
    await eventually(() => shop.agent.value(PROBES)).toBe('0');
  });
});

onPharo('the index of the image', (shop) => {
  const totals = async () => [
    /^\d+/.exec(await shop.search('senders', 'quibble'))?.[0],
    /^\d+/.exec(await shop.search('implementors', 'quibble'))?.[0],
  ];

  test('search is right after each change, even one that Pharo does not announce', async () => {
    expect(await totals()).toEqual(['0', '0']);
    await shop.evaluate("Bag compile: 'quibble ^ self quibble'");
    expect(await totals()).toEqual(['1', '1']);
    await shop.evaluate("Bag compileSilently: 'quibble ^ 1'. Set compileSilently: 'quibble ^ 2'");
    expect(await totals()).toEqual(['0', '2']);
    await shop.evaluate('Bag removeSelector: #quibble. Set methodDict removeKey: #quibble');
    expect(await totals()).toEqual(['0', '0']);
  });
});
