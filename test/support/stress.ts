import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { type Agent, isAlive, kill, Sandbox } from './sandbox.ts';

/** One edit stamps its number on all of these, in two packages. */
const FILES = {
  Cart: 'src/Shop-Core/Cart.class.st',
  Customer: 'src/Shop-Core/Customer.class.st',
  Receipt: 'src/Shop-Reports/Receipt.class.st',
};
const IN_CHECKOUT = Object.keys(FILES);
/** One evaluation stamps its number on both of these, which no file holds. */
const OUTSIDE = ['Left', 'Right'];
const SAVE_EVERY = 10;

/** A kind of change: how to make the next, and the numbers that it may rightly show after a kill. */
class Stamp {
  acknowledged = 0;
  sent = 0;
  readonly #make: (number: number) => Promise<boolean>;

  constructor(make: (number: number) => Promise<boolean>) {
    this.#make = make;
  }

  async advance(): Promise<boolean> {
    const isAcknowledged = await this.#make(++this.sent);
    if (isAcknowledged) this.acknowledged = this.sent;
    return isAcknowledged;
  }
}

function stampsOf(agent: Agent) {
  const edit = new Stamp(async (number) => {
    const source = IN_CHECKOUT.map((name) => `${name} >> stamp [ ^ ${number} ]`).join('\n');
    return /^(Added|Changed) /.test(await agent.text('edit', { source }));
  });
  const evaluation = new Stamp(async (number) => {
    const code = `${OUTSIDE.map((name) => `${name} compile: 'stamp ^ ${number}'`).join('. ')}. ${number}`;
    return (await agent.text('evaluate', { code })).startsWith(`${number} `);
  });
  return { edit, evaluation };
}

/** Makes changes without a pause, kills a process among them, and then looks at the image and the files. */
export async function killDuringEdits({ kills, seed, deadline = Infinity }) {
  const tally = { kills: 0, keeperKills: 0, acknowledged: 0, cutShort: 0, lost: [], halfApplied: [], leftOver: [] };
  const round = fc.record({ isKeeper: fc.boolean(), percent: fc.nat(100), first: fc.nat(1) });
  const sandbox = await Sandbox.create({ image: 'running' });
  const seen = new Set<number>();
  try {
    const agent = await sandbox.agent();
    const record = join((await sandbox.image()).folder, 'keeper.json');
    const processes = async () => {
      const vm = Number(/process (\d+)/.exec(await agent.text('image_list'))[1]);
      const keeper = JSON.parse(readFileSync(record, 'utf8')).pid;
      seen.add(vm).add(keeper);
      return { vm, keeper };
    };
    await agent.value(OUTSIDE.map((name) => `(Object << #${name} package: 'Outside') install`).join('. '));
    const { edit, evaluation } = stampsOf(agent);
    const stamps = [edit, evaluation];
    const advance = async (stamp: Stamp) => tally[(await stamp.advance()) ? 'acknowledged' : 'cutShort']++;

    const judge = (stamp: Stamp, numbers: number[]) => {
      const facts = `Kill ${tally.kills}: found ${numbers}, acknowledged ${stamp.acknowledged}, sent ${stamp.sent}`;
      if (!numbers.every((each) => each >= stamp.acknowledged)) tally.lost.push(facts);
      if (new Set(numbers).size > 1) tally.halfApplied.push(facts);
    };
    const inImage = async (names: string[]) => {
      const printed = await agent.value(`{ ${names.map((name) => `${name} basicNew stamp`).join('. ')} }`);
      return printed.match(/\d+/g).map(Number);
    };
    const inFiles = () =>
      Object.values(FILES).map((path) => Number(/>> stamp \[\s*\^ (\d+)/.exec(sandbox.read(path))?.[1]));

    for (const { isKeeper, percent, first } of fc.sample(round, { seed, numRuns: kills, unbiased: true })) {
      if (Date.now() > deadline) break;
      const { vm, keeper } = await processes();
      // The moment is a share of what both changes take now, so that kills reach every step on any machine.
      const before = performance.now();
      for (const stamp of stamps) await advance(stamp);
      let isKilled = false;
      const killed = sleep(((performance.now() - before) * percent) / 100).then(() => {
        isKilled = true;
        return kill(isKeeper ? keeper : vm);
      });
      for (let turn = first; !isKilled; turn++) {
        // Some kills land in a save. The save after them keeps the replay short.
        if (tally.kills % SAVE_EVERY === SAVE_EVERY - 1) await agent.tool('image_save');
        else await advance(stamps[turn % 2]);
      }
      await killed;
      tally.kills++;
      if (isKeeper) tally.keeperKills++;
      judge(edit, [...(await inImage(IN_CHECKOUT)), ...inFiles()]);
      judge(evaluation, await inImage(OUTSIDE));
      if (tally.kills % SAVE_EVERY === 0) await agent.tool('image_save');
    }
    await processes();
  } finally {
    await sandbox.dispose();
  }
  for (let wait = 0; wait < 50 && [...seen].some(isAlive); wait++) await sleep(100);
  return { ...tally, leftOver: [...seen].filter(isAlive) };
}
