import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';
import { objectIn, use } from './debugging.ts';

const FIXTURES = `
Class { #name : 'Ghost', #superclass : 'ProtoObject', #instVars : [ 'sends' ], #package : 'Shop-Core' }
Ghost >> doesNotUnderstand: aMessage [ sends := aMessage selector ]
Class { #name : 'Awkward', #superclass : 'Object', #instVars : [ 'deed' ], #package : 'Shop-Core' }
Awkward >> deed: aBlock [ deed := aBlock ]
Awkward >> printOn: aStream [ deed value ]
Cart >> slow [ | sum | sum := 0. 1 to: 3000000 do: [ :n | sum := sum + (n \\\\ 7) ]. ^ sum ]
Cart >> report [ ^ self slow + self total ]`;

const sizeOfPng = (png: Buffer) => [png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)];

describe.skipIf(!pharo)('the inspector, on real Pharo', () => {
  let sandbox: Sandbox;
  let agent: Agent;
  const inspect = (args: Record<string, unknown>) => use(agent, 'inspect', args);
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'running' });
    agent = await sandbox.agent();
    expect(await agent.call('edit', { source: FIXTURES })).toMatchObject({ isError: false });
  });
  afterAll(() => sandbox.dispose());

  describe('inspect', () => {
    test('walks by handle, and a cycle comes back to the same one', async () => {
      const cart = await inspect({ code: 'cart := Cart new. cart lines add: cart. cart' });
      const lines = await inspect({ handle: objectIn(cart, 'lines') });

      expect(objectIn(lines, '1 =')).toBe(objectIn(cart));
      expect(await inspect({ handle: objectIn(cart), code: 'lines size' })).toMatch(/^1 /);
      expect(await inspect({ handle: objectIn(lines), raw: true })).toContain('firstIndex = 1');
      expect(await inspect({ code: '| a | a := Array new: 1. a at: 1 put: a. a' })).toContain('(itself)');
    });

    test('pages through a huge collection, a dictionary, a set and a long text', async () => {
      const huge = await inspect({ code: '1 to: 1000000000' });

      expect(huge).toMatch(/1,000,000,000 elements, 1 to 30:[\s\S]*30 = 30\nMore: handle o\S+, offset 30\.$/);
      expect(await inspect({ handle: objectIn(huge), offset: 999_999_999 })).toMatch(/ 1000000000 = 1000000000$/);
      expect(await inspect({ code: "{ #tea -> 250. 'x' -> nil } asDictionary" })).toContain('#tea = 250');
      expect(await inspect({ code: '(1 to: 32) asSet', offset: 30 })).toMatch(/31 to 32:\n.*\n.*$/);
      expect(await inspect({ code: "(String new: 9000 withAll: $a) , 'é'", offset: 8999 })).toMatch(/:\naé$/);
      expect(await inspect({ code: '#(1)', offset: 5 })).toContain('It has only 1 element.');
    });

    test('sends a proxy nothing, and reads a broken collection raw', async () => {
      const ghost = await inspect({ code: '{ Ghost new }', raw: true });

      expect(await inspect({ code: 'Ghost new' })).toMatch(/^a Ghost \(a proxy, not printed\)[\s\S]*sends = nil$/);
      expect(ghost).toContain('1 = a Ghost (a proxy');
      expect(await inspect({ code: 'OrderedCollection basicNew' })).toContain('array = nil');
    });

    test.each([
      ['1 / 0', 'fails with ZeroDivide'],
      ['self halt', 'fails with Halt'],
      ['[ true ] whileTrue', 'does not end'],
      ['Semaphore new wait', 'does not end'],
      ['odd printOn: nil', 'does not end'],
    ])('outlasts a printOn: that does %s', async (deed, verdict) => {
      const answer = await inspect({ code: `| odd | odd := Awkward new. odd deed: [ ${deed} ]. 1 -> odd` });

      expect(answer).toContain(`key = 1\n  value = an Awkward (its printOn: ${verdict})`);
    });

    test('gives a morph as image content, and from the CLI as a file with its pixels', async () => {
      const code = 'Morph new color: Color red; extent: 40 @ 30; yourself';

      const { content } = await agent.client.callTool({
        name: 'tool_call',
        arguments: { name: 'inspect', arguments: { code } },
      });
      const file = /^Picture, 40×30: (.*)$/m.exec(await sandbox.must('inspect', code))?.[1] ?? '';

      expect(content[1]).toEqual({ type: 'image', mimeType: 'image/png', data: readFileSync(file, 'base64') });
      expect(await agent.value(`(ImageReadWriter formFromFileNamed: '${file}') colorAt: 20 @ 15`)).toBe('Color red');
    });

    test.each([
      ['Form extent: 2800 @ 100 depth: 1', 1400, 50],
      ["(SystemWindow labelled: 'Till') extent: 300 @ 200; yourself", expect.any(Number), expect.any(Number)],
      ["SpButtonPresenter new label: 'Pay'; yourself", 600, 400],
    ])('draws %s, and opens no window', async (code, width, height) => {
      const windows = await agent.value('World submorphs size');

      const { result } = await sandbox.json('inspect', code);

      expect(sizeOfPng(readFileSync(result.picture.file))).toEqual(['PNG', width, height]);
      expect(await agent.value('World submorphs size')).toBe(windows);
    });
  });

  describe('processes', () => {
    const handleOf = async (name: string) =>
      objectIn((await use(agent, 'processes')).split('\n').find((line) => line.includes(name)) ?? '');

    test('lists one with its place, and ends it through its ensure: block', async () => {
      await agent.value("isOver := false. [ [ Semaphore new wait ] ensure: [ isOver := true ] ] forkNamed: 'till'. 1");
      await agent.value('(Delay forMilliseconds: 1) wait. 1');
      const end = await handleOf('till');

      expect(await use(agent, 'processes')).toMatch(/ till: waiting, priority 40\n +\[\] in your code line 1/);
      expect(await use(agent, 'processes', { end })).toMatch(/^Ended \S+ till\.\n(?![\s\S]*till)/);
      expect(await agent.value('isOver')).toBe('true');
      expect(await use(agent, 'processes', { end })).toContain('has ended already');
    });

    test.each([
      ['pharo-agent listener', 'belongs to pharo-agent'],
      ['Delay', 'Pharo cannot run without'],
      ['Idle', 'Pharo cannot run without'],
      ['Finalization', 'Pharo cannot run without'],
    ])('refuses to end the %s process', async (name, refusal) => {
      const end = await handleOf(name);

      expect(await use(agent, 'processes', { end })).toContain(refusal);
      expect(await handleOf(name)).toBe(end);
    });
  });

  describe('profile', () => {
    test('puts the hot method first, with its place, and counts it for its sender', async () => {
      const answer = await use(agent, 'profile', { code: '[ Cart new report ]', repeat: 20 });

      expect(answer).toMatch(/itself:\n +\d+% Cart>>slow src\/Shop-Core\/Cart.class.st:\d+\n/);
      expect(answer).toMatch(/call:[\s\S]*(9\d|100)% Cart>>report/);
    });

    test('gives what it has at the timeout, and leaves no sampler behind', async () => {
      const answer = await use(agent, 'profile', { code: '[ Cart new slow ] repeat', timeout: 0.3 });

      expect(answer).toMatch(/^Interrupted[\s\S]*% Cart>>slow/);
      expect(await use(agent, 'processes')).not.toContain('sampler');
    });

    test('reports an error in the code', async () => {
      expect(await use(agent, 'profile', { code: '1 / 0' })).toMatch(/^ZeroDivide/);
    });
  });
});
