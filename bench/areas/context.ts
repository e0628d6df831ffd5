import assert from 'node:assert/strict';
import { formatMemory } from '../../src/context/memory/memory-file.ts';
import { CLI } from '../../test/support/sandbox.ts';
import { defineArea } from '../area.ts';
import { runNode, timeEmptyNode } from '../floors/node.ts';
import { QUESTION, writeMemories } from '../samples/memories.ts';
import { againstFloor, duration, medians, time } from '../timing.ts';

const MEMORIES = 10_000;
const TARGET_MS = 30;

export const context = defineArea({
  needs: ['pharo'],
  rows: {
    build: ['`context` through MCP, with the image running and 10,000 memories', `${TARGET_MS} ms`],
    edited: ['The same, just after a memory was edited by hand', `${TARGET_MS} ms`],
    hook: ['The prompt hook, in a new chat of that project', '3 times the floor'],
  },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox({ image: 'running', prepare: (each) => writeMemories(each, MEMORIES) });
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
