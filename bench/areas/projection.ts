import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineArea } from '../area.ts';
import { statTree, tonelFilesIn } from '../floors/file-tree.ts';
import { duration, median, medians, time } from '../timing.ts';

/** An agent thinks between its calls. */
const CALL_GAP_MS = 1000;

export const projection = defineArea({
  needs: ['pharo'],
  rows: {
    first: ['Project all of Pharo as files, the first time', '30 s'],
    later: ['The same at a later start', '1 s'],
    meanwhile: ['Calls during the first projection', 'answered, each within 1 s'],
  },
  async measure(fixtures) {
    const sandbox = await fixtures.newShop();
    const agent = await sandbox.agent();
    fixtures.defer(() => agent.client.close());
    const tree = join(sandbox.root, '.pharo-agent', 'mounts', 'dev', 'tonel');
    const project = async (): Promise<number> => time(() => sandbox.must('sync', '--wait-for-mount'));

    await agent.text('image_start');
    let isProjecting = true;
    const calls: number[] = [];
    const keepCalling = async (): Promise<void> => {
      while (isProjecting) {
        calls.push(await time(() => agent.value('3 + 4')));
        await sleep(CALL_GAP_MS);
      }
    };
    const [first] = await Promise.all([project().finally(() => (isProjecting = false)), keepCalling()]);
    const files = tonelFilesIn(tree).length;
    const copy = await time(() => cpSync(tree, join(sandbox.directory, 'copy'), { recursive: true }));
    const { quiet } = await medians(5, {
      quiet: () => sleep(CALL_GAP_MS).then(() => time(() => agent.value('3 + 4'))),
    });

    const later = await medians(3, {
      async ours() {
        await sandbox.must('image', 'stop');
        await agent.text('image_start');
        return project();
      },
      floor: () => time(() => statTree(tree)),
    });

    const slowest = Math.max(...calls);
    return {
      first: {
        result: `${duration(first)} for ${files.toLocaleString('en-US')} files`,
        floor: `${duration(copy)}: a plain copy of those files`,
        isMet: first <= 30_000,
      },
      later: {
        result: duration(later.ours),
        floor: `${duration(later.floor)}: a plain stat of them`,
        isMet: later.ours <= 1000,
      },
      meanwhile: {
        result: `${calls.length} calls: median ${duration(median(calls))}, slowest ${duration(slowest)}`,
        floor: `${duration(quiet)}: the same call afterwards`,
        isMet: slowest <= 1000,
      },
    };
  },
});
