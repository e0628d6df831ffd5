import { beforeAll, describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';

const MILL = `
Class { #name : 'Mill', #package : 'Shop-Core' }
Class { #name : 'Miller', #package : 'Shop-Core' }
Class { #name : 'Windmill', #superclass : 'Mill', #package : 'Shop-Core' }
Mill >> sacks [ ^ 3 ]
Mill >> stones [ ^ 2 ]
Mill >> sails [ ^ 4 ]
Mill >> wheels [ ^ 1 ]
Mill >> parts [ ^ self stones + self sails + self wheels ]
Miller >> stock [ ^ Mill new sacks ]
Miller >> tools [ ^ Mill new stones ]
Miller >> sails [ ^ Mill new sails ]
Miller >> wheels [ ^ 0 ]
Miller >> cart [ ^ self wheels ]
Miller >> from: a less: b [ ^ a - b ]
Miller >> gap: s [ ^ self yourself; from: s next less: s next ]
Miller >> rest: s [ ^ self from: s next less: 1 ]
Miller >> keep: a drop: b [ ^ a ]
Miller >> skip: s [ ^ self keep: 1 drop: s next ]
Miller >> peek: s [ ^ self keep: s next drop: [ s next ] ]
Miller >> flour [ ^ 1 ]
Miller >> bake [
	"No blank line follows."
	self flour printString
]

{ #category : '*Shop-Core' } Number >> π [ ^ self * 3 ]
{ #category : '*Shop-Core' } Number >> τ [ ^ self * 6 ]
{ #category : '*Shop-Core' } Number >> %% other [ ^ self + other ]
{ #category : '*Shop-Core' } Number >> milled: other [ ^ self + other ]
Mill >> rim [ ^ {2π.  2π-1. 16r1π. (2)π. 1τ} ]
Mill >> mix: a [ ^ {a%%a.  2%%3. 2milled:3} ]
`;

describe.skipIf(!pharo)('what a refactoring does to senders, on real Pharo', () => {
  const live = useImage();
  const refactor = (kind: string, target: string, details = {}) =>
    live.agent.call('refactor', { kind, target, ...details });
  const mill = () => live.sandbox.read('src/Shop-Core/Mill.class.st');

  beforeAll(async () => {
    expect(await live.agent.call('edit', { source: MILL })).toMatchObject({ isError: false });
    live.sandbox.commit('Add the mill');
  });

  test('inlining a method that has no send to self is refused, and names its senders', async () => {
    expect(await refactor('inline', 'Mill>>sacks', { force: true })).toEqual({
      isError: true,
      text: expect.stringMatching(/^Nothing was changed: .*#sacks is used by Miller>>stock\./),
    });
    expect(live.sandbox.changedLines()).toEqual([]);
  });

  test.each([
    ['stones', 'Miller>>tools', '^ 2 + self sails'],
    ['sails', 'Miller>>sails', 'stones + 4 + self'],
  ])('inlining %s keeps it for %s, and says so', async (selector, sender, inlined) => {
    const note = `Mill>>${selector} stays, since #${selector} is still used by ${sender}.`;
    expect((await refactor('inline', `Mill>>${selector}`, { preview: true })).text).toContain(note);

    const { text } = await refactor('inline', `Mill>>${selector}`);

    expect(text).toMatch(/^Done: /);
    expect(text).toContain(note);
    expect(mill()).toContain(inlined);
    expect(mill()).toContain(`Mill >> ${selector} [`);
    await live.agent.text('undo');
  });

  test('inlining removes a method whose selector is otherwise sent only to self in an unrelated class', async () => {
    expect((await refactor('inline', 'Mill>>wheels')).text).not.toContain('stays');

    expect(await live.agent.value('{ Mill new parts. Mill includesSelector: #wheels. Miller new cart }')).toBe(
      '#(7 false 0)',
    );
    await live.agent.text('undo');
  });

  test.each([
    ['π', 'timesPi', '{2 timesPi.  2 timesPi-1. 16r1 timesPi. (2)timesPi. 1τ}'],
    ['π', 'e3', '{2 e3.  2 e3-1. 16r1 e3.'],
    ['π', 'r1', '{2 r1.  2 r1-1. 16r1 r1.'],
    ['π', 's', '{2 s.  2 s-1. 16r1 s.'],
    ['π', 'q', '{2 q.  2 q-1. 16r1 q.'],
    ['%%', 'mixedWith:', '{a mixedWith: a.  2 mixedWith: 3. 2milled:3}'],
    ['milled:', 'ground:', '{a%%a.  2%%3. 2 ground:3}'],
  ])('renaming %s to %s keeps it apart from its neighbours', async (selector, to, expected) => {
    expect((await refactor('rename', `Number>>${selector}`, { to, sends: ['all'] })).text).toMatch(/^Done: /);

    try {
      expect(mill()).toContain(expected);
      expect(await live.agent.value('Mill new rim , (Mill new mix: 1)')).toBe('#(6 5 3 6 6 2 5 5)');
    } finally {
      await live.agent.text('undo');
    }
  });

  test('a rewritten send is kept apart from its receiver too', async () => {
    await live.agent.text('rewrite', { pattern: '`@any τ', to: '`@any negated' });

    expect(mill()).toContain('(2)π. 1 negated}');
    await live.agent.text('undo');
  });

  test('a deprecated method keeps its code and its senders', async () => {
    await refactor('deprecate', 'Mill>>sacks', { to: 'stones' });

    expect(mill()).toMatch(/sacks \[\s+self\s+deprecated: 'Use #?stones[^\]]*\^ 3/);
    expect(live.sandbox.git('status', '--short')).not.toContain('Miller');
    await live.agent.text('undo');
  });

  test('a deprecated class is left an empty subclass of the one that takes its references and subclasses', async () => {
    expect((await refactor('deprecate', 'Mill', { to: 'Customer' })).text).toMatch(/^Done: /);

    expect(await live.agent.value('{ Mill superclass. Windmill superclass } asSet asArray')).toBe('{Customer}');
    expect(await live.agent.value('{ Mill selectors size. Mill isDeprecated }')).toBe('#(0 true)');
    expect(live.sandbox.read('src/Shop-Core/Miller.class.st')).toContain('Customer new sacks');
    await live.agent.text('undo');
  });

  test.each([
    ['rename', 'Miller>>from:less:', { to: 'take:from:', order: [2, 1] }, 'In Miller>>gap:, the arguments would be'],
    ['remove_parameter', 'Miller>>keep:drop:', { variable: 'b' }, 'In Miller>>skip:, the argument may change'],
  ])('%s %s warns of just the sends whose arguments would act otherwise', async (kind, target, details, warning) => {
    const call = (force: boolean) => live.agent.text('refactor', { kind, target, ...details, force });
    expect(await call(false)).toContain(warning);
    expect(live.sandbox.changedLines()).toEqual([]);

    expect(await call(true)).toMatch(/^Done: /);
    await live.agent.text('undo');
  });

  test('removing a method that is sent names its senders in one warning', async () => {
    const answer = await live.agent.text('refactor', { kind: 'remove', target: 'Miller>>from:less:' });

    expect(answer.split('\n').slice(1, -1)).toEqual([
      expect.stringMatching(/^ {2}#from:less: is still sent by Miller>>(gap|rest):, Miller>>(gap|rest):\.$/),
    ]);
  });

  test('a first statement that gains a parenthesis gains no blank line', async () => {
    const details = { to: 'flour:', variable: 'kilos', code: '2' };
    await live.agent.text('refactor', { kind: 'add_parameter', target: 'Miller>>flour', ...details });

    expect(live.sandbox.read('src/Shop-Core/Miller.class.st')).toContain('follows."\n\t(self flour: 2) printString');
    await live.agent.text('undo');
  });
});
