import { existsSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { installedPath } from '../../src/installation.ts';
import { CLI } from '../../test/support/sandbox.ts';
import { defineArea } from '../area.ts';
import { bundleEmptyServer, connectTo, EMPTY_SERVER } from '../floors/empty-server.ts';
import { againstFloor, duration, medians } from '../timing.ts';

const OF_THE_DOORS = /^src\/(chat|console)\/|node_modules\/(@ai-sdk|@hono|hono|marked|preact|open)\//;

/** The source of all that `mcp` loads, which is one bundle. */
function modulesOfMcp(): string[] {
  const options = { absWorkingDir: installedPath(''), entryPoints: ['src/cli/main.ts'], write: false };
  return Object.keys(
    buildSync({ ...options, bundle: true, platform: 'node', format: 'esm', metafile: true }).metafile.inputs,
  );
}

export const mcp = defineArea({
  needs: [],
  rows: {
    size: ['`tools/list`', '8,000 characters'],
    spawn: ['`mcp` from spawn to `tools/list`', '1.5 times the floor, with no image or index opened'],
    doors: ['What the chat and the console add to that start', 'nothing'],
  },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox();
    const bundle = bundleEmptyServer(sandbox);
    const list = async (...args: string[]): Promise<{ milliseconds: number; size: number }> => {
      const start = performance.now();
      const client = await connectTo(sandbox, ...args);
      const tools = await client.listTools();
      const milliseconds = performance.now() - start;
      await client.close();
      return { milliseconds, size: JSON.stringify(tools).length };
    };
    const { size } = await list(CLI, 'mcp');
    const { ours, bundled, plain } = await medians(11, {
      ours: async () => (await list(CLI, 'mcp')).milliseconds,
      bundled: async () => (await list(bundle)).milliseconds,
      plain: async () => (await list(EMPTY_SERVER)).milliseconds,
    });
    const modules = modulesOfMcp();
    const ofDoors = modules.filter((path) => OF_THE_DOORS.test(path));
    return {
      size: { result: `${size.toLocaleString('en-US')} characters`, isMet: size <= 8000 },
      spawn: {
        result: againstFloor(ours, bundled),
        floor: `${duration(bundled)}: an empty SDK server, bundled but with no code cache (${duration(plain)} unbundled)`,
        isMet: ours <= 1.5 * bundled && !existsSync(sandbox.home),
      },
      doors: {
        result: `${ofDoors.length} of the ${modules.length} modules that it loads`,
        isMet: ofDoors.length === 0,
      },
    };
  },
});
