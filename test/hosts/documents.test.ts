import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newBefore } from '../../src/documents/document.ts';
import { JsonDocument } from '../../src/documents/json-document.ts';
import { withBlock, withoutBlock } from '../../src/documents/marked-block.ts';
import { TomlDocument } from '../../src/documents/toml-document.ts';

const RUNS = { seed: 6, numRuns: 400 };
const ENTRY = { command: 'it\'s "é" \\', args: ['a', 'b,\n]'] };

const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((each) => each.join(''));
const inEitherLineEnd = (texts: fc.Arbitrary<string>) =>
  fc.tuple(texts, fc.constantFrom('\n', '\r\n')).map(([text, end]) => text.replaceAll('\n', end));

describe('taking out what was put in gives back the same bytes', () => {
  test('JSONC, however it is laid out', () => {
    const gap = fc.constantFrom('', ' ', '\n', '\n\t', ' \n\n  ', ' // a, }\n', '\n  // b \n  ', ' /* c */ ');
    const objectOf = (members: fc.Arbitrary<string>[]) =>
      fc.tuple(fc.shuffledSubarray(members), fc.boolean()).chain(([chosen, trails]) => {
        const parts = chosen.map((each, index) =>
          joined(gap, each, gap, fc.constant(trails || index < chosen.length - 1 ? ',' : '')),
        );
        return joined(fc.constant('{'), ...parts, gap, fc.constant('}'));
      });
    const others = [fc.constant('"a": 1.0'), fc.constant('"b":[ ]')];
    const file = joined(gap, objectOf([...others, joined(fc.constant('"mcp":'), gap, objectOf(others))]), gap);

    fc.assert(
      fc.property(inEitherLineEnd(file), (text) => {
        const before = newBefore();
        const edited = new JsonDocument('f', text, before, true);
        edited.change(['mcp', 'pharo'], ENTRY);
        edited.change(['last'], 1);
        const reread = new JsonDocument('f', edited.text, before, true);
        expect(reread.get(['mcp', 'pharo'])).toEqual(ENTRY);
        reread.revert(['mcp', 'pharo']);
        reread.revert(['last']);
        expect(reread.text).toBe(text);
      }),
      RUNS,
    );
  });

  test('TOML', () => {
    const rows = [
      '#:schema s',
      '',
      'a = 1 # one',
      '  # [mcp.pharo]',
      's = """\n[mcp.pharo]\n"""',
      '',
      '[mcp.other] # x',
      'b = [\n 1, # y\n]',
      '[[t]]',
      '# end',
      '',
    ];
    const file = joined(
      fc.constantFrom('', '\uFEFF'),
      fc.subarray(rows).map((each) => each.join('\n')),
    );

    fc.assert(
      fc.property(inEitherLineEnd(file), (text) => {
        const before = newBefore();
        const edited = new TomlDocument('f', text, before);
        edited.change(['top'], 5);
        edited.change(['mcp', 'pharo'], ENTRY);
        const reread = new TomlDocument('f', edited.text, before);
        expect([reread.get(['top']), reread.get(['mcp', 'pharo'])]).toEqual([5, ENTRY]);
        reread.revert(['mcp', 'pharo']);
        reread.revert(['top']);
        expect(reread.text).toBe(text);
      }),
      RUNS,
    );
  });

  test('Markdown, with any mix of line ends', () => {
    const file = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '\r\n', '\r', '`<!-- pharo-agent:end -->`') });

    fc.assert(
      fc.property(file, (text) => {
        const edited = withBlock('f.md', text, ['old']);
        expect(withBlock('f.md', edited, ['new'])).toBe(edited.replace('old', 'new'));
        expect(withoutBlock('f.md', edited)).toBe(text);
        expect(withoutBlock('f.md', withBlock('f.md', text, ['old'], 'first'))).toBe(text);
      }),
      RUNS,
    );
  });
});
