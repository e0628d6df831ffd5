import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import pidusage from 'pidusage';
import { megabytes } from '../../src/support/text.ts';
import { defineArea } from '../area.ts';

const SETTLE_MS = 3000;
const WINDOW_MS = 10_000;

export const idle = defineArea({
  needs: ['pharo'],
  rows: {
    memory: ["The keeper's memory, beside an idle image", '100 MB'],
    processor: ['Its processor time', 'under 1%'],
  },
  async measure(fixtures) {
    const { sandbox, agent } = await fixtures.shop();
    await agent.value('3 + 4');
    const { keeperPid } = await sandbox.image();
    const node = spawn(process.execPath, ['--eval', 'process.stdin.resume()']);
    fixtures.defer(() => node.kill());
    fixtures.defer(() => pidusage.clear());
    const read = () => Promise.all([pidusage(keeperPid as number), pidusage(node.pid as number)]);
    await sleep(SETTLE_MS);
    const before = await read();
    await sleep(WINDOW_MS);
    const [keeper, floor] = await read();
    const share = (100 * (keeper.ctime - before[0].ctime)) / WINDOW_MS;
    const floorShare = (100 * (floor.ctime - before[1].ctime)) / WINDOW_MS;
    return {
      memory: {
        result: megabytes(keeper.memory),
        floor: `${megabytes(floor.memory)}: an idle Node process`,
        isMet: keeper.memory <= 100 * 2 ** 20,
      },
      processor: { result: `${share.toFixed(1)}%`, floor: `${floorShare.toFixed(1)}%: the same`, isMet: share < 1 },
    };
  },
});
