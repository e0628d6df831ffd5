import { linkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { despiteSaves } from '../../src/checkout/files-moved-on.ts';
import { CheckoutMirror } from '../../src/sync/mirror.ts';
import { CART } from '../smalltalk/tonel/samples.ts';
import { Sandbox } from '../support/sandbox.ts';
import { CART_FILE, makeProject } from './project.ts';

const PACKAGES = new Set(['Shop-Core']);

/** A save in place empties its file before a watcher is told. Of a write through another link, it is never told. */
function unwatchedWriterOf(root, path) {
  const link = join(root, '..', 'unwatched.st');
  linkSync(join(root, path), link);
  return (text) => writeFileSync(link, text);
}

describe('a file that is caught in the middle of a save', () => {
  test('counts as broken for the image, so that nothing is refused or taken as deleted', async () => {
    const project = makeProject();
    const write = unwatchedWriterOf(project.root, CART_FILE);
    const checkout = await project.open({ watch: true });
    const mirror = new CheckoutMirror(checkout);
    mirror.update(PACKAGES);
    const before = mirror.get('Cart>>total');
    project.save(CART_FILE, CART.replace('zero', 'nought'));
    await checkout.refresh();
    write('');

    await despiteSaves(() => checkout.refresh().then(() => mirror.update(PACKAGES)));

    expect(mirror.faults.map(({ file }) => file)).toEqual([CART_FILE]);
    expect(mirror.isObscured({ before, after: null })).toBe(true);
  });

  test.each([
    ['read', { targets: ['Cart>>total'] }],
    ['read', { targets: ['Cart'] }],
    ['check', {}],
  ])('is named as broken by %s %j', async (tool, args) => {
    const sandbox = await Sandbox.create();
    onTestFinished(() => sandbox.dispose());
    const write = unwatchedWriterOf(sandbox.root, CART_FILE);
    const agent = await sandbox.agent();
    await agent.text('read', { targets: ['Product'] });
    write('');

    const text = await agent.text(tool, args);

    expect(text).toContain(`${CART_FILE}:1:1`);
    expect(text).not.toMatch(/Try again|has a bug/);
  });
});

test('a save that was read ahead of its refresh, and is taken back before it, is taken back for the image', async () => {
  const project = makeProject();
  const checkout = await project.open();
  const mirror = new CheckoutMirror(checkout);
  project.save(CART_FILE, CART.replace('zero', 'nought'));
  mirror.update(PACKAGES);
  expect(mirror.get('Cart>>total').source).toContain('nought');

  project.save(CART_FILE, CART);
  await checkout.refresh();
  mirror.update(PACKAGES);

  expect(mirror.get('Cart>>total').source).toContain('zero');
});
