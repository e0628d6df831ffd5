import { beforeAll, describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';

const BAKERY = `
Class { #name : 'Pastry', #package : 'Shop-Core' }
Class { #name : 'Scone', #superclass : 'Pastry', #package : 'Shop-Core' }
Class { #name : 'Strudel', #superclass : 'Pastry', #package : 'Shop-Core' }
Class { #name : 'Tartlet', #superclass : 'Pastry', #package : 'Shop-Core' }
Class { #name : 'LemonTartlet', #superclass : 'Tartlet', #package : 'Shop-Core' }
Pastry >> dough [ ^ self subclassResponsibility ]
Pastry >> label [ ^ 'pastry' ]
Pastry >> title [ ^ self label ]
Pastry >> printOn: stream [ super printOn: stream. stream << '!' ]
Pastry >> plainOn: stream [ super printOn: stream ]
Pastry >> shelf [ ^ 1 ]
Pastry class >> oven [ ^ 200 ]
Pastry class >> tray [ ^ 12 ]
Pastry class >> batch [ ^ self tray * 2 ]
Scone >> shelf [ ^ super shelf + 1 ]
Scone >> grams [ ^ 60 ]
Strudel >> grams [ ^ 90 ]
LemonTartlet >> grams [ ^ 40 ]
Scone >> raisins [ ^ 9 ]
Scone >> raisins: count [ ^ count ]
Scone >> cream [ ^ 1 ]
Strudel >> cream [ ^ 2 ]
Scone class >> minutes [ ^ 15 ]
Scone class >> fruity [ ^ self new raisins: 20 ]
Scone >> richness [ ^ self raisins + (self raisins: 2) + self grams ]
Scone >> served [ ^ [ self yourself; cream ] value ]
Scone >> seconds [ ^ self class minutes * 60 ]
Scone >> kilos [ ^ self grams / 1000 ]
Scone >> recipe [ ^ self dough printString ]
Scone >> layers: n [ ^ n = 0 ifTrue: [ 1 ] ifFalse: [ self layers: n - 1 ] ]
Scone >> fruit [ ^ self raisins ]
Strudel >> fruit [ ^ 1 ]
Tartlet >> fruit [ ^ 2 ]

Class { #name : 'Loaf', #package : 'Shop-Core' }
Class { #name : 'Baguette', #superclass : 'Loaf', #package : 'Shop-Core' }
Loaf >> slices [ ^ 20 ]
Loaf >> sandwiches [ ^ self slices / 2 ]
Loaf >> printOn: stream [ stream << 'loaf' ]
Loaf >> tagOn: stream [ self printOn: stream ]
Loaf >> crumb [ ^ 1 ]
Baguette >> crumb [ ^ 2 ]
Baguette >> inches [ ^ 26 ]
Baguette >> feet [ ^ self inches / 12 ]
Class { #name : 'Ficelle', #superclass : 'Baguette', #package : 'Shop-Core' }
Loaf >> texture [ ^ self crumb ]
Cart >> bread [ ^ { Loaf new. Baguette new. Pastry oven } ]

Class { #name : 'Wrapping', #package : 'Shop-Core' }
Class { #name : 'Foil', #superclass : 'Wrapping', #package : 'Shop-Core' }
Class { #name : 'Napkin', #superclass : 'Wrapping', #package : 'Shop-Core' }
Napkin >> doesNotUnderstand: message [ ^ 0 ]
Foil >> sheen [ ^ 1 ]
Foil >> glare [ ^ self sheen ]

Class { #name : 'Tin', #instVars : [ 'depth' ], #package : 'Shop-Core' }
Class { #name : 'CakeTin', #superclass : 'Tin', #package : 'Shop-Core' }
Class { #name : 'BreadBin', #package : 'Shop-Core' }
CakeTin >> depth [ ^ depth ]
`;

describe.skipIf(!pharo)('refactoring within a hierarchy, on real Pharo', () => {
  const live = useImage();
  const refactor = (kind: string, target: string, details = {}): Promise<string> =>
    live.agent.text('refactor', { kind, target, ...details });

  beforeAll(async () => {
    expect(await live.agent.call('edit', { source: BAKERY })).toMatchObject({ isError: false });
    live.sandbox.commit('Add the bakery');
  });

  test.each([
    ['pull_up', 'Scone>>richness', 'send #raisins, #raisins:, which LemonTartlet, Pastry, Strudel, Tartlet would not'],
    ['pull_up', 'Scone>>served', 'Pastry>>served would send #cream, which LemonTartlet, Pastry, Tartlet would not'],
    ['pull_up', 'Scone>>seconds', 'would send #minutes, which LemonTartlet class, Pastry class,'],
    ['pull_up', 'Scone class>>fruity', 'Pastry class>>fruity would send #raisins:, which LemonTartlet, Pastry,'],
    ['pull_up', 'Baguette>>feet', 'would send #inches, which Loaf would not understand'],
    ['push_down', 'Pastry>>plainOn:', 'the send of #printOn: to super would run Pastry>>printOn:'],
    ['push_down', 'Loaf>>slices', 'Loaf>>sandwiches would still send #slices to an instance of Loaf, which would no'],
    ['push_down', 'Loaf>>printOn:', /Loaf>>tagOn:, Object>>.* would still send .* would run Object>>printOn: instead/],
    ['push_down', 'Baguette>>crumb', /Loaf>>texture would still send .* would run Loaf>>crumb instead/],
    ['push_down', 'Pastry class>>oven', 'Cart>>bread would still send #oven to Pastry, which would no longer'],
    ['push_down', 'Pastry class>>tray', 'Pastry class>>batch would still send #tray to Pastry'],
  ])('%s %s warns, and goes ahead only when forced', async (kind, target, warning) => {
    expect(await refactor(kind, target)).toMatch(warning);
    expect(live.sandbox.changedLines()).toEqual([]);

    expect(await refactor(kind, target, { force: true })).toMatch(/^Done: /);
    await live.agent.text('undo');
  });

  test.each([
    ['pull_up', 'Scone>>kilos', 'every concrete subclass implements what it sends'],
    ['pull_up', 'Scone>>recipe', 'the superclass declares what it sends'],
    ['pull_up', 'Scone>>layers:', 'it sends only itself'],
    ['pull_up', 'Scone>>fruit', 'the other subclasses override it'],
    ['pull_up', 'Foil>>glare', 'the other subclass answers any message'],
    ['push_down', 'Pastry>>label', 'its senders are in an abstract class'],
    ['push_down', 'Pastry>>printOn:', 'it sends its own selector to super'],
  ])('%s %s needs no force, since %s', async (kind, target) => {
    expect(await refactor(kind, target)).toMatch(/^Done: [^\n]*$/);
    await live.agent.text('undo');
  });

  test("pulling up over the superclass's own method says so", async () => {
    expect(await refactor('pull_up', 'Baguette>>crumb')).toMatch(
      /this one replaces it|Loaf already defines #crumb|in place of Loaf>>crumb/,
    );
    expect(live.sandbox.changedLines()).toEqual([]);
  });

  test.each([
    ['remove', {}, '#Object'],
    ['deprecate', { to: 'BreadBin' }, '#BreadBin'],
  ])('%s of a superclass warns of the variables that its subclasses lose', async (kind, details, superclass) => {
    expect(await refactor(kind, 'Tin', details)).toContain('CakeTin>>depth would be left without the variable depth.');

    expect(await refactor(kind, 'Tin', { ...details, force: true })).toMatch(/^Done: /);
    expect(await live.agent.value('CakeTin superclass name')).toBe(superclass);
    await live.agent.text('undo');
  });

  test('a superclass is renamed with no such warning', async () => {
    expect(await refactor('rename', 'Tin', { to: 'Mould' })).toMatch(/^Done: [^\n]*$/);
    await live.agent.text('undo');
  });

  test("a class is deprecated for one of Pharo's", async () => {
    expect(await refactor('deprecate', 'BreadBin', { to: 'Bag' })).toMatch(/^Done: [^\n]*$/);

    expect(await live.agent.value('BreadBin superclass name')).toBe('#Bag');
    await live.agent.text('undo');
  });

  test('the heirs of a large hierarchy are counted', async () => {
    expect(await refactor('pull_up', 'Cart class>>for:')).toMatch(/#customer:, which Object and \d+ of its subclasses/);
  });

  test("a subclass's send to super is warned of once", async () => {
    const warnings = (await refactor('push_down', 'Pastry>>shelf')).split('\n').slice(1, -1);

    expect(warnings).toEqual([expect.stringMatching(/super/)]);
  });
});
