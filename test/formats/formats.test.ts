import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ActivityLog } from '../../src/activity/log.ts';
import { readAddress } from '../../src/console/server/address.ts';
import { ImageFolder } from '../../src/images/image-folder.ts';
import { recall } from '../../src/images/test-memory.ts';
import { installedPath } from '../../src/installation.ts';
import { projectAt } from '../../src/project/project.ts';
import { messageOf } from '../../src/support/errors.ts';
import { filesUnder } from '../support/files.ts';
import { newSandbox } from '../support/fixtures.ts';

const SAMPLES = installedPath('test/formats/samples');

/** A project with the samples in their places. A keeper's record would have its image restarted, so it must be asked for. */
async function stocked(wanted: string) {
  const sandbox = await newSandbox();
  vi.stubEnv('PHARO_AGENT_HOME', sandbox.home);
  const project = projectAt(sandbox.root);
  const places = { project: join(sandbox.root, '.pharo-agent'), home: sandbox.home, state: project.stateDirectory };
  const filter = (path: string) => !path.endsWith('keeper.json') || wanted.endsWith('keeper.json');
  for (const [name, place] of Object.entries(places)) cpSync(join(SAMPLES, name), place, { recursive: true, filter });
  const pathOf = (sample: string) => sample.replace(/^\w+/, (name) => places[name]);
  return { sandbox, project, pathOf };
}

type Stocked = Awaited<ReturnType<typeof stocked>>;

const cli =
  (...args: string[]) =>
  async ({ sandbox }: Stocked) =>
    (await sandbox.cli(...args)).text;

/** The samples are files as releases wrote them. For each: something that reads it, and what that must then show. */
const FORMATS: Record<string, [(world: Stocked) => Promise<string>, string | RegExp]> = {
  'project/config.json': [cli('config', 'get', 'images.dev.groups'), '["default"]'],
  'project/config.local.json': [cli('config', 'get', 'mounts'), 'false'],
  'project/init.json': [cli('init', '--remove', '--dry-run'), 'Would remove the set-up for Claude Code'],
  'project/memory/convention/prices-are-whole-cents-7d28e67a.md': [cli('recall', 'prices'), 'never floats'],
  'project/prompts/explain.md': [
    cli('prompt', 'get', 'explain', 'Cart', 'expert'),
    /Explain Cart to the expert.*add:/s,
  ],
  'project/chats/0a1b2c3d.json': [cli('chat', 'export', '0a1b2c3d'), 'Grüße 🛒 Try it.'],
  'home/user.json': [cli('config', 'get', 'user.name'), 'Ada'],
  'state/journal/0000001.json': [cli('history', '1'), /edit: added Cart>>one.*\+\t\^ 1/s],
  'state/journal/0000002.json': [cli('history', '2'), /in the image: added .*Scratch>>two/],
  'state/journal/intent.json': [
    async ({ sandbox }) => {
      // The write was killed after its first file.
      const [first] = JSON.parse(readFileSync(join(SAMPLES, 'state/journal/intent.json'), 'utf8')).edits;
      sandbox.write(first.path, first.after);
      return (await sandbox.cli('history')).text;
    },
    /^3 .* edit: added Customer>>two, Product>>two/m,
  ],
  'state/plan.json': [cli('plan_show'), '1 [approved] "Add a failing test"'],
  'state/console.json': [async ({ project }) => `port ${readAddress(project)?.port}`, 'port 38935'],
  'state/activity-1.jsonl': [
    async ({ project }) => JSON.stringify(new ActivityLog(project).calls()),
    '"tool":"plan_propose"',
  ],
  'state/jobs/a1e914.json': [cli('job', 'a1e914'), '42'],
  'state/images/dev/image.json': [cli('image', 'list'), /dev \(default\): .*Pharo 13\.0.*; from .*Pharo\.image/],
  'state/images/dev/held-edits.json': [cli('context'), 'Sync conflict, for the resolve tool: "Cart>>uno"'],
  'state/images/dev/tests.json': [
    async ({ project }) => recall(new ImageFolder(project, 'dev')).failing.join(),
    'CartTest>>testTotalCountsQuantities',
  ],
  'state/images/dev/checkpoints/first/checkpoint.json': [cli('image', 'list'), '1 checkpoint (first)'],
  'state/images/dev/keeper.json': [cli('image', 'list'), 'crashed'],
};

/** The log has its version in its name, and any release must be able to find the keeper of any other. */
const READ_AT_ANY_VERSION = ['state/activity-1.jsonl', 'state/images/dev/keeper.json'];

test('every sample is tried', () => {
  expect(filesUnder(SAMPLES)).toEqual(Object.keys(FORMATS).sort());
});

test.for(Object.keys(FORMATS))('%s opens', async (sample) => {
  const [open, shown] = FORMATS[sample];
  expect(await open(await stocked(sample))).toMatch(shown);
});

test.for(Object.keys(FORMATS).filter((each) => !READ_AT_ANY_VERSION.includes(each)))(
  '%s from a newer release is refused, and left as it is',
  async (sample) => {
    const world = await stocked(sample);
    const path = world.pathOf(sample);
    const newer = readFileSync(path, 'utf8').replace(/(version"?: ?)1\b/, (_, key) => `${key}2`);
    writeFileSync(path, newer);

    expect(await FORMATS[sample][0](world).catch(messageOf)).toContain('from a newer pharo-agent');
    expect(readFileSync(path, 'utf8')).toBe(newer);
  },
);
