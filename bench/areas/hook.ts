import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CART } from '../../test/support/example.ts';
import { CLI, type Sandbox } from '../../test/support/sandbox.ts';
import { defineArea, type Measured } from '../area.ts';
import { runNode, timeEmptyNode } from '../floors/node.ts';
import { againstFloor, duration, medians } from '../timing.ts';

const ROUNDS = 21;

export const hook = defineArea({
  needs: [],
  rows: { other: ['The edit hook, for a file that is not Tonel', '2 times the floor'] },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox();
    return { other: await against(2, sandbox, async () => runHook(sandbox, 'README.md', '')) };
  },
});

export const liveHook = defineArea({
  needs: ['pharo'],
  rows: {
    clean: ['The edit hook, for a clean edit of a method, with the image running', '3 times the floor'],
    critiqued: ['The same, for an edit that brings a critique', '3 times the floor'],
  },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox({ image: 'running' });
    const original = sandbox.read(CART);
    const edit = (body: string, expected: string): number => {
      sandbox.write(CART, original.replace('^ self total', body));
      return runHook(sandbox, CART, expected);
    };
    return {
      clean: await against(3, sandbox, async (round) => edit(`^ self total + ${round}`, '')),
      critiqued: await against(3, sandbox, async () => {
        edit('^ self total', '');
        await sleep(50);
        return edit('| unused | ^ self total', 'New critiques');
      }),
    };
  },
});

async function against(times: number, sandbox: Sandbox, sample: (round: number) => Promise<number>): Promise<Measured> {
  const { ours, floor } = await medians(ROUNDS, {
    ours: sample,
    floor: () => timeEmptyNode(sandbox),
  });
  return {
    result: againstFloor(ours, floor),
    floor: `${duration(floor)}: \`node -e 0\``,
    isMet: ours <= times * floor,
  };
}

/** It starts as soon as the file is saved, so the time includes compiling the edit. */
function runHook(sandbox: Sandbox, file: string, expected: string): number {
  const input = JSON.stringify({ cwd: sandbox.root, tool_input: { file_path: join(sandbox.root, file) } });
  const { milliseconds, output } = runNode(sandbox, [CLI, 'hook', 'edit'], input);
  if (expected ? !output.includes(expected) : output) throw new Error(`The hook answered: ${output}`);
  return milliseconds;
}
