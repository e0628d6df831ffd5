import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { TOOLS } from '../../src/tools/catalog.ts';
import { newSandbox } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';

/** For each tool, a need in words other than its name. */
const NEEDS: Record<string, string> = {
  read: 'look at how this method is written',
  search: 'who calls this message',
  edit: 'write a new method',
  evaluate: 'try out a snippet and see the result',
  test: 'see whether the suite is green',
  coverage: 'which methods do no tests exercise',
  check: 'lint my package',
  rules: 'what does this lint warning mean',
  fix: 'automatically correct lint warnings',
  refactor: 'give a method a better name everywhere',
  rewrite: 'replace one idiom with another across the code base',
  organize: 'put a method under another category',
  hierarchy: 'what inherits from this',
  understands: 'which messages can I send to this object',
  users: 'where is this instance variable assigned',
  dependencies: 'which packages does this one rely on',
  examples: 'sample usage of a class',
  find_selector: 'which message turns 3 and 4 into 7',
  history: 'a log of my recent edits',
  undo: 'take back my last edit',
  redo: 'bring back what I just reverted',
  changes: 'everything that is different since this morning',
  versions: 'how did this method look earlier',
  recover: 'get lost work out of a crashed Pharo',
  sync: 'do the files and the image agree',
  resolve: 'both sides changed the same method, choose one',
  adopt: 'export a package from the image to disk',
  confirm_removal: 'approve deleting what I cut from the projection',
  repository: 'what is not committed yet',
  commit: 'check my work in to git',
  discard: 'throw away uncommitted work',
  repository_register: 'add an existing clone to Iceberg',
  load: 'install a third-party library',
  self_test: 'which of the tools work on this version of Pharo',
  verify: 'does the project work from scratch on Pharo 12',
  debug: 'step through the failing code',
  breakpoint: 'pause whenever a method is reached',
  inspect: 'look inside an object',
  processes: 'kill a runaway thread',
  profile: 'why is this so slow',
  image_list: 'which Pharos are up',
  image_start: 'launch Pharo with its IDE',
  image_stop: 'shut Pharo down',
  image_restart: 'reboot the VM',
  image_save: 'persist my live objects',
  image_logs: 'what did the VM print to stderr',
  image_templates: 'which distributions can be downloaded',
  image_add: 'set up a second Pharo of another version',
  image_use: 'switch which Pharo is the default',
  image_checkpoint: 'make a savepoint before something risky',
  image_restore: 'return to an earlier savepoint',
  image_fork: 'duplicate the running Pharo to experiment',
  image_reset: 'wipe the state and begin again',
  image_remove: 'get rid of a Pharo that I no longer need',
  image_prune: 'free disk space',
  context: 'what is the user looking at right now',
  remember: 'keep this in mind for next time',
  recall: 'what did we decide about this earlier',
  memory_list: 'show all my stored notes',
  forget: 'that note is outdated, erase it',
  plan_propose: 'ask for sign-off on my approach before starting',
  plan_progress: 'tick off a finished task',
  plan_show: 'which tasks are left to do',
  job: 'wait for the background work to finish',
  doctor: 'diagnose my installation',
};

const OTHER_WORDINGS = [
  ['which classes derive from this one', 'hierarchy'],
  ['what can I call on this object', 'understands'],
  ['who assigns this instance variable', 'users'],
  ['is there a circular import between my modules', 'dependencies'],
  ['sample code for a class', 'examples'],
  ['I know the output but not which function produces it', 'find_selector'],
  ['which of my methods are untested', 'coverage'],
  ['rerun what was red', 'test'],
  ['why does the linter complain', 'rules'],
  ['correct the lint warnings for me', 'fix'],
  ['everything I modified in the last hour', 'changes'],
  ['what did this method look like earlier', 'versions'],
  ['reapply what I just reverted', 'redo'],
  ['Pharo died and my unsaved code is gone', 'recover'],
  ['see the local variables where it crashed', 'debug'],
  ['go through a test line by line', 'debug'],
  ['log what a method is called with', 'breakpoint'],
  ['pause when a condition holds', 'breakpoint'],
  ['what is inside this object', 'inspect'],
  ['take a screenshot of a window', 'inspect'],
  ['kill a runaway thread', 'processes'],
  ['use my own image file', 'image_add'],
  ['why is this code so slow', 'profile'],
];

const namesIn = (answer: string) => [...answer.matchAll(/^(\w+): .*\n {2}arguments: /gm)].map(([, name]) => name);

describe('tool_search', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  beforeAll(async () => {
    sandbox = await Sandbox.create();
    agent = await sandbox.agent();
  });
  afterAll(() => sandbox.dispose());

  test('every tool has a need to be found by', () => {
    const names = TOOLS.map(({ name }) => name).filter((name) => !name.startsWith('tool_'));
    expect(Object.keys(NEEDS).sort()).toEqual(names.sort());
  });

  test.each([...Object.entries(NEEDS), ...OTHER_WORDINGS.map(([query, name]) => [name, query])])(
    '%s is among the first three for "%s"',
    async (name, query) => {
      expect(namesIn(await agent.text('tool_search', { query })).slice(0, 3)).toContain(name);
    },
  );
});

test.skipIf(!pharo)('tool_search offers only what the running image can do, on real Pharo', async () => {
  const sandbox = await newSandbox({ image: 'running' });
  expect(namesIn(await sandbox.must('tool_search', NEEDS.load as string))).toContain('load');

  await sandbox.must('evaluate', 'Smalltalk globals removeKey: #Metacello. 0');
  await sandbox.must('image', 'restart');

  expect(await sandbox.must('tool_search', NEEDS.load as string)).not.toMatch(/^load: |, load,/m);
});
