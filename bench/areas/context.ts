import assert from 'node:assert/strict';
import { formatMemory, KINDS } from '../../src/context/memory/memory-file.ts';
import { CLI, type Sandbox } from '../../test/support/sandbox.ts';
import { defineArea } from '../area.ts';
import { runNode, timeEmptyNode } from '../floors/node.ts';
import { againstFloor, duration, medians, time } from '../timing.ts';

const MEMORIES = 10_000;
const TARGET_MS = 30;
const QUESTION = 'why does the test of Cart>>total fail when a discount is applied to the order?';
const NOUNS = 'Cart Order Price Discount Customer Receipt Stock Coupon Invoice Tax Parcel Refund Basket Report'.split(
  ' ',
);
const VERBS = 'apply round total print reserve cancel validate export merge split'.split(' ');

export const context = defineArea({
  needs: ['pharo'],
  rows: {
    build: ['`context` through MCP, with the image running and 10,000 memories', `${TARGET_MS} ms`],
    edited: ['The same, just after a memory was edited by hand', `${TARGET_MS} ms`],
    hook: ['The prompt hook, in a new chat of that project', '3 times the floor'],
  },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox({ image: 'running', prepare: writeMemories });
    const agent = await sandbox.agent();
    const ask = async (expected: string): Promise<void> => {
      const text = await agent.text('context', { question: QUESTION });
      assert(text.includes(expected) && text.includes('(running') && !text.includes('left out'), text);
    };
    await agent.text('edit', { source: 'Cart >> isEmpty [ ^ lines isEmpty ]', test: ['CartTest'] });
    await agent.tool('recall', { query: QUESTION });
    const timeEmptyCall = await fixtures.emptyServer(sandbox);
    const { build, edited, hook, node, protocol } = await medians(41, {
      build: () => time(() => ask("The project's ")),
      edited: (round) => {
        sandbox.write(
          '.pharo-agent/memory/fact/0.md',
          formatMemory(`Cart>>total fails a discount test, take ${round}`),
        );
        return time(() => ask(`take ${round}"`));
      },
      hook: async (round) => {
        const input = { cwd: sandbox.root, session_id: `chat-${round}`, prompt: QUESTION };
        const { milliseconds, output } = runNode(sandbox, [CLI, 'hook', 'prompt'], JSON.stringify(input));
        assert(output.includes('(running'), output);
        return milliseconds;
      },
      node: () => timeEmptyNode(sandbox),
      protocol: timeEmptyCall,
    });
    const floor = `${duration(protocol)}: an empty MCP call`;
    return {
      build: { result: duration(build), floor, isMet: build <= TARGET_MS },
      edited: { result: duration(edited), floor, isMet: edited <= TARGET_MS },
      hook: { result: againstFloor(hook, node), floor: `${duration(node)}: \`node -e 0\``, isMet: hook <= 3 * node },
    };
  },
});

/** The words are few, so each word of the question is in a thousand memories or more. That is the slow case. */
function writeMemories(sandbox: Sandbox): void {
  for (let number = 0; number < MEMORIES; number++) {
    const pick = (words: readonly string[], stride: number): string =>
      words[Math.floor(number / stride) % words.length] as string;
    const text =
      `${pick(NOUNS, 1)}>>${pick(VERBS, 3)}${pick(NOUNS, 17)}: must ${pick(VERBS, 41)} the ` +
      `${pick(NOUNS, 211).toLowerCase()} first, as was agreed in ticket ${number}.`;
    sandbox.write(`.pharo-agent/memory/${pick(KINDS, 1)}/${number}.md`, formatMemory(text));
  }
}
