import { describe, expect, test } from 'vitest';
import { guidePages } from '../../src/guide/pages.ts';
import { parseScript } from '../../src/smalltalk/syntax/parser.ts';
import { readTonel } from '../../src/smalltalk/tonel/reader.ts';
import { parseSnippet } from '../../src/smalltalk/tonel/snippet.ts';
import { parseArguments } from '../../src/tools/arguments.ts';
import { TOOLS } from '../../src/tools/catalog.ts';
import { DOES_NOT_COMPILE, examplesOf, proseOf } from './examples.ts';

const pages = guidePages();
const linksIn = (text: string) => [...proseOf(text).matchAll(/\]\((.*?)\)/g)].map(([, link]) => link as string);

function checkCall(name: string, args: Record<string, unknown>) {
  const tool = TOOLS.find((each) => each.name === name);
  if (!tool) throw new Error(`There is no tool ${name}`);
  parseArguments(tool, args);
  if (name === 'tool_call') checkCall(args.name as string, (args.arguments ?? {}) as Record<string, unknown>);
  return tool;
}

test('the front page comes first, is short, and leads to every other', () => {
  const [front, ...topics] = pages;

  expect(front).toMatchObject({ name: 'README', title: 'Working on Pharo code' });
  expect(front?.text.length).toBeLessThan(4000);
  expect(linksIn(front?.text ?? '').sort()).toEqual(topics.map(({ name }) => `${name}.md`));
});

describe.each(pages)('$name', (page) => {
  test('fits in one answer of any host', () => {
    expect(page.text.length).toBeLessThan(10_000);
  });

  test('links only to pages and headings of the guide, which is copied into projects by itself', () => {
    const targets = pages.flatMap(({ name, text }) => [
      `${name}.md`,
      ...[...text.matchAll(/^## (.+)/gm)].map(
        ([, title = '']) => `${name}.md#${title.toLowerCase().replaceAll(' ', '-')}`,
      ),
    ]);
    expect(linksIn(page.text).filter((link) => !targets.includes(link))).toEqual([]);
  });

  test('has examples, which all parse, and calls only tools that an agent is offered', () => {
    const examples = examplesOf(page);
    expect(examples).not.toEqual([]);
    for (const example of examples) {
      if (example.kind === 'tool') expect(checkCall(example.name, example.args).advertised, example.place).toBe(true);
      else if (example.kind === 'expression') {
        if (example.result !== DOES_NOT_COMPILE) expect(() => parseScript(example.code), example.place).not.toThrow();
      } else if (example.file) expect(readTonel(example.text, example.file.split('/')[1] ?? '').problems).toEqual([]);
      else expect(parseSnippet(example.text), example.place).not.toEqual([]);
    }
  });
});

test.each([
  ['another language', '```sh\nls\n```'],
  ['no language', '```\n1 >>> 1\n```'],
  ['a block in a list', '- One\n  ```smalltalk\n  1\n  ```'],
  ['an indented block', 'So:\n\n    1 + 1'],
  ['code with no result', '```smalltalk\n1 >>> 1\n2 + 2\n```'],
  ['a call with no answer', '```tool\ntest {}\n```'],
])('a page with %s is refused', (_, text) => {
  expect(() => examplesOf({ name: 'page', title: '', text })).toThrow(/page/);
});
