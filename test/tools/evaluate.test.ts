import { afterEach, expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { onPharo } from './shop.ts';

onPharo('evaluate', (shop) => {
  afterEach(async () => {
    // A restarted image would have forgotten this.
    expect(await shop.agent.value('calls := (calls ifNil: [ 0 ]) + 1')).toBe(String(++calls));
  });
  let calls = 0;

  test('gives the value, its class and the Transcript', async () => {
    expect(await shop.evaluate("Transcript show: 'one'; cr; show: 'twé 😀'. 2 / 3")).toBe(
      '(2/3)  "Fraction"\nTranscript:\n  one\n  twé 😀',
    );
  });

  test('keeps assigned variables between calls and processes, but not temporaries', async () => {
    await shop.evaluate("| brief | brief := 1. basket := Cart for: (Customer named: 'Ada')");

    expect(await shop.sandbox.must('evaluate', 'basket customer name')).toBe('\'Ada\'  "ByteString"\n');
    expect(await shop.evaluate('brief')).toContain('1:1: brief has not been assigned.');
    expect(await shop.evaluate('baskt lines')).toContain('Did you mean basket?');
  });

  test.each([
    ["Transcript show: 'ran'.\n'😀' , (3 +", /^Nothing was run\.\n2:11: .*\n {2}'😀' , \(3 \+\n {12}\^$/u],
    ['Prodct new', /There is no class or global Prodct\. Did you mean Product/],
    ["(Object << #Zed package: 'Zed') install. Zed new", /Define it in an earlier call/],
    ['Cart >> total [ ^ 1 ]', /Give it to edit/],
    [`${'('.repeat(1001)}1${')'.repeat(1001)}`, /^Nothing was run\.\n.*1,?000/],
  ])('runs nothing of faulty code (%#)', async (code, reason) => {
    expect(await shop.agent.call('evaluate', { code })).toEqual({ text: expect.stringMatching(reason), isError: true });
  });

  test("gives an error with a short stack that places the project's frames", async () => {
    const { status, stdout } = await shop.sandbox.cli('evaluate', 'Cart new add: 3; total');

    expect(stdout).toContain('SmallInteger does not understand #price');
    expect(stdout).toContain(`[] in Cart>>total ${shop.at(CART, 'inject:')}`);
    expect(stdout).toMatch(/your code line 1 {2}Cart new add: 3; total\nStack \S+ is kept for the debug tool\.\n$/);
    expect(stdout.split('\n').length).toBeLessThan(10);
    expect(status).toBe(1);
  });

  test("a frame's line is that of the message which failed, in a cascade too", async () => {
    expect(await shop.evaluate('Cart new\n\tadd: 3;\n\ttotal;\n\tyourself')).toContain('your code line 3  total;');
  });

  test('suggests selectors that the receiver has, from traits and on the class side too', async () => {
    expect(await shop.evaluate('Cart new pricetag')).toContain('It does understand priceTag');
    expect(await shop.evaluate('Customer nammed: 1')).toMatch(
      /Customer class does not understand #nammed:\. It does understand named:/,
    );
  });

  test.each([
    ['[ true ] whileTrue', 'your code line 1'],
    ['Semaphore new wait', 'your code line 1'],
    ['[ [ [ true ] whileTrue ] on: Exception do: [ :e | e return ] ] repeat', 'your code line 1'],
  ])('interrupts %s and shows where it was', async (code, place) => {
    const text = await shop.evaluate(`Transcript show: 'began'. ${code}`, 0.2);

    expect(text).toMatch(/^Interrupted after 0.2 s\./);
    expect(text).toContain(place);
    expect(text).toContain('Transcript:\n  began');
  });

  test.each([
    ['self halt', /^Stopped at a halt/],
    ["UIManager default request: 'Coupon?'", /^The code asked for a dialog.*"Coupon\?"/],
    ["self confirm: 'Sure?'", /^The code asked for a dialog.*"Sure\?"/],
    // Pharo 14 adds that inform: is deprecated.
    ["self inform: 'Done'. 1", /^1 {2}"SmallInteger"\n(.*deprecated.*\n)?Notice: Done/],
    ["Warning signal: 'Careful'. 1", /^1 {2}"SmallInteger"\nWarning: Careful/],
    ['[ 1 / 0 ] fork. (Delay forMilliseconds: 20) wait. 1', /^1 .*\n.*background process failed.*ZeroDivide/],
    ['Stdio stdout nextPutAll: \'{"jsonrpc": 1}\'; lf; flush. 1', /^1 {2}"SmallInteger"$/],
    ['Processor activeProcess terminate', /was terminated/],
    ['again := [ again value + 1 ]. again value', /the recursion is probably endless.*\(×many\)/s],
    ['ProtoObject new', /gave an instance of ProtoObject/],
  ])('survives %s', async (code, answer) => {
    expect(await shop.evaluate(code)).toMatch(answer);
  });

  test.each([
    ['(1 to: 5000000) asArray', /… \[cut after 5000 characters/],
    ["100000 timesRepeat: [ Transcript show: 'checked' ]. (1 to: 9999) asArray", /Transcript \(cut after/],
  ])('bounds what %s prints', async (code, sign) => {
    const text = await shop.evaluate(code);

    expect(text).toMatch(sign);
    expect(text.length).toBeLessThanOrEqual(10_000);
  });

  test.each([
    ['prints for ever', "[ stream nextPutAll: 'on and ' ] repeat", /cut after 5000 characters/],
    ['loops in silence', '[ true ] whileTrue', /printing that was cut short\. Its printOn: did not end/],
    ['fails', '1 / 0', /printing that was cut short\. ZeroDivide/],
    ['prints what prints it', 'stream print: customer', /cut/],
  ])('answers where printOn: %s', async (_, body, answer) => {
    await shop.edit(`Cart >> printOn: stream [ ${body} ] Customer >> printOn: stream [ stream print: name ]`);

    expect(await shop.evaluate('pair := Cart new. pair customer: (Customer named: pair); yourself')).toMatch(answer);
  });

  test('gives JSON for a value that has no JSON form', async () => {
    const { status, stdout } = await shop.sandbox.cli('evaluate', '{ Cart new. 2/3. Float nan. [ 1 ] }', '--json');

    expect(JSON.parse(stdout)).toMatchObject({
      value: expect.stringMatching(/a Cart.*\(2\/3\).*Float nan/),
      valueClass: 'Array',
    });
    expect(status).toBe(0);
  });

  test('notes a deprecation, and lets it rewrite no source', async () => {
    await shop.edit(`Cart >> sum [ self deprecated: 'Use total' transformWith: '\`@r sum' -> '\`@r total'. ^ 0 ]
      Cart >> price [ ^ self sum ]`);

    expect(await shop.evaluate('Cart new price')).toMatch(/^0 .*\n.*deprecated.*Use total/);
    expect(await shop.agent.value("(Cart >> #price) sourceCode endsWith: 'sum'")).toBe('true');
  });
});
