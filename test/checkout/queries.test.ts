import { truncateSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { keyOf, methodName } from '../../src/code/definition.ts';
import { CART, VARIANTS } from '../smalltalk/tonel/samples.ts';
import { CART_FILE, faultsOf, makeProject, REPORT_FILE, SHOP } from './project.ts';

const names = (entries) => entries.map(methodName);

describe.each(Object.keys(VARIANTS))('a checkout saved with %s', (variant) => {
  const open = () => makeProject({ ...SHOP, [CART_FILE]: VARIANTS[variant](CART) }).open();

  it('lists packages, classes and methods', async () => {
    const checkout = await open();
    expect(checkout.problems()).toEqual([]);
    expect(checkout.packageNames()).toEqual(['Shop-Core', 'Shop-Reports']);
    expect(checkout.classNames()).toEqual(['Cart']);
    expect(checkout.classesIn('Shop-Core')).toEqual([checkout.classNamed('Cart')]);
    expect(checkout.selectorsOf('Cart', 'instance')).toEqual(['add:', 'total', 'report']);
    expect([...checkout.selectors()]).toEqual(['with:', 'add:', 'total', 'report']);
    expect(checkout.extensionsIn('Shop-Core')).toEqual([]);
    expect(checkout.extensionsIn('Shop-Reports')).toEqual(checkout.implementorsOf('report'));
    expect(checkout.methodsOf('Cart').at(-1)).toEqual({
      kind: 'method',
      package: 'Shop-Reports',
      className: 'Cart',
      side: 'instance',
      selector: 'report',
      protocol: '*Shop-Reports',
      file: REPORT_FILE,
      line: 4,
    });
  });

  it('finds each definition and its place by key', async () => {
    const checkout = await open();
    const definitions = checkout.files().flatMap(({ path }) => checkout.definitionsIn(path));
    expect(definitions.map((each) => checkout.definition(keyOf(each)))).toEqual(definitions);
    expect(definitions.map((each) => `${keyOf(each)} ${checkout.placeOf(keyOf(each)).line}`)).toEqual([
      'Cart 4',
      'Cart class>>with: 16',
      'Cart>>add: 21',
      'Cart>>total 28',
      'package Shop-Core 1',
      'Cart>>report 4',
      'package Shop-Reports 1',
    ]);
    expect(['Cart class>>total', 'Bag', 'package Shop'].map((key) => checkout.definition(key))).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    const total = checkout.definition('Cart>>total');
    expect(checkout.positionIn(total, total.source.indexOf("' ]"))).toEqual({ file: CART_FILE, line: 30, column: 30 });
  });

  it('tells sends, symbols and variables from each other and from comments', async () => {
    const checkout = await open();
    expect(names(checkout.usesOf('total', 'send'))).toEqual(['Cart>>report']);
    expect(names(checkout.usesOf('total', 'symbol'))).toEqual(['Cart>>add:']);
    expect(names(checkout.usesOf('items', 'variable'))).toEqual(['Cart>>add:', 'Cart>>total']);
    expect(checkout.usesOf('detect:', 'send')).toEqual([]);
    const [sender, ...others] = checkout.usesOf('detect:ifNone:', 'send');
    expect(others).toEqual([]);
    expect(checkout.linesUsing(sender, 'detect:ifNone:', 'send')).toEqual([
      { line: 30, text: "detect: [ :each | each = '🛒' ]" },
    ]);
  });

  it('searches source as plain text, ignoring case', async () => {
    const checkout = await open();
    expect(checkout.searchSource('IFNONE: [')).toMatchObject([
      { selector: 'total', matches: [{ line: 31, text: 'ifNone: [ Price zero ]' }] },
    ]);
    expect(names(checkout.searchSource('total\r\n\t^ items'))).toEqual(['Cart>>total']);
    expect(names(checkout.searchSource('total', (entry) => entry.package === 'Shop-Reports'))).toEqual([
      'Cart>>report',
    ]);
    expect(checkout.searchSource('category')).toEqual([]);
  });
});

it.each(['\n', '\r\n', '\r'])('finds odd names whole, on their lines, with the line end %j', async (lineEnd) => {
  const text = [
    "Class { #name : 'Odd', #superclass : 'Object', #package : 'Shop-Core' }",
    'Odd >> first [',
    `\t^ { #'two\twords "quoted" 12'.`,
    '\t\tself größe. self größere } ]',
    'Odd >> pair{1 [. self',
    '\tgröße} ]',
  ].join(lineEnd);
  const checkout = await makeProject({ ...SHOP, 'src/Shop-Core/Odd.class.st': text }).open();
  const linesOf = (name, kind) =>
    checkout.usesOf(name, kind).map((each) => [each.selector, checkout.linesUsing(each, name, kind)[0].line]);
  expect(linesOf('größe', 'send')).toEqual([
    ['first', 4],
    ['pair', 6],
  ]);
  expect(linesOf('two\twords "quoted" 12', 'symbol')).toEqual([['first', 3]]);
  expect([linesOf('two', 'symbol'), linesOf('größ', 'send'), linesOf('größe', 'variable')]).toEqual([[], [], []]);
});

describe('bad files', () => {
  const OTHER = 'src/Shop-Core/Other.class.st';

  it.each([
    ['', '1:1 error empty-file'],
    ['\uFEFFClas { }', '1:1 error tonel'],
    [Buffer.from('"\ncafé\n"', 'latin1'), '2:4 error encoding'],
    ["Package { #name : 'Other' }", '1:1 error tonel'],
    ['<<<<<<< HEAD\n=======\n>>>>>>> topic\n', '1:1 error conflict-marker'],
  ])('such as %j are reported, and the rest works', async (content, fault) => {
    const checkout = await makeProject({ ...SHOP, [OTHER]: content }).open();
    expect(faultsOf(checkout)).toEqual([`${OTHER}:${fault}`]);
    expect(checkout.files().find(({ path }) => path === OTHER)).toMatchObject({ className: 'Other', problems: [{}] });
    expect(checkout.classNames()).toEqual(['Cart']);
  });

  it('include one over 16 MB', async () => {
    const project = makeProject({ ...SHOP, [OTHER]: '' });
    truncateSync(project.at(OTHER), 16 * 1024 * 1024 + 1);
    expect(faultsOf(await project.open())).toEqual([`${OTHER}:1:1 error too-large`]);
  });

  it('still show what can be read', async () => {
    const checkout = await makeProject({ ...SHOP, [CART_FILE]: CART.replace('yourself.', 'yourself; .') }).open();
    expect(faultsOf(checkout)).toEqual([`${CART_FILE}:23:31 error syntax`]);
    expect(checkout.definitionsIn(CART_FILE).map(keyOf)).toEqual(['Cart', 'Cart class>>with:', 'Cart>>total']);
  });

  it('include both files that define one class, until one goes', async () => {
    const project = makeProject({ ...SHOP, [OTHER]: CART });
    const checkout = await project.open();
    expect(faultsOf(checkout)).toEqual([
      `${CART_FILE}:4:1 error duplicate-class`,
      `${OTHER}:4:1 error duplicate-class`,
    ]);
    project.remove(CART_FILE);
    await checkout.refresh();
    expect(checkout.problems()).toEqual([]);
    expect(checkout.placeOf('Cart').file).toBe(OTHER);
  });

  it('do not include an override from another package, which Pharo loads', async () => {
    const checkout = await makeProject({
      ...SHOP,
      [REPORT_FILE]: SHOP[REPORT_FILE].replace('>> report', '>> total'),
    }).open();
    expect(faultsOf(checkout)).toEqual([
      `${CART_FILE}:28:1 warning duplicate-method`,
      `${REPORT_FILE}:4:1 warning duplicate-method`,
    ]);
  });

  it('do not include side files', async () => {
    const sides = [
      '._Cart.class.st',
      '.Cart.class.st.swp',
      'Cart.class.st~',
      'Cart.class.st.orig',
      'Cart.class_BASE_12.st',
    ];
    const files = Object.fromEntries(sides.map((name) => [`src/Shop-Core/${name}`, 'junk']));
    const checkout = await makeProject({ ...SHOP, ...files, 'src/Shop-Core/Folder.st/a': '' }).open();
    expect(checkout.files()).toHaveLength(4);
  });

  it('are never passed off as holding less, when they break after a refresh', async () => {
    const project = makeProject();
    const checkout = await project.open();
    project.save(CART_FILE, `\n\n${CART}`);
    expect(checkout.definition('Cart class>>with:').source).toBe('with: anItem\n\t^ self new add: anItem');
    project.save(CART_FILE, '');
    expect(() => checkout.definitionsIn(CART_FILE)).toThrow('changed while it was being read');
  });
});

describe('a folder with no package.st', () => {
  it('can be read, but is not offered for loading', async () => {
    const project = makeProject();
    project.remove('src/Shop-Core/package.st');
    const checkout = await project.open();
    expect(faultsOf(checkout)).toEqual([`${CART_FILE}:1:1 warning no-package-file`]);
    expect(checkout.packageNames()).toEqual(['Shop-Reports']);
    expect(checkout.files().map((file) => file.package)).toEqual(['Shop-Reports', 'Shop-Reports']);
    expect(checkout.classNames()).toEqual(['Cart']);
  });
});
