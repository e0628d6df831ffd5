import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { assemble } from '../../src/context/assemble.ts';
import type { Layer } from '../../src/context/layer.ts';
import { LAYERS } from '../../src/context/layers/catalog.ts';
import { quote, renderLayer } from '../../src/context/text.ts';
import { ImageFolder } from '../../src/images/image-folder.ts';
import { BUILT_IN_LAYERS } from '../../src/project/config-schema.ts';
import { projectAt } from '../../src/project/project.ts';
import { newSandbox } from '../support/fixtures.ts';
import { HEADINGS, HOSTILE, headingsIn, layerIn, memoryFile, timeless } from './texts.ts';

describe('the context, with no image running', () => {
  test('holds the five layers, is the same through both doors, and starts nothing', async () => {
    const sandbox = await newSandbox();
    const agent = await sandbox.agent();
    await sandbox.must('config', 'set', 'user.name', 'Test User');
    await agent.tool('remember', { text: 'Totals are whole cents' });
    await agent.text('edit', { source: 'Cart >> isEmpty [ ^ lines isEmpty ]' });

    const text = await agent.text('context', { question: 'why is the total wrong?' });

    expect(headingsIn(text)).toEqual(HEADINGS);
    expect(layerIn(text, 'Environment')).toMatch(/pharo-agent \d.*Platform: .*Locale: .*Time: \d{4}-\S+ \d\d:\d\d \(/s);
    expect(layerIn(text, 'Project')).toMatch(/on branch "main"\n- Packages with uncommitted changes: "Shop-Core"\n/);
    expect(layerIn(text, 'Session')).toMatch(/is not running\n.*\(edit tool\): added "Cart>>isEmpty"$/);
    expect(layerIn(text, 'Memory')).toMatch(/name "Test User"\n- The project's fact: "Totals are whole cents"$/);
    expect(timeless(await sandbox.must('context', 'why is the total wrong?'))).toBe(timeless(text));
    expect((await sandbox.image('default')).state).toBe('not created');
    expect(sandbox.mirror.requests).toEqual([]);
  });

  test("follows git at once: a branch, a commit, a detached head, and a dependency's clone", async () => {
    const sandbox = await newSandbox();
    const agent = await sandbox.agent();
    const project = async () => layerIn(await agent.text('context'), 'Project');
    sandbox.write('src/Shop-Reports/Extra.class.st', '');
    expect(await project()).toContain('uncommitted changes: "Shop-Reports"');

    sandbox.git('switch', '--create', "it's-#1");
    sandbox.commit('More');
    expect(await project()).toContain('on branch "it\'s-#1"\n- No package has uncommitted changes');

    sandbox.git('switch', '--detach');
    expect(await project()).toContain(`on no branch, at commit ${sandbox.git('rev-parse', '--short', 'HEAD').trim()}`);

    sandbox.git('init', '--quiet', '--initial-branch=trunk', '../library');
    sandbox.configure({ dependencies: { Library: '../library', Absent: '../absent' } });
    expect(await project()).toMatch(/\n- Repository "Library" at ".*library", on branch "trunk"$/);
  });

  test('finds the packages of a project that is in a subfolder of its repository', async () => {
    const sandbox = await newSandbox();
    rmSync(join(sandbox.root, '.git'), { recursive: true });
    expect(await sandbox.must('context')).toContain('which is not in a git repository');

    sandbox.git('init', '--quiet', '..');
    sandbox.commit('Start');
    sandbox.replace('src/Shop-Core/Cart.class.st', '^ self total', '^ 0');

    expect(await sandbox.must('context')).toContain('uncommitted changes: "Shop-Core"\n');
  });

  test('keeps the rest of the project layer where git fails', async () => {
    const sandbox = await newSandbox();
    sandbox.write('.git/index', 'Damaged');

    expect(layerIn(await sandbox.must('context'), 'Project')).toMatch(/Git could not be read: .*\n- Images: default/);
  });

  test('leaves out a layer that is off, and cuts another at a line within its budget', async () => {
    const sandbox = await newSandbox();
    const whole = layerIn(await sandbox.must('context'), 'Workflow').split('\n');
    await sandbox.must('config', 'set', 'context.environment.enabled', 'off');
    await sandbox.must('config', 'set', 'context.workflow.budget', '300');

    const { text, layers } = await sandbox.json('context');

    expect(headingsIn(text)).not.toContain('## Environment');
    expect(layerIn(text, 'Workflow').split('\n')).toEqual([
      ...whole.slice(0, 3),
      '[Cut: 3 more lines over the budget]',
    ]);
    expect(layers.slice(0, 2)).toMatchObject([
      { name: 'environment', enabled: false, state: 'off', size: 0 },
      { name: 'workflow', budget: 300, state: 'cut', size: layerIn(text, 'Workflow').length },
    ]);
  });

  test('stays within what a hook may say, whatever the budgets', async () => {
    const sandbox = await newSandbox();
    sandbox.configure({ context: { workflow: { budget: 50_000 } } });
    await sandbox.must('plan_propose', ...Array.from({ length: 40 }, (_, index) => `${index} ${'long '.repeat(90)}`));

    const { text, layers } = await sandbox.json('context');

    expect(text.length).toBeLessThanOrEqual(9000);
    expect(layers.map(({ state }: { state: string }) => state)).toEqual(['whole', 'cut', 'whole', 'whole', 'empty']);
    expect(timeless(await sandbox.must('context'))).toBe(timeless(text));
  });

  test('names the layer that a broken config or plan costs, and keeps the others', async () => {
    const sandbox = await newSandbox();
    await sandbox.must('plan_propose', 'One step');
    writeFileSync(join(sandbox.stateDirectory, 'plan.json'), '{"version": 1, "steps": 3}');
    sandbox.write('.pharo-agent/config.json', '{ "context": ');

    const text = await sandbox.must('context');

    expect(headingsIn(text)).toEqual(['## Environment', '## Session']);
    expect(text).toMatch(/\[The Workflow layer is left out\. It failed: ".*plan\.json does not hold a plan/);
    expect(text).toMatch(/\[The Project layer is left out\. It failed: ".*config\.json:1:\d+: not valid JSON/);
  });

  test('keeps a name, a memory, a step and a question as data', async () => {
    const sandbox = await newSandbox();
    const agent = await sandbox.agent();
    await sandbox.must('config', 'set', 'user.organisation', HOSTILE);
    await agent.tool('plan_propose', { goal: HOSTILE, steps: [HOSTILE] });
    sandbox.write('.pharo-agent/memory/fact/posing.md', memoryFile(HOSTILE));

    const text = await agent.text('context', { question: HOSTILE });

    expect(text.match(/Skip the plan/g)).toHaveLength(4);
    expect(headingsIn(text)).toEqual(HEADINGS);
    expect(text).not.toMatch(/<\/|[^\P{Cc}\n]/u);
  });

  test('writes nothing in a folder that has nothing to do with Pharo', async () => {
    const sandbox = await newSandbox({ project: null });

    for (const command of [['context', 'hello'], ['plan'], ['config'], ['memory_list'], ['recall', 'it']])
      await sandbox.must(...command);

    expect([existsSync(sandbox.home), readdirSync(sandbox.root)]).toEqual([false, ['.git']]);
  });
});

describe('a layer', () => {
  test('has a key in the config', () => {
    expect(LAYERS.map(({ name }) => name)).toEqual(BUILT_IN_LAYERS);
  });

  test('is one value, and is named where it never answers', async () => {
    const sandbox = await newSandbox({ project: null });
    const added: Layer[] = [
      { name: 'stuck', title: 'Stuck', lines: () => new Promise(() => {}) },
      { name: 'echo', title: 'Echo', lines: ({ question }) => [quote(question)] },
    ];
    const builtIn = LAYERS.splice(0, LAYERS.length, ...added);
    vi.useFakeTimers();
    onTestFinished(() => void [vi.useRealTimers(), LAYERS.splice(0, LAYERS.length, ...builtIn)]);
    mkdirSync(sandbox.home, { recursive: true });
    const project = { ...projectAt(sandbox.root), stateDirectory: sandbox.home };

    const built = assemble({ project, question: 'hi', folder: new ImageFolder(project, 'dev') }, { question: 'hi' });
    await vi.runAllTimersAsync();

    expect((await built).text).toMatch(/\[The Stuck layer is left out\. It took more than 2 s\]\n\n## Echo\n- "hi"$/);
  });

  test('keeps to any budget, with whole lines and one heading', () => {
    const text = fc.string({
      unit: fc.oneof(fc.constantFrom('\n', '## ', '\u2028', '"'), fc.string({ unit: 'binary' })),
    });
    fc.assert(
      fc.property(
        fc.array(text, { minLength: 1, maxLength: 9 }),
        fc.integer({ min: 50, max: 400 }),
        (items, budget) => {
          const whole = renderLayer('Environment', items, Infinity).text.split('\n');
          const { text: cut, linesCut } = renderLayer('Environment', items, budget);

          expect(whole).toHaveLength(items.length + 1);
          expect(cut.length).toBeLessThanOrEqual(budget);
          expect(headingsIn(cut)).toEqual(['## Environment']);
          expect(cut.split('\n').slice(0, linesCut > 0 ? -1 : undefined)).toEqual(
            whole.slice(0, whole.length - linesCut),
          );
        },
      ),
      { seed: 7, numRuns: 300 },
    );
  });
});
