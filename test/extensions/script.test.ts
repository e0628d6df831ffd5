import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installedPath } from '../../src/installation.ts';
import { pharo } from '../support/pharo.ts';
import { kill } from '../support/processes.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';

const SCRIPT = 'scripts/server.st';
const FIXTURE = readFileSync(installedPath('test/extensions/fixtures/server.st'), 'utf8');

describe('declaring a script', () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ prepare: (project) => project.write(SCRIPT, FIXTURE) });
  });
  afterAll(() => sandbox.dispose());

  test('its path is stored from the root of the project', async () => {
    await sandbox.run(['image', 'add', 'served', '--script', 'server.st'], { cwd: `${sandbox.root}/scripts` });

    expect(JSON.parse(sandbox.read('.pharo-agent/config.json')).images.served.script).toBe(SCRIPT);
  });

  test('a file that is missing, or outside the project, is refused', async () => {
    sandbox.write('../outside.st', 'nil');

    expect((await sandbox.cli('image', 'add', 'a', '--script', 'none.st')).text).toContain('There is no file');
    expect((await sandbox.cli('image', 'add', 'a', '--script', '../outside.st')).text).toContain('outside the project');
  });
});

describe.skipIf(!pharo)('an image with a script', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ env: { PHARO_AGENT_VM: pharo.vm } });
    sandbox.write(SCRIPT, FIXTURE);
    sandbox.configure({ mounts: false });
    await sandbox.must('image', 'add', 'dev', '--from', pharo.image, '--script', SCRIPT);
    agent = await sandbox.agent();
  });
  afterAll(() => sandbox.dispose());
  const shout = async () => (await agent.tool('shout', { words: 'hello €' })).split('\n')[0];
  const listening = () => agent.value('(ZnServer allSubInstances select: #isRunning) size');

  test("the first call of its server's tool starts it", async () => {
    expect(await agent.text('tool_search')).toContain('Image dev is stopped');
    expect(await shout()).toBe('HELLO €');
  });

  test('every page of its tools is offered, and a bad one is named', async () => {
    const started = await agent.text('image_start');

    expect(started).toContain('Its script serves shout, spin, define, crash, haggle and 1 more.');
    expect(started).toContain(`The tool "shapeless" from its script is left out: at 'inputSchema'`);
    expect(await agent.tool('shout', { word: 'a' })).toContain('shout has no argument "word"');
  });

  test('its prompts and resources are forwarded', async () => {
    const { messages } = await agent.client.getPrompt({ name: 'haggle', arguments: { price: '9' } });
    const { contents } = await agent.client.readResource({ uri: 'fixture://port' });

    expect(messages).toEqual([{ role: 'user', content: { type: 'text', text: 'Too dear: 9' } }]);
    expect((await fetch(`http://127.0.0.1:${contents[0].text}/mcp`, { method: 'POST' })).status).toBe(401);
  });

  test('code that its tool changes is journalled and written', async () => {
    expect(await agent.tool('define')).toMatch(/Code changed .*Cart>>isForwarded; written to/);
  });

  test("a tool's error is named, and an endless one leaves the image usable", async () => {
    expect(await agent.call('tool_call', { name: 'crash' })).toEqual({
      text: expect.stringContaining('Out of stock'),
      isError: true,
    });
    expect(await agent.text('tool_call', { name: 'spin', timeout: 0.5 })).toContain('No answer came in 0.5 s.');
    expect(await agent.value('3 + 4')).toBe('7');
    expect(await shout()).toBe('HELLO €');
  });

  test('it survives a save, a restart and a crash, and no earlier port opens again', async () => {
    await agent.tool('image_save');
    expect(await shout()).toBe('HELLO €');
    await agent.tool('image_restart');
    expect(await shout()).toBe('HELLO €');
    await kill((await sandbox.image()).pid);
    expect(await shout()).toBe('HELLO €');
    expect(await listening()).toBe('1');
  });

  test('a server that has stopped is started again', async () => {
    await agent.value('ZnServer managedServers copy do: #stop');

    expect(await shout()).toBe('HELLO €');
  });

  test('a script that names what is not loaded yet runs once that is there', async () => {
    sandbox.write(SCRIPT, FIXTURE.replace('ZnServer on: port', 'LateServer on: port'));
    expect(await agent.text('tool_search')).toContain('LateServer is not defined');

    await agent.value('Smalltalk at: #LateServer put: ZnServer');

    expect(await shout()).toBe('HELLO €');
  });

  test('a fault that has been mended is not reported late', async () => {
    sandbox.write(SCRIPT, '3 +');
    await agent.text('tool_search');
    sandbox.write(SCRIPT, FIXTURE);

    expect(await agent.tool('shout')).not.toContain('failed');
  });

  test.each([
    ['ZnServer on: port.\n3 +', '2:4: '],
    ["self error: 'No licence'", 'Error: No licence'],
    ['(ZnServer on: port) bindingAddress: #[127 0 0 1]; start', 'does not answer as an MCP server at /mcp'],
    ['Smalltalk exit: 4', 'The VM exited with status 4'],
  ])('where the script is %j, the image keeps our tools and says why', async (script, why) => {
    sandbox.write(SCRIPT, script);

    const said = (await agent.text('image_start')) + (await agent.text('image_start'));

    expect(said).toContain(`Its script ${SCRIPT} failed, so only pharo-agent's own tools are served.`);
    expect(said).toContain(why);
    expect(await agent.value('3 + 4')).toBe('7');
    expect(await shout()).toContain('There is no tool shout.');
  });

  test('a mended script needs no restart, and a server that is open to the network is pointed out', async () => {
    sandbox.write(SCRIPT, FIXTURE.replace(/start\.\nnil/, 'start; bindingAddress: nil'));

    expect(await shout()).toBe('HELLO €');
    expect(await agent.text('tool_search')).toContain('can be reached from other machines');
    expect(await listening()).toBe('1');
  });
});
