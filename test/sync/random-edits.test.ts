import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pharo } from '../support/pharo.ts';
import { compile, header, method, quoted } from '../support/smalltalk.ts';
import { Shop } from './shop.ts';

/** PHARO_AGENT_TEST_RUNS=50 makes a long run. */
const RUNS = Number(process.env.PHARO_AGENT_TEST_RUNS ?? 2);
const STEPS = 14;
const CLASSES = ['Left', 'Right'];
const SELECTORS = ['a', 'b'];

const place = fc.record({
  className: fc.constantFrom(...CLASSES),
  selector: fc.constantFrom(...SELECTORS),
  removes: fc.constantFrom(false, false, false, true),
});
const step = fc.record({
  kind: fc.constantFrom(
    ...(['file', 'image', 'image', 'tool', 'race', 'race', 'restart', 'restore', 'switch', 'switchWhileDead'] as const),
  ),
  inImage: place,
  inFile: place,
  keep: fc.constantFrom('image', 'file', undefined),
});

type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;
type Place = Step['inFile'];
/** What each method answers. Every edit writes a number of its own, so a stale or leaked one shows. */
type Answers = Map<string, number>;

const keyOf = ({ className, selector }: Omit<Place, 'removes'>) => `${className}>>${selector}`;
const pathOf = (className: string) => `src/Shop-Core/${className}.class.st`;

function fileText(className: string, answers: Answers) {
  const methods = SELECTORS.flatMap((selector) => {
    const answer = answers.get(keyOf({ className, selector }));
    return answer === undefined ? [] : method(className, selector, `^ ${answer}`);
  });
  return header(className) + methods.join('');
}

function set(answers: Answers, key: string, answer: number | undefined) {
  if (answer === undefined) answers.delete(key);
  else answers.set(key, answer);
}

/** Plays steps on a real image and checkout, and keeps what both should then hold. */
class Play {
  branch = 'main';
  readonly branches: Record<string, Answers> = { main: new Map(), other: new Map() };
  /** The image's version of each method in conflict. */
  readonly conflicts = new Map<string, number | undefined>();
  readonly shop: Shop;
  #count = 0;

  constructor(shop: Shop) {
    this.shop = shop;
  }

  get answers() {
    return this.branches[this.branch] as Answers;
  }

  async take({ kind, inImage, inFile, keep }: Step) {
    const { shop, answers } = this;
    const [ours, theirs] = [inImage, inFile].map(({ removes }) => (removes ? undefined : ++this.#count));
    const [key, was] = [keyOf(inImage), answers.get(keyOf(inImage))];
    const { className, selector } = inImage;
    const code = ours ? compile(className, selector, `^ ${ours}`) : `${className} removeSelector: #${selector}`;
    if (kind === 'file') {
      set(answers, keyOf(inFile), theirs);
      shop.sandbox.write(pathOf(inFile.className), fileText(inFile.className, answers));
    } else if (kind === 'image') {
      await shop.value(`${code}. 1`);
      if (ours !== was) this.conflicts.delete(key);
      set(answers, key, ours);
    } else if (kind === 'tool' && ours) {
      await shop.agent.text('edit', { source: method(className, selector, `^ ${ours}`) });
      set(answers, key, ours);
    } else if (kind === 'race') {
      set(answers, keyOf(inFile), theirs);
      const file = quoted(`${shop.sandbox.root}/${pathOf(inFile.className)}`);
      const text = `${quoted(fileText(inFile.className, answers))} withUnixLineEndings`;
      await shop.value(`${code}. ${file} asFileReference writeStreamDo: [ :out | out truncate; << ${text} ]. 1`);
      if (ours !== was) this.conflicts.delete(key);
      if (answers.get(key) === was) set(answers, key, ours);
      else if (ours !== was) this.conflicts.set(key, ours);
    } else if (kind === 'restart') await shop.tool('image_restart');
    else if (kind === 'restore') await shop.tool('image_restore');
    else if (kind === 'switch' || kind === 'switchWhileDead') await this.#switch(kind === 'switchWhileDead');
    for (const [each, answer] of this.conflicts) if (this.answers.get(each) === answer) this.conflicts.delete(each);
    await this.check();
    if (keep) await this.resolveAll(keep);
  }

  async resolveAll(keep: 'image' | 'file') {
    if (this.conflicts.size === 0) return;
    for (const [target, answer] of this.conflicts) {
      expect(await this.shop.tool('resolve', { target, keep })).toContain('Kept');
      if (keep === 'image') set(this.answers, target, answer);
    }
    this.conflicts.clear();
    await this.check();
  }

  async check() {
    const { shop, answers } = this;
    const inImage = await shop.value(`{ Left. Right } flatCollect: [ :class | #( a b ) collect: [ :each |
      (class includesSelector: each) ifTrue: [ class new perform: each ] ] ]`);
    const entries = shop.entries();
    const state = await shop.tool('sync');

    const keys = CLASSES.flatMap((className) => SELECTORS.map((selector) => keyOf({ className, selector })));
    expect(inImage).toBe(`#(${keys.map((key) => answers.get(key) ?? 'nil').join(' ')})`);
    for (const name of CLASSES) expect(shop.sandbox.read(pathOf(name))).toBe(fileText(name, answers));
    expect(keys.filter((key) => state.includes(`=== ${key}`))).toEqual([...this.conflicts.keys()].sort());
    for (const answer of this.conflicts.values()) if (answer) expect(state).toContain(`+\t^ ${answer}\n`);
    expect(shop.entries()).toBe(entries);
  }

  async #switch(isDead: boolean) {
    if (isDead) await this.shop.crash();
    this.shop.sandbox.commit('Work');
    this.branch = this.branch === 'main' ? 'other' : 'main';
    this.shop.git('switch', this.branch);
  }
}

describe.skipIf(!pharo)('random edits on both sides', () => {
  const shop = Shop.shared({
    prepare: (sandbox) => {
      for (const name of CLASSES) sandbox.write(pathOf(name), header(name));
    },
  });

  test('end equal or in a reported conflict, and none vanishes, leaks or echoes', {
    timeout: RUNS * 90_000,
  }, async () => {
    await shop.tool('image_checkpoint');
    shop.git('branch', 'other');
    // One history goes on through all the runs, so a failure is replayed by its seed and not shrunk.
    const play = new Play(shop);
    const steps = fc.array(step, { minLength: STEPS, maxLength: STEPS });

    await fc.assert(
      fc.asyncProperty(steps, async (all) => {
        for (const each of all) await play.take(each);
      }),
      { seed: 4, numRuns: RUNS, endOnFailure: true },
    );

    await play.resolveAll('file');
  });
});
