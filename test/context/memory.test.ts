import { existsSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { newSandbox } from '../support/fixtures.ts';
import { isWindows } from '../support/platform.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { layerIn, memoryFile } from './texts.ts';

const FOLDER = '.pharo-agent/memory';

const textsIn = (answer: string) =>
  [...answer.matchAll(/^\w+\/\w+\/.*?: (".*")$/gm)].map(([, text]) => JSON.parse(text as string));

describe('recall', () => {
  const MEMORIES = {
    rounding: 'Cart>>applyDiscountCode: rounds down',
    selector: 'Never send at:put: to the catalogue',
    apart: 'We put the sale at the top',
    header: 'parseHTTPHeader: is slow on purpose',
    failing: 'The receipt tests keep failing on Mondays',
    french: 'Les prix sont arrondis à la décimale',
    chinese: '价格以分为单位',
  };
  let sandbox: Sandbox;
  let agent: Agent;
  beforeAll(async () => {
    sandbox = await Sandbox.create();
    agent = await sandbox.agent();
    for (const text of Object.values(MEMORIES)) await agent.tool('remember', { text });
  });
  afterAll(() => sandbox.dispose());

  test.each([
    ['how are discounts applied?', 'rounding'],
    ['#applyDiscountCode:', 'rounding'],
    ['applydiscountcode', 'rounding'],
    ['discountCode', 'rounding'],
    ['Dictionary>>at:put:', 'selector'],
    ['the http header', 'header'],
    ['why does my test fail?', 'failing'],
    ['DECIMALE', 'french'],
    ['价格是多少', 'chinese'],
  ] as const)('answers "%s" with the right memory first', async (query, name) => {
    expect(textsIn(await agent.tool('recall', { query }))[0]).toBe(MEMORIES[name]);
  });

  test('finds the question after a long paste', async () => {
    const query = `${'lorem ipsum '.repeat(50_000)} what about the discount?`;

    expect(textsIn(await agent.tool('recall', { query }))).toEqual([MEMORIES.rounding]);
  });

  test('brings only what bears on the question into the context', async () => {
    const memory = async (question: string) => layerIn(await agent.text('context', { question }), 'Memory');

    expect(await memory('What is the discount?')).toBe(`## Memory\n- The project's fact: "${MEMORIES.rounding}"`);
    expect(await memory('What is the weather?')).toBe('');
  });
});

describe('memories', () => {
  test("are kept by kind, the project's in the checkout and the user's outside it", async () => {
    const sandbox = await newSandbox();
    const { memory: ours } = await sandbox.json('remember', 'Prices are cents', '--kind', 'convention');
    const { memory: mine } = await sandbox.json(
      'remember',
      'Answer briefly',
      '--kind',
      'preference',
      '--scope',
      'user',
    );

    expect(ours.id).toMatch(/^project\/convention\/prices-are-cents-\w{8}$/);
    expect(sandbox.read(`${FOLDER}/${ours.id.slice('project/'.length)}.md`)).toBe(memoryFile('Prices are cents'));
    expect(mine.file.startsWith(join(sandbox.home, 'memory', 'preference'))).toBe(true);
    expect(textsIn(await sandbox.must('memory_list', '--kind', 'convention'))).toEqual(['Prices are cents']);
    expect(textsIn((await sandbox.run(['memory_list'], { cwd: sandbox.directory })).text)).toEqual(['Answer briefly']);
    expect(await sandbox.must('remember', 'Prices are cents', '--kind', 'convention')).toMatch(/^Known already/);

    expect(await sandbox.must('forget', mine.id)).toContain('"Answer briefly"');
    expect(existsSync(mine.file)).toBe(false);
  });

  test("are corrected in place, with a person's own fields kept", async () => {
    const sandbox = await newSandbox();
    sandbox.write(`${FOLDER}/fact/tax.md`, '---\nversion: 1\nticket: 12\n---\nTax is 20%\n');

    await sandbox.must('remember', 'Tax is 21%', '--replaces', 'tax', '--kind', 'decision');

    expect(sandbox.read(`${FOLDER}/decision/tax.md`)).toBe('---\nversion: 1\nticket: 12\n---\nTax is 21%\n');
    expect(textsIn(await sandbox.must('memory_list'))).toEqual(['Tax is 21%']);
  });

  test('follow each edit by hand in the very next context', async () => {
    const sandbox = await newSandbox();
    const agent = await sandbox.agent();
    const memory = async () => layerIn(await agent.text('context', { question: 'tax' }), 'Memory').split('\n')[1];
    const path = (name: string) => join(sandbox.root, FOLDER, name);
    expect(await memory()).toBeUndefined();

    for (const rate of [20, 21, 22]) {
      sandbox.write(`${FOLDER}/fact/tax.md`, memoryFile(`Tax is ${rate}%`));
      expect(await memory()).toBe(`- The project's fact: "Tax is ${rate}%"`);
    }
    renameSync(path('fact'), path('decision'));
    expect(await memory()).toBe('- The project\'s decision: "Tax is 22%"');

    for (const rate of [23, 24]) {
      rmSync(path(''), { recursive: true });
      sandbox.write(`${FOLDER}/decision/tax.md`, `\ufeff${memoryFile(`Tax is ${rate}%`).replaceAll('\n', '\r\n')}`);
      expect(await memory()).toBe(`- The project's decision: "Tax is ${rate}%"`);
    }
    rmSync(path('decision/tax.md'));
    expect(await memory()).toBeUndefined();
  });

  test('that are broken are named and left as they are, and the rest load', async () => {
    const sandbox = await newSandbox();
    const agent = await sandbox.agent();
    const { memory: spoilt } = await sandbox.json('remember', 'Tax is due monthly');
    const broken: [path: string, content: string | Buffer, cause: string][] = [
      [`${spoilt.id.slice('project/'.length)}.md`, '{{{ Tax', 'must start with three lines'],
      ['fact/newer.md', '---\nversion: 2\n---\nTax', 'from a newer pharo-agent'],
      ['fact/merged.md', memoryFile('<<<<<<< ours\nTax\n=======\nNo tax\n>>>>>>> theirs'), 'conflict markers'],
      ['fact/latin.md', Buffer.from(memoryFile('Tax é'), 'latin1'), 'not text in UTF-8'],
      ['fact/empty.md', memoryFile(''), 'has no text'],
      ['fact/huge.md', memoryFile('Tax '.repeat(10_000)), 'is too long'],
      ['fact/notepad.md.txt', memoryFile('Tax'), 'Give it the ending .md'],
      ['loose.md', memoryFile('Tax'), 'goes in one of the plain folders'],
    ];
    for (const [path, content] of broken) sandbox.write(`${FOLDER}/${path}`, content);
    sandbox.write(`${FOLDER}/fact/good.md`, memoryFile('Tax is 20%'));
    await agent.tool('remember', { text: 'Tax is due monthly' });

    const listing = await agent.tool('memory_list');

    expect(textsIn(listing).sort()).toEqual(['Tax is 20%', 'Tax is due monthly']);
    expect(await agent.tool('forget', { id: 'newer' })).toMatch(/newer\.md has format 2.* It was left as it is/);
    expect(await agent.text('context', { question: 'tax' })).toMatch(/Not loaded: ".*loose\.md".*5 more.*Tax is 20%/s);
    for (const [path, content, cause] of broken) {
      expect(listing.split('\n').find((line) => line.includes(`${path.split('/').at(-1)}"`))).toContain(cause);
      expect(readFileSync(join(sandbox.root, FOLDER, path))).toEqual(Buffer.from(content));
    }
  });

  test("of the user load where the project's folder cannot be read", async () => {
    const sandbox = await newSandbox();
    sandbox.write(FOLDER, 'A file');
    await sandbox.must('remember', 'Answer briefly', '--scope', 'user');

    expect(await sandbox.must('recall', 'answer')).toMatch(/memory" cannot be read as a folder.*"Answer briefly"/s);
  });

  test.skipIf(isWindows)('are never read through a link', async () => {
    const sandbox = await newSandbox();
    sandbox.write('../private/secret.md', memoryFile('The secret is 42'));
    sandbox.write(`${FOLDER}/fact/good.md`, memoryFile('No secret here'));
    symlinkSync(join(sandbox.root, '../private/secret.md'), join(sandbox.root, FOLDER, 'fact/link.md'));
    symlinkSync(join(sandbox.root, '../private'), join(sandbox.root, FOLDER, 'decision'));

    const { memories, problems } = await sandbox.json('recall', 'secret');

    expect([memories.length, problems.length]).toEqual([1, 2]);
  });

  test('lose none to processes that write at once', async () => {
    const sandbox = await newSandbox();
    const agents = await Promise.all([sandbox.agent(), sandbox.agent(), sandbox.agent()]);
    const texts = Array.from({ length: 60 }, (_, index) => `The same first words, then ${index}`);

    await Promise.all(texts.map((text, index) => agents[index % 3]?.tool('remember', { text })));

    expect(textsIn(await agents[0].tool('memory_list')).sort()).toEqual(texts.sort());
  });

  test('from two branches merge with no conflict', async () => {
    const sandbox = await newSandbox();
    const agent = await sandbox.agent();
    for (const branch of ['left', 'right']) {
      sandbox.git('switch', '--create', branch, 'main');
      for (const text of ['Both know this', `Only ${branch} knows this`]) await agent.tool('remember', { text });
      sandbox.commit(branch);
    }

    sandbox.git('merge', '--no-edit', 'left');

    expect(textsIn(await agent.tool('recall', { query: 'know' }))).toHaveLength(3);
  });

  test('refuse bad input, and delete nothing outside their folders', async () => {
    const sandbox = await newSandbox();
    const agent = await sandbox.agent();
    sandbox.write('NOTES.md', memoryFile('Mine'));
    for (const kind of ['fact', 'decision']) sandbox.write(`${FOLDER}/${kind}/twin.md`, memoryFile(kind));

    expect(await agent.tool('remember', { text: ' \n' })).toContain('the text is empty');
    expect(await agent.tool('remember', { text: 'x'.repeat(4001) })).toContain('at most 4,000 characters');
    expect(await agent.tool('remember', { text: 'x', kind: 'decison' })).toContain('Did you mean decision?');
    expect(await agent.tool('forget', { id: 'project/fact/../../../NOTES' })).toContain('There is no memory');
    expect(await agent.tool('forget', { id: 'twin' })).toContain('Give the whole id');
    expect(sandbox.read('NOTES.md')).toBe(memoryFile('Mine'));
  });
});
