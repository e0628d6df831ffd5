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
  ['words never run together', 'a\n\t^(b)c', 'a\n\n\t^ d c', expect.stringMatching(/d c$/)],
  ['a minus never becomes a sign', 'a\n\t^ b -1', 'a\n\n\t^ b max: 2 - 1', expect.stringMatching(/2 ?- ?1$/)],
  ['white space in strings and comments is code', "a\n\t^ 'x  y'", "a\n\t^ 'x y'", "a\n\t^ 'x y'"],
  [
    'needless parentheses stay',
    'a\n\tu := ((x <=0) ifTrue: [(x)] ifFalse: [1]).\n\t^ u b',
    'a\n\n\tu := x <= 0\n\t\t     ifTrue: [ x ]\n\t\t     ifFalse: [ 1 ].\n\t^ u c',
    'a\n\tu := ((x <=0) ifTrue: [(x)] ifFalse: [1]).\n\t^ u c',
  ],
  [
    "the formatter's own parentheses go",
    'a\n\tx := 1 + 2 * 3.\n\t^ b',
    'a\n\tx := (1 + 2) * 3.\n\t^ c',
    'a\n\tx := 1 + 2 * 3.\n\t^ c',
  ],
  ['parentheses that the change needs stay', 'a\n\t^ 1 + 2 b', 'a\n\t^ (1 + 2) b', 'a\n\t^ (1 + 2) b'],
  ['parentheses that are now needed are not doubled', 'a\n\t^ (b + 1)', 'a\n\t^ (b + 1) c', 'a\n\t^ (b + 1) c'],
  ['parentheses that would now mean something go', 'a\n\t^ x + (b c)', 'a\n\t^ x + b d: c', 'a\n\t^ x + b d: c'],
  [
    'final periods stay',
    'a\n\tx ifTrue: [ y b. ].\n\tx do: [ { 1. }. y c.\n\t].\n\t^ d.',
    'a\n\n\tx ifTrue: [ y b ].\n\tx do: [\n\t\t{ 1 }.\n\t\ty e ].\n\t^ f',
    'a\n\tx ifTrue: [ y b. ].\n\tx do: [ { 1. }. y e.\n\t].\n\t^ f.',
  ],
  [
    'literals keep their spelling',
    'a\n\t^ #((1 2) #b) c: #<=',
    "a\n\t^ #( #( 1 2 ) b ) d: #'<='",
    'a\n\t^ #((1 2) #b) d: #<=',
  ],
  [
    'a comment stays within its statement',
    'a\n\tx b: 1 "one"\n\t\tc: 2.\n\t^ d',
    'a\n\n\tx b: 1 c: 2. "one"\n\t^ e',
    'a\n\tx b: 1 "one"\n\t\tc: 2.\n\t^ e',
  ],
  [
    'new lines line up with the old ones of their block',
    'a\n\t^ b collect: [ :i |\n\t\tn := i.\n\t\t(c at: n) * i ]',
    'a\n\n\t^ b collect: [ :i |\n\t\t  | t |\n\t\t  n := i.\n\t\t  t := c at: n.\n\t\t  t * i ]',
    'a\n\t^ b collect: [ :i |\n\t\t| t |\n\t\tn := i.\n\t\tt := c at: n.\n\t\tt * i ]',
  ],
  [
    'new lines are indented with spaces where the old are',
    'a\n    ^ b do: [ :i | i c d ]',
    'a\n\n\t^ b do: [ :i |\n\t\t  | t |\n\t\t  t := i c.\n\t\t  t d ]',
    'a\n    ^ b do: [ :i |\n        | t |\n        t := i c.\n        t d ]',
  ],
  [
    'an assignment stays on the line of its value',
    'a\n  | t |\n  self b c',
    'a\n\n\t| t |\n\tt := self b.\n\tt c',
    'a\n  | t |\n  t := self b.\n  t c',
  ],
  [
    'new lines are indented within a block that starts its line',
    'a\n\t[ n > 1 ] whileTrue',
    'a\n\n\t[\n\t| t |\n\tt := n > 1.\n\tt ] whileTrue',
    'a\n\t[\n\t\t| t |\n\t\tt := n > 1.\n\t\tt ] whileTrue',
  ],
  [
    'a statement that a longer expression moves past stays',
    'a\n\tt := b c d e f g h i j k.\n\tx  at:(1)\n\t\tput:2.\n\t^ t',
    'a\n\n\tx at: 1 put: 2.\n\t^ b c d e f g h i j k',
    'a\n\tx  at:(1)\n\t\tput:2.\n\t^ b c d e f g h i j k',
  ],
  ['old spacing never changes the tree', 'a\n\t^ #(b -1)', 'a\n\t^ #(b - 1)', 'a\n\t^ #(b - 1)'],
])('%s', (_, old, changed, expected) => {
  expect(keepLayout(old, changed)).toEqual(expected);
});
