import { beforeAll, describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';

/** Pharo finds an instance variable's users by their bytecodes, which this slot replaces with a send. */
const SLOT = `
Class { #name : 'SentSlot', #superclass : 'InstanceVariableSlot', #package : 'Shop-Core' }
SentSlot >> emitValue: builder [ builder pushLiteral: self; pushReceiver; send: #read: ]
`;

const STORE = `
Trait { #name : 'TLabelled', #instVars : [ 'label' ], #package : 'Shop-Core' }
Trait { #name : 'TPacked', #traits : 'TLabelled', #classTraits : 'TLabelled classTrait', #package : 'Shop-Core' }
Class { #name : 'Crate', #traits : 'TPacked', #classTraits : 'TPacked classTrait', #package : 'Shop-Core' }
Class { #name : 'Casket', #superclass : 'Crate', #package : 'Shop-Core' }
Class { #name : 'Jar', #instVars : [ 'label', '#lid => SentSlot' ], #package : 'Shop-Core' }
Trait { #name : 'TLidded', #instVars : [ '#lid => SentSlot' ], #package : 'Shop-Core' }
Trait { #name : 'TSealed', #traits : 'TLidded', #classTraits : 'TLidded classTrait', #package : 'Shop-Core' }
Class { #name : 'Pot', #traits : 'TSealed', #classTraits : 'TSealed classTrait', #package : 'Shop-Core' }
TLidded >> lid [ ^ lid ]
TLabelled >> label [ ^ label ]
Casket >> stamp [ "The label stays." label := #label. ^ label ]
Jar >> label [ ^ label ]
Jar >> lid [ | cap | cap := lid. ^ cap ]
`;

describe.skipIf(!pharo)('variables of traits and slots, on real Pharo', () => {
  const live = useImage();
  const refactor = (kind: string, target: string, details = {}) =>
    live.agent.call('refactor', { kind, target, ...details });

  beforeAll(async () => {
    await live.agent.text('edit', { source: SLOT });
    await live.agent.text('edit', { source: STORE });
    live.sandbox.git('add', 'src');
    live.sandbox.git('commit', '-m', 'Add the store');
  });

  test('a change set that fails in the image after its last step is taken back', async () => {
    await live.agent.text('edit', {
      source: `Class { #name : 'FussySlot', #superclass : 'InstanceVariableSlot', #package : 'Shop-Core' }
        FussySlot >> write: value to: object [ name = #top ifTrue: [ self error: 'Not on top' ]. ^ super write: value to: object ]`,
    });
    await live.agent.text('edit', {
      source: `Class { #name : 'Tin', #instVars : [ '#lid => FussySlot' ], #package : 'Shop-Core' } Tin >> lid [ ^ lid ]`,
    });
    await live.agent.value('tin := Tin new');

    expect(await refactor('rename', 'Tin', { variable: 'lid', to: 'top' })).toMatchObject({
      isError: true,
      text: expect.stringContaining('Not on top'),
    });

    expect(await live.agent.value('{ Tin instVarNames. (Tin >> #lid) sourceCode includesSubstring: #top }')).toBe(
      '#(#(#lid) false)',
    );
    await live.agent.text('edit', { remove: ['Tin', 'FussySlot'] });
  });

  test("every user of a trait follows the trait's variables, there and back", async () => {
    const boxes = Array.from({ length: 11 }, (_, index) => `Box${index}`);
    const define = (names: string[], fields: string) =>
      names.map((name) => `Class { #name : '${name}', ${fields} }`).join('\n');
    await live.agent.text('edit', {
      source: `Trait { #name : 'TWeighed', #package : 'Shop-Core' } ${define(boxes, "#package : 'Shop-Core'")}`,
    });
    // Pharo passes over users whose hashes collide in the trait's set, which has five places.
    const colliding = await live.agent.value(
      `(({ ${boxes.join('. ')} } groupedBy: [ :each | each identityHash \\\\ 5 ]) values detectMax: #size) first: 3`,
    );
    const users = colliding.match(/Box\d+/g);
    await live.agent.text('edit', { source: define(users, "#traits : 'TWeighed'") });
    const weighed = () => live.agent.value(`{ ${users.join('. ')} } count: [ :each | each hasSlotNamed: #weight ]`);

    await live.agent.text('edit', { source: "Trait { #name : 'TWeighed', #instVars : [ 'weight' ] }" });
    expect(await weighed()).toBe('3');
    await live.agent.text('undo');
    expect(await weighed()).toBe('0');
    live.sandbox.git('add', 'src');
    live.sandbox.git('commit', '-m', 'Add boxes');
  });

  test("an alias follows a trait's method that its user overrides, on both sides and through another trait", async () => {
    const aliasing = (trait: string, alias: string, selector: string) =>
      `#traits : '${trait} @ {#${alias}->#${selector}}', #classTraits : '${trait} classTrait @ {#${alias}->#${selector}}'`;
    const bothSides = (owner: string, source: string) => `${owner} >> ${source} ${owner} class >> ${source}`;
    await live.agent.text('edit', {
      source: `Trait { #name : 'TRung', #package : 'Shop-Core' }
        Trait { #name : 'TChimed', ${aliasing('TRung', 'basicRing', 'ring')}, #package : 'Shop-Core' }
        Class { #name : 'Bell', ${aliasing('TChimed', 'traitRing', 'basicRing')}, #package : 'Shop-Core' }
        ${bothSides('TChimed', 'ring [ ^ 0 ]')} ${bothSides('Bell', 'basicRing [ ^ 0 ]')} ${bothSides('TRung', 'ring [ ^ 1 ]')}`,
    });
    const rings = () => live.agent.value('{ Bell new traitRing. Bell traitRing }');
    expect(await rings()).toBe('#(1 1)');

    await live.agent.text('edit', { source: bothSides('TRung', 'ring [ ^ 2 ]') });
    expect(await rings()).toBe('#(2 2)');
    await live.agent.text('edit', { remove: ['TRung>>ring'] });
    expect(await live.agent.value('Bell includesSelector: #traitRing')).toBe('false');
    await live.agent.text('undo');
    expect(await rings()).toBe('#(2 2)');

    await live.agent.text('edit', { remove: ['Bell', 'TChimed', 'TRung'] });
    expect(live.sandbox.changedLines()).toEqual([]);
  });

  test('a class variable keeps its value on its way down and up', async () => {
    await live.agent.text('edit', {
      source: `Class { #name : 'Crate', #classVars : [ 'Tare' ] } Casket class >> tare [ ^ Tare ]`,
    });
    await live.agent.value('Crate classVarNamed: #Tare put: 7');

    expect((await refactor('push_down', 'Crate', { variable: 'Tare' })).text).toMatch(/^Done: /);
    expect(await live.agent.value('{ Casket classVarNames. Casket tare }')).toBe('#(#(#Tare) 7)');
    await live.agent.text('undo');
    expect(await live.agent.value('Casket tare')).toBe('7');

    live.sandbox.git('checkout', 'src');
  });

  test('a variable is renamed in proxies that answer nothing without it', async () => {
    await live.agent.text('edit', {
      source: `Class { #name : 'Decoy', #superclass : 'ProtoObject', #instVars : [ 'aim' ], #package : 'Shop-Core' }
        Decoy >> aimAt: x [ aim := x ] Decoy >> target [ ^ aim ]
        Decoy >> class [ aim + 1. ^ Decoy ] Decoy >> isReadOnlyObject [ aim + 1. ^ false ] Decoy >> setIsReadOnlyObject: x [ ]`,
    });
    await live.agent.value('decoy := Decoy basicNew. decoy aimAt: 3. nil');

    expect((await refactor('rename', 'Decoy', { variable: 'aim', to: 'mark' })).text).toMatch(/^Done: /);

    expect(await live.agent.value('decoy target')).toBe('3');
    await live.agent.value('decoy := nil');
    await live.agent.text('edit', { remove: ['Decoy'] });
  });

  test('users follows a slot through a trait that another trait uses', async () => {
    const answer = await live.agent.tool('users', { class: 'Pot', variable: 'lid' });

    expect(answer).toMatch(/^lid in Pot: 0 writers, 1 reader\nreads {2}TLidded>>lid /);
  });

  test("renaming a trait's variable reaches the subclasses of its users' users, and no namesake", async () => {
    expect((await refactor('rename', 'TLabelled', { variable: 'label', to: 'tag' })).text).toMatch(/^Done: /);

    expect(await live.agent.value('Casket new stamp; label')).toBe('#label');
    expect(live.sandbox.read('src/Shop-Core/Casket.class.st')).toContain('"The label stays." tag := #label. ^ tag');
    expect(live.sandbox.git('status', '--short')).not.toContain('Jar');
    await live.agent.text('undo');
  });

  test('renaming a slot that makes its own bytecodes reaches its readers', async () => {
    expect((await refactor('rename', 'Jar', { variable: 'lid', to: 'cap' })).text).toContain(
      'Jar>>lid has a temporary or argument cap',
    );
    expect((await refactor('rename', 'Jar', { variable: 'lid', to: 'top' })).text).toMatch(/^Done: /);

    expect(await live.agent.value('(Jar new instVarNamed: #top put: 3; yourself) lid')).toBe('3');
    await live.agent.text('undo');
  });

  test.each([
    ['Jar', 'lid', 'Jar>>lid'],
    ['TLabelled', 'label', 'Casket>>stamp'],
  ])('removing a variable of %s warns of a user that Pharo does not see', async (target, variable, user) => {
    expect(await refactor('remove', target, { variable })).toEqual({
      isError: true,
      text: expect.stringContaining(user),
    });
    expect(live.sandbox.changedLines()).toEqual([]);
  });

  test("an edit that drops a trait's variable names the methods of its users", async () => {
    expect(await live.agent.text('edit', { source: "Trait { #name : 'TLabelled' }" })).toContain('Casket>>stamp');
    await live.agent.text('undo');
  });

  test("a class that is not loaded has the variable renamed if it is the trait's, and is no obstacle if not", async () => {
    const unloaded = (name: string, field: string) =>
      live.sandbox.write(
        `src/Shop-Attic/${name}.class.st`,
        `Class { #name : '${name}', ${field}, #package : 'Shop-Attic' }\n\n{ #category : 'accessing' }\n${name} >> text [\n\t^ label\n]\n`,
      );
    live.sandbox.write('src/Shop-Attic/package.st', "Package { #name : 'Shop-Attic' }\n");
    unloaded('Trunk', "#superclass : 'Crate'");
    unloaded('Bottle', "#superclass : 'Object', #instVars : [ 'label' ]");

    expect((await refactor('rename', 'TLabelled', { variable: 'label', to: 'tag' })).text).toMatch(/^Done: /);

    expect(live.sandbox.read('src/Shop-Attic/Trunk.class.st')).toContain('^ tag');
    expect(live.sandbox.read('src/Shop-Attic/Bottle.class.st')).toContain('^ label');
    await live.agent.text('undo');
  });

  test("the bridge's own methods are no other implementors", async () => {
    expect(await live.agent.value('PhAMethodFamily includesSelector: #strangers')).toBe('true');
    await live.agent.text('edit', { source: 'Jar >> strangers [ ^ 0 ] Jar >> meet: aJar [ ^ aJar strangers ]' });

    expect((await refactor('rename', 'Jar>>strangers', { to: 'guests' })).text).toMatch(/^Done: .*Jar>>meet:/);
  });
});
