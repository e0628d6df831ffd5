import assert from 'node:assert/strict';
import { defineArea } from '../area.ts';
import { Listener } from '../floors/listener.ts';
import { againstFloor, duration, medians, time } from '../timing.ts';

export const evaluate = defineArea({
  needs: ['pharo'],
  rows: { sum: ['`evaluate 3 + 4` through MCP', '3 times the floor'] },
  async measure(fixtures) {
    const { sandbox, agent } = await fixtures.shop();
    const listener = await Listener.start((script) => agent.value(script));
    fixtures.defer(() => listener.close());
    const { ours, floor, protocol } = await medians(1000, {
      ours: () => time(async () => assert.equal(await agent.value('3 + 4'), '7')),
      floor: () => time(async () => assert.equal(await listener.value('3 + 4'), '7')),
      protocol: await fixtures.emptyServer(sandbox),
    });
    return {
      sum: {
        result: againstFloor(ours, floor),
        floor: `${duration(floor)}: a bare socket listener in the same image (an empty MCP call takes ${duration(protocol)})`,
        isMet: ours <= 3 * floor,
      },
    };
  },
});
