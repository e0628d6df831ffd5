import { expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { onPharo } from '../tools/shop.ts';

const CLUMSY = "{ #category : 'testing' } Cart >> isAnonymous [\n\tcustomer = nil ifTrue: [ ^ true ].\n\t^ false\n]";
const SPARE = "Class { #name : 'Spare', #instVars : [ 'a', 'b' ], #package : 'Shop-Core' }";

onPharo('critiques', (shop) => {
  test('rules explains the rule behind a message, and lists a group', async () => {
    expect(await shop.hidden('rules', { rule: '[a] Unused instance variable' })).toMatch(
      /^Re\w+Rule: Unused instance variable \(warning, .+\)\n {2}\S/,
    );
    expect(await shop.hidden('rules')).toMatch(/^\d+ rules.*\nBugs \(\d+\)/s);
    expect(await shop.hidden('rules', { rule: 'bugs' })).toMatch(/^Bugs:\n {2}\w+Rule: /);
    expect(await shop.hidden('rules', { rule: 'zzz' })).toContain('No rule matches "zzz"');
  });

  test('check filters by rule and by severity, and refuses a rule that there is not', async () => {
    await shop.edit(`${SPARE} Spare >> stop [ self halt ]`);
    const check = (args: object) => shop.agent.text('check', { targets: ['Spare'], ...args });

    expect(await check({})).toMatch(/^1 error, \d+ warnings, \d+ hints?/);
    expect(await check({ severity: 'warning' })).toMatch(/^1 error, \d+ warnings in/);
    expect(await check({ severity: 'error' })).toMatch(
      /^1 error, 0 warnings in 1 method.\n.*Debugging code left in methods$/,
    );
    expect(await check({ rule: 'unused instance variable' })).toMatch(/^0 errors, 2 warnings in/);
    expect(await check({ rule: 'zzz' })).toContain('No rule matches "zzz"');
  });

  test('fix makes one fix on top of another, previews them, and is undone in one step', async () => {
    await shop.edit(CLUMSY);
    const before = shop.sandbox.read(CART);

    expect(await shop.hidden('fix', { targets: ['Cart'], preview: true })).toMatch(/^2 fixes:.*\+\tcustomer ifNil: /s);
    expect(shop.sandbox.read(CART)).toBe(before);
    await shop.hidden('fix', { targets: ['Cart'] });

    expect(shop.sandbox.read(CART)).toContain('customer ifNil: [ ^ true ]');
    expect(await shop.agent.value('(Cart >> #isAnonymous) sourceCode')).toContain('customer ifNil:');
    expect(await shop.hidden('fix', { targets: ['Cart'] })).toContain('no critique here has a fix');
    await shop.hidden('undo');
    expect(shop.sandbox.read(CART)).toBe(before);
  });

  test('fix removes variables only for a rule that is named', async () => {
    await shop.edit(SPARE + CLUMSY);

    expect(await shop.hidden('fix', { targets: ['Spare'] })).toMatch(
      /Not made unless their rule is named.*\n {2}Spare {2}\[a\]/,
    );
    expect(await shop.agent.value('Spare instVarNames size')).toBe('2');
    await shop.hidden('fix', { rule: 'Unused instance variable' });

    expect(await shop.agent.value('Spare instVarNames size')).toBe('0');
    expect(shop.sandbox.read('src/Shop-Core/Spare.class.st')).not.toContain('instVars');
    expect(shop.sandbox.read(CART)).toContain('customer = nil');
  });

  test('fix never drops a comment', async () => {
    await shop.edit('Cart >> label [ customer = "not yet known" nil ifTrue: [ ^ 1 ]. "a guest" ^ 2 ]');

    const { isError } = await shop.agent.call('tool_call', { name: 'fix', arguments: { targets: ['Cart>>label'] } });

    expect(isError).toBe(false);
    expect(shop.sandbox.read(CART)).toMatch(/not yet known.*a guest/s);
  });
});
