import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { StaleChange } from '../../src/checkout/checkout.ts';
import { invert } from '../../src/code/change.ts';
import { keyOf, methodName, sameDefinition } from '../../src/code/definition.ts';
import { asStored } from '../../src/smalltalk/tonel/stored.ts';
import { writeClassFile, writeExtensionFile } from '../../src/smalltalk/tonel/writer.ts';
import { aClass, aMethod, anyClass, anyMethod, CART, VARIANTS } from '../smalltalk/tonel/samples.ts';
import { CART_FILE, makeProject, REPORT_FILE, SHOP } from './project.ts';

const add = (after) => ({ before: null, after });
const remove = (before) => ({ before, after: null });
const alter = (before, fields) => ({ before, after: { ...before, ...fields } });
const pathsOf = (edits) =>
  edits.map(({ path, before, after }) => `${before === null ? '+' : after === null ? '-' : ''}${path}`);

async function openShop(files = {}) {
  const project = makeProject({ ...SHOP, ...files });
  const checkout = await project.open();
  const apply = (...changes) => {
    const edits = checkout.prepare(changes);
    checkout.write(edits);
    return pathsOf(edits);
  };
  return { project, checkout, apply, get: (key) => checkout.definition(key) };
}

describe('a method', () => {
  it.each(Object.keys(VARIANTS))('changes alone in a file saved with %s', async (variant) => {
    const { project, checkout, apply, get } = await openShop({ [CART_FILE]: VARIANTS[variant](CART) });
    const total = get('Cart>>total');
    expect(apply(alter(total, {}), alter(get('Cart'), {}))).toEqual([]);
    apply(alter(total, { source: total.source.replace('zero', 'one') }));
    expect(project.read(CART_FILE)).toBe(VARIANTS[variant](CART.replace('zero', 'one')));
    expect(checkout.usesOf('one', 'send')).toHaveLength(1);
  });

  it('moves between a class file and an extension file, which goes when emptied', async () => {
    const { project, apply, get } = await openShop();
    const change = alter(get('Cart>>report'), { package: 'Shop-Core', protocol: 'printing' });
    expect(apply(change)).toEqual([`-${REPORT_FILE}`, CART_FILE]);
    expect(apply(...invert([change]))).toEqual([CART_FILE, `+${REPORT_FILE}`]);
    expect(project.contents()).toEqual(SHOP);
  });

  it("says classSide in a new extension of the checkout's trait", async () => {
    const { project, apply } = await openShop();
    const method = aMethod('TPriced', 'a', 'a', { side: 'class', package: 'Shop-Reports', protocol: '*Shop-Reports' });
    apply(add(method), add(aClass('TPriced', { isTrait: true })));
    expect(project.read('src/Shop-Reports/TPriced.extension.st')).toContain('TPriced classSide >> a [');
  });

  it('can be undone though Tonel dropped its leading comment', async () => {
    const { project, apply } = await openShop();
    const change = add(aMethod('Cart', 'size', '"How many" size ^ 3'));
    apply(change);
    apply(...invert([change]));
    expect(project.contents()).toEqual(SHOP);
  });
});

