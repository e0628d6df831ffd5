import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Prose } from '../../src/chat/terminal/prose.ts';

function shown(chunks: string[]) {
  let text = '';
  const write = (more: string) => {
    text += more;
  };
  const prose = new Prose(write, (style, painted) => painted && `<${style}>${painted}`, 30);
  for (const chunk of chunks) prose.add(chunk);
  prose.end();
  return text;
}

test('Markdown is shown the same however it is split', () => {
  const markdown = '# Why\n\n- `Cart>>total` is **wrong** where 2 ** 3 items are bought\n\n```st\na\t`@b\n```\nEnd';
  const expected =
    '<bold># <bold>Why\n\n- <cyan>Cart>>total is <bold>wrong\n  where 2 ** 3 items are\n  bought\n\n  <cyan>a    `@b\nEnd\n';

  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(markdown.length)), (cuts) => {
      const ends = [0, ...cuts.sort((a, b) => a - b)];
      expect(shown(ends.map((start, index) => markdown.slice(start, ends[index + 1])))).toBe(expected);
    }),
    { seed: 8 },
  );
});
