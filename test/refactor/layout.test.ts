import { expect, test } from 'vitest';
import { keepLayout } from '../../src/refactoring/layout.ts';

test.each([
  [
    'what is unchanged keeps its white space',
    'a\n\tx  foo; bar.   ^ 1+2',
    'a\n\n\tx\n\t\tfoo;\n\t\tbar.\n\t^ 1 + 2',
    'a\n\tx  foo; bar.   ^ 1+2',
  ],
  [
    'a replacement takes the place of what it replaces',
    'a\n    ^ b size = 0',
    'a\n\n\t^ b isEmpty',
    'a\n    ^ b isEmpty',
  ],
  [
    'a new statement gets a line of its own',
    'a\n\t^ b + 1',
    'a\n\n\t| t |\n\tt := b.\n\t^ t + 1',
    expect.stringMatching(/\| t \|\n\tt := b\.\n\t\^ t \+ 1$/),
  ],
  ['blank lines at the end stay', 'a\n\tself b.\n\t\n', 'a\n\tself c.', 'a\n\tself c.\n\t\n'],
  ['a space that is a character is not doubled', 'a\n\t^ b , $ ', 'a\n\t^ c , $ ', 'a\n\t^ c , $ '],
  ['words never run together', 'a\n\t^(b)c', 'a\n\n\t^ b c', expect.stringMatching(/b c$/)],
  ['a minus never becomes a sign', 'a\n\t^ b -1', 'a\n\n\t^ b max: 2 - 1', expect.stringMatching(/2 ?- ?1$/)],
  ['white space in strings and comments is code', "a\n\t^ 'x  y'", "a\n\t^ 'x y'", "a\n\t^ 'x y'"],
])('%s', (_, old, changed, expected) => {
  expect(keepLayout(old, changed)).toEqual(expected);
});
