import { beforeAll, describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';

const method = (header: string, body: string, protocol = 'accessing') =>
  `\n{ #category : '${protocol}' }\n${header} [\n\t${body}\n]\n`;

describe.skipIf(!pharo)('packages that are not loaded, on real Pharo', () => {
  const live = useImage();
  const refactor = (kind: string, target: string, details = {}) =>
    live.agent.call('refactor', { kind, target, ...details });
  const attic = (file: string) => live.sandbox.read(`src/Shop-Attic/${file}.st`);

  beforeAll(() => {
    const write = (file: string, text: string) => live.sandbox.write(`src/Shop-Attic/${file}.st`, text);
    write('package', "Package { #name : 'Shop-Attic' }\n");
    write(
      'Heir.class',
      `Class { #name : 'Heir', #superclass : 'Customer', #classVars : [ 'Will' ], #package : 'Shop-Attic' }\n${method('Heir >> kin', `"A Customer." ^ { Customer new. Customer. 'Customer' }`)}`,
    );
    write(
      'Ledger.class',
      `Class { #name : 'Ledger', #superclass : 'Object', #classVars : [ 'Customer' ], #package : 'Shop-Attic' }\n${method('Ledger >> last', '^ Customer')}`,
    );
    write(
      'Customer.extension',
      `Extension { #name : 'Customer' }\n${method('Customer >> twin', '^ Customer new', '*Shop-Attic')}`,
    );
    write(
      'Object.extension',
      `Extension { #name : 'Object' }\n${method('Object >> buyer', '^ Customer new', '*Shop-Attic')}`,
    );
    live.sandbox.commit('Add the attic');
  });

  test('a move to one of them says that the image loses the class', async () => {
    const loss = 'The image has not loaded Shop-Attic, and so loses Receipt.';

    expect((await refactor('move', 'Receipt', { to: 'Shop-Attic' })).text).toContain(loss);

    expect(live.sandbox.git('status', '--short')).toBe('');
  });

  test.each([{}, { scope: ['Shop-Attic'] }])('a class is renamed in their methods, given %j', async (details) => {
    expect((await refactor('rename', 'Customer', { to: 'Client', ...details })).text).toMatch(/^Done: [^\n]*$/);

    expect(attic('Heir.class')).toContain(`"A Customer." ^ { Client new. Client. 'Customer' }`);
    expect(attic('Client.extension')).toContain('Client >> twin [\n\t^ Client new');
    expect(attic('Object.extension')).toContain('^ Client new');
    expect(attic('Ledger.class')).toContain('^ Customer');
    expect(await live.agent.value('Object canUnderstand: #buyer')).toBe('false');
    await live.agent.text('undo');
    expect(live.sandbox.git('status', '--short')).toBe('');
  });

  test('a name that a variable would hide there is refused', async () => {
    expect((await refactor('rename', 'Customer', { to: 'Will' })).text).toContain(
      'Heir>>kin uses Customer, and sees a variable Will',
    );
  });

  test('another refactoring says what stays, and why', async () => {
    expect((await refactor('remove', 'Customer', { preview: true })).text).toMatch(
      /Heir>>kin.*That stays as it is, since the image has not loaded Shop-Attic\./,
    );
  });
});
