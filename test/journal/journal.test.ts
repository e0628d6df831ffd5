import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Journal } from '../../src/journal/journal.ts';
import { makeProject } from '../checkout/project.ts';

/** Format 1, as it is on users' disks. A change to it needs a new version. */
const SAMPLE = `{
  "number": 1,
  "time": "2026-01-02T03:04:05.000Z",
  "origin": "image",
  "image": "dev",
  "changes": [
    {
      "before": null,
      "after": {
        "kind": "method",
        "package": "Scratch",
        "className": "Trial",
        "side": "instance",
        "selector": "worth",
        "protocol": "accessing",
        "source": "worth\\n\\t^ 1"
      }
    }
  ],
  "checkoutPackages": [],
  "version": 1
}
`;
const { number: _, time: TIME, version: __, ...DRAFT } = JSON.parse(SAMPLE);
const FIRST = DRAFT.changes[0].after;

function setUp() {
  const { root, cacheDirectory: stateDirectory } = makeProject({});
  const open = () => new Journal({ root, stateDirectory });
  const journal = open();
  mkdirSync(journal.directory, { recursive: true });
  return { journal, open, first: join(journal.directory, '0000001.json') };
}

test('an entry is written in the pinned format', () => {
  const { journal, first } = setUp();

  const { time } = journal.append(DRAFT);

  expect(readFileSync(first, 'utf8')).toBe(SAMPLE.replace(TIME, time));
});

test('the pinned format is read', () => {
  const { journal, first } = setUp();
  writeFileSync(first, SAMPLE);

  expect(journal.imageOnlyCode('dev', 0)).toEqual([{ before: null, after: FIRST }]);
});

test.each([
  ['a newer format', SAMPLE.replace('"version": 1', '"version": 2'), /format 2, from a newer pharo-agent/],
  ['a damaged entry', SAMPLE.slice(0, 50), /Cannot read .*0000001.json/],
])('%s is refused by name', (_name, text, message) => {
  const { journal, first } = setUp();
  writeFileSync(first, text);

  expect(() => journal.read(1)).toThrow(message);
});

test('each journal sees what the others append', () => {
  const { journal, open } = setUp();
  const other = open();

  for (let count = 1; count <= 9; count++) {
    expect((count % 3 ? journal : other).append(DRAFT).number).toBe(count);
    expect(open().position).toBe(count);
  }
  expect(() => journal.read(10)).toThrow('Its entries are 1 to 9');
});

test("an image's own code is the net effect of its entries outside the checkout", () => {
  const { journal } = setUp();
  const second = { ...FIRST, source: 'worth\n\t^ 2' };
  const passing = { ...FIRST, selector: 'passing', source: 'passing' };
  const append = (before, after, more = {}) => journal.append({ ...DRAFT, changes: [{ before, after }], ...more });
  append(null, FIRST);
  append(FIRST, second);
  append(null, passing);
  append(passing, null);
  append(null, passing, { image: 'other' });
  append(null, passing, { checkoutPackages: ['Scratch'] });

  expect(journal.imageOnlyCode('dev', 0)).toEqual([{ before: null, after: second }]);
  expect(journal.imageOnlyCode('dev', 1)).toEqual([{ before: FIRST, after: second }]);
});
