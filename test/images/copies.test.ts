import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { isWindows } from '../support/platform.ts';
import { isAlive } from '../support/processes.ts';
import { defineOutside } from '../support/smalltalk.ts';

describe.skipIf(!pharo)('copies of an image, on real Pharo', () => {
  const live = useImage();
  const evaluate = (code: string, image?: string) => live.agent.text('evaluate', { code, image });

  test('a restore brings objects back, changes no file, and says what it applied', async () => {
    const { agent, sandbox } = live;
    expect(await agent.tool('image_restore')).toContain('has no checkpoint');
    await evaluate('stock := OrderedCollection with: 1');
    await agent.tool('image_checkpoint', { name: 'full' });
    await evaluate(`stock add: 2. ${defineOutside('Later', 3)}`);
    await agent.call('edit', { source: 'Cart >> isGift [ ^ true ]' });
    sandbox.commit('Add gifts');

    const answer = await agent.tool('image_restore', { name: 'full' });

    expect(answer).toContain('applied 1 definition from the checkout (Cart>>isGift)');
    expect(await agent.value('{ stock size. Cart new isGift. Smalltalk hasClassNamed: #Later }')).toBe(
      '#(1 true false)',
    );
    expect(sandbox.git('status', '--short')).toBe('');
    await sandbox.must('undo', /Undo entry (\d+)/.exec(answer)[1]);
    expect(await agent.value('Later new answer')).toBe('3');
  });

  test.each([
    ['image_checkpoint', { name: 'full' }, 'already has a checkpoint full'],
    ['image_checkpoint', { name: '../x' }, 'cannot name a checkpoint'],
    ['image_restore', { name: 'ful' }, 'It has full'],
    ['image_fork', { to: 'dev' }, 'already is an image dev'],
    ['image_reset', { image: 'dev' }, 'Later>>answer'],
    ['image_remove', { image: 'dev' }, 'Later>>answer'],
  ])('%s refuses %j, and the image runs on', async (name, args, why) => {
    const pid = await live.vmPid();

    expect(await live.agent.tool(name, args)).toContain(why);

    expect(await live.vmPid()).toBe(pid);
  });

  test('a fork has the live objects, goes its own way, and writes no file', async () => {
    const { agent, sandbox } = live;
    await agent.tool('image_fork', { to: 'trial' });

    await evaluate('stock add: 9', 'trial');
    await agent.call('edit', { source: 'Cart >> isGift [ ^ 0 ]', image: 'trial' });
    await agent.call('image_stop', { image: 'trial', save: false });

    expect(await agent.value('{ stock size. Cart new isGift }', 'trial')).toBe('#(1 0)');
    expect(await agent.value('Cart new isGift')).toBe('true');
    expect(sandbox.git('status', '--short')).toBe('');
    expect(await agent.tool('image_reset', { image: 'trial' })).toContain('is a fork');
    expect(await agent.tool('image_remove', { image: 'trial' })).toContain('Cart>>isGift');
  });

  test('a scratch image loads nothing and writes no file', async () => {
    await live.agent.tool('image_add', { image: 'play', from: pharo.image, scratch: true });

    expect(await live.agent.value('Smalltalk hasClassNamed: #Cart', 'play')).toBe('false');
    await evaluate(`(Object << #Toy package: 'Shop-Core') install`, 'play');

    expect(live.sandbox.git('status', '--short', 'src')).toBe('');
  });

  test('four images with two clients each give every answer from the right image', async () => {
    await live.agent.tool('image_fork', { to: 'fourth' });
    const ids = ['dev', 'trial', 'play', 'fourth'];
    for (const id of ids) await evaluate(`home := #${id}`, id);
    const clients = await Promise.all([...ids, ...ids].map(async (id) => ({ id, agent: await live.sandbox.agent() })));
    const rounds = Array.from({ length: 10 }, (_, round) => round);

    const answers = await Promise.all(
      clients.flatMap(({ id, agent }, n) => rounds.map((round) => agent.value(`{ home. ${n}. ${round} }`, id))),
    );

    expect(answers).toEqual(clients.flatMap(({ id }, n) => rounds.map((round) => `#(#${id} ${n} ${round})`)));
  });

  // The VM asks to reuse addresses, and on Windows that lets it share a port that is taken.
  test.skipIf(isWindows)("a port that an image's own server finds taken is reported, and stalls nothing", async () => {
    const holder = createServer();
    onTestFinished(() => void holder.close());
    await once(holder.listen(0, '127.0.0.1'), 'listening');
    const { port } = holder.address() as AddressInfo;
    await once(holder.close(), 'close');
    const serve = `(ZnServer on: ${port}) bindingAddress: #[ 127 0 0 1 ]; register; start; isRunning`;
    expect(await live.agent.value(serve, 'play')).toBe('true');
    await live.agent.call('image_stop', { image: 'play' });
    await once(holder.listen(port, '127.0.0.1'), 'listening');

    const answer = await evaluate('(Delay forMilliseconds: 200) wait. home', 'play');

    expect(answer).toMatch(/^#play .*failed.*Socket>>/s);
    expect(await live.agent.value('home')).toBe('#dev');
  });

  test('force discards code that exists nowhere else, and names it', async () => {
    const { agent, sandbox } = live;
    const trial = await sandbox.image('trial');

    expect(await agent.tool('image_remove', { image: 'trial', force: true })).toContain(
      'Discarded with it: Cart>>isGift',
    );
    expect(await agent.tool('image_reset', { image: 'dev', force: true })).toContain('Later>>answer');

    expect([isAlive(trial.pid), existsSync(trial.folder)]).toEqual([false, false]);
    expect(await agent.text('image_list')).not.toContain('trial');
    expect(await agent.value('{ Cart new isGift. Smalltalk hasClassNamed: #Later }')).toBe('#(true false)');
  });
});
