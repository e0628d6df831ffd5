import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Checkout } from '../../src/checkout/checkout.ts';
import { CART } from '../smalltalk/tonel/samples.ts';
import { filesUnder, put, removeFolder, temporaryFolder } from '../support/files.ts';

export const CART_FILE = 'src/Shop-Core/Cart.class.st';
export const REPORT_FILE = 'src/Shop-Reports/Cart.extension.st';

export const SHOP = {
  '.project': "{\n\t'srcDirectory' : 'src'\n}",
  'src/.properties': '{\n\t#format : #tonel\n}',
  'src/Shop-Core/package.st': "Package { #name : 'Shop-Core' }\n",
  [CART_FILE]: CART,
  'src/Shop-Reports/package.st': "Package { #name : 'Shop-Reports' }\n",
  [REPORT_FILE]: `Extension { #name : 'Cart' }

{ #category : '*Shop-Reports' }
Cart >> report [
	^ self total printString
]
`,
};

/** A temporary project, under a path with a space, a quote and an accent. It goes when the test ends. */
export function makeProject(files = SHOP) {
  const base = temporaryFolder();
  const root = join(base, "it's a café");
  const checkouts = [];
  onTestFinished(() => {
    for (const checkout of checkouts) checkout.close();
    removeFolder(base);
  });
  const project = {
    root,
    cacheDirectory: join(base, 'cache'),
    at: (path) => join(root, path),
    read: (path) => readFileSync(join(root, path), 'utf8'),
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    save: (path, content) => put(join(root, path), content),
    /** Every file, hidden ones too. */
    contents: () => Object.fromEntries(filesUnder(root).map((path) => [path, project.read(path)])),
    async open(options = {}) {
      const checkout = new Checkout({ root, cacheDirectory: project.cacheDirectory, ...options });
      checkouts.push(checkout);
      await checkout.refresh();
      return checkout;
    },
  };
  mkdirSync(root);
  for (const [path, content] of Object.entries(files)) project.save(path, content);
  return project;
}

export const faultsOf = (checkout) =>
  checkout.problems().map(({ file, line, column, severity, rule }) => `${file}:${line}:${column} ${severity} ${rule}`);
