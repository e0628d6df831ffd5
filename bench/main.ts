// `npm run bench -- [all | area…]` prints each figure beside its floor and its target, as Markdown.
// Progress goes to standard error, so the output can be redirected.
import { messageOf } from '../src/support/errors.ts';
import { browserPath } from '../test/console/browser.ts';
import { pharo } from '../test/support/pharo.ts';
import type { Area, Measured, Need } from './area.ts';
import { chats } from './areas/chats.ts';
import { clients } from './areas/clients.ts';
import { consolePage } from './areas/console.ts';
import { context } from './areas/context.ts';
import { corpus } from './areas/corpus.ts';
import { evaluate } from './areas/evaluate.ts';
import { hook, liveHook } from './areas/hook.ts';
import { ide } from './areas/ide.ts';
import { idle } from './areas/idle.ts';
import { index } from './areas/index.ts';
import { job } from './areas/job.ts';
import { kills } from './areas/kills.ts';
import { largeProject } from './areas/large-project.ts';
import { lifecycle } from './areas/lifecycle.ts';
import { mcp } from './areas/mcp.ts';
import { projection } from './areas/projection.ts';
import { publicProject } from './areas/public-project.ts';
import { randomEdits } from './areas/random-edits.ts';
import { saves } from './areas/saves.ts';
import { liveScale, scale } from './areas/scale.ts';
import { CORPUS, Fixtures, PUBLIC_PROJECT } from './fixtures.ts';
import { hasRipgrep } from './floors/ripgrep.ts';
import { describeMachine, describePharo } from './machine.ts';
import { markdownRow, markdownTable } from './table.ts';

const AREAS = new Map<string, Area>(
  Object.entries({
    projection,
    job,
    evaluate,
    saves,
    idle,
    lifecycle,
    clients,
    mcp,
    index,
    corpus,
    ide,
    'large-project': largeProject,
    'public-project': publicProject,
    hook,
    'live-hook': liveHook,
    context,
    chats,
    console: consolePage,
    scale,
    'live-scale': liveScale,
    kills,
    'random-edits': randomEdits,
  }),
);

const NEEDS: Record<Need, { isThere: boolean; name: string; remedy: string }> = {
  pharo: {
    isThere: !!pharo,
    name: 'Pharo',
    remedy: 'run `npm start` once, or set `PHARO_AGENT_VM` and `PHARO_AGENT_TEST_IMAGE`',
  },
  corpus: {
    isThere: !!CORPUS,
    name: 'the corpus',
    remedy: "set `PHARO_AGENT_BENCH_CORPUS` to a checkout of Pharo's own source at commit `9b55ea408a`",
  },
  project: {
    isThere: !!PUBLIC_PROJECT,
    name: 'a public project',
    remedy: 'set `PHARO_AGENT_BENCH_PROJECT` to a checkout of a Tonel project, which is copied',
  },
  ripgrep: { isThere: hasRipgrep(), name: 'ripgrep', remedy: 'install it, so that `rg` is on the path' },
  browser: {
    isThere: !!browserPath,
    name: 'a browser',
    remedy: 'install Chromium, or name it in `PHARO_AGENT_TEST_BROWSER`',
  },
};

// Node reads these certificates at every start, which would add to floors and results alike, and flatter the ratios.
delete process.env.NODE_EXTRA_CA_CERTS;

const asked = process.argv.slice(2);
const fixtures = new Fixtures();

/** The figures, or why there are none. */
async function measure(name: string, area: Area): Promise<Record<string, Measured> | string> {
  const lacking = area.needs.map((need) => NEEDS[need]).filter(({ isThere }) => !isThere);
  if (lacking.length > 0) return `not run without ${lacking.map((need) => need.name).join(' and ')}`;
  if (area.isSlow && asked.length === 0) return `not run, being slow: \`npm run bench -- ${name}\``;
  const start = performance.now();
  try {
    return await area.measure(fixtures);
  } catch (error) {
    console.error(`${name} failed: ${messageOf(error)}`);
    process.exitCode = 1;
    return '**failed**';
  } finally {
    await fixtures.endArea();
    console.error(`${name}: ${Math.round((performance.now() - start) / 1000)} s`);
  }
}

const unknown = asked.find((name) => name !== 'all' && !AREAS.has(name));
if (unknown) {
  console.error(`There is no area ${unknown}. Name none, all, or any of: ${[...AREAS.keys()].join(', ')}`);
  process.exit(2);
}
// Keepers outlive this process unless they are stopped.
let interruption: Promise<void> | undefined;
process.on('SIGINT', () => {
  interruption ??= fixtures.dispose().finally(() => process.exit(130));
});

const chosen = [...AREAS].filter(([name]) => asked.length === 0 || asked.includes('all') || asked.includes(name));
const needs = new Set(chosen.flatMap(([, area]) => area.needs));
const pharoAtHand = pharo && needs.has('pharo') && (await describePharo());
console.log(`Machine: ${describeMachine()}.${pharoAtHand ? ` Pharo: ${pharoAtHand}.` : ''}\n`);
console.log(markdownTable(['Area', 'Work', 'Result', 'Floor', 'Target', 'Verdict'], []));
for (const [name, area] of chosen) {
  const figures = await measure(name, area);
  await interruption;
  for (const [key, [work, target]] of Object.entries(area.rows)) {
    const row = typeof figures === 'string' ? undefined : figures[key];
    const verdict = row ? (row.isMet ? 'met' : '**missed**') : String(figures);
    console.log(markdownRow([name, work, row?.result ?? '', row?.floor ?? '', target, verdict]));
  }
}
await fixtures.dispose();

for (const { isThere, name, remedy } of [...needs].map((need) => NEEDS[need])) {
  if (!isThere) console.log(`\nFor the rows that need ${name}, ${remedy}.`);
}
