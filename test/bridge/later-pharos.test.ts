import { beforeAll, describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';

const FIXTURES = `
Class { #name : 'Till', #superclass : 'Object', #package : 'Shop-Core' }
Till >> ring [ ^ 'new' ]
Class { #name : 'OldTill', #superclass : 'Object', #package : 'Shop-Core' }
OldTill >> ring [ ^ 'old' ]
OldTill class >> spare [ ^ OldTill new ]
{ #category : '*Shop-Reports' }
OldTill >> twin [ ^ OldTill new ]
SmallTill >> printString [ ^ 'small' ]
Class { #name : 'SmallTill', #superclass : 'OldTill', #package : 'Shop-Core' }
Cart >> till [ "An OldTill will do." ^ #( 1 ) collect: [ :each | OldTill new ] ]`;

describe.skipIf(!pharo)('an image that differs as later Pharos do', () => {
  const live = useImage();
  beforeAll(async () => {
    expect(await live.agent.call('edit', { source: FIXTURES })).toMatchObject({ isError: false });
    await live.agent.value('Smalltalk globals removeKey: #RBDeprecateClassRefactoring ifAbsent: [ ]');
  });

  test.each([
    ['Nowhere', 'There is no class Nowhere'],
    ['SmallTill', 'cannot be OldTill or one of its subclasses'],
    ['TPriced', 'A trait cannot'],
  ])('refuses to deprecate a class for %s', async (to, message) => {
    expect(await live.agent.text('refactor', { kind: 'deprecate', target: 'OldTill', to })).toContain(message);
  });

  test('still deprecates a class', async () => {
    expect(await live.agent.text('refactor', { kind: 'deprecate', target: 'OldTill', to: 'Till' })).toMatch(/^Done: /);

    expect(
      await live.agent.value(`{ OldTill isDeprecated. OldTill new ring. SmallTill superclass name.
        Cart new till first class name. Till new twin class name. (Till >> #twin) package name }`),
    ).toBe("#(true 'new' #Till #Till #Till #'Shop-Reports')");
    expect(live.sandbox.read('src/Shop-Core/Cart.class.st')).toContain('"An OldTill will do."');
  });

  test('says whose behaviour a pulled-up method changes, where the engine copies nothing down', async () => {
    await live.agent.value(`engine := PhARefactor engineNamed: #PullUpMethod.
      engine removeSelector: #copyDownMethods; compile: 'privateTransform self pullUpMethods'`);

    expect(await live.agent.text('refactor', { kind: 'pull_up', target: 'SmallTill>>printString' })).toContain(
      'and the subclasses that inherit #printString from it get this method in place of Object>>printString',
    );
  });

  test("answers for Monticello's dialog, where that opens without a request", async () => {
    await live.agent.value(`Smalltalk at: #StMCMergeOrLoadChoicePresenter ifAbsentPut: [ Object ].
      MCMergeOrLoadWarning compile: 'defaultAction Semaphore new wait' classified: 'handling'`);
    const code = 'MCMergeOrLoadWarning new versions: #(); signal';

    expect(await live.agent.text('evaluate', { code })).toMatch(/^The code asked for a dialog.*unsaved changes/s);
    expect(await live.agent.value(`[ ${code} ] on: MCMergeOrLoadWarning do: [ :each | each load ]`)).toBe('true');
  });

  test('refuses a refactoring whose engine is made in another way', async () => {
    await live.agent.value('Smalltalk at: #RePullUpMethodRefactoring put: Object');
    await live.agent.call('edit', { source: 'SmallTill >> size [ ^ 1 ]' });

    expect(await live.agent.text('refactor', { kind: 'pull_up', target: 'SmallTill>>size' })).toContain(
      'is not one that pharo-agent can run. Make the change with edit',
    );
  });
});
