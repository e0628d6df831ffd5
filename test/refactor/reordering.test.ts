import { expect, test } from 'vitest';
import { risksOfExtracting, risksOfInlining } from '../../src/refactoring/reordering.ts';

const CLASSES = new Set(['Array']);
/** In the samples `count` is an instance variable. */
const sourceOf = (body: string) => `with: a and: b | t x s | ${body}`;

function inlining(body: string) {
  const source = sourceOf(body);
  const start = source.indexOf('t := ', source.search(/\bt := /));
  return risksOfInlining(source, { start, end: start }, CLASSES).join('\n');
}

function extracting(body: string, code: string) {
  const source = sourceOf(body);
  const start = source.indexOf(code, sourceOf('').length);
  return risksOfExtracting(source, { start, end: start + code.length }, CLASSES).join('\n');
}

test.each([
  ['x := 1. t := x + 1. x := 5. ^ t', 'after the assignment to x'],
  ['count := 1. t := count. count := 2. ^ t', 'after the assignment to count'],
  ['t := count. self reset. ^ t', 'after the send of #reset'],
  ['t := self total. count := 0. ^ t', 'after the assignment to count'],
  ['t := self bump. ^ count + t', 'after the read of count'],
  ['t := a at: 1. a at: 1 put: 9. ^ t', 'after the send of #at:put:'],
  ['t := a size. b add: 1; yourself. ^ t', 'after the send of #add:'],
  ['t := a , b. a at: 1 put: 9. ^ t', 'after the send of #at:put:'],
  ['t := a next. ^ a size + t', 'after the send of #size'],
  ['t := a next. b ifTrue: [ ^ 0 ]. ^ t', 'after a return'],
  ['t := x := 2. ^ x + t', 'after the read of x'],
  ['x := 1. s := [ x := 2 ]. t := x. s value. ^ t', 'after the send of #value'],
  ['t := a readStream. ^ b collect: [ :i | t next ]', 'into a block'],
  ['x := 1. t := x. s := [ t ]. x := 2. ^ s value', 'into a block'],
  ['a ifTrue: [ t := 1 ]. ^ t', 'out of a block'],
  ['t := a next. ^ t + t', 'read 2 times'],
  ['^ (t := a next) + t', 'evaluated twice'],
  ['t := a next. ^ 1', 'never read'],
])('inlining t in %s warns', (body, warning) => {
  expect(inlining(body)).toContain(warning);
});

test.each([
  't := 3. a next. ^ b collect: [ :i | i + t + t ]',
  't := a. a next. ^ b collect: [ :i | t ]',
  't := Array. a next. ^ t new',
  't := a next. ^ t size',
  't := a next. ^ b at: 1 put: t',
  't := self next. ^ Array with: t',
  't := a next. ^ count add: t',
  't := a next. x := 2. ^ x + 1 + t',
  't := a size. ^ b size + t',
  't := a + 1. self log. ^ t',
  't := [ count + 1 ]. count := 2. ^ t value',
  'b do: [ :i | t := i next. a add: t ]',
])('inlining t in %s needs no force', (body) => {
  expect(inlining(body)).toBe('');
});

test.each([
  ['^ a next - (a peek * 10)', 'a peek', 'before the send of #next'],
  ['^ a add: 1; add: a size', 'a size', 'before the send of #add:'],
  ['^ (x := 2) + (x * 3)', 'x * 3', 'before the assignment to x'],
  ['s := x + 1. x := 5. ^ x + 1', 'x + 1', 'before the assignment to x'],
  ['count := count + 1', 'count + 1', undefined],
  ['x := count. count := 2', 'count', 'before the assignment to count'],
  ['^ a next + a next', 'a next', 'occurs 2 times'],
  ['x := a size. ^ [ a size ]', 'a size', 'out of a block'],
  ['a next. ^ b at: a peek', 'a peek', undefined],
  ['^ a size * a size', 'a size', undefined],
  ['^ b collect: [ :i | i next + 1 ]', 'i next', undefined],
  ['a add: 42. ^ [ a next + 42 ]', '42', undefined],
])('extracting from %s the code %s', (body, code, warning) => {
  expect(extracting(body, code)).toEqual(warning ? expect.stringContaining(warning) : '');
});
