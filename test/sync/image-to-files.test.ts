import { describe, expect, test } from 'vitest';
import { CART, CUSTOMER } from '../support/example.ts';
import { pharo } from '../support/pharo.ts';
import { compile, method, quoted } from '../support/smalltalk.ts';
import { eventually } from '../support/waiting.ts';
import { Shop } from './shop.ts';

/** Pharo is moving its refactorings from the prefix RB to Re, a few with each version. */
const engine = (name: string) => `(PhARefactoringOperation engineNamed: #${name})`;

describe.skipIf(!pharo)('from the image to the files', () => {
  const shop = Shop.shared();
  const core = "(PackageOrganizer default packageNamed: 'Shop-Core')";
  const reports = "(PackageOrganizer default packageNamed: 'Shop-Reports')";

  /** Runs code after the call has answered, in a process that belongs to no call, as the IDE's does. */
  const asPerson = (code: string) => shop.value(`[ (Delay forMilliseconds: 50) wait. ${code} ] fork. 1`);

  test('each file keeps its line ends, and only the method changes', async () => {
    shop.sandbox.write(CART, shop.sandbox.read(CART).replaceAll('\n', '\r\n'));
    shop.sandbox.commit('Use CRLF');

    const answer = await shop.evaluate(`${compile('Cart', 'lines', '^ 1')}. ${compile('Customer', 'name', "^ 'é'")}`);

    expect(answer).toMatch(/Code changed \(entry \d+\): Cart>>lines, Customer>>name; written to src/);
    expect(shop.changedLines()).toEqual(['-\t^ lines\r', '+\t^ 1\r', '-\t^ name', "+\t^ 'é'"]);
  });

  test.each([
    ['a new method on each side', `${compile('Cart', 'b', '^ 1')}. ${compile('Cart class', 'b', '^ 2')}`],
    ['a removed method', 'Cart removeSelector: #lines'],
    ['an extension', compile('String', 'asCart', '^ Cart new', '*Shop-Reports')],
    ['the last extension removed', 'Integer removeSelector: #asPriceTag'],
    ['a method that becomes an extension', "(Cart >> #lines) protocol: '*Shop-Reports'"],
    ['an extension that changes package', "(Integer >> #asPriceTag) protocol: '*Shop-Reports'"],
    ['a method in another protocol', "(Cart >> #lines) protocol: 'private'"],
    ['a renamed protocol', 'Cart renameProtocol: #adding as: #filling'],
    ['a removed protocol', 'Cart removeProtocol: #adding'],
    ["a trait's method", compile('TPriced', 'isFree', '^ self price = 0')],
    ["a class's own version of a trait's method", compile('Cart', 'priceTag', '^ 1')],
    ["a trait's method that shows again", 'Cart removeSelector: #price'],
    ['a comment', `Cart comment: 'I say "hello".'`],
    [
      'variables of each kind',
      "Cart addInstVarNamed: 'note'; addClassVarNamed: 'Rate'. Cart class addInstVarNamed: 'last'",
    ],
    ['a special slot', 'Customer addSlot: #friend => WeakSlot'],
    ["a trait's slot", "TPriced addInstVarNamed: 'supplier'"],
    ['a new class', "(Cart << #Basket slots: { #handle }; tag: 'Extra'; package: 'Shop-Core') install"],
    [
      'a new trait and its use',
      "(Trait << #TNamed package: 'Shop-Core') install. Customer setTraitComposition: (Smalltalk at: #TNamed)",
    ],
    ['another superclass', 'Customer superclass: Model'],
    ['a removed class', 'Customer removeFromSystem'],
    ['a class in another package', `${reports} addClass: Customer`],
    ['a tag', `${core} moveClass: Customer toTag: 'People'`],
    ['a renamed class', '(ReRenameClassRefactoring rename: #Customer to: #Buyer) execute'],
    ['a renamed trait', '(ReRenameClassRefactoring rename: #TPriced to: #TCosting) execute'],
    [
      'a renamed method',
      '(ReRenameMethodRefactoring renameMethod: #lineFor: in: Cart to: #entryFor: permutation: #(1)) execute',
    ],
    ['a renamed variable', `(${engine('RenameInstanceVariable')} rename: 'lines' to: 'entries' in: Cart) execute`],
    ['a renamed package', `${reports} renameTo: 'Shop-Papers'`],
    ['a removed package', "(PackageOrganizer default packageNamed: 'Shop-Tests') removeFromSystem"],
  ])('%s is written as Pharo would write it', async (_, code) => {
    expect(await shop.evaluate(`${code}. 1`)).toMatch(/^1 .*written to src/s);

    await shop.expectPharoToWriteTheSame();
    const entries = shop.entries();
    expect(await shop.tool('sync')).toMatch(/^Image dev is in step[^\n]*(\nIceberg.*)?$/);
    expect(shop.entries()).toBe(entries);
  });

  test('a renamed tag, and a renamed class that has a subclass and an extension', async () => {
    await shop.value(`${core} moveClass: Customer toTag: 'People'. ${compile('Customer', 'line', '^ 1', '*Shop-Reports')}.
      (Customer << #Regular package: 'Shop-Tests') install`);

    await shop.value(
      `${core} renameTag: 'People' to: 'Parties'. (ReRenameClassRefactoring rename: #Customer to: #Buyer) execute`,
    );

    expect(shop.sandbox.read('src/Shop-Core/Buyer.class.st')).toContain("#tag : 'Parties'");
    await shop.expectPharoToWriteTheSame();
  });

  test("a person's edit is written with no call", async () => {
    await asPerson(compile('Customer', 'title', '^ 1'));

    await eventually(() => shop.sandbox.read(CUSTOMER)).toContain(method('Customer', 'title', '^ 1'));
  });

  test('a class that one call creates, renames and removes leaves no trace', async () => {
    const code =
      "(Object << #Made traits: TPriced; package: 'Shop-Core') install compile: 'a ^ 1'; rename: #Renamed; removeFromSystem. 1";

    expect(await shop.evaluate(code)).toBe('1  "SmallInteger"');
  });

  test('code that a test leaves changed is put down to the test, with the way back', async () => {
    shop.append(
      'src/Shop-Tests/CartTest.class.st',
      method('CartTest', 'testLitters', compile('Cart', 'litter', '^ 1')),
    );
    shop.sandbox.commit('Add a test that leaves a method');

    expect(await shop.agent.text('test', { targets: ['CartTest>>testLitters'] })).toMatch(
      /Cart>>litter; written to .*\nA test may have left that behind\. Unless it is meant, undo takes it back\./,
    );
    await shop.tool('undo');
    expect(shop.status()).toEqual([]);
  });

  test('classes that a test creates and removes leave no trace, whoever runs it', async () => {
    const body = `| made | made := (Object << #Passing package: 'Shop-Core') install. made compile: 'a ^ 1'.
      (Delay forMilliseconds: 150) wait. made removeFromSystem`;
    shop.append('src/Shop-Tests/CartTest.class.st', method('CartTest', 'testWithClass', body));
    shop.sandbox.commit('Add a test');
    await shop.tool('sync');
    const entries = shop.entries();

    expect(await shop.agent.text('test', { targets: ['CartTest>>testWithClass'] })).toContain('1 passed');
    await shop.value('passed := nil');
    await asPerson('passed := (CartTest run: #testWithClass) hasPassed');
    await eventually(() => shop.value('passed')).toBe('true');

    expect([shop.status(), shop.entries()]).toEqual([[], entries]);
  });

  test('a package made in the image is reported until it is adopted, and follows from then on', async () => {
    await shop.value("(Object << #Draft package: 'Shop-Ideas') install removeFromSystem");
    expect(await shop.tool('image_restart')).not.toContain('Only in the image');

    await shop.value("(Object << #Idea package: 'Shop-Ideas') install compile: 'worth ^ 1'");
    expect(await shop.evaluate('1')).toContain('Only in the image: package Shop-Ideas');
    expect(shop.status()).toEqual([]);
    await shop.tool('image_restart');
    expect(await shop.evaluate('1')).toContain('Only in the image: package Shop-Ideas');

    expect(await shop.tool('adopt', { package: 'Shop-Idea' })).toMatch(/no package Shop-Idea\..*Shop-Ideas/);
    expect(await shop.tool('adopt', { package: 'Shop-Ideas' })).toContain('Adopted Shop-Ideas');

    await shop.expectPharoToWriteTheSame();
    shop.sandbox.replace('src/Shop-Ideas/Idea.class.st', '^ 1', '^ 2');
    expect(await shop.evaluate('Idea new worth')).toBe('2  "SmallInteger"');
  });

  test('a method that cannot be read back is not written, and holds no other file back', async () => {
    const faulty = "Cart compiler source: 'lines ^ 1 ]'; protocol: #accessing; permitFaulty: true; install";

    const answer = await shop.evaluate(`${faulty}. ${compile('Customer', 'title', '^ 1')}`);

    expect(answer).toMatch(/not yet written:\n {2}Cart>>lines: /);
    expect(shop.status()).toEqual([` M ${CUSTOMER}`]);
    await shop.value(compile('Cart', 'lines', '^ 1'));
    expect(shop.sandbox.read(CART)).toContain(method('Cart', 'lines', '^ 1'));
  });

  test('a broken file is never overwritten, and gets the edit once it is mended', async () => {
    const sound = shop.sandbox.read(CUSTOMER);
    shop.append(CUSTOMER, ']');

    expect(await shop.evaluate(compile('Customer', 'title', '^ 1'))).toMatch(
      /not yet written:\n {2}Customer>>title: src/,
    );
    expect(shop.sandbox.read(CUSTOMER)).toBe(`${sound}]`);

    shop.sandbox.write(CUSTOMER, sound);
    await eventually(() => shop.sandbox.read(CUSTOMER)).toBe(sound + method('Customer', 'title', '^ 1'));
  });

  test('a deprecated send is reported and changes no file, whoever runs it', async () => {
    const deprecated = "self deprecated: 'Use name' transformWith: '`@r title' -> '`@r name'. ^ self name";
    shop.append(CUSTOMER, method('Customer', 'title', deprecated) + method('Customer', 'usesTitle', '^ self title'));
    shop.sandbox.commit('Deprecate');

    expect(await shop.evaluate('Customer new usesTitle')).toContain('Use name');
    await asPerson('Customer new usesTitle');
    await eventually(() => shop.evaluate('1')).toContain('Pharo rewrote Customer>>usesTitle');

    expect(shop.status()).toEqual([]);
    expect(await shop.value('(Customer >> #usesTitle) sendsSelector: #title')).toBe('true');
  });

  test('loading an older copy of the project writes nothing, and the checkout wins', async () => {
    const copy = `${shop.sandbox.directory}/copy`;
    shop.git('clone', '--quiet', '.', copy);
    shop.sandbox.replace(CART, '^ self total', '^ 42');
    shop.sandbox.commit('Move on');

    await shop.value(`MCPackageLoader updatePackage: (MCPackage named: 'Shop-Core')
      withSnapshot: (TonelReader on: ${quoted(`${copy}/src`)} asFileReference fileName: 'Shop-Core') snapshot`);

    expect(await shop.value('Cart new price')).toBe('42');
    expect(shop.status()).toEqual([]);
  });
});
