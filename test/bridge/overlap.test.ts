import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { type Agent, Sandbox } from '../support/sandbox.ts';

describe.skipIf(!pharo)('calls that run side by side', { timeout: 180_000 }, () => {
  let sandbox: Sandbox;
  let agent: Agent;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: 'running' });
    agent = await sandbox.agent();
    // Each time that this wakes, the VM may switch between the calls. A web server or a window has the same effect.
    await agent.value('[ [ 1 milliSecond wait ] repeat ] forkAt: Processor lowIOPriority. 1');
  }, 120_000);
  afterAll(() => sandbox.dispose());

  /** No script begins before all have come, so none is done within its head start. */
  async function together(...scripts: string[]) {
    await agent.value('arrived := 0');
    const meet = `arrived := arrived + 1. [ arrived < ${scripts.length} ] whileTrue: [ 5 milliSeconds wait ]`;
    const answers = await Promise.all(
      scripts.map((script) => agent.text('evaluate', { code: `${meet}. ${script}. #done`, timeout: 120 })),
    );
    expect(answers.filter((answer) => !answer.includes('#done  "'))).toEqual([]);
  }

  const define = (name: string) => agent.value(`(Object << #${name} traits: TPriced; package: 'Outside') install`);
  const compileMany = (name: string, prefix: string, total: number) =>
    `1 to: ${total} do: [ :n | ${name} compile: '${prefix}' , n printString , ' ^ ' , n printString classified: 'p' , (n \\\\ 20) printString ]`;
  /** The methods that run, have their own source, and are in their protocol and their package. */
  const soundMethodsOf = (name: string) =>
    agent.value(`| packaged | packaged := ${name} package methods asIdentitySet.
      ${name} methods count: [ :each | each selector last isDigit and: [
        each sourceCode = (each selector , ' ^ ' , (${name} new perform: each selector) printString)
          and: [ (each protocolName beginsWith: 'p') and: [ packaged includes: each ] ] ] ]`);

  test('lose no method when they compile into one class, in the image or in the journal', async () => {
    await define('Crowded');

    await together(...[...'abcd'].map((prefix) => compileMany('Crowded', prefix, 100)));

    expect(await soundMethodsOf('Crowded')).toBe('400');
    await sandbox.must('image', 'stop', '--no-save');
    expect(await soundMethodsOf('Crowded')).toBe('400');
    await agent.value('[ [ 1 milliSecond wait ] repeat ] forkAt: Processor lowIOPriority. 1');
  });

  test('lose no method when another reshapes the class, or removes from it', async () => {
    await define('Reshaped');

    await together(
      compileMany('Reshaped', 'a', 150),
      "1 to: 8 do: [ :n | Reshaped addInstVarNamed: 'v' , n printString ]",
      "100 timesRepeat: [ Reshaped compile: 'passing ^ 0'; removeSelector: #passing ]",
    );

    expect(await soundMethodsOf('Reshaped')).toBe('150');
    expect(await agent.value('{ Reshaped instSize. Reshaped includesSelector: #passing }')).toBe('#(8 false)');
  });

  test("lose no method beside one that spends its time under the symbol table's lock", async () => {
    await define('Rebuilt');
    await agent.value(`${compileMany('Rebuilt', 'a', 20)}. isEnough := false`);

    await together(
      'text := String new: 3000 withAll: $a. [ isEnough ] whileFalse: [ text asSymbol ]',
      "[ 1 to: 20 do: [ :n | Rebuilt addInstVarNamed: 'v' , n printString ] ] ensure: [ isEnough := true ]",
      "[ isEnough ] whileFalse: [ Rebuilt compile: 'passing ^ 0'; removeSelector: #passing ]",
    );

    expect(await soundMethodsOf('Rebuilt')).toBe('20');
  });

  test.each([
    ['compiling', "(Churned compile: 'again ^ 1') = #again"],
    ['under a lock of its own', 'Mutex new critical: [ [ isEnough ] whileFalse. true ]'],
    ['reshaping a class', "(Churned addInstVarNamed: 'v'; removeInstVarNamed: 'v'; instSize) = 0"],
  ])('all get turns beside one that never stops %s', async (_, change) => {
    await define('Churned');
    await agent.value('isEnough := false');

    await together(
      `[ isEnough ] whileFalse: [ self assert: [ ${change} ] ]`,
      '20 timesRepeat: [ 1 milliSecond wait ]. isEnough := true',
    );
  });

  test("leave the VM's scheduling as it was, also in an image that is saved meanwhile", async () => {
    const usual = await agent.value('Smalltalk vm processPreemptionYields');
    await agent.value('isSaved := false');

    await together(
      '[ isSaved ] whileFalse: [ 5 milliSeconds wait ]',
      'Smalltalk snapshot: true andQuit: false. isSaved := true',
    );

    expect(await agent.value('Smalltalk vm processPreemptionYields')).toBe(usual);
    await sandbox.must('image', 'stop', '--no-save');
    expect(await agent.value('{ isSaved. Smalltalk vm processPreemptionYields }')).toBe(`#(false ${usual})`);
  });
});
