import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { newSandbox } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { kill } from '../support/processes.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { GIT_IDENTITY, library, method } from './library.ts';

const needing = (name: string, url: string) =>
  `spec baseline: '${name}' with: [ spec repository: '${url}' ]. spec group: 'Needed' with: #( '${name}' ).`;

describe.skipIf(!pharo)('loading libraries, on real Pharo', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  let coins: ReturnType<typeof library>;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'running', env: GIT_IDENTITY });
    agent = await sandbox.agent();
    coins = library(sandbox, 'Coins', { folder: 'coins été' });
  });
  afterAll(() => sandbox.dispose());

  test('a baseline loads from a folder, changes no file, and survives a crash', async () => {
    expect(await agent.text('load', { from: '../coins été' })).toBe(
      'Loaded BaselineOfCoins: 2 new packages (BaselineOfCoins, Coins).',
    );

    await kill((await sandbox.image()).pid);
    expect(await agent.value('Coins new origin')).toBe("'coins été'");
    expect(sandbox.git('status', '--short')).toBe('');
  });

  test('a baseline loads from a git URL, with groups', async () => {
    const { root } = library(sandbox, 'Stamps');

    const answer = await agent.text('load', { from: pathToFileURL(root).href, groups: ['extra'], branch: 'main' });

    expect(answer).toContain('3 new packages (BaselineOfStamps, Stamps, Stamps-Extra)');
  });

  test('a conflict is reported, and then settled as the caller says', async () => {
    const other = library(sandbox, 'Coins', { folder: 'other-coins' });
    const { root } = library(sandbox, 'Bank', { spec: needing('Coins', `tonel://${other.root}/src`) });

    const reported = await agent.text('load', { from: root });
    expect(reported).toMatch(
      /because of a conflict:\n {2}Coins is loaded from .*coins été[\\/]src, and wanted from .*other-coins[\\/]src\nCall again/,
    );
    expect(await agent.value('Smalltalk includesKey: #Bank')).toBe('false');

    expect(await agent.text('load', { from: root, onConflict: 'keep' })).toContain('Kept what was loaded');
    expect(await agent.value('{ Bank new origin. Coins new origin }')).toBe("#('Bank' 'coins été')");
  });

  test('a dependency that cannot be reached is named by its URL, and the image works on', async () => {
    const url = `${sandbox.mirror.url}/nowhere`;
    const { root } = library(sandbox, 'Vault', { spec: needing('Gold', url) });

    const { status, text } = await sandbox.cli('load', root);

    expect({ status, text }).toEqual({ status: 1, text: expect.stringContaining(url) });
    expect(await agent.text('load', { from: `${url}.git` })).toContain(`${url}.git could not be fetched`);
    expect(await agent.value('Cart new total')).toBe('0');
  });

  test("a change to a library shows in its repository's status, and is committed there", async () => {
    await agent.text('edit', { source: "Coins >> origin [ ^ 'mint' ]" });
    expect(await agent.text('repository', { repository: coins.root })).toContain('Coins: changed Coins>>origin');

    await agent.text('commit', { message: 'Mint them', repository: coins.root });

    expect(coins.git('show', '--unified=0', '--format=%s')).toMatch(
      /^Mint them\n[\s\S]*\n-\t\^ 'coins été'\n\+\t\^ 'mint'\n$/,
    );
    expect(coins.git('status', '--short')).toBe('');
    expect(sandbox.git('status', '--short')).toBe('');
  });

  test("discard puts a library's code back in the image", async () => {
    await agent.text('edit', { source: 'Coins >> flip [ ^ true ]' });

    await agent.text('discard', { repository: coins.root });

    expect(await agent.value('Coins selectors')).toBe('#(#origin)');
  });

  test('a commit that would revert what the image never loaded is refused', async () => {
    const file = '../coins été/src/Coins/Coins.class.st';
    sandbox.write(file, sandbox.read(file) + method('Coins', 'weight', '^ 7'));
    coins.git('commit', '--quiet', '--all', '--message', 'Upstream');
    await agent.text('edit', { source: 'Coins >> flip [ ^ true ]' });

    expect(await agent.text('commit', { message: 'Flip', repository: coins.root })).toContain(
      'in Coins>>weight, which nobody edited here',
    );
    expect(sandbox.read(file)).toContain('weight');
  });

  test('a registered clone is listed by Iceberg, and is then known by its name', async ({ skip }) => {
    const { root } = library(sandbox, 'Medals');
    const answer = await agent.text('repository_register', { folder: root });
    if (answer.includes('libgit2')) skip('Iceberg cannot use git with this VM');

    expect(answer).toContain(`Iceberg knows ${root} as Medals.`);
    expect(await agent.text('repository', { show: 'list' })).toContain(`Medals: ${root}, on main`);
    expect(await agent.text('repository', { show: 'log', repository: 'Medals' })).toContain('Start Medals');
  });
});

describe.skipIf(!pharo)('fresh images, on real Pharo', () => {
  test('dependencies come from local clones at the first start, and later starts reuse them', async () => {
    const sandbox = await newSandbox({
      image: 'declared',
      prepare(project) {
        library(project, 'Coins');
        project.replace(
          'src/BaselineOfShop/BaselineOfShop.class.st',
          'spec for: #common do: [',
          `spec for: #common do: [ ${needing('Coins', `${project.mirror.url}/coins`)}`,
        );
        project.replace(
          'src/BaselineOfShop/BaselineOfShop.class.st',
          "package: 'Shop-Core';",
          "package: 'Shop-Core' with: [ spec requires: 'Coins' ];",
        );
        project.write('.pharo-agent/config.json', '{ "dependencies": { "Coins": "../Coins" } }');
      },
    });

    expect(await sandbox.must('evaluate', 'Coins new origin')).toContain('\'Coins\'  "ByteString"\n');
    expect(sandbox.mirror.requests).toEqual([]);

    await sandbox.must('image', 'stop', '--no-save');
    sandbox.replace(join('..', 'Coins/src/Coins/Coins.class.st'), "'Coins'\n]", "'changed'\n]");
    expect(await sandbox.must('evaluate', 'Coins new origin')).toContain("'Coins'");
  });

  test('verify catches code that works only in a long-used image, and touches nothing', async () => {
    const sandbox = await newSandbox({ image: 'running' });
    await sandbox.must('edit', 'Cart >> total [ ^ lines inject: 0 into: [ :sum :line | sum + line price ] ]');
    expect(await sandbox.cli('verify')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\ndev +\d+\.\d +ok +5 of 5 passed +0 errors.* PASS\n/),
    });

    await sandbox.must('evaluate', 'Smalltalk at: #TaxRate put: 0');
    await sandbox.must('edit', 'Product >> price [ ^ price + (Smalltalk at: #TaxRate) ]', '--test', 'CartTest');
    const [history, files] = [await sandbox.json('history'), sandbox.git('diff')];

    const { status, stdout } = await sandbox.cli('verify', 'dev', 'absent.image');

    expect(status).toBe(1);
    expect(stdout).toMatch(/\ndev +\d+\.\d +ok +2 of 5 passed.* FAIL\nabsent.image +- +failed .* FAIL\n/);
    expect(stdout).toContain('key #TaxRate not found');
    expect([await sandbox.json('history'), sandbox.git('diff')]).toEqual([history, files]);
    expect((await sandbox.json('image', 'list')).images).toHaveLength(1);
  }, 300_000);
});