describe('a class', () => {
  it('takes its file and methods along to a new package', async () => {
    const { project, apply, get } = await openShop();
    expect(apply(alter(get('Cart'), { package: 'Sales' }))).toEqual([
      '+src/Sales/package.st',
      `-${CART_FILE}`,
      '+src/Sales/Cart.class.st',
    ]);
    expect(project.read('src/Sales/Cart.class.st')).toBe(CART.replaceAll('Shop-Core', 'Sales'));
  });

  it('goes with its package and folder, but only when all its code is listed', async () => {
    const { project, checkout, apply, get } = await openShop();
    const [cart, ...methods] = checkout.definitionsIn(CART_FILE).map(remove);
    const shop = remove(get('package Shop-Core'));
    expect(() => apply(cart, ...methods.slice(1))).toThrow(expect.objectContaining({ keys: ['Cart class>>with:'] }));
    expect(() => apply(shop)).toThrow(`would still hold ${CART_FILE}`);
    apply(shop, cart, ...methods);
    expect(existsSync(project.at('src/Shop-Core'))).toBe(false);
    apply(...invert([shop, cart, ...methods]));
    expect(project.contents()).toEqual(SHOP);
  });

  it('is changed in a file of another name, whose name a new class does not take', async () => {
    const other = CART.replaceAll('Cart', 'Basket');
    const { apply, get } = await openShop({ 'src/Shop-Core/Bag.class.st': other });
    expect(apply(add(aMethod('Basket', 'size')), add(aClass('Bag')))).toEqual([
      'src/Shop-Core/Bag.class.st',
      '+src/Shop-Core/Bag-2.class.st',
    ]);
    expect(get('Basket>>size')).toBeDefined();
  });

  it('gets a file that every system can tell from the others', async () => {
    const { apply } = await openShop();
    expect(apply(add(aClass('CART')), add(aClass('CaRt')), add(aClass('Aux')), add(aClass('Été')))).toEqual(
      ['CART-2', 'CaRt-3', 'Aux-2', 'Été'].map((name) => `+src/Shop-Core/${name}.class.st`),
    );
  });

  it.each(Object.keys(VARIANTS))(
    'keeps its order and spelling when renamed, in files saved with %s',
    async (variant) => {
      const unsorted = (name) =>
        VARIANTS[variant](
          `Class { #name : #${name}, #superclass : #Object, #mine : 1, #category : #'Shop-Core' }\n\n` +
            `{ #category : #b }\n${name}>>z [\n\t^ ${name}\n]\n\n\n{ #category : #a }\n${name} class >> a [ ^ 1 ]\n`,
        );
      const extension = (name) =>
        `Extension { #name : '${name}' }\n` +
        ['y', 'b'].map((each) => `\n{ #category : '*Shop-Reports' }\n${name} >> ${each} [ ]\n`).join('');
      const filesOf = (name) => ({
        [`src/Shop-Core/${name}.class.st`]: unsorted(name),
        [`src/Shop-Reports/${name}.extension.st`]: extension(name),
      });
      const { project, apply, get } = await openShop(filesOf('Bin'));
      const methods = ['Bin>>z', 'Bin class>>a', 'Bin>>y', 'Bin>>b'].map(get);
      const changes = [
        ...[get('Bin'), ...methods].map(remove),
        add({ ...get('Bin'), name: 'Crate' }),
        ...methods.map((each) => add({ ...each, className: 'Crate', source: each.source.replace('Bin', 'Crate') })),
      ];

      apply(...changes);
      expect(project.contents()).toEqual({ ...SHOP, ...filesOf('Crate') });
      apply(...invert(changes));
      expect(project.contents()).toEqual({ ...SHOP, ...filesOf('Bin') });
    },
  );

  it('gets its bytes back after a move and its undoing, with mixed spelling and unsorted extensions', async () => {
    const files = {
      'src/Shop-Core/Bin.class.st': "Class { #name : #Bin, #superclass : 'Object', #category : 'Shop-Core' }\n",
      'src/Shop-Reports/Bin.extension.st': `Extension { #name : #Bin }\n${['y', 'b']
        .map((each) => `\n{ #category : '*Shop-Reports' }\nBin >> ${each} [ ]\n`)
        .join('')}`,
    };
    const { project, apply, get } = await openShop(files);
    const changes = [
      alter(get('Bin'), { package: 'Sales', superclass: 'Set' }),
      ...['Bin>>y', 'Bin>>b'].map((key) => alter(get(key), { package: 'Shop-Core', protocol: '*Shop-Core' })),
    ];

    apply(...changes);
    expect(project.read('src/Sales/Bin.class.st')).toContain("#superclass : 'Set', #category : 'Sales'");
    apply(...invert(changes));
    expect(project.contents()).toMatchObject(files);
  });

  it('takes nothing over from the file of another class that goes in the same change set', async () => {
    const text = "Class { #name : #Bin, #superclass : #Set, #mine : 1, #category : #'Shop-Core' }";
    const { project, apply, get } = await openShop({ 'src/Shop-Core/Bin.class.st': text });
    apply(remove(get('Bin')), add(aClass('Crate')));
    expect(project.read('src/Shop-Core/Crate.class.st')).not.toContain('#mine');
  });

  it('can be renamed in case alone', async () => {
    const { project, apply } = await openShop();
    apply(add(aClass('Url')));
    apply(add(aClass('URL')), remove(aClass('Url')));
    expect(Object.keys(project.contents()).filter((path) => /url/i.test(path))).toEqual(['src/Shop-Core/URL.class.st']);
  });

  const V1 = writeClassFile(aClass('Cart'), [], { version: 1, lineEnd: '\r\n' });

  it.each([
    ['its neighbours', { [CART_FILE]: V1 }, 'Shop-Core', { version: 1, lineEnd: '\r\n' }],
    ['the project', { [CART_FILE]: V1 }, 'Sales', { version: 1, lineEnd: '\r\n' }],
    ['the pinned version', { 'src/.properties': "{ #version : #'2.0' }" }, 'Shop-Core', { version: 2, lineEnd: '\n' }],
  ])('is written in the style of %s', async (_name, files, packageName, style) => {
    const { project, apply } = await openShop(files);
    const [bag, size] = [aClass('Bag'), aMethod('Bag', 'size')].map((each) => ({ ...each, package: packageName }));
    apply(add(size), add(bag));
    expect(project.read(`src/${packageName}/Bag.class.st`)).toBe(writeClassFile(bag, [size], style));
  });
});

describe('a change set is refused', () => {
  it('where the files have moved on since the refresh, but not for a change elsewhere in the file', async () => {
    const { project, checkout, get } = await openShop();
    const changes = [remove(get('Cart>>total')), remove(get('Cart>>report')), add(aClass('Bag'))];
    const sound = alter(get('Cart>>add:'), { protocol: 'other' });
    project.save(CART_FILE, CART.replace('zero', 'none'));
    project.save('src/Shop-Core/Bag.class.st', CART.replaceAll('Cart', 'Bag'));
    project.remove(REPORT_FILE);
    const prepareAll = () => checkout.prepare([sound, ...changes]);
    expect(prepareAll).toThrow(StaleChange);
    expect(prepareAll).toThrow(expect.objectContaining({ keys: ['Cart>>total', 'Cart>>report', 'Bag'] }));
    expect(checkout.prepare([sound])[0].after).toContain('Price none');
  });

  it.each([
    ['', '1:1'],
    [CART.replace('add: anItem\n]', 'add: anItem ]\n]'), '18:1'],
  ])('for a broken file, with its position', async (text, position) => {
    const { project, apply, get } = await openShop();
    const changes = [remove(get('Cart>>total')), add(aMethod('Cart', 'size')), add(aClass('Cart'))];
    project.save(CART_FILE, text);
    for (const change of changes) expect(() => apply(change)).toThrow(`${CART_FILE}:${position}: `);
    expect(apply(remove(get('Cart>>report')))).toEqual([`-${REPORT_FILE}`]);
  });

  it.each([
    [aMethod('Cart', 'size', 'size ^ 1 ]'), 'spare ]'],
    [aMethod('Cart', 'size', 'size ^ 1\n]\n\nCart >> extra [ ^ 2'), 'would come out differently'],
    [aMethod('Cart', 'size', 'count ^ 1'), 'would come out differently'],
    [aMethod('Cart', 'size', "size ^ '\uD83D'"), 'surrogate'],
    [aMethod('Cart', 'size', 'size', { protocol: '}' }), 'unmatched brace'],
    [aClass('Bag', { superclass: '' }), '#superclass'],
    [aClass('../Bag'), 'cannot name a class'],
    [aClass('B'.repeat(300)), 'cannot name a class'],
    [aClass('Bag', { package: 'shop-core' }), 'only in case'],
    ...['../x', 'a/b', 'a\\b', '.git', 'a:b', 'nul', 'a.', ''].map((name) => [
      { kind: 'package', name },
      'cannot name a package',
    ]),
  ])('for %j', async (definition, message) => {
    const { project, apply } = await openShop();
    expect(() => apply(add(aMethod('Cart', 'fine')), add(definition))).toThrow(message);
    expect(project.contents()).toEqual(SHOP);
  });
});

describe('any series of change sets', () => {
  const anyPackage = fc.constantFrom('One', 'Two');
  const anyOwner = (name) =>
    fc
      .tuple(
        fc.option(fc.tuple(anyClass(name), anyPackage)),
        fc.uniqueArray(fc.tuple(anyMethod(name), anyPackage), {
          selector: ([method]) => methodName(method),
          maxLength: 6,
        }),
      )
      .map(([home, methods]) => [
        ...(home ? [{ ...home[0], package: home[1] }] : []),
        ...methods.map(([method, at]) => ({ ...method, package: at, protocol: at === home?.[1] ? 'own' : `*${at}` })),
      ]);
  const anyModel = fc
    .tuple(anyOwner('Cart'), anyOwner('Bag'))
    .map((all) => new Map(all.flat().map((each) => [keyOf(each), each])));

  /** What writing the model from scratch gives. */
  function filesFor(model) {
    const style = { version: 3, lineEnd: '\n' };
    const files = {};
    for (const { kind, name, className = name, package: at } of model.values()) {
      const methods = [...model.values()].filter((each) => each.className === className && each.package === at);
      const home = model.get(className);
      if (kind === 'class')
        files[`src/${at}/${name}.${home.isTrait ? 'trait' : 'class'}.st`] = writeClassFile(home, methods, style);
      else if (home?.package !== at)
        files[`src/${at}/${className}.extension.st`] = writeExtensionFile(className, methods, style);
    }
    return files;
  }

  it('leaves the files that Pharo would write, and an index that equals the model', async () => {
    const project = makeProject({});
    const checkout = await project.open({ watch: true });
    let held = new Map();
    for (const model of fc.sample(anyModel, { seed: 6, numRuns: 120 })) {
      const keys = [...new Set([...held.keys(), ...model.keys()])];
      const changes = keys.map((key) => ({ before: held.get(key) ?? null, after: model.get(key) ?? null }));
      checkout.write(checkout.prepare(changes.filter(({ before, after }) => !sameDefinition(before, after))));
      await checkout.refresh();
      expect(keys.map((key) => checkout.definition(key))).toEqual(
        keys.map((key) => model.get(key) && asStored(model.get(key))),
      );
      // An extension keeps the word for the class side that it was first written with.
      const code = Object.entries(project.contents())
        .filter(([path]) => /\w\.\w+\.st$/.test(path))
        .map(([path, text]) => [path, path.includes('extension') ? text.replaceAll('classSide', 'class') : text]);
      expect(Object.fromEntries(code)).toEqual(filesFor(model));
      held = model;
    }
  });
});
