import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import type { Agent, Sandbox } from '../support/sandbox.ts';
import { zoo } from './zoo.ts';

const GREET = 'Dog>>greet:loudly:';
const GREETING = "'Wöof 🐕 you8'";

describe.skipIf(!pharo)('refactoring, on real Pharo', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  beforeAll(async () => {
    ({ sandbox, agent } = await zoo('running'));
  });
  afterAll(() => sandbox.dispose());

  const status = () => sandbox.git('status', '--short');
  const refactor = (kind: string, target: string, details = {}) => agent.call('refactor', { kind, target, ...details });
  async function undo() {
    expect(await agent.text('undo')).toMatch(/^Undid entry/);
    expect(status()).toBe('');
  }

  // Each row: the call, code whose value shows the effect in the image, that value, and text that the files must gain.
  test.each([
    [
      'rename',
      'Cart',
      { to: 'Basket' },
      '{ Basket new total. Smalltalk includesKey: #Cart }',
      '#(0 false)',
      'cart := Basket for:',
    ],
    ['rename', 'Animal', { to: 'Beast' }, 'Dog superclass', 'Beast', "#superclass : 'Beast'"],
    [
      'rename',
      'TPriced',
      { to: 'TCosted' },
      'Cart traitCompositionString',
      "'TCosted'",
      "#classTraits : 'TCosted classTrait'",
    ],
    [
      'rename',
      'Shop-Reports',
      { to: 'Shop-Paper' },
      'Receipt package name',
      "#'Shop-Paper'",
      "requires: #( 'Shop-Paper' )",
    ],
    [
      'rename',
      'Cart',
      { protocol: 'adding', to: 'filling' },
      '(Cart >> #add:) protocolName',
      '#filling',
      "{ #category : 'filling' }",
    ],
    [
      'rename',
      'Cart',
      { variable: 'lines', to: 'rows' },
      'Cart instVarNames',
      '#(#rows #customer)',
      'rows := OrderedCollection new',
    ],
    ['rename', 'Animal', { variable: 'Census', to: 'Count' }, 'Animal classVarNames', '#(#Count)', '^ Count'],
    ['rename', 'Dog', { variable: 'breed', to: 'kind' }, 'Dog class instVarNames', '#(#kind)', '^ kind'],
    ['rename', GREET, { variable: 'text', to: 'words' }, 'Keeper new work', GREETING, '| words |'],
    ['rename', 'Animal>>paws', { to: 'feet' }, 'Keeper new pawsOfAll', '#(4 4)', 'collect: #feet'],
    [
      'rename',
      'Dog>>feed:hour:',
      { to: 'hour:feed:', order: [2, 1] },
      'Keeper new lunch',
      "'fish at 12!'",
      "hour: 12 feed: 'fish'",
    ],
    [
      'add_parameter',
      GREET,
      { to: 'greet:loudly:times:', variable: 'count', code: '1 + 2' },
      'Keeper new work',
      GREETING,
      'times: 1 + 2',
    ],
    [
      'add_parameter',
      GREET,
      { to: 'to:greet:loudly:', variable: 'count', code: '3', order: [0, 1, 2] },
      'Keeper new work',
      GREETING,
      "to: 3 greet: 'you'",
    ],
    ['remove_parameter', GREET, { variable: 'isLoud' }, "Dog new greet: 'you'", GREETING, "^ dog greet: 'you'\n"],
    [
      'extract_method',
      GREET,
      { code: "'Wöof 🐕 ' , visitor", to: 'hello:' },
      "Dog new hello: 'you8'",
      GREETING,
      'text := self hello: visitor.',
    ],
    [
      'extract_temporary',
      GREET,
      { code: 'self paws * 2', to: 'toes' },
      'Keeper new work',
      GREETING,
      'toes := self paws * 2.',
    ],
    ['inline', GREET, { code: 'self paws' }, 'Keeper new work', GREETING, '(4 * 2)'],
    ['inline', GREET, { variable: 'text' }, 'Keeper new work', GREETING, "^ 'Wöof 🐕 ' , visitor , ("],
    ['move', 'Animal>>unused', { to: 'Keeper class' }, 'Keeper unused', '1', 'Keeper class >> unused ['],
    [
      'move',
      'Dog>>upkeep',
      { to: 'Keeper>>upkeepOf:', variable: 'keeper' },
      'Dog new keeper; upkeep',
      '40',
      'Keeper >> upkeepOf: aDog [',
    ],
    ['move', 'Keeper', { to: 'Shop-Core' }, '(Keeper >> #work) package name', "#'Shop-Core'", "#package : 'Shop-Core'"],
    ['pull_up', 'Dog>>bark', {}, 'Cat new bark', "'woof'", 'Animal >> bark ['],
    ['pull_up', 'Dog', { variable: 'tricks' }, 'Animal instVarNames', '#(#name #mood #tricks)', "'tricks'"],
    [
      'push_down',
      'Animal>>unused',
      {},
      '{ Animal. Cat } collect: [ :each | each includesSelector: #unused ]',
      '#(false true)',
      'Cat >> unused [',
    ],
    ['push_down', 'Animal', { variable: 'mood' }, 'Cat instVarNames', '#(#tricks #mood)', "'mood'"],
    ['accessors', 'Animal', { variable: 'mood' }, 'Cat new mood: 3; mood', '3', 'Animal >> mood: '],
    ['deprecate', 'Animal>>unused', { to: 'paws' }, '(Animal >> #unused) isDeprecated', 'true', 'deprecated:'],
    ['deprecate', 'Cat', { to: 'Animal' }, 'Keeper new pawsOfAll', '#(4 4)', '{ Dog new. Animal new }'],
    ['format', 'Animal>>feed:hour:', {}, 'Keeper new lunch', "'fish at 12!'", "' at ' , time"],
  ])('%s %s %j changes image and files, and undo takes it back', async (kind, target, details, code, value, gained) => {
    const { text, isError } = await refactor(kind, target, details);
    expect({ text, isError }).toEqual({ text: expect.stringMatching(/^Done: /), isError: false });
    try {
      expect(await agent.value(code)).toBe(value);
      sandbox.git('add', '--all');
      expect(sandbox.git('diff', '--cached', '--no-renames', '--unified=0').replace(/^[^+].*\n/gm, '')).toContain(
        gained,
      );
    } finally {
      sandbox.git('reset', '--quiet');
      await undo();
    }
  });

  test('a preview gives the diff and changes nothing', async () => {
    const { text } = await refactor('rename', 'Customer', { to: 'Client', preview: true });

    expect(text).toContain(
      "-\tcart := Cart for: (Customer named: 'Guest').\n+\tcart := Cart for: (Client named: 'Guest').",
    );
    expect(status()).toBe('');
    expect(await agent.value('Smalltalk includesKey: #Client')).toBe('false');
  });

  test('only the lines that a refactoring is about change, though the engine formats whole methods', async () => {
    await refactor('remove_parameter', GREET, { variable: 'isLoud' });

    expect(sandbox.changedLines()).toEqual([
      '-Dog >> greet: visitor loudly: isLoud [',
      '+Dog >> greet: visitor [',
      "-\t^ dog greet: 'you' loudly: wage isNil",
      "+\t^ dog greet: 'you'",
    ]);
    await undo();
  });

  test("sends that may mean Pharo's collections are listed, and only the chosen ones change", async () => {
    const listed = await refactor('rename', 'Cart>>add:', { to: 'put:' });
    expect(listed.isError).toBe(true);
    expect(listed.text).toContain('1. Cart>>lineFor:  src/Shop-Core/Cart.class.st:59  ifNone: [ lines add:');
    expect(status()).toBe('');

    await refactor('rename', 'Cart>>add:', { to: 'put:', sends: ['Shop-Tests'] });

    expect(sandbox.read('src/Shop-Core/Cart.class.st')).toContain('lines add: (CartLine');
    expect(await agent.value('OrderedCollection new add: 1; size')).toBe('1');
    expect(await agent.text('test')).toMatch(/^5 tests: 4 passed, 1 failed/);
    await undo();
  });

  test('one send of a method can be chosen, and a send to self in another class is left alone', async () => {
    await refactor('rename', 'Dog>>bark', { to: 'growl', sends: ['1'] });

    expect(sandbox.read('src/Zoo/Keeper.class.st')).toContain('{ Dog new growl. self bark. Keeper new bark }');
    await undo();
  });

  test('also renames an unrelated implementor', async () => {
    await refactor('rename', 'Dog>>bark', { to: 'growl', also: ['Keeper'] });

    expect(sandbox.read('src/Zoo/Keeper.class.st')).toContain('{ Dog new growl. self growl. Keeper new growl }');
    await undo();
  });

  test('a method that a trait requires is renamed in the trait and in all its users', async () => {
    await refactor('rename', 'Product>>price', { to: 'cents', sends: ['all'] });

    expect(
      await agent.value('#cents implementors collect: [ :each | each methodClass name ] as: SortedCollection'),
    ).toContain('#Cart #CartLine #Product #TPriced');
    expect(await agent.text('test')).toMatch(/^5 tests: 4 passed, 1 failed/);
    await undo();
  });

  test('live instances, their values and the class itself survive renames', async () => {
    await agent.value("guest := Customer named: 'Ada'. kind := Customer");

    await refactor('rename', 'Customer', { to: 'Client' });
    await refactor('rename', 'Client', { variable: 'name', to: 'label' });

    expect(await agent.value('{ guest class == Client. kind == Client. guest name }')).toBe("#(true true 'Ada')");
    await agent.text('undo');
    await undo();
  });

  test.each([
    ['refactor', () => refactor('rename', 'Pen', { to: 'Paddock' })],
    ['evaluate', () => agent.value('Pen rename: #Paddock. 1')],
  ])('a class that %s renames keeps the layout of its file, and undo gives back its bytes', async (_, rename) => {
    const text = (name: string) =>
      `Class { #name : #${name}, #superclass : #Object, #category : #Zoo }\n\n` +
      `{ #category : #b }\n${name} >> width [ ^ 2 ]\n\n{ #category : #a }\n${name} >> depth [ ^ 3 ]\n`;
    sandbox.write('src/Zoo/Pen.class.st', text('Pen'));

    await rename();
    expect(sandbox.read('src/Zoo/Paddock.class.st')).toBe(text('Paddock'));
    await agent.text('undo');
    expect(sandbox.read('src/Zoo/Pen.class.st')).toBe(text('Pen'));

    await agent.text('edit', { remove: ['Pen'] });
    expect(status()).toBe('');
  });

  test('undoing a rename does not list the methods that only follow their class', async () => {
    await refactor('rename', 'Customer', { to: 'Client' });

    expect(await agent.text('undo')).toMatch(/^Undid entry \d+: (?!.*(Customer|Client)>>).*added Customer/);
  });

  test('a read-only instance keeps the value of a renamed variable, and stays read-only', async () => {
    await agent.value("guest := (Customer named: 'Ada') beReadOnlyObject; yourself");

    await refactor('rename', 'Customer', { variable: 'name', to: 'label' });

    expect(await agent.value('{ guest name. guest isReadOnlyObject }')).toBe("#('Ada' true)");
    await undo();
  });

  test.each([
    ['remove', 'Animal>>paws', {}, /paws/],
    ['remove', 'Dog', {}, /Dog/],
    ['pull_up', 'Keeper>>lunch', {}, /Link>>lunch would be outside the project/],
    ['remove', 'Animal', { variable: 'name' }, /^(?!.*NOT).*Animal>>name would be left without/s],
    ['rename', 'Dog>>upkeep', { to: 'printString' }, /Object>>printString exists in the same hierarchy/],
    ['move', 'Keeper>>bark', { to: 'Cat' }, /#bark is sent by Keeper>>chorus/],
  ])('%s %s %j warns, and goes ahead only when forced', async (kind, target, details, warning) => {
    const warned = await refactor(kind, target, details);
    expect(warned).toEqual({
      isError: true,
      text: expect.stringMatching(/^Nothing was changed, because of these warnings/),
    });
    expect(warned.text).toMatch(warning);
    expect(status()).toBe('');

    expect((await refactor(kind, target, { ...details, force: true })).text).toMatch(/^Done: /);
    expect(status()).not.toBe('');
    await undo();
  });

  test('a temporary that is read twice is inlined only when forced', async ({ skip }) => {
    skip(
      (await agent.value('Smalltalk globals includesKey: #ReSingleReadCondition')) === 'true',
      'Pharo 14 refuses it',
    );

    expect((await refactor('inline', 'Keeper>>work', { variable: 'dog' })).text).toContain('dog is read 2 times');
    expect(status()).toBe('');

    expect((await refactor('inline', 'Keeper>>work', { variable: 'dog', force: true })).text).toMatch(/^Done: /);
    expect(status()).not.toBe('');
    await undo();
  });

  test.each([
    ['remove', 'Animal>>unused', {}, 'Animal includesSelector: #unused'],
    ['remove', 'Animal', { variable: 'mood' }, 'Animal hasSlotNamed: #mood'],
  ])('%s %s %j needs no force where nothing uses it', async (kind, target, details, code) => {
    await refactor(kind, target, details);
    expect(await agent.value(code)).toBe('false');
    await undo();
  });

  test.each([
    ['rename', 'Cart', { to: 'Array' }, 'There already is a class Array'],
    ['rename', 'Cart', { to: 'not a name' }, 'Pharo refuses this'],
    ['rename', 'Cart>>total', { to: 'lines', sends: ['all'] }, 'Cart already has #lines'],
    ['rename', 'Cart>>total', { to: 'total:' }, '#total: takes 1 arguments, where 0 are needed'],
    ['rename', 'TPriced>>priceTag', { to: 'lines', sends: ['all'] }, 'Cart already has #lines'],
    ['rename', 'Cart', {}, 'This needs to. rename takes'],
    ['rename', 'Cart', { variable: 'linse', to: 'rows' }, 'Did you mean lines?'],
    ['rename', 'Dog', { variable: 'tricks', to: 'name' }, 'Pharo refuses this'],
    ['remove_parameter', GREET, { variable: 'visitor' }, 'still referenced'],
    ['extract_method', GREET, { code: "'Wöof 🐕 ' , visitor", to: 'hello' }, 'takes 1 argument (visitor)'],
    ['extract_method', GREET, { code: 'text , (self', to: 'hello' }, 'Invalid source to extract'],
    ['move', 'Dog>>keeper', { to: 'Cat' }, 'The method uses keeper, which Cat does not have'],
    ['push_down', 'Dog>>bark', {}, 'nothing was changed: Dog has no subclass'],
    ['push_down', 'Dog', { variable: 'tricks' }, 'nothing was changed: Dog has no subclass'],
    ['push_down', 'TPriced>>priceTag', {}, 'nothing was changed: TPriced is a trait'],
    ['pull_up', 'TPriced>>priceTag', {}, 'nothing was changed: TPriced is a trait'],
    ['pull_up', 'ProtoObject>>isNil', {}, 'nothing was changed: ProtoObject has no superclass'],
    ['deprecate', 'TPriced', { to: 'Cart' }, 'nothing was changed: TPriced is a trait'],
  ])('%s %s %j is refused even when forced, and nothing changes', async (kind, target, details, reason) => {
    const entries = await agent.text('history', { limit: 1 });

    expect(await refactor(kind, target, { ...details, force: true })).toEqual({
      isError: true,
      text: expect.stringContaining(reason),
    });
    expect(status()).toBe('');
    expect((await agent.text('history', { limit: 1 })).split(' ')[0]).toBe(entries.split(' ')[0]);
  });

  test.each([
    ['an override', 'Cat >> paws [ ^ 3 ]', 'inline', 'Animal>>paws', {}, 'may mean Cat>>paws'],
    [
      'an exclusion',
      "Class { #name : 'Gift', #traits : 'TPriced - {#priceTag}', #package : 'Zoo' }",
      'rename',
      'TPriced>>priceTag',
      { to: 'tag2' },
      'composition of Gift names #priceTag',
    ],
  ])('%s that a refactoring would bypass is warned of', async (_, source, kind, target, details, warning) => {
    await agent.text('edit', { source });

    expect(await refactor(kind, target, details)).toEqual({ isError: true, text: expect.stringContaining(warning) });
    await undo();
  });

  test('a refactoring does not run class-side initialize again', async () => {
    await agent.text('edit', { source: 'Animal class >> initialize [ Census:=OrderedCollection   new ]' });
    await agent.value('Animal census add: 1');

    expect((await refactor('format', 'Animal class>>initialize')).text).toMatch(/^Done: /);

    expect(await agent.value('Animal census size')).toBe('1');
    await agent.text('undo');
    await undo();
  });

  test('code outside the project is warned of, and changes once the scope is widened', async () => {
    await agent.value("(Object << #Visitor package: #Outside) install compile: 'pet ^ Cat new'");

    expect((await refactor('rename', 'Cat', { to: 'Lion' })).text).toContain('Cat is also used by Visitor>>pet');
    await refactor('rename', 'Cat', { to: 'Lion', scope: ['Outside'] });

    expect(await agent.value('Visitor new pet')).toBe('a Lion');
    await undo();
    expect(await agent.value('Visitor new pet')).toBe('a Cat');
  });

  test('rewrite lists the matches of a pattern, and with a replacement changes them', async () => {
    expect(await agent.text('rewrite', { pattern: '`@any isNil' })).toMatch(
      /^1 match\.\nKeeper>>work {2}src\/Zoo\/Keeper.class.st:\d+ {2}\^ dog greet:/,
    );

    await agent.text('rewrite', { pattern: '`@any isNil', to: '`@any == nil' });

    expect(sandbox.changedLines()).toEqual([
      "-\t^ dog greet: 'you' loudly: wage isNil",
      "+\t^ dog greet: 'you' loudly: wage == nil",
    ]);
    expect(await agent.value("(Keeper >> #work) sourceCode includesSubstring: '== nil'")).toBe('true');
    await undo();
    expect(await agent.call('rewrite', { pattern: '`@any (' })).toEqual({
      isError: true,
      text: expect.stringContaining('does not parse'),
    });
  });
});
