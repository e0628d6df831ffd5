import { beforeAll, describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';

const FLEET = `
Class { #name : 'Vessel', #package : 'Shop-Core' }
Class { #name : 'Barge', #superclass : 'Vessel', #instVars : [ 'limit', 'tender' ], #package : 'Shop-Core' }
Class { #name : 'Ferry', #superclass : 'Vessel', #package : 'Shop-Reports' }
Class { #name : 'Dinghy', #superclass : 'Ferry', #package : 'Shop-Core' }
{ #category : '*Shop-Reports' } Vessel >> manifest [ ^ 1 ]
{ #category : '*Shop-Reports' } Dinghy >> logbook [ ^ 2 ]
{ #category : '*Shop-Reports' } Barge >> tow [ ^ tender printString ]

Trait { #name : 'TMoored', #package : 'Shop-Core' }
Trait { #name : 'TFlagged', #package : 'Shop-Core' }
Trait { #name : 'TRigged', #traits : 'TFlagged', #classTraits : 'TFlagged classTrait', #package : 'Shop-Core' }
Class { #name : 'Buoy', #traits : 'TMoored', #classTraits : 'TMoored classTrait', #package : 'Shop-Core' }
Class { #name : 'Yacht', #traits : 'TFlagged', #classTraits : 'TFlagged classTrait', #package : 'Shop-Core' }
Class { #name : 'Sloop', #traits : 'TRigged', #classTraits : 'TRigged classTrait', #package : 'Shop-Core' }
{ #category : 'mooring' } TMoored >> moorAt: berth [ ^ berth ]
TMoored class >> berths [ ^ 3 ]
TMoored >> printOn: stream [ stream << 'moored' ]
Buoy >> printOn: stream [ stream << 'buoy' ]
Buoy >> settle [ ^ self moorAt: self seabed ]
Buoy >> seabed [ ^ 7 ]
TFlagged >> ensign [ ^ #red ]
Yacht >> printOn: stream [ stream << 'yacht' ]
Vessel >> ensign [ ^ #blue ]
Vessel >> printOn: stream [ stream << 'vessel' ]
`;

describe.skipIf(!pharo)('moving methods and variables, on real Pharo', () => {
  const live = useImage();
  const refactor = (kind: string, target: string, details = {}) =>
    live.agent.text('refactor', { kind, target, ...details });
  async function undo() {
    await live.agent.text('undo');
    expect(live.sandbox.git('status', '--short')).toBe('');
  }

  beforeAll(async () => {
    expect(await live.agent.call('edit', { source: FLEET })).toMatchObject({ isError: false });
    live.sandbox.commit('Add the fleet');
  });

  test.each([
    ['push_down', 'Vessel>>manifest', {}, 'manifest'],
    ['pull_up', 'Dinghy>>logbook', {}, 'logbook'],
    ['move', 'Vessel>>manifest', { to: 'Ferry' }, 'manifest'],
    ['move', 'Barge>>tow', { to: 'Ferry', variable: 'tender' }, 'tow'],
    ['deprecate', 'Dinghy', { to: 'Ferry' }, 'logbook'],
  ])('%s %s %j makes an extension an ordinary method in its own package', async (kind, target, details, selector) => {
    expect(await refactor(kind, target, { ...details, force: true })).toMatch(/^Done: /);

    expect(await live.agent.value(`(Ferry >> #${selector}) isExtension`)).toBe('false');
    expect(live.sandbox.read('src/Shop-Reports/Ferry.class.st')).toContain(`Ferry >> ${selector} [`);
    await undo();
  });

  test('an extension that is pushed down stays one in the classes of other packages', async () => {
    await refactor('push_down', 'Vessel>>manifest', { force: true });

    expect(live.sandbox.read('src/Shop-Reports/Barge.extension.st')).toContain('Barge >> manifest [');
    await undo();
  });

  test.each([
    ['TMoored>>moorAt:', 'Buoy', 'Buoy >> #moorAt:'],
    ['TMoored class>>berths', 'Buoy class', 'Buoy class >> #berths'],
  ])("%s moves to the trait's only user without force, and back by undo", async (target, to, method) => {
    expect(await refactor('move', target, { to })).toMatch(/^Done: /);

    expect(await live.agent.value(`{ (${method}) isFromTrait. Buoy new settle. Buoy berths }`)).toBe('#(false 7 3)');
    expect(live.sandbox.read('src/Shop-Core/TMoored.trait.st')).not.toContain(method.split('#')[1]);
    await undo();
    expect(await live.agent.value(`(${method}) isFromTrait`)).toBe('true');
  });

  test("a method moves to its class's trait without force, and back by undo", async () => {
    expect(await refactor('move', 'Buoy>>seabed', { to: 'TMoored' })).toMatch(/^Done: /);

    expect(await live.agent.value('{ (Buoy >> #seabed) isFromTrait. Buoy new settle }')).toBe('#(true 7)');
    await undo();
    expect(await live.agent.value('{ (Buoy >> #seabed) isFromTrait. Buoy new settle }')).toBe('#(false 7)');
  });

  test.each([
    [
      'TFlagged>>ensign',
      'Yacht',
      'Sloop, TRigged would no longer get #ensign from TFlagged.',
      'Yacht new ensign',
      '#red',
    ],
    ['TFlagged>>ensign', 'TRigged', '\nYacht would no longer get #ensign from TFlagged.', 'Sloop new ensign', '#red'],
    ['TFlagged>>ensign', 'Sloop', 'TRigged, Yacht would no longer get #ensign', 'Sloop new ensign', '#red'],
    ['Vessel>>ensign', 'Yacht', 'In Yacht, it would take the place of TFlagged>>ensign.', 'Yacht new ensign', '#blue'],
    ['Yacht>>printOn:', 'TFlagged', 'In Sloop, it would take the place of Object>>printOn:.', 'Sloop new', 'yacht'],
  ])('moving %s to %s warns of those that it changes', async (target, to, warning, code, value) => {
    expect((await refactor('move', target, { to })).replace(/^\W+/gm, '')).toContain(warning);
    expect(live.sandbox.changedLines()).toEqual([]);

    expect(await refactor('move', target, { to, force: true })).toMatch(/^Done: /);
    expect(await live.agent.value(code)).toBe(value);
    await undo();
  });

  test('moving a method that a trait composition names is warned of', async () => {
    await live.agent.text('edit', {
      source: "Class { #name : 'Raft', #traits : 'TMoored - {#seabed}', #package : 'Shop-Core' }",
    });

    expect(await refactor('move', 'Buoy>>seabed', { to: 'TMoored' })).toContain('composition of Raft names #seabed');
    await undo();
  });

  test.each([
    ['Buoy>>printOn:', 'TMoored'],
    ['TMoored>>printOn:', 'Buoy'],
    ['Yacht>>printOn:', 'Vessel'],
  ])('moving %s to %s, which has its own, is refused', async (target, to) => {
    expect(await refactor('move', target, { to, force: true })).toContain(`${to} already has #printOn:`);
    expect(live.sandbox.changedLines()).toEqual([]);
  });

  test('moving a method that needs its old receiver says how to name it', async () => {
    await live.agent.text('edit', { source: 'Barge >> load [ ^ tender hash + self hash ]' });

    expect(await refactor('move', 'Barge>>load', { to: 'Ferry', variable: 'tender' })).toMatch(
      /takes 1 argument \(aBarge\).*Give to as Ferry>>selector/,
    );
    await undo();
  });

  test('pulling up a variable that other subclasses lack says what force does', async () => {
    expect(await refactor('pull_up', 'Barge', { variable: 'limit' })).toContain(
      'Not all subclasses have the instance variable limit. With force, it moves to the superclass, and they all get it.\n',
    );
  });
});
