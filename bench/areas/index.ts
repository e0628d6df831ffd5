import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { megabytes } from '../../src/support/text.ts';
import { CLI } from '../../test/support/sandbox.ts';
import { defineArea } from '../area.ts';
import { CORPUS } from '../fixtures.ts';
import { PRINT_PEAK, peakIn, timeEmptyNode } from '../floors/node.ts';
import { timeRipgrep } from '../floors/ripgrep.ts';
import { duration, medians, time } from '../timing.ts';

/** From rare to common. Each is asked once, so that no answer comes from an earlier one. */
const SELECTORS =
  `detect:ifNone: inject:into: at:ifAbsentPut: copyWith: anySatisfy: keysAndValuesDo: beginsWith: flatCollect:
  ensure: asSymbol reject: removeKey: with:collect: streamContents: includesKey: allButFirst sorted: on:do: isEmptyOrNil
  max: collect:`.split(/\s+/);

export const index = defineArea({
  needs: ['corpus', 'ripgrep'],
  rows: {
    cold: ["Index Pharo's own source, cold", '3 s and 400 MB'],
    mcp: ['Then senders of a selector, through MCP', '10 ms'],
    cli: ['Then senders of a selector, from a new CLI process', '0.5 s'],
  },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox({ project: null });
    const options = { cwd: CORPUS as string, env: sandbox.env, encoding: 'utf8' } as const;
    const search = (query: string, ...nodeOptions: string[]): string =>
      execFileSync(process.execPath, [...nodeOptions, CLI, 'search', query, '--kind', 'senders'], options);
    const scan = (query: string): Promise<number> => timeRipgrep(query, join(options.cwd, 'src'));
    const selector = (round: number): string => SELECTORS[round] as string;

    let peak = 0;
    const cold = await medians(3, {
      floor: (round) => scan(selector(round)),
      ours(round) {
        rmSync(sandbox.home, { recursive: true, force: true });
        return time(() => {
          peak = Math.max(peak, peakIn(search(selector(round), '--import', PRINT_PEAK)));
        });
      },
    });
    const cli = await medians(9, {
      ours: (round) => time(() => search(selector(round))),
      floor: (round) => scan(selector(round)),
      node: () => timeEmptyNode(sandbox),
    });

    const agent = await sandbox.agent({ cwd: options.cwd });
    await agent.text('search', { query: 'Object' });
    const mcp = await medians(SELECTORS.length, {
      ours: (round) =>
        time(async () =>
          assert.match(await agent.text('search', { query: selector(round), kind: 'senders' }), /^[1-9]/),
        ),
      floor: (round) => scan(selector(round)),
      protocol: await fixtures.emptyServer(sandbox),
    });

    const scanned = (milliseconds: number): string => `${duration(milliseconds)}: ripgrep scans the files for text`;
    return {
      cold: {
        result: `${duration(cold.ours)}, ${megabytes(peak)}`,
        floor: scanned(cold.floor),
        isMet: cold.ours <= 3000 && peak <= 400 * 2 ** 20,
      },
      mcp: {
        result: duration(mcp.ours),
        floor: `${duration(mcp.protocol)}: an empty MCP call (ripgrep takes ${duration(mcp.floor)})`,
        isMet: mcp.ours <= 10,
      },
      cli: {
        result: duration(cli.ours),
        floor: `${scanned(cli.floor)} (\`node -e 0\` takes ${duration(cli.node)})`,
        isMet: cli.ours <= 500,
      },
    };
  },
});
