import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { type Agent, CLI, type Sandbox, type SandboxOptions } from '../../test/support/sandbox.ts';
import { defineArea } from '../area.ts';
import type { Fixtures, LiveProject } from '../fixtures.ts';
import { PRINT_PEAK, peakIn, runNode } from '../floors/node.ts';
import { atBothSizes, compare, FLAT, IN_STEP, memoryOf, memoryOfServer, type Trial } from '../growth.ts';
import { writeChat } from '../samples/chats.ts';
import { methodsOf, writeMethods } from '../samples/classes.ts';
import { writeJournal } from '../samples/journal.ts';
import { QUESTION, writeMemories } from '../samples/memories.ts';
import { time } from '../timing.ts';

const USUAL = { methods: 10_000, entries: 1000, edited: 100, memories: 1000, chats: 100 };

type Project = LiveProject & { size: number };

async function project(
  fixtures: Fixtures,
  size: number,
  fill?: (sandbox: Sandbox, size: number) => unknown,
  options?: SandboxOptions,
): Promise<Project> {
  const sandbox = await fixtures.sandbox(options);
  await fill?.(sandbox, size);
  return { sandbox, size, agent: await sandbox.agent() };
}

/** A command in a new process, with the most memory that it held. */
function command(sandbox: Sandbox, args: string[], expected: RegExp, before?: () => void): Trial {
  let peak = 0;
  return {
    async sample() {
      before?.();
      const { milliseconds, output } = runNode(sandbox, ['--import', PRINT_PEAK, CLI, ...args]);
      assert.match(output, expected);
      peak = Math.max(peak, peakIn(output));
      return milliseconds;
    },
    memory: async () => peak,
  };
}

/** Calls to a server that keeps running. */
function calls(agent: Agent, expected: RegExp, work: (round: number) => Promise<string>): Trial {
  return {
    sample: (round) => time(async () => assert.match(await work(round), expected)),
    memory: () => memoryOfServer(agent),
  };
}

function editMany({ agent, size }: Project): Trial {
  return calls(agent, /^(Added|Changed) .* Wrote /, (round) =>
    agent.text('edit', { source: methodsOf('Cart', size, round) }),
  );
}

export const scale = defineArea({
  needs: [],
  rows: {
    index: ['100,000 methods in a checkout: index them', IN_STEP.target],
    edit: ['The same: read a method and edit it', FLAT.target],
    journal: ['10,000 journal entries: `edit`, `history` and `undo`', FLAT.target],
    changes: ['The same: `changes` since the start', IN_STEP.target],
    edited: ['1,000 methods in one edit of the checkout', IN_STEP.target],
    memories: ['10,000 memories: `recall` from a new process', IN_STEP.target],
    chats: ['1,000 chats: list them', IN_STEP.target],
  },
  async measure(fixtures) {
    const projects = (usual: number, fill?: (sandbox: Sandbox, size: number) => unknown) =>
      atBothSizes(usual, (size) => project(fixtures, size, fill));
    const checkouts = await projects(USUAL.methods, writeMethods);
    const journals = await projects(USUAL.entries, writeJournal);
    const writeChats = (sandbox: Sandbox, size: number): void => {
      for (let index = 0; index < size; index++) writeChat(sandbox, `c${index}`, 40);
    };
    return {
      index: await compare(IN_STEP, 1, checkouts, ({ sandbox }) =>
        command(sandbox, ['search', 'step3', '--kind', 'senders'], /^[\d,]+00 senders/, () =>
          rmSync(sandbox.home, { recursive: true, force: true }),
        ),
      ),
      edit: await compare(FLAT, 21, checkouts, ({ agent }) =>
        calls(agent, /inject:.*Changed Part7>>step0/s, async (round) => {
          const read = await agent.text('read', { targets: ['Part7>>step0'] });
          return read + (await agent.text('edit', { source: methodsOf('Part7', 1, round + 1) }));
        }),
      ),
      journal: await compare(FLAT, 21, journals, ({ agent }) =>
        calls(agent, /Go on with before.*Undid/s, async () => {
          await agent.text('edit', { source: methodsOf('Cart', 1) });
          return (await agent.tool('history')) + (await agent.tool('undo'));
        }),
      ),
      changes: await compare(IN_STEP, 3, journals, ({ sandbox }) => command(sandbox, ['changes'], /entries 1 to/)),
      edited: await compare(IN_STEP, 5, await projects(USUAL.edited), editMany),
      memories: await compare(IN_STEP, 3, await projects(USUAL.memories, writeMemories), ({ sandbox }) =>
        command(sandbox, ['recall', QUESTION], /ticket/),
      ),
      chats: await compare(IN_STEP, 5, await projects(USUAL.chats, writeChats), ({ sandbox }) =>
        command(sandbox, ['chat', 'list', '--all'], /Chat c99\b/),
      ),
    };
  },
});

export const liveScale = defineArea({
  needs: ['pharo'],
  rows: {
    start: ['10,000 journal entries: start the image', FLAT.target],
    edited: ['1,000 methods in one edit of a running image', IN_STEP.target],
  },
  async measure(fixtures) {
    const memoryOfKeeper = async (sandbox: Sandbox): Promise<number> => memoryOf((await sandbox.image()).keeperPid);
    const journals = await atBothSizes(USUAL.entries, async (size) => {
      const each = await project(fixtures, size, writeJournal, { image: 'running' });
      await each.sandbox.must('image', 'save');
      return each;
    });
    const start = await compare(FLAT, 3, journals, ({ sandbox, agent }) => ({
      async sample() {
        await agent.text('image_stop', { save: false });
        return time(async () => assert.equal(await agent.value('3 + 4'), '7'));
      },
      memory: () => memoryOfKeeper(sandbox),
    }));
    const edited = await compare(IN_STEP, 3, journals, (each) => ({
      ...editMany({ ...each, size: (each.size / USUAL.entries) * USUAL.edited }),
      memory: () => memoryOfKeeper(each.sandbox),
    }));
    return { start, edited };
  },
});
