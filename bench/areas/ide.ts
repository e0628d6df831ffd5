import assert from 'node:assert/strict';
import { defineArea, type Measured } from '../area.ts';
import { againstFloor, duration, medians, time } from '../timing.ts';

/** Each is asked once, so that no answer comes from an earlier one. */
const SELECTORS =
  'detect:ifNone: inject:into: copyWith: anySatisfy: keysAndValuesDo: flatCollect: removeKey: allButFirst sorted:';
const CLASSES = 'Bag Heap Semaphore Fraction Interval LinkedList Mutex Duration SortedCollection';

const QUERIES = {
  senders: [SELECTORS, 'sendersOf:', 'SystemNavigation default allSendersOf: name'],
  implementors: [SELECTORS, 'implementorsOf:', 'SystemNavigation default allImplementorsOf: name'],
  references: [
    CLASSES,
    'referencesTo:',
    'SystemNavigation default allReferencesToBinding: (Smalltalk globals bindingOf: name)',
  ],
} as const;

/** Short tests, on which the cost of running each one shows most. */
const SUITE = 'Collections-Unordered-Tests';

const TARGET = "Pharo's answers, 10 times faster";

export const ide = defineArea({
  needs: ['pharo'],
  rows: {
    senders: ['Senders in the whole image, from the second query on', TARGET],
    implementors: ['Implementors, likewise', TARGET],
    references: ['References to a class, likewise', TARGET],
    changed: ['Senders, right after an edit', "Pharo's answers"],
    suite: [`\`test ${SUITE}\` through MCP`, "1.1 times SUnit's own run"],
  },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox({ image: 'running' });
    const agent = await sandbox.agent();
    const search = (kind: string, query: string): Promise<number> =>
      time(async () => assert.match(await agent.text('search', { kind, query }), /^[1-9]/));
    /** Milliseconds in the image, which keeps the value under that name. */
    const inImage = async (variable: string, code: string, name = 'none'): Promise<number> =>
      Number(
        await agent.value(
          `| name start | name := #${name}. PhAMethodIndex use: [ :index | ]. start := Time microsecondClockValue. ${variable} := ${code}. Time microsecondClockValue - start`,
        ),
      ) / 1000;
    const first = await search('senders', 'yourself');

    async function compare(kind: keyof typeof QUERIES): Promise<Measured> {
      const [words, selector, scanCode] = QUERIES[kind];
      const names = words.split(' ');
      let agrees = true;
      const { lookUp, scan } = await medians(names.length, {
        lookUp: (round) => inImage('ours', `PhAMethodIndex use: [ :index | index ${selector} name ]`, names[round]),
        async scan(round) {
          const milliseconds = await inImage('theirs', scanCode, names[round]);
          agrees &&=
            (await agent.value(
              'ours size = theirs size and: [ theirs allSatisfy: [ :each | ours identityIncludes: each ] ]',
            )) === 'true';
          return milliseconds;
        },
      });
      await search(kind, kind === 'references' ? 'Object' : 'yourself');
      const { whole } = await medians(names.length, { whole: (round) => search(kind, names[round] as string) });
      return {
        result: `${duration(lookUp)} (${Math.floor(scan / lookUp)} times faster); ${duration(whole)} through MCP, with a page of source lines`,
        floor: `${duration(scan)}: Pharo's own scan`,
        isMet: agrees && lookUp * 10 <= scan,
      };
    }
    const senders = await compare('senders');
    const implementors = await compare('implementors');
    const references = await compare('references');

    let isRight = true;
    const { changed } = await medians(9, {
      async changed(round) {
        await agent.text('edit', { source: `{ #category : 'accessing' } Bag >> probe [ ^ self probe${round} ]` });
        return time(async () => {
          isRight &&= (await agent.text('search', { kind: 'senders', query: `probe${round}` })).startsWith('1 sender ');
        });
      },
    });

    const ownRun = `(TestSuite new addTests: (((PackageOrganizer default packageNamed: '${SUITE}') definedClasses select: [ :each | each isTestCase and: [ each isAbstract not ] ]) asArray collect: [ :each | each suite ]); yourself) run`;
    let summary = '';
    const suite = await medians(9, {
      ours: () =>
        time(async () => {
          summary = await agent.text('test', { targets: [SUITE] });
        }),
      floor: () => inImage('result', ownRun),
    });
    const total = Number(/^[\d,]+/.exec(summary)?.[0].replaceAll(',', ''));
    assert.equal(String(total), await agent.value('result runCount + result skippedCount'));

    return {
      senders: { ...senders, result: `${senders.result}. The first, which builds the index: ${duration(first)}` },
      implementors,
      references,
      changed: { result: `${duration(changed)} through MCP`, floor: senders.floor, isMet: isRight },
      suite: {
        result: `${againstFloor(suite.ours, suite.floor)}, ${total} tests`,
        floor: `${duration(suite.floor)}: SUnit's own run in the same image`,
        isMet: suite.ours <= 1.1 * suite.floor,
      },
    };
  },
});
