import { expect, test } from 'vitest';
import { CART } from '../support/example.ts';
import { entryOf, inBothModes, onPharo } from '../tools/shop.ts';

inBothModes('the history as a whole', (shop) => {
  const price = async () => {
    const inFile = /Cart >> price \[\s+\^ (.*)/.exec(shop.sandbox.read(CART))?.[1];
    if (shop.isLive) expect(await shop.agent.value('(Cart >> #price) sourceCode')).toContain(inFile);
    return inFile;
  };

  test('redo goes forward again through several undos, and undo works after it', async () => {
    expect(await shop.hidden('redo')).toContain('nothing to redo');
    const first = entryOf(await shop.edit('Cart >> price [ ^ 1 ]'));
    await shop.edit('Cart >> price [ ^ 2 ]');
    const prices = [];

    for (const step of ['undo', 'undo', 'redo', 'redo', 'undo', 'undo']) {
      await shop.hidden(step);
      prices.push(await price());
    }

    expect(prices).toEqual(['1', 'self total', '1', '2', '1', 'self total']);
    expect(await shop.hidden('redo')).toContain(`Redid entry ${first}: changed Cart>>price.`);
    await shop.edit('Cart >> price [ ^ 3 ]');
    expect(await shop.hidden('redo')).toContain('Cart>>price changed since');
    expect(await price()).toBe('3');
  });

  test('changes gives one net diff since an entry or a time', async () => {
    const start = entryOf(await shop.edit('Cart >> before [ ^ 0 ]'));
    const time = new Date().toISOString();
    await shop.edit('Cart >> price [ ^ 1 ] Cart >> passing [ ^ 1 ]');
    await shop.edit('Cart >> price [ ^ 2 ] Product >> label [ ^ name ]', { remove: ['Cart>>passing'] });

    const net = await shop.hidden('changes', { since: start });

    expect(net).toContain(
      `2 definitions in entries ${start + 1} to ${start + 2}: changed Cart>>price; added Product>>label`,
    );
    expect(net).toMatch(/\n-\t\^ self total\n\+\t\^ 2\n/);
    expect(await shop.hidden('changes', { since: time })).toBe(net);
    expect(await shop.hidden('changes', { since: '1h', target: 'Cart>>before' })).toContain('added Cart>>before');
    expect(await shop.hidden('changes', { since: '0s' })).toContain('no entry since then');
    expect(await shop.hidden('changes', { since: 'Tuesday' })).toContain('is not a point in the history');
  });

  test('versions goes back to the source before the first edit, for a removed method too', async () => {
    await shop.replace('Customer>>name', '^ name', '^ name asUppercase');
    await shop.remove('Customer>>name');

    expect(await shop.hidden('versions', { target: 'Customer>>name' })).toMatch(
      /^3 versions.*\n=== 3: current, entry \d+.*\n {2}\(removed\)\n=== 2: entry [^=]*asUppercase\n=== 1: before entry [^=]*\^ name$/,
    );
    expect(await shop.hidden('versions', { target: 'Customer>>nam' })).toContain('has no method #nam');
  });
});

onPharo('versions', (shop) => {
  test('Epicea supplies those that came and went within one call', async () => {
    await shop.evaluate(
      "#(1 2) do: [ :each | Cart compile: 'draft ^ ' , each printString ]. EpMonitor current log store flush",
    );
    await shop.edit('Cart >> draft [ ^ 3 ]');

    expect(await shop.hidden('versions', { target: 'Cart>>draft' })).toMatch(
      /^3 versions.*\n=== 3: current[^=]*\^ 3\n=== 2: entry[^=]*\^ 2\n=== 1: Epicea[^=]*\^ 1$/,
    );
  });
});
