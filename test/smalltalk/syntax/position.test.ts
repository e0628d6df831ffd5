import { describe, expect, it } from 'vitest';
import { caretAt, LineIndex, positionAt } from '../../../src/smalltalk/syntax/position.ts';

describe('positions', () => {
  it.each(['\n', '\r\n', '\r'])('counts lines that end with %j, and columns in code points', (end) => {
    const text = `a${end}${end}é😀x${end}`;
    const index = new LineIndex(text);
    for (const [offset, line, column] of [
      [0, 1, 1],
      [1, 1, 2],
      [text.indexOf('x'), 3, 3],
      [text.length, 4, 1],
    ]) {
      expect(positionAt(text, offset)).toEqual({ line, column });
      expect(index.positionAt(offset)).toEqual({ line, column });
    }
  });
});

describe('carets', () => {
  it('shows one line, with tabs as spaces', () => {
    const text = 'total\r\n\t^ subtotl\t+ 1\r\nnext';
    expect(caretAt(text, text.indexOf('sub'))).toBe('    ^ subtotl    + 1\n      ^');
  });

  it('points past the end of a line or of the text', () => {
    expect(caretAt('a +\r\nb', 4)).toBe('a +\n   ^');
    expect(caretAt('é +', 3)).toBe('é +\n   ^');
    expect(caretAt('', 0)).toBe('\n^');
  });

  it('cuts a long line around the place, between code points', () => {
    const text = `${'😀'.repeat(500)}!${'😀'.repeat(500)}`;
    expect(caretAt(text, 1000)).toBe(`…${'😀'.repeat(70)}!${'😀'.repeat(39)}…\n${' '.repeat(71)}^`);
  });
});
