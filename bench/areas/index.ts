import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { megabytes } from '../../src/support/text.ts';
import { CLI } from '../../test/support/sandbox.ts';
import { defineArea } from '../area.ts';
import { CORPUS } from '../fixtures.ts';
import { tonelFilesIn } from '../floors/file-tree.ts';
import { duration, medians, time } from '../timing.ts';

const TEXT_SCAN = fileURLToPath(new URL('../floors/text-scan.js', import.meta.url));
const PRINT_PEAK = "data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS * 1024))";

/** From rare to common. Each is asked once, so that no answer comes from an earlier one. */
const SELECTORS =
  `detect:ifNone: inject:into: at:ifAbsentPut: copyWith: anySatisfy: keysAndValuesDo: beginsWith: flatCollect:
  ensure: asSymbol reject: removeKey: with:collect: streamContents: includesKey: allButFirst sorted: on:do: isEmptyOrNil
  max: collect:`.split(/\s+/);

export const index = defineArea({
  needs: ['corpus'],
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
    const scan = (query: string): Promise<number> =>
      time(() => execFileSync(process.execPath, [TEXT_SCAN, query], { ...options, cwd: join(options.cwd, 'src') }));
    const selector = (round: number): string => SELECTORS[round] as string;

    let peak = 0;
    const cold = await medians(3, {
      floor: (round) => scan(selector(round)),
      ours(round) {
        rmSync(sandbox.home, { recursive: true, force: true });
        return time(() => {
          peak = Math.max(peak, Number(search(selector(round), '--import', PRINT_PEAK).trim().split('\n').at(-1)));
        });
      },
    });
    const cli = await medians(9, {
      ours: (round) => time(() => search(selector(round))),
      floor: (round) => scan(selector(round)),
    });

    const agent = await sandbox.agent({ cwd: options.cwd });
    await agent.text('search', { query: 'Object' });
    const texts = tonelFilesIn(join(options.cwd, 'src')).map((path) => readFileSync(path, 'utf8'));
    const mcp = await medians(SELECTORS.length, {
      ours: (round) =>
        time(async () =>
          assert.match(await agent.text('search', { query: selector(round), kind: 'senders' }), /^[1-9]/),
        ),
      floor: (round) => time(() => texts.filter((text) => text.includes(selector(round)))),
    });

    const scanned = (milliseconds: number): string =>
      `${duration(milliseconds)}: a new process scans the files for text`;
    return {
      cold: {
        result: `${duration(cold.ours)}, ${megabytes(peak)}`,
        floor: scanned(cold.floor),
        isMet: cold.ours <= 3000 && peak <= 400 * 2 ** 20,
      },
      mcp: {
        result: duration(mcp.ours),
        floor: `${duration(mcp.floor)}: a text scan in memory`,
        isMet: mcp.ours <= 10,
      },
      cli: { result: duration(cli.ours), floor: scanned(cli.floor), isMet: cli.ours <= 500 },
    };
  },
});
