import assert from 'node:assert/strict';
import type { Agent } from '../../test/support/sandbox.ts';
import { defineArea } from '../area.ts';
import type { BareVm } from '../floors/bare-vm.ts';
import { duration, medians, time } from '../timing.ts';

const BUG = 'line product price';
const FIX = 'line price';

const compileTotal = (term: string): string =>
  `Cart compile: 'total ^ lines inject: 0 into: [ :sum :line | sum + ${term} ]' classified: 'pricing'`;

async function doJob(agent: Agent): Promise<{ milliseconds: number; characters: number }> {
  const answers: string[] = [];
  const milliseconds = await time(async () => {
    answers.push(await agent.text('test'));
    answers.push(await agent.text('read', { targets: ['Cart>>total'] }));
    answers.push(
      await agent.text('edit', { replace: [{ target: 'Cart>>total', old: BUG, new: FIX }], test: ['CartTest'] }),
    );
  });
  assert.match(answers.join('\n'), /1 failed.*line product price.*4 tests: 4 passed/s);
  await agent.text('edit', { replace: [{ target: 'Cart>>total', old: FIX, new: BUG }] });
  return { milliseconds, characters: answers.join('').length };
}

async function doJobBare(bare: BareVm): Promise<number> {
  const milliseconds = await time(async () => {
    assert.equal(await bare.value('{ CartTest. ReceiptTest } sum: [ :each | each suite run failureCount ]'), '1');
    await bare.value('(Cart >> #total) sourceCode size');
    assert.equal(
      await bare.value(`${compileTotal(FIX)}. (Cart >> #total) critiques. CartTest suite run passedCount`),
      '4',
    );
  });
  await bare.value(compileTotal(BUG));
  return milliseconds;
}

export const job = defineArea({
  needs: ['pharo'],
  rows: {
    size: ['The main job: see a failure, read, fix and test', '3 calls, 1,500 characters'],
    first: ['The main job, first time in a running image', '100 ms'],
    again: ['The main job, repeated', '100 ms'],
    edit: ['`edit` of one method, with critiques and its file written', '25 ms'],
  },
  async measure(fixtures) {
    const { sandbox, agent } = await fixtures.shop();
    // Before the floor's image is copied, since the next flush to disk would wait for that copy too.
    const first = await doJob(agent);
    const bare = await fixtures.bareVm(sandbox, 'Shop-Core', 'Shop-Reports', 'Shop-Tests');
    const firstFloor = await doJobBare(bare);
    const again = await medians(15, {
      ours: async () => (await doJob(agent)).milliseconds,
      floor: () => doJobBare(bare),
    });
    const edit = await medians(50, {
      ours: (round) =>
        time(async () => {
          const answer = await agent.text('edit', { source: `Cart >> price [ ^ self total + ${round} ]` });
          assert.match(answer, /^Changed Cart>>price\. Wrote .*critiques/s);
        }),
      floor: (round) =>
        time(() => bare.value(`Cart compile: 'price ^ self total + ${round}'. (Cart >> #price) critiques size`)),
    });
    const sameSteps = (milliseconds: number): string => `${duration(milliseconds)}: the same steps in a bare VM`;
    return {
      size: { result: `3 calls, ${first.characters} characters`, isMet: first.characters <= 1500 },
      first: { result: duration(first.milliseconds), floor: sameSteps(firstFloor), isMet: first.milliseconds <= 100 },
      again: { result: duration(again.ours), floor: sameSteps(again.floor), isMet: again.ours <= 100 },
      edit: {
        result: duration(edit.ours),
        floor: `${duration(edit.floor)}: Pharo's own compile and critiques`,
        isMet: edit.ours <= 25,
      },
    };
  },
});
