import { beforeAll, describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';

const SAMPLES = `
Class { #name : 'Gauge', #instVars : [ 'count' ], #package : 'Shop-Core' }
Class { #name : 'Dial', #superclass : 'Gauge', #package : 'Shop-Core' }
Class { #name : 'Needle', #superclass : 'Gauge', #package : 'Shop-Core' }
Class { #name : 'Pointer', #superclass : 'Needle', #package : 'Shop-Core' }
Class { #name : 'Scale', #classVars : [ 'Zero' ], #package : 'Shop-Core' }
Class { #name : 'Balance', #superclass : 'Scale', #package : 'Shop-Core' }
Class { #name : 'Spring', #superclass : 'Scale', #package : 'Shop-Core' }
Balance >> tare [ Zero := 1 ]
Spring >> zero [ ^ Zero ]
Scale >> range [ ^ 1 ]
Spring >> range [ ^ 2 ]
Scale class >> maker [ ^ 1 ]
Spring class >> maker [ ^ 2 ]
Scale >> weight [ | t | t := self range. ^ t ]
Pointer >> offset [ ^ 1 ]
Gauge >> offset [ ^ 0 ]
Gauge >> start [ ^ self offset ]
Gauge >> beside: other [ other yourself; half. self yourself; half. ^ other half + (self half negated) ]
Gauge >> first [ ^ self half; offset ]
Gauge >> steps [ ^ { 1.5s1. 1.50s2 } ]
Dial >> half: a [ ^ super half + a ]
Dial >> printString [ ^ 'dial' ]
Dial >> unit [ ^ 2 ]
Gauge >> unit [ ^ 1 ]
Gauge >> scale [ ^ self unit * 10 ]
Gauge >> half [ ^ 5 ]
Gauge >> whole [ ^ self half + self half ]
Gauge >> sum [ | x y | x := 1. y := x + 1. x := 5. ^ y ]
Gauge >> last [ | old | count := 1. old := count. count := 2. ^ old ]
Gauge >> head [ | v first | v := #(1 2) copy. first := v at: 1. v at: 1 put: 9. ^ first ]
Gauge >> all [ | stream | stream := #(1 2 3) readStream. ^ (1 to: 3) collect: [ :i | stream next ] ]
Gauge >> gap [ | s | s := #(1 2 3) readStream. ^ s next - (s peek * 10) ]
Gauge >> area: a [ "Twice a size." ^ (a size) * a size + a sizeInMemory ]
Gauge >> pick: a [ ^ a isEmpty ifTrue: [ a size + 1 ] ifFalse: [ a size + 2 ] ]
Gauge >> level [ ^ count ifNil: [ 0 ] ]
Gauge >> nextLevel [ ^ (count ifNil: [ 0 ]) + 1 ]
Dial >> level [ ^ 500 ]
Gauge >> reset [ count := 1. count := count + 5. ^ count ]
Gauge >> names [ | a b | a := 'x' , 'y'. b := 'x' , 'y'. a at: 1 put: $q. ^ b ]
Gauge >> sums: v [ | a b | a := v + 1. b := v + 1. ^ a == b ]
Gauge >> later [ ^ [ 1 ] value + super hash ]
Gauge >> noted [
	| t |
	t := 3.
	"Keep me"
	count := 1.
	^ t
]
Gauge >> weigh: a [
	| n |
	n := ((a size <=0) ifTrue: [ #((1 2)) size. ] "empty" ifFalse: [ 1 + 2 * 0 ]).
	^ a inject: 0 into: [ :sum :each |
		n := n + 1.
		(a at: n) * each + sum ]
]
`;

describe.skipIf(!pharo)('refactoring within a method, on real Pharo', () => {
  const live = useImage();
  const refactor = async (kind: string, target: string, details = {}) =>
    (await live.agent.call('refactor', { kind, target, ...details })).text;

  beforeAll(async () => {
    await live.agent.text('edit', { source: SAMPLES });
    live.sandbox.commit('Add the gauges');
  });

  test.each([
    ['inline', 'Gauge>>sum', { variable: 'y' }, 'after the assignment to x'],
    ['inline', 'Gauge>>last', { variable: 'old' }, 'after the assignment to count'],
    ['inline', 'Gauge>>head', { variable: 'first' }, 'after the send of #at:put:'],
    ['inline', 'Gauge>>all', { variable: 'stream' }, 'into a block'],
    ['extract_temporary', 'Gauge>>gap', { code: 's peek', to: 't' }, 'before the send of #next'],
    ['extract_temporary', 'Gauge>>pick:', { code: 'a size', to: 't' }, 'occurs 2 times, and this takes only number 1'],
    ['inline', 'Gauge>>whole', { code: 'self half' }, 'occurs 2 times, and this takes only number 1'],
    ['inline', 'Gauge>>scale', { code: 'self unit' }, /Gauge>>unit is overrid|overrides unit/],
    ['inline', 'Gauge>>start', { code: 'self offset' }, 'may mean Pointer>>offset, which inlined code would bypass'],
    ['push_down', 'Scale', { variable: 'Zero' }, /(Balance|Spring).*would each get a Zero, and no longer share one/],
    ['extract_temporary', 'Gauge>>names', { code: "'x' , 'y'", to: 't' }, 'evaluated once for all'],
    ['extract_temporary', 'Gauge>>sums:', { code: 'v + 1', to: 't' }, 'evaluated once for all'],
    ['extract_temporary', 'Gauge>>steps', { code: '1.5s1', to: 't' }, 'literals are equal but written otherwise'],
    ['pull_up', 'Dial>>printString', {}, /the method that it had is copied down|in place of Object>>printString/],
  ])('%s %s %j warns, and goes ahead only when forced', async (kind, target, details, warning) => {
    expect(await refactor(kind, target, details)).toMatch(warning);
    expect(live.sandbox.changedLines()).toEqual([]);

    expect(await refactor(kind, target, { ...details, force: true })).toMatch(/^Done: /);
    await live.agent.text('undo');
  });

  test('an expression that occurs twice is extracted from both places, and from no look-alike', async () => {
    expect(await refactor('extract_temporary', 'Gauge>>area:', { code: 'a size', to: 't' })).toMatch(/^Done: /);

    expect(live.sandbox.read('src/Shop-Core/Gauge.class.st')).toMatch(/t := a size\.\s+\^ t \* t \+ a sizeInMemory/);
    await live.agent.text('undo');
  });

  test('a method is extracted under its name even where another has the same code', async () => {
    expect(await refactor('extract_method', 'Gauge>>nextLevel', { code: 'count ifNil: [ 0 ]', to: 'base' })).toMatch(
      /^Done: .*added Gauge>>base[^\n]*$/,
    );

    expect(await live.agent.value('Dial new nextLevel')).toBe('1');
    await live.agent.text('undo');
  });

  test('statements that end in an assignment are extracted', async () => {
    await refactor('extract_method', 'Gauge>>reset', { code: 'count := 1. count := count + 5', to: 'prime' });

    expect(await live.agent.value('{ Gauge new reset. (Gauge new prime; level) }')).toBe('#(6 6)');
    await live.agent.text('undo');
  });

  test('a comment after an inlined assignment stays', async () => {
    expect(await refactor('inline', 'Gauge>>noted', { variable: 't' })).toMatch(/^Done: /);

    expect(live.sandbox.changedLines()).toEqual(['-\t| t |', '-\tt := 3.', '-\t^ t', '+\t^ 3']);
    await live.agent.text('undo');
  });

  test.each([
    ['[ 1 ]', /^Pharo refuses this.*Make the change with edit$/],
    ['super', /super would mean self/],
  ])('extracting %s to a temporary is refused', async (code, refusal) => {
    expect(await refactor('extract_temporary', 'Gauge>>later', { code, to: 't' })).toMatch(refusal);
    expect(live.sandbox.changedLines()).toEqual([]);
  });

  test.each([
    ['inline', 'Gauge>>beside:', { code: 'other half' }, 'Only a send to self or super'],
    ['inline', 'Gauge>>beside:', { code: 'other yourself; half' }, 'Only a send to self or super'],
    ['inline', 'Gauge>>beside:', { code: 'self half negated' }, 'Only a send to self or super'],
    ['extract_temporary', 'Gauge>>last', { code: '2', to: 'count' }, 'Gauge has a variable count already'],
    ['rename', 'Scale>>weight', { variable: 't', to: 'Zero' }, 'Scale has a variable Zero already'],
  ])('%s %s %j is refused even when forced', async (kind, target, details, refusal) => {
    expect(await refactor(kind, target, { ...details, force: true })).toContain(refusal);
    expect(live.sandbox.changedLines()).toEqual([]);
  });

  test.each([
    ['Gauge>>beside:', 'self yourself; half', 'Gauge new beside: Gauge new', '0'],
    ['Gauge>>first', 'self half', 'Gauge new first', '0'],
    ['Dial>>half:', 'super half', 'Dial new half: 1', '6'],
  ])('in %s, %s is inlined', async (target, code, check, value) => {
    expect(await refactor('inline', target, { code, force: true })).toMatch(/^Done: /);

    expect(await live.agent.text('read', { targets: [target] })).not.toContain(code);
    expect(await live.agent.value(check)).toBe(value);
    await live.agent.text('undo');
  });

  test.each([
    ['Scale>>range', '{ Balance new range. Spring new range. Scale includesSelector: #range }'],
    ['Scale class>>maker', '{ Balance maker. Spring maker. Scale class includesSelector: #maker }'],
  ])("pushing %s down leaves a subclass's own method", async (target, check) => {
    expect(await refactor('push_down', target, { force: true })).toMatch(/^Done: /);

    expect(await live.agent.value(check)).toBe('#(1 2 false)');
    await live.agent.text('undo');
  });

  test('other statements stay as they are written, and new lines line up', async () => {
    await refactor('extract_temporary', 'Gauge>>weigh:', { code: 'a at: n', to: 'item' });

    expect(live.sandbox.changedLines()).toEqual([
      '+\t\t| item |',
      '-\t\t(a at: n) * each + sum ]',
      '+\t\titem := a at: n.',
      '+\t\titem * each + sum ]',
    ]);
    await live.agent.text('undo');
  });
});
