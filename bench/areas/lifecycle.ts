import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { isAlive } from '../../src/support/process.ts';
import type { Agent } from '../../test/support/sandbox.ts';
import { defineArea } from '../area.ts';
import type { LiveProject } from '../fixtures.ts';
import { BareVm } from '../floors/bare-vm.ts';
import { againstFloor, duration, medians, time, until } from '../timing.ts';

const CHANGES = Array.from({ length: 100 }, (_, index) => index);

const compile = (index: number, value: number): string =>
  `Integer compile: 'replayed${index} ^ ${value}' classified: 'replayed'`;

async function must(agent: Agent, name: string, args: Record<string, unknown> = {}): Promise<void> {
  const { text, isError } = await agent.call('tool_call', { name, arguments: args });
  assert(!isError, text);
}

async function startBare(bare: BareVm, line = '3 + 4'): Promise<void> {
  await bare.start();
  await bare.value(line);
}

/** The changes lie outside the checkout, so only the journal can bring them back. */
async function recover({ sandbox, agent }: LiveProject, round: number): Promise<number> {
  await must(agent, 'image_save');
  for (const index of CHANGES) await agent.text('evaluate', { code: compile(index, round + 1) });
  const { pid } = await sandbox.image();
  return time(async () => {
    process.kill(pid, 'SIGKILL');
    await until('the VM is gone', () => !isAlive(pid));
    const sum = await agent.value("(0 to: 99) sum: [ :each | 0 perform: ('replayed' , each asString) asSymbol ]");
    assert.equal(Number(sum), CHANGES.length * (round + 1));
  });
}

export const lifecycle = defineArea({
  needs: ['pharo'],
  rows: {
    start: ['Start a created image, until its first answer', 'twice the floor'],
    kill: ['`kill -9`, then the next answer with 100 changes replayed', '2 s'],
    fork: ['`image fork`, until the copy answers', '2 s'],
  },
  async measure(fixtures) {
    const live = await fixtures.shop();
    const { sandbox, agent } = live;
    const bare = await BareVm.create(sandbox);
    fixtures.defer(() => bare.stop());
    const timeBare = async (line?: string): Promise<number> => {
      const milliseconds = await time(() => startBare(bare, line));
      await bare.stop();
      return milliseconds;
    };

    await must(agent, 'image_stop');
    const start = await medians(7, {
      floor: () => timeBare(),
      async ours() {
        const milliseconds = await time(async () => assert.equal(await agent.value('3 + 4'), '7'));
        await must(agent, 'image_stop', { save: false });
        return milliseconds;
      },
    });

    await must(agent, 'image_start');
    const kill = await medians(3, {
      async floor(round) {
        await sandbox.must('sync', '--wait-for-mount');
        return timeBare(CHANGES.map((index) => compile(index, round + 1)).join('. '));
      },
      ours: (round) => recover(live, round),
    });

    await sandbox.must('sync', '--wait-for-mount');
    const fork = await medians(3, {
      async ours() {
        const milliseconds = await time(async () => {
          await must(agent, 'image_fork', { to: 'copy' });
          assert.equal(await agent.value('3 + 4', 'copy'), '7');
        });
        await must(agent, 'image_remove', { image: 'copy', force: true });
        return milliseconds;
      },
      async floor() {
        const copy = new BareVm(sandbox);
        fixtures.defer(() => copy.stop());
        await startBare(bare);
        const milliseconds = await time(async () => {
          await bare.value("Smalltalk backupTo: 'Copy'. 0");
          cpSync(bare.folder, copy.folder, { recursive: true, filter: (path) => !/Copy\.\w+$/.test(path) });
          await startBare(copy);
        });
        await Promise.all([bare.stop(), copy.stop()]);
        return milliseconds;
      },
    });

    return {
      start: {
        result: againstFloor(start.ours, start.floor),
        floor: `${duration(start.floor)}: a bare VM starts and evaluates \`3 + 4\``,
        isMet: start.ours <= 2 * start.floor,
      },
      kill: {
        result: duration(kill.ours),
        floor: `${duration(kill.floor)}: a bare VM starts and compiles them`,
        isMet: kill.ours <= 2000,
      },
      fork: {
        result: duration(fork.ours),
        floor: `${duration(fork.floor)}: a bare VM saves, is copied and starts`,
        isMet: fork.ours <= 2000,
      },
    };
  },
});
