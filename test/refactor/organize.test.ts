import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import type { Agent, Sandbox } from '../support/sandbox.ts';
import { zoo } from './zoo.ts';

for (const image of [undefined, 'running'] as const) {
  describe.skipIf(image && !pharo)(`organize, ${image ? 'on real Pharo' : 'on the checkout alone'}`, () => {
    let sandbox: Sandbox;
    let agent: Agent;
    beforeAll(async () => {
      ({ sandbox, agent } = await zoo(image));
    });
    afterEach(async () => {
      while (sandbox.git('status', '--short') !== '') expect(await agent.text('undo')).toMatch(/^Undid/);
    });
    afterAll(() => sandbox.dispose());

    async function expectInImage(code: string, value: string) {
      if (image) expect(await agent.value(code)).toBe(value);
    }

    test('creates a package', async () => {
      await agent.text('organize', { package: 'Zoo-Tests' });

      expect(sandbox.read('src/Zoo-Tests/package.st')).toBe("Package { #name : 'Zoo-Tests' }\n");
      await expectInImage("PackageOrganizer default hasPackage: 'Zoo-Tests'", 'true');
    });

    test('tags classes, and takes a tag away', async () => {
      await agent.text('organize', { targets: ['Cat', 'Dog'], tag: 'Pets' });
      expect(sandbox.read('src/Zoo/Cat.class.st')).toContain(
        "#category : 'Zoo-Pets',\n\t#package : 'Zoo',\n\t#tag : 'Pets'",
      );
      await expectInImage('Dog packageTagName', '#Pets');

      await agent.text('organize', { targets: ['Cat'], tag: '' });
      expect(sandbox.git('status', '--short')).toBe(' M src/Zoo/Dog.class.st\n');
    });

    test('moves a class with its methods', async () => {
      await agent.text('organize', { targets: ['Keeper'], package: 'Staff' });

      expect(existsSync(join(sandbox.root, 'src/Zoo/Keeper.class.st'))).toBe(false);
      expect(sandbox.read('src/Staff/Keeper.class.st')).toContain('Keeper >> work [');
      await expectInImage('(Keeper >> #work) package name', '#Staff');
    });

    test('recategorises a method', async () => {
      await agent.text('organize', { targets: ['Dog>>bark'], protocol: 'noises' });

      expect(sandbox.changedLines()).toEqual(["-{ #category : 'as yet unclassified' }", "+{ #category : 'noises' }"]);
      await expectInImage('(Dog >> #bark) protocolName', '#noises');
    });

    test('turns a method into an extension, and back', async () => {
      await agent.text('organize', { targets: ['Dog>>bark'], package: 'Shop-Core' });
      expect(sandbox.read('src/Shop-Core/Dog.extension.st')).toContain("{ #category : '*Shop-Core' }\nDog >> bark [");
      await expectInImage('(Dog >> #bark) package name', "#'Shop-Core'");

      await agent.text('organize', { targets: ['Dog>>bark'], package: 'Zoo' });
      expect(sandbox.git('status', '--short')).toBe('');
      await expectInImage('(Dog >> #bark) package name', '#Zoo');
    });

    test.each([
      [{ targets: ['Dog>>bark'], protocol: '*Zoo' }, 'so *Zoo is no extension'],
      [{ targets: ['Dog>>bark'], protocol: '*Nowhere' }, 'names no package'],
      [{ targets: ['Dog'], package: 'zoo' }, 'only in case'],
      [{ targets: ['Dog'], protocol: 'noises' }, 'A class takes package or tag'],
      [{ package: '../outside' }, 'cannot name a package'],
    ])('refuses %j', async (args, reason) => {
      expect(await agent.call('organize', args)).toEqual({ isError: true, text: expect.stringContaining(reason) });
      expect(sandbox.git('status', '--short')).toBe('');
    });
  });
}
