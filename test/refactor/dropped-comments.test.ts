import { expect, test } from 'vitest';
import { commentsLostBy } from '../../src/refactoring/dropped-comments.ts';
import { aMethod } from '../smalltalk/tonel/samples.ts';

const before = aMethod('Gauge', 'a', 'a\n\t"One,\n\ttwo" self b. "Three"');

test('a comment that no method keeps is named, and one that moves or is indented anew is not', () => {
  const changes = [
    { before, after: { ...before, source: 'a self c' } },
    { before: null, after: aMethod('Gauge', 'c', 'c "One,\n\t\ttwo" self b') },
  ];

  expect(commentsLostBy(changes)).toEqual(['Gauge>>a would lose "Three".']);
});
