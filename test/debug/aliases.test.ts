import { beforeAll, describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { use } from './debugging.ts';

const FILE = 'src/Shop-Core/TSplit.trait.st';
const FIXTURES = `
Trait { #name : 'TSplit', #package : 'Shop-Core' }
Trait { #name : 'TNothing', #package : 'Shop-Core' }
Trait { #name : 'TShare', #traits : 'TSplit @ {#share:->#split:}', #classTraits : 'TSplit classTrait', #package : 'Shop-Core' }
Class { #name : 'Bill', #traits : 'TNothing + (TSplit @ {#basicSplit:->#split:})', #classTraits : 'TNothing classTrait + (TSplit classTrait @ {#basicSample->#sample})', #package : 'Shop-Core' }
Class { #name : 'Tab', #traits : 'TShare @ {#divide:->#share:}', #classTraits : 'TShare classTrait', #package : 'Shop-Core' }
Class { #name : 'Toll', #traits : 'TSplit @ {#turn->#spin}', #classTraits : 'TSplit classTrait', #package : 'Shop-Core' }
Class { #name : 'BillTest', #superclass : 'TestCase', #package : 'Shop-Tests' }
TSplit >> split: n [
  ^ #(6) collect: [ :each |
    each / n ] ]
TSplit >> spin [
  | sum |
  sum := 0.
  1 to: 30000000 do: [ :each | sum := sum + each ] ]
TSplit class >> sample [
  ^ 7 / 0 ]
Bill >> split: n [ ^ self basicSplit: n ]
BillTest >> testSplit [ Bill new split: 0 ]`;

describe.skipIf(!pharo)("a trait's method that runs under an alias, on real Pharo", () => {
  const live = useImage();
  const evaluate = (code: string): Promise<string> => live.agent.text('evaluate', { code });
  const placeOf = (text: string): string => {
    const rows = live.sandbox.read(FILE).split('\n');
    return `${FILE}:${rows.findIndex((row) => row.includes(text)) + 1}`;
  };
  beforeAll(async () => {
    const edited = await live.agent.call('edit', { source: FIXTURES });
    expect(edited.isError, edited.text).toBe(false);
    await live.agent.value("(Object << #Guest traits: TSplit @ { #part: -> #split: }; package: 'Outside') install");
  });

  test.each([
    ['in a class that overrides it', 'Bill new split: 0', 'basicSplit:'],
    ['that another trait gave it', 'Tab new share: 0', 'share:'],
    ['of an alias', 'Tab new divide: 0', 'divide:'],
    ['in a class outside the project', 'Guest new part: 0', 'part:'],
  ])('has its file and line in an error, for an alias %s', async (_, code, alias) => {
    const answer = await evaluate(code);

    expect(answer).toContain(`[] in TSplit>>split: (as ${alias}) ${placeOf('each / n')}  each / n`);
    expect(answer).toContain(`  TSplit>>split: (as ${alias}) ${placeOf('collect:')}`);
  });

  test('on the class side too', async () => {
    expect(await evaluate('Bill basicSample')).toContain(`TSplit class>>sample (as basicSample) ${placeOf('7 / 0')}`);
  });

  test('is not called an alias under its own name', async () => {
    expect(await evaluate('Tab new split: 0')).toContain(`[] in TSplit>>split: ${placeOf('each / n')}`);
  });

  test.each([
    ['Tab', 'divide:'],
    ['Guest', 'part:'],
  ])('has them among the messages that %s understands', async (name, alias) => {
    const line = placeOf('TSplit >> split:').split(':')[1];

    expect(await use(live.agent, 'understands', { class: name, match: alias })).toMatch(
      new RegExp(`TSplit +${FILE}\\n  ${alias} \\(${line}\\)`),
    );
  });

  test('is read as the trait has it, for an alias of an alias outside the project', async () => {
    await live.agent.value("(Object << #Host traits: TShare @ { #cut: -> #share: }; package: 'Outside') install");

    expect(await live.agent.text('read', { targets: ['Host>>cut:'] })).toContain('TSplit >> split: n');
  });

  test('has them in a profile', async () => {
    expect(await use(live.agent, 'profile', { code: 'Toll new turn' })).toContain(
      `TSplit>>spin ${placeOf('TSplit >> spin')}`,
    );
  });

  test('has them while it holds a breakpoint', async () => {
    await use(live.agent, 'breakpoint', { target: 'TSplit>>split:', at: 'each / n' });
    const frame = `[] in TSplit>>split: (as divide:) ${placeOf('each / n')}`;

    expect(await evaluate('Tab new divide: 1')).toContain(frame);
    expect(await use(live.agent, 'debug')).toContain(frame);
    await use(live.agent, 'debug', { action: 'drop' });
    await use(live.agent, 'breakpoint', { remove: 'all' });
  });

  test('has them in a failed test and in the debugger, which goes on once it is mended by that name', async () => {
    const frame = `[] in TSplit>>split: (as basicSplit:) ${placeOf('each / n')}`;

    expect(await live.agent.text('test', { targets: ['BillTest'] })).toContain(frame);
    const shown = await use(live.agent, 'debug');
    expect(shown).toContain(frame);
    expect(shown).toContain(`> ${placeOf('each / n').split(':')[1]}| `);

    await live.agent.text('edit', { replace: [{ target: 'TSplit>>split:', old: 'each / n', new: 'each * n' }] });
    expect(await use(live.agent, 'debug')).toContain('TSplit>>split: (as basicSplit:) (edited since)');
    expect(await use(live.agent, 'debug', { action: 'retry' })).toContain('BillTest>>testSplit ran to its end');
  });
});
