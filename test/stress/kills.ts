import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { kill } from '../support/processes.ts';
import { Sandbox } from '../support/sandbox.ts';
import { Processes } from './processes.ts';
import { DEFINE_OUTSIDE, IN_CHECKOUT, OUTSIDE, Stamp } from './stamp.ts';

const SAVE_EVERY = 10;

/** Makes changes without a pause, kills a process among them, and then looks at the image and the files. */
export async function killDuringEdits({ kills, seed, deadline = Infinity }) {
  const tally = { kills: 0, keeperKills: 0, acknowledged: 0, cutShort: 0, lost: [], halfApplied: [] };
  const round = fc.record({ isKeeper: fc.boolean(), percent: fc.nat(100), first: fc.nat(1) });
  const sandbox = await Sandbox.create({ image: 'running' });
  const processes = new Processes(sandbox);
  try {
    const agent = await sandbox.agent();
    await agent.value(DEFINE_OUTSIDE);
    const edit = Stamp.byEdit(agent, 'stamp', IN_CHECKOUT);
    const evaluation = Stamp.byEvaluation(agent, 'stamp', OUTSIDE);
    const stamps = [edit, evaluation];
    const advance = async (stamp: Stamp) => tally[(await stamp.advance()) ? 'acknowledged' : 'cutShort']++;
    const inImage = async (stamp: Stamp) => Stamp.numbersIn(await agent.value(stamp.query));

    for (const { isKeeper, percent, first } of fc.sample(round, { seed, numRuns: kills, unbiased: true })) {
      if (Date.now() > deadline) break;
      const { vm, keeper } = await processes.of('dev');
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
      edit.judge([...(await inImage(edit)), ...edit.inFiles(sandbox)], `Kill ${tally.kills}`, tally);
      evaluation.judge(await inImage(evaluation), `Kill ${tally.kills}, outside the checkout`, tally);
      if (tally.kills % SAVE_EVERY === 0) await agent.tool('image_save');
    }
    await processes.of('dev');
  } finally {
    await sandbox.dispose();
  }
  return { ...tally, leftOver: await processes.leftOver() };
}
