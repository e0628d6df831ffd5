import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pharo } from '../../test/support/pharo.ts';
import type { Agent, Sandbox } from '../../test/support/sandbox.ts';
import { defineArea } from '../area.ts';
import { statTree } from '../floors/file-tree.ts';
import { againstFloor, duration, medians, time } from '../timing.ts';

const CLASSES = 1000;
const CLASSES_PER_PACKAGE = 50;
const DIFFERING = 200;
const PATIENCE_S = 600;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const packageOf = (index: number): string => `Large-Part${Math.floor(index / CLASSES_PER_PACKAGE)}`;
const bodyFor = (start: number): string => `^ (1 to: 4) inject: ${start} into: [ :sum :each | sum + each squared ]`;

function writeClasses(sandbox: Sandbox, count: number, start: number): void {
  for (const index of upTo(count)) {
    const [name, folder] = [`Large${index}`, packageOf(index)];
    const definition = `Class {\n\t#name : '${name}',\n\t#superclass : 'Object',\n\t#category : '${folder}',\n\t#package : '${folder}'\n}\n`;
    const method = `{ #category : 'accessing' }\n${name} >> score [\n\n\t${bodyFor(start)}\n]\n`;
    sandbox.write(`src/${folder}/package.st`, `Package { #name : '${folder}' }\n`);
    sandbox.write(`src/${folder}/${name}.class.st`, `${definition}\n${method}`);
  }
}

/** The mount's reports on so many classes take minutes more, so they go on in the background, as they would for a user. */
function untilSourceIsProjected({ client }: Agent): Promise<unknown> {
  const call = { name: 'tool_call', arguments: { name: 'sync', arguments: { waitForMount: true } } };
  return new Promise((resolve, reject) => {
    const onprogress = ({ message }: { message?: string }): unknown =>
      message === 'Writing reports' && resolve(message);
    client.callTool(call, { onprogress, timeout: PATIENCE_S * 1000 }).then(resolve, reject);
  });
}

export const largeProject = defineArea({
  needs: ['pharo'],
  rows: {
    check: ['What the check for saved files adds to a call, with 1,000 classes', '3 ms'],
    branch: ['Switch to a branch that differs in 200 methods', '1.5 times the floor'],
  },
  async measure(fixtures) {
    const prepare = (each: Sandbox): void => writeClasses(each, CLASSES, 0);
    const sandbox = await fixtures.sandbox({ project: null, prepare, image: 'running', mounts: true });
    const waiter = await sandbox.agent({ args: ['--patience', String(PATIENCE_S)] });
    await untilSourceIsProjected(waiter);
    await waiter.client.close();
    const agent = await sandbox.agent();

    // A scratch image follows no checkout, so the same call to it makes no check.
    const other = await fixtures.sandbox({ image: 'declared' });
    await other.must('image', 'add', 'scratch', '--scratch', '--from', pharo?.image ?? '');
    const otherAgent = await other.agent();
    const { linked, unlinked } = await medians(300, {
      linked: () => time(() => agent.value('3 + 4', 'dev')),
      unlinked: () => time(() => otherAgent.value('3 + 4', 'scratch')),
    });
    const { stat } = await medians(20, { stat: () => time(() => statTree(join(sandbox.root, 'src'))) });

    const bare = await fixtures.bareVm(sandbox, ...new Set(upTo(DIFFERING).map(packageOf)));
    const classes = `((0 to: ${DIFFERING - 1}) collect: [ :each | Smalltalk at: ('Large' , each asString) asSymbol ])`;
    sandbox.git('switch', '--create', 'other');
    writeClasses(sandbox, DIFFERING, 1);
    sandbox.commit('Differ');
    await agent.value('0');
    const branch = await medians(7, {
      ours(round) {
        sandbox.git('switch', round % 2 ? 'other' : 'main');
        const expected = String(DIFFERING * (30 + (round % 2)));
        return time(async () =>
          assert.equal(await agent.value(`${classes} sum: [ :each | each new score ]`), expected),
        );
      },
      floor: (round) =>
        time(() =>
          bare.value(
            `${classes} do: [ :each | each compile: 'score ${bodyFor(1 - (round % 2))}' classified: 'accessing' ]. 0`,
          ),
        ),
    });

    return {
      check: {
        result: `${duration(Math.max(0, linked - unlinked))}, of a call of ${duration(linked)}`,
        floor: `${duration(stat)}: a plain stat of every file`,
        isMet: linked - unlinked <= 3,
      },
      branch: {
        result: againstFloor(branch.ours, branch.floor),
        floor: `${duration(branch.floor)}: Pharo compiles those methods`,
        isMet: branch.ours <= 1.5 * branch.floor,
      },
    };
  },
});
